"""Trains the learned player."""
