"""Kinds of move that a player can give up, cards that can be dealt on purpose, and the lead."""

from enum import IntEnum

from simcore import Stream, below, take_in_order

from .actions import Verb, subject_of, verb_of
from .cards import NAMES, pile_of
from .hands import add_card, remove_card
from .rules import Rules
from .scoring import score
from .state import Stage, State


class Move(IntEnum):
    """The asks come first, in the order of the suits."""

    ASK_FOR_A_BIRD = 0
    ASK_FOR_A_HABITAT = 1
    ASK_FOR_A_THREAT = 2
    ASK_FOR_A_PROTECTION = 3
    TAKE_A_HALA = 4
    PLAY_A_THREAT_BY_CHOICE = 5
    CURE_A_THREAT_BY_CHOICE = 6
    STAND_A_PROTECTION = 7
    COUNTER_A_THREAT = 8


COMPULSORY = len(Move)
_NO_CARD = -1


def action_kind(state: State, rules: Rules, action: int) -> int:
    verb = verb_of(action)
    if verb == Verb.ASK:
        return rules.suit_of[subject_of(action)]
    if verb == Verb.HALA:
        return Move.TAKE_A_HALA
    if verb == Verb.COUNTER:
        return Move.COUNTER_A_THREAT
    if verb == Verb.STAND:
        return Move.STAND_A_PROTECTION
    if verb == Verb.THREATEN and state.stage == Stage.PLAYING:
        return Move.PLAY_A_THREAT_BY_CHOICE
    if verb == Verb.CURE and state.stage == Stage.PLAYING:
        return Move.CURE_A_THREAT_BY_CHOICE
    return COMPULSORY


def standing(state: State, rules: Rules, seat: int) -> float:
    return float(score(state, rules, seat))


def force_card(state: State, rules: Rules, seat: int, place: int, stream: Stream) -> None:
    """Swap a random copy of the name, wherever it is, with a random dealt card of its pile.

    A player who was dealt nothing from that pile gets the card as an extra."""
    name = rules.listed[place]
    copy = below(stream, rules.all_cards.named[name])
    old = random_card(state, rules, seat, pile_of(name), stream)
    for holder in range(rules.players):
        for card in range(rules.first_card[name], rules.first_card[name + 1]):
            copy -= state.hands[holder].cards[card]
            if copy < 0:
                if holder != seat:
                    pass_card(state, rules, card, holder, seat)
                    pass_card(state, rules, old, seat, holder)
                return
    pile = state.piles[pile_of(name)]
    for index in range(pile.size):
        if rules.name_of[pile.cards[index]] == name:
            copy -= 1
        if copy < 0:
            swap_with_pile(state, rules, seat, old, pile_of(name), index)
            return


def random_card(state: State, rules: Rules, seat: int, pile: int, stream: Stream) -> int:
    hand = state.hands[seat]
    skip = below(stream, hand.sizes[pile])
    for card in range(rules.first_card[NAMES]):
        if pile_of(rules.name_of[card]) == pile:
            skip -= hand.cards[card]
        if skip < 0:
            return card
    return _NO_CARD


def pass_card(state: State, rules: Rules, card: int, giver: int, taker: int) -> None:
    remove_card(state.hands[giver], rules, card)
    add_card(state.hands[taker], rules, card)


def swap_with_pile(state: State, rules: Rules, seat: int, old: int, pile: int, index: int) -> None:
    cards, hand = state.piles[pile].cards, state.hands[seat]
    add_card(hand, rules, cards[index])
    state.counters.cards_drawn[rules.place_of[rules.name_of[cards[index]]]] += 1
    if old == _NO_CARD:
        take_in_order(state.piles[pile], index)
        state.drawn[seat, pile] += 1
    else:
        cards[index] = old
        remove_card(hand, rules, old)
        state.counters.cards_drawn[rules.place_of[rules.name_of[old]]] -= 1
