"""Plays declared moves: hands each to the game unpacked, and keeps simultaneous picks secret."""

from collections.abc import Callable
from typing import Any

from simcore.kit.bases import GameState, seat_after
from simcore.kit.cards import TABLE
from simcore.kit.counters import MAX_SEATS
from simcore.kit.game import Game
from simcore.kit.marks import checks_on, inlined
from simcore.kit.memory import local
from simcore.kit.moves import Packing
from simcore.kit.records import Record, array


def _pick_in_secret(state: GameState, rules: Any, action: int) -> bool:
    """Turn to the next seat that has yet to pick. Returns whether all have."""
    if not state._picking:
        state._picking, state._first_to_pick = True, state.actor
    state._picks[state.actor] = action
    state._picked |= 1 << state.actor
    if state._picked == (1 << rules.players) - 1:
        return True
    while state._picked >> state.actor & 1:
        state.actor = seat_after(rules, state.actor)
    return False


def take_back_picks(state: GameState, rules: Any, viewer: int) -> None:
    """To the viewer, the others might as well not have picked yet. In a rollout they pick again."""
    if viewer != TABLE:
        state._picked &= 1 << viewer
        for seat in range(rules.players):
            if seat != viewer:
                state._picks[seat] = 0


def _nothing(state: Any, rules: Any, move: Any, chance: Any) -> None:
    pass


def make_apply(game: Game, packing: Packing) -> Callable[[Any, Any, int, Any], None]:
    Move, read, kind_mask, together = (
        packing.record,
        packing.read,
        packing.kind_mask,
        packing.together,
    )
    apply, reveal = game.apply or _nothing, game.reveal or _nothing

    class Picks(Record):
        moves = array(Move, MAX_SEATS)

    @inlined
    def apply_one(state: Any, rules: Any, action: int, chance: Any) -> None:
        move = local(Move)
        read(move, action)
        apply(state, rules, move, chance)

    def apply_one_or_pick(state: Any, rules: Any, action: int, chance: Any) -> None:
        if not together >> (action & kind_mask) & 1:
            assert not checks_on() or not state._picking, (
                "a player who must pick together with the others was offered an ordinary move."
                " Offer only moves that have together=True, if only one that passes."
            )
            apply_one(state, rules, action, chance)
        elif _pick_in_secret(state, rules, action):
            picks = local(Picks)
            for seat in range(rules.players):
                read(picks.moves[seat], state._picks[seat])
                state._picks[seat] = 0
            state.actor = state._first_to_pick
            state._picking, state._picked, state._first_to_pick = False, 0, 0
            reveal(state, rules, picks.moves[: rules.players], chance)

    return apply_one_or_pick if together else apply_one


def make_legal(game: Game) -> Callable[[Any, Any, Any], int]:
    legal = game.legal

    @inlined
    def offered(state: Any, rules: Any, options: Any) -> int:
        options.count = 0
        legal(state, rules, options)
        return options.count

    return offered


def make_rate(game: Game, packing: Packing) -> Callable[..., float]:
    Move, read, rate = packing.record, packing.read, game.rate
    assert rate

    @inlined
    def rate_move(state: Any, rules: Any, weights: Any, action: int) -> float:
        move = local(Move)
        read(move, action)
        return rate(state, rules, weights, move)

    @inlined
    def rate_with_notes(state: Any, rules: Any, weights: Any, action: int, notes: Any) -> float:
        move = local(Move)
        read(move, action)
        return rate(state, rules, weights, move, notes)

    return rate_with_notes if game.notes else rate_move


def make_hint(game: Game, packing: Packing) -> Callable[..., None]:
    Move, read, hint = packing.record, packing.read, game.hint
    assert hint

    @inlined
    def hint_at(state: Any, rules: Any, weights: Any, action: int, notes: Any, hints: Any) -> None:
        move = local(Move)
        read(move, action)
        hint(state, rules, weights, move, notes, hints)

    return hint_at


def make_action_kind(game: Game, packing: Packing) -> Callable[[Any, Any, int], int]:
    Move, read, kind_mask, own = packing.record, packing.read, packing.kind_mask, game.action_kind

    def declared_kind(state: Any, rules: Any, action: int) -> int:
        return action & kind_mask

    if own is None:
        return declared_kind

    def own_kind(state: Any, rules: Any, action: int) -> int:
        move = local(Move)
        read(move, action)
        return own(state, rules, move)

    return own_kind
