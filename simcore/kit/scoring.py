"""From a game's `outcome` to its winners."""

from collections.abc import Callable
from typing import Any

from simcore.kit.game import Game, GameState, Result
from simcore.kit.marks import checks_on
from simcore.kit.memory import clear, local
from simcore.kit.umpire import refuse_winners


def _leaders(result: Result, players: int) -> int:
    best, leaders = 0, 1
    for seat in range(1, players):
        ahead = result.scores[seat] - result.scores[best]
        if ahead == 0:
            ahead = result.tiebreaks[seat] - result.tiebreaks[best]
        if ahead > 0:
            best, leaders = seat, 1 << seat
        elif ahead == 0:
            leaders |= 1 << seat
    return leaders


def make_scorer(game: Game) -> Callable[[Any, Any, Result], None]:
    outcome = game.outcome

    def score_game(state: GameState, rules: Any, result: Result) -> None:
        clear(result)
        outcome(state, rules, result)
        if result.winners == 0:
            result.winners = _leaders(result, rules.players)
        elif checks_on() and result.winners >> rules.players:
            refuse_winners(result, rules)

    return score_game


def make_standing(game: Game) -> Callable[[Any, Any, int], float]:
    outcome = game.outcome

    def score_so_far(state: GameState, rules: Any, seat: int) -> float:
        result = local(Result)
        outcome(state, rules, result)
        return result.scores[seat]

    return game.standing or score_so_far
