"""Kinds of move that a player can give up, and cards that can be dealt on purpose."""

from enum import IntEnum

from simcore import Pile, Stream, below, find

from .rules import Rules
from .state import Move, Phase, State, bird_of, strength_of


class Kind(IntEnum):
    PLAY_WITHOUT_CAPTURE = 0
    CAPTURE_AT_THE_FEEDER = 1
    CAPTURE_WITH_A_BLIND_DRAW = 2
    COLLECT_FROM_HAND = 3
    DECLINE_TO_COLLECT = 4
    DRAW_FROM_THE_QUEUE = 5
    DRAW_FROM_THE_DECK = 6


COMPULSORY = len(Kind)


def action_kind(state: State, rules: Rules, move: Move) -> int:
    if move.kind == Move.PLAY:
        perch = state.perches[move.perch]
        played = strength_of(state.hands[state.actor][move.card])
        difference = perch.ground_total + played - strength_of(perch.bird[0])
        if difference < 1:
            return Kind.PLAY_WITHOUT_CAPTURE
        blind = difference >= rules.blind_draw
        return Kind.CAPTURE_WITH_A_BLIND_DRAW if blind else Kind.CAPTURE_AT_THE_FEEDER
    if state.phase == Phase.COLLECT:
        return Kind.DECLINE_TO_COLLECT if move.kind == Move.PASS else Kind.COLLECT_FROM_HAND
    if state.phase == Phase.DRAW:
        return Kind.DRAW_FROM_THE_DECK if move.kind == Move.DRAW else Kind.DRAW_FROM_THE_QUEUE
    return COMPULSORY


def card_names(rules: Rules) -> list[str]:
    return [f"strength {strength}" for strength in range(1, rules.max_strength + 1)]


def force_card(state: State, rules: Rules, seat: int, card: int, stream: Stream) -> None:
    """Swap the first card of the hand with a random bird of this strength, wherever it is."""
    wanted = bird_of(below(stream, rules.species_in_play), card + 1, below(stream, 2))
    given_up = state.hands[seat].cards[0]
    _replace(state.deck, wanted, given_up)
    _replace(state.queue, wanted, given_up)
    for holder in range(rules.players):
        _replace(state.hands[holder], wanted, given_up)
    for perch in range(rules.perches):
        _replace(state.perches[perch].bird, wanted, given_up)
    state.hands[seat].cards[0] = wanted


def _replace(pile: Pile, old: int, new: int) -> None:
    index = find(pile, old)
    if index >= 0:
        pile.cards[index] = new
