"""Tug, in clans, or alone against the goal."""

from tests.toys.tug import Rules, against_the_goal, tug

GAME = tug(against_the_goal, (1, 4), factions=Rules.clans)
