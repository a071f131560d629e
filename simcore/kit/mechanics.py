"""A game's functions as generic code calls them, with what its declarations imply filled in.

Generic code is written as closures over one game's mechanics. It therefore runs unchanged in
Python, and when compiled it can never be linked with another game's functions.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.kit import moves, secrets, turns
from simcore.kit.bases import OVER, GameState, Result
from simcore.kit.chance import Stream
from simcore.kit.game import Game
from simcore.kit.marks import inlined
from simcore.kit.records import array
from simcore.kit.scoring import make_scorer, make_standing
from simcore.kit.umpire import check_actor


@dataclass(frozen=True)
class Mechanics:
    """Every action here is a whole number, whether or not the game declares its moves."""

    options: type[Any]
    reset: Callable[[Any, Any, Any], None]
    find_options: Callable[[Any, Any, Any], int]
    move: Callable[[Any, Any, int, Any], None]
    score_game: Callable[[Any, Any, Result], None]
    resample: Callable[[Any, Any, int, Stream], None]
    observe: Callable[[Any, Any, int], None]
    standing: Callable[[Any, Any, int], float]
    action_kind: Callable[[Any, Any, int], int]
    force_card: Callable[[Any, Any, int, int, Stream], None]
    rate: Callable[..., float] | None
    hint: Callable[..., None] | None


def _nothing_to_resample(state: Any, rules: Any, viewer: int, stream: Stream) -> None:
    pass


def _nothing_to_hide(state: Any, rules: Any, viewer: int) -> None:
    pass


def _own_kind(state: Any, rules: Any, action: int) -> int:
    return action


def _no_cards(state: Any, rules: Any, seat: int, card: int, stream: Stream) -> None:
    pass


@functools.cache
def mechanics_of(game: Game) -> Mechanics:
    packing, max_actions = game.packing, game.max_actions
    legal = turns.make_legal(game) if packing else _numbered_legal(game)
    apply: Any = turns.make_apply(game, packing) if packing else game.apply
    counts_moves = game.length_unit is None

    class Options(moves.Options):
        actions = array(np.int32, max_actions)

    @inlined
    def find_options(state: GameState, rules: Any, options: Options) -> int:
        assert 0 <= state.actor < rules.players, "state.actor is not a seat"
        count = legal(state, rules, options)
        assert 0 < count <= max_actions, "legal must offer from 1 to max_actions actions"
        return count

    @inlined
    def move(state: GameState, rules: Any, action: int, chance: Any) -> None:
        apply(state, rules, action, chance)
        if counts_moves:
            state.length += 1
        check_actor(state, rules)

    return Mechanics(
        Options,
        _reset(game),
        find_options,
        move,
        make_scorer(game),
        _resample(game),
        _observe(game),
        make_standing(game),
        turns.make_action_kind(game, packing) if packing else game.action_kind or _own_kind,
        game.cards.force if game.cards else _no_cards,
        turns.make_rate(game, packing) if packing and game.rate else game.rate,
        turns.make_hint(game, packing) if packing and game.hint else game.hint,
    )


def _numbered_legal(game: Game) -> Callable[[Any, Any, Any], int]:
    legal: Any = game.legal

    @inlined
    def listed(state: Any, rules: Any, options: Any) -> int:
        return legal(state, rules, options.actions)

    return listed


def _reset(game: Game) -> Callable[[Any, Any, Any], None]:
    if not game.declares_secrets:
        return game.reset
    seat_viewers, own = secrets.make_seating(game.state), game.reset

    @inlined
    def reset(state: Any, rules: Any, chance: Any) -> None:
        seat_viewers(state, rules)
        own(state, rules, chance)

    return reset


def _resample(game: Game) -> Callable[[Any, Any, int, Stream], None]:
    own = game.resample or _nothing_to_resample
    if not game.declares_secrets:
        return own
    declared, take_back_picks = secrets.make_resample(game.state, game.rules), turns.take_back_picks

    def resample(state: Any, rules: Any, viewer: int, stream: Stream) -> None:
        take_back_picks(state, rules, viewer)
        declared(state, rules, viewer, stream)
        own(state, rules, viewer, stream)

    return resample


def _observe(game: Game) -> Callable[[Any, Any, int], None]:
    own = game.observe or _nothing_to_hide
    if not game.declares_secrets:
        return own
    declared, take_back_picks = secrets.make_observe(game.state, game.rules), turns.take_back_picks

    def observe(state: Any, rules: Any, viewer: int) -> None:
        take_back_picks(state, rules, viewer)
        declared(state, rules, viewer)
        own(state, rules, viewer)

    return observe


@inlined
def is_over(state: GameState) -> bool:
    return state.actor == OVER
