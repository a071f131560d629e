"""Checks the learned player without training it. What it can read doesn't rest on its weights."""

import math
from dataclasses import replace

import numpy as np

from simcore.conformance.secrecy import audited, prepare_audit, refuse_finding
from simcore.engine.faults import GameError
from simcore.engine.match import Match, Player, Probe
from simcore.kit.game import Game
from simcore.kit.vectors import WIDTH
from simcore.learning.encoding import Survey, encoding_of
from simcore.learning.student import fresh_network
from simcore.players.learned import LEARNED
from simcore.players.learned.network import FIXED_ROWS
from simcore.players.learned.trained import WHIMS, Brain, Script
from simcore.players.registry import kind_of

_POSITIONS_PER_GAME, _GAMES_FOR_A_WHOLE_ONE = 3, 100
_SHORTLIST = 8
# Left to itself, a random network may repeat one move for ever.
_SHARE_OF_RANDOM_MOVES = 0.5
_DURING = "while the learned player tried its moves"


def offers_learner(game: Game) -> bool:
    """A game's own policy of that name takes its place."""
    return kind_of(game, LEARNED.name) is LEARNED


def random_brain(match: Match, sees_standings: bool = True) -> Brain:
    """It reads every field, and gives each a large weight, so that any leak would sway it."""
    game, survey = match.game, Survey(sees_standings=sees_standings)
    random = np.random.default_rng(match.seed % 2**63)
    network = fresh_network(survey.rows, random, output=1.0)
    network[FIXED_ROWS * WIDTH :] = random.normal(0, 1, survey.rows * WIDTH)
    encoding = encoding_of(match, survey, shortlist=_SHORTLIST, trust=0.0)
    teacher = Script(game.default_policy) if game.policies else None
    return Brain(encoding, [network], [0.0] * len(WHIMS), teacher)


def check_learner(match: Match, games: int) -> None:
    """With a learner in every seat of the match. The audit is the one program that it compiles."""
    amount = games * _POSITIONS_PER_GAME, math.ceil(games / _GAMES_FOR_A_WHOLE_ONE)
    seated = _with_learners(match, sees_standings=True)
    prepare_audit(seated)
    try:
        seen, _ = audited(seated, *amount, _DURING)
    except GameError:
        # As in training: `outcome` may fail on an unfinished game, or spoil it for the next move.
        seated = _with_learners(match, sees_standings=False)
        seen, _ = audited(seated, *amount, _DURING)
    refuse_finding(seated, seen)


def _with_learners(match: Match, sees_standings: bool) -> Match:
    brain = random_brain(match, sees_standings)
    learner = Player(LEARNED.name, traits=match.others.traits, trained=brain)
    return replace(match, others=learner, probe=Probe(noise=_SHARE_OF_RANDOM_MOVES))
