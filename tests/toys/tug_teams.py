"""Tug, as one against two, or two against two."""

from tests.toys.tug import by_side, tug

GAME = tug(by_side, (3, 4), teams={3: (0, 1, 1), 4: 2})
