"""Sizes past which input is refused before any work is done. All are far above real use."""

STUDY_BYTES = 1_000_000
VARIANTS = 5_000
CELLS = 20_000
GAMES = 1_000_000_000
NAME_LENGTH = 200
WORKERS = 1024
