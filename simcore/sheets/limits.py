"""Sizes past which a table's file is refused before any work is done."""

FILE_BYTES = 10_000_000
UNZIPPED_BYTES = 100_000_000
CELLS = 2_000_000
ROWS = 100_000
