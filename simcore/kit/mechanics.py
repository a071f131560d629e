"""A game's functions as generic code calls them, with the defaults filled in.

Generic code is written as closures over one game's mechanics. It therefore runs unchanged in
Python, and when compiled it can never be linked with another game's functions.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.kit.chance import Stream
from simcore.kit.game import OVER, Game, GameState, Result
from simcore.kit.marks import checks_on, inlined
from simcore.kit.memory import clear, local
from simcore.kit.records import Record, array
from simcore.kit.umpire import check_actor, refuse_winners


@dataclass(frozen=True)
class Mechanics:
    options: type[Any]
    find_options: Callable[[Any, Any, Any], int]
    move: Callable[[Any, Any, int, Any], None]
    score_game: Callable[[Any, Any, Result], None]
    resample: Callable[[Any, Any, int, Stream], None]
    observe: Callable[[Any, Any, int], None]
    standing: Callable[[Any, Any, int], float]
    action_kind: Callable[[Any, Any, int], int]
    force_card: Callable[[Any, Any, int, int, Stream], None]


def _nothing_to_resample(state: Any, rules: Any, viewer: int, stream: Stream) -> None:
    pass


def _nothing_to_hide(state: Any, rules: Any, viewer: int) -> None:
    pass


def _own_kind(state: Any, rules: Any, action: int) -> int:
    return action


def _no_cards(state: Any, rules: Any, seat: int, card: int, stream: Stream) -> None:
    pass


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


@functools.cache
def mechanics_of(game: Game) -> Mechanics:
    legal, apply, outcome = game.legal, game.apply, game.outcome
    counts_moves = game.length_unit is None
    max_actions = game.max_actions

    class Options(Record):
        actions = array(np.int32, max_actions)

    @inlined
    def find_options(state: GameState, rules: Any, options: Options) -> int:
        assert 0 <= state.actor < rules.players, "state.actor is not a seat"
        count = legal(state, rules, options.actions)
        assert 0 < count <= max_actions, "legal must offer from 1 to max_actions actions"
        return count

    @inlined
    def move(state: GameState, rules: Any, action: int, chance: Any) -> None:
        apply(state, rules, action, chance)
        if counts_moves:
            state.length += 1
        check_actor(state, rules)

    def score_game(state: GameState, rules: Any, result: Result) -> None:
        clear(result)
        outcome(state, rules, result)
        if result.winners == 0:
            result.winners = _leaders(result, rules.players)
        elif checks_on() and result.winners >> rules.players:
            refuse_winners(result, rules)

    def score_so_far(state: GameState, rules: Any, seat: int) -> float:
        result = local(Result)
        outcome(state, rules, result)
        return result.scores[seat]

    return Mechanics(
        Options,
        find_options,
        move,
        score_game,
        game.resample or _nothing_to_resample,
        game.observe or _nothing_to_hide,
        game.standing or score_so_far,
        game.action_kind or _own_kind,
        game.cards.force if game.cards else _no_cards,
    )


@inlined
def is_over(state: GameState) -> bool:
    return state.actor == OVER
