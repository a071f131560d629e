"""Studies of the toy game Tug, and its exact values."""

import itertools

import numpy as np

import analysis
from tests.helpers import ROOT

MIGHTS = {"Owls": 4, "Wrens": 0, "Jays": 1, "Rooks": 1}


def toy(kind):
    return (ROOT / "tests" / "toys" / f"tug_{kind}.py").as_posix()


def run(kind, out, **study):
    return analysis.run({"game": toy(kind), "games": 4000} | study, out=out, report=False)


def _sums(dice):
    return np.array([sum(roll) for roll in itertools.product(range(6), repeat=dice)])


def win_share(lead, own=1, theirs=1):
    """Of a side with `own` dice and this lead, against one other."""
    return float((np.sign(np.subtract.outer(_sums(own) + lead, _sums(theirs))) + 1).mean() / 2)


def reaches(goal, dice):
    return float((_sums(dice) >= goal).mean())


def clans_share(name, mights=MIGHTS):
    return np.mean([win_share(mights[name] - mights[other]) for other in mights if other != name])
