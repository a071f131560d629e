"""Counts how often each declared move, and each card in it, is offered and chosen.

A game that declares no moves has its `action_kinds` counted in their place.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.compiler.builds import Build
from simcore.compiler.program import CompiledCodeError, Program, jit_disabled
from simcore.engine.diagnosis import diagnose
from simcore.engine.faults import explain_compile_error, explain_exception
from simcore.engine.loop import BLOCKS, Engine
from simcore.engine.match import Match
from simcore.kit.game import Game
from simcore.kit.generated import generated
from simcore.kit.mechanics import is_over, mechanics_of
from simcore.kit.memory import local, local_array
from simcore.kit.moves import Packing
from simcore.kit.records import Array

CHOSEN, OFFERED = range(2)
EVERYONE = -1
_GAMES_AT_A_TIME = 64
_OF_NO_KIND = 63


@dataclass(frozen=True)
class Offer:
    """A move, or with a `card` that move with that card. `counts[block]` is (chosen, offered).

    Only decisions count in which something else was on offer too: another move, or another card."""

    move: str
    card: str
    counts: Array


def count_offers(
    match: Match, games: int, on_progress: Callable[[], None], member: int = EVERYONE
) -> list[Offer]:
    """Over the match's first games, leaving out what was never on offer.

    With a `member`, which is a place in the lineup, only that player's decisions count."""
    game = match.game
    if game.action_kinds is None:
        return []
    counts = np.zeros((BLOCKS, *_shape(game), 2), np.int64)
    counter = _counter_for(game, match.engine, match.build)
    for first in range(0, games, _GAMES_AT_A_TIME):
        _count(match, counter, first, min(games, first + _GAMES_AT_A_TIME), member, counts)
        on_progress()
    return [offer for offer in _named(match, counts) if offer.counts[:, OFFERED].any()]


def _named(match: Match, counts: Array) -> list[Offer]:
    packing, kinds = match.game.packing, match.game.action_kinds or ()
    if packing is None:
        return [Offer(kind.name.lower(), "", counts[:, kind, 0]) for kind in kinds]
    offers = []
    for kind, declared in zip(packing.kinds, packing.declared, strict=True):
        deck = declared.card_argument[1].deck if declared.card_argument else None
        by_name = {"": counts[:, kind, 0]}
        for card, name in enumerate(deck.names(match.rules) if deck else ()):
            by_name[name] = by_name.get(name, 0) + counts[:, kind, 1 + card]
        offers += [Offer(kind.name.lower(), name, both) for name, both in by_name.items()]
    return offers


@dataclass(frozen=True)
class _Counter:
    run: Callable[..., None]
    program: Program


def _count(
    match: Match, counter: _Counter, first: int, stop: int, member: int, counts: Array
) -> None:
    during, by_slot = "while counting its moves", counts.reshape(BLOCKS, -1, 2)

    def in_python() -> None:
        counter.run(*match.strict_records(), first, stop, member, by_slot)

    if jit_disabled():
        with explain_exception(match.game, during):
            return in_python()
    with explain_compile_error(match.game):
        counter.program.prepare()
    try:
        return counter.program(*match.packed_copies(), first, stop, member, by_slot)
    except CompiledCodeError as error:
        raise diagnose(match.game, during, error.caught, in_python) from None


def _shape(game: Game) -> tuple[int, int]:
    """The kinds of move, and the slots of each."""
    packing = game.packing
    return (len(packing.declared), _width(packing)) if packing else (_OF_NO_KIND + 1, 1)


def _width(packing: Packing) -> int:
    """Each move has a slot of its own, and then one for each card."""
    arguments = (each.card_argument[1] for each in packing.declared if each.card_argument)
    return 1 + max((argument.deck.capacity for argument in arguments if argument.deck), default=0)


def _make_card_of(packing: Packing) -> Callable[[Any, int], int]:
    """-1 for a move that has no card."""
    body = []
    for kind, declared in enumerate(packing.declared):
        if declared.card_argument:
            name, argument = declared.card_argument
            card = packing.bits[name].read_from("action")
            if zone := argument.zone:
                card = f"state.{zone.name}{'[state.actor]' if zone.seats else ''}.cards[{card}]"
            body += [f"if action & {packing.kind_mask} == {kind}:", f"    return {card}"]
    return generated("card_of(state, action)", [*body, "return -1"])


def _make_slot_of(game: Game) -> Callable[[Any, Any, int, bool], int]:
    packing, action_kind = game.packing, mechanics_of(game).action_kind

    def slot_of_kind(state: Any, rules: Any, action: int, by_card: bool) -> int:
        kind = action_kind(state, rules, action)
        return kind if 0 <= kind < _OF_NO_KIND else _OF_NO_KIND

    if packing is None:
        return slot_of_kind
    card_of, kind_mask, width = _make_card_of(packing), packing.kind_mask, _width(packing)

    def slot_of_move(state: Any, rules: Any, action: int, by_card: bool) -> int:
        return (action & kind_mask) * width + (1 + card_of(state, action) if by_card else 0)

    return slot_of_move


@functools.cache
def _counter_for(game: Game, engine: Engine, build: Build) -> _Counter:
    mechanics, (moves, width) = mechanics_of(game), _shape(game)
    find_options, move, Options = mechanics.find_options, mechanics.move, mechanics.options
    start_game, decide, max_steps = engine.start_game, engine.decide, game.max_steps
    slot_of, slots = _make_slot_of(game), moves * width

    def note(
        state: Any, rules: Any, actions: Array, chosen: int, by_card: bool, counts: Array
    ) -> None:
        on_offer, kinds = local_array(np.int8, slots), 0
        for action in actions:
            slot = slot_of(state, rules, action, by_card)
            if not on_offer[slot]:
                on_offer[slot] = 1
                kinds += 1
        if kinds < 2:
            return
        taken = slot_of(state, rules, chosen, by_card)
        for action in actions:
            slot = slot_of(state, rules, action, by_card)
            is_of_a_card = slot % width > 0
            if on_offer[slot] and is_of_a_card == by_card:
                counts[slot, OFFERED] += 1
                if slot == taken:
                    counts[slot, CHOSEN] += 1
            on_offer[slot] = 0

    def run(work: Any, rules: Any, first: int, stop: int, member: int, counts: Array) -> None:
        state, options = work.state, local(Options)
        for number in range(first, stop):
            deal, nth = divmod(number, work.plan.games_per_deal)
            work.number = number
            start_game(work, rules, deal, nth)
            for _ in range(max_steps):
                if is_over(state):
                    break
                actions = options.actions[: find_options(state, rules, options)]
                action = decide(work, rules)
                if member == EVERYONE or member == work.seated[state.actor]:
                    note(state, rules, actions, action, False, counts[deal % BLOCKS])
                    note(state, rules, actions, action, True, counts[deal % BLOCKS])
                move(state, rules, action, work.chance)

    parameters = [engine.workspace, game.rules, int, int, int, (np.int64, 3)]
    return _Counter(run, Program(run, parameters, build))
