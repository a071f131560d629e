"""Reads and checks a study and its card tables, and expands it to variants."""
