"""Tug, alone, for a score."""

from tests.toys.tug import by_side, tug

GAME = tug(by_side, (1, 1))
