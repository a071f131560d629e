"""Arithmetic alone: games in, figures out. Nothing here plays a game or opens a file."""
