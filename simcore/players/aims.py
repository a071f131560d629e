"""What the players of a game are after, and what a result is worth to one of them."""

import dis
import functools
import math
from collections.abc import Callable
from typing import Any

from simcore.compiler.references import Fingerprint
from simcore.kit.bases import Result, team_of
from simcore.kit.contest import Contest
from simcore.kit.game import Game
from simcore.kit.memory import count_bits

# Without a score scale, points only decide between moves that win as often.
_WINS_FOR_A_POINT = 1e-4
_WINS_FOR_A_SCORE_SCALE = 0.25

Value = Callable[[Result, Any, int], float]


@functools.cache
def _sets_won_and_scores(game: Game) -> tuple[bool, bool]:
    """Read from the code, since games alone can't tell a hard game from one with no way to win."""
    steps = {
        (step.opname, step.argval)
        for function in Fingerprint.of(game.outcome).bodies
        for step in dis.get_instructions(function)
        if step.opname.endswith("_ATTR")
    }
    return ("STORE_ATTR", "won") in steps, ("LOAD_ATTR", "scores") in steps


@functools.cache
def contest_of(game: Game, players: int) -> Contest:
    contest = Contest(players, game.teams_at(players))
    if contest.is_common:
        return Contest(players, contest.teams, *_sets_won_and_scores(game))
    return contest


def share_of(result: Result, rules: Any, seat: int) -> float:
    """The share of the win that goes to the seat's side."""
    if not result.winners >> seat & 1:
        return 0.0
    winning_teams = 0
    for other in range(rules.players):
        winning_teams |= (result.winners >> other & 1) << team_of(rules, other)
    return 1 / count_bits(winning_teams)


def lead_of(result: Result, rules: Any, seat: int) -> float:
    """Over the best rival. With no rivals, it is the score."""
    if rules._team_count == 1:
        return result.scores[seat]
    best_rival = -math.inf
    for other in range(rules.players):
        if team_of(rules, other) != team_of(rules, seat):
            best_rival = max(best_rival, result.scores[other])
    return result.scores[seat] - best_rival


def make_value(game: Game) -> Value:
    """`value(result, rules, seat)`. Only the differences between values mean anything."""
    score_scale = float(game.search.score_scale)
    point = _WINS_FOR_A_SCORE_SCALE / score_scale if score_scale else _WINS_FOR_A_POINT

    def for_oneself(result: Result, rules: Any, seat: int) -> float:
        share = (result.winners >> seat & 1) / count_bits(result.winners)
        if score_scale == 0:
            return share
        return _blended(share, lead_of(result, rules, seat) / score_scale)

    def for_the_team(result: Result, rules: Any, seat: int) -> float:
        share = share_of(result, rules, seat)
        if rules._team_count == 1:
            return share + point * result.scores[seat]
        if score_scale == 0:
            return share
        return _blended(share, lead_of(result, rules, seat) / score_scale)

    return for_oneself if game.is_always_free_for_all else for_the_team


def _blended(share: float, lead: float) -> float:
    """The margin tells moves apart with less noise than the win does."""
    return 0.1 * share + 0.45 * (1 + math.tanh(lead / 2))
