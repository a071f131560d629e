"""Holds the build that studies use to Python, and to the quick build of the other checks."""

import numpy as np

from simcore.compiler.builds import Build
from simcore.conformance.components import check_components
from simcore.conformance.failure import WHY_DIFFERENT, failure
from simcore.conformance.play import probed_matches
from simcore.engine.batch import moves_of, play, play_in_python
from simcore.engine.faults import explain_exception
from simcore.engine.match import Match


def check_real_build(match: Match, games: int, build: Build) -> None:
    real = match.under_same_rules(build=build)
    _compare(match, real, games)
    if match.others.policy in ("random", match.game.default_policy):
        check_components(real, 1)
        with explain_exception(match.game, "game 0 played in Python"):
            in_python = play_in_python(real, 0)
        if in_python != moves_of(real, 0):
            problem = f"the players choose other moves when compiled than in Python.{WHY_DIFFERENT}"
            raise failure(match, 0, problem)
    for probed, deals in probed_matches(match, games):
        _compare(probed, probed.under_same_rules(build=build), deals)


def _compare(checked: Match, real: Match, deals: int) -> None:
    expected, found = play(checked, deals), play(real, deals)
    for column in ("lengths", "ends", "winners", "scores", "totals"):
        if not np.array_equal(getattr(expected, column), getattr(found, column)):
            raise failure(
                checked,
                None,
                f"the {column} differ once the game is fully optimised. Does a function return a"
                " local(...) record or array, or read one that has gone?",
            )
