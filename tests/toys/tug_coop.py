"""Tug, together against the goal, and in clans."""

from tests.toys.tug import Rules, against_the_goal, tug

GAME = tug(against_the_goal, (1, 4), cooperative=True, factions=Rules.clans)
