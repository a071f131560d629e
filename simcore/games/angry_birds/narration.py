"""The turns, the table and the scores in words, for replays."""

from collections.abc import Iterable, Iterator

from simcore import TABLE, Deck

from .play import cards_left
from .rules import POWER_CARDS, STRUCTURE_CARDS, Rules
from .state import Move, Phase, State


def describe_openly(state: State, rules: Rules, move: Move) -> str | None:
    if move.kind == Move.BUILD:
        return "puts a structure next in their castle"
    # Only one who holds a power is asked about it.
    return "" if move.kind in (Move.HOLD_BACK, Move.PASS) else None


def describe_turn(state: State, rules: Rules) -> tuple[str, int]:
    if state.phase == Phase.BUILD:
        return "Building the castles", TABLE
    return f"Turn {state.length + 1:.0f}", state.active


def describe_table(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, object]]:
    def listed(deck: Deck, cards: Iterable[int]) -> str:
        return ", ".join(deck.name(rules, card) for card in cards)

    if seat == TABLE:
        yield "structure deck", len(state.structure_deck)
        yield "fallen", len(state.fallen)
        yield "power deck", len(state.power_deck)
        yield "spent", len(state.spent)
        return
    if state.phase == Phase.BUILD:
        yield "to build with", listed(STRUCTURE_CARDS, sorted(state.dealt[seat]))
        yield "castle, front first", listed(STRUCTURE_CARDS, state.built[seat])
    else:
        front_first = list(state.castles[seat])[::-1]
        yield "castle, front first", listed(STRUCTURE_CARDS, front_first) or "cleared"
    yield "powers", listed(POWER_CARDS, state.hands[seat]) or "none"


def score_parts(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, int]]:
    yield "cards left in the castle", -cards_left(state, seat)
