"""Powers come into a hand and leave it only through here, which keeps `state.holders` true."""

from simcore import Pile, draw, find, inlined, move_card_at, lowest_bit, put

from .rules import POWERS, Rules
from .state import State


@inlined
def copies_in(pile: Pile, card: int, usual: int) -> int:
    copies = 0
    for place in range(usual):
        copies += (pile.cards[place] == card) & (place < pile.size)
    for place in range(usual, pile.size):
        copies += pile.cards[place] == card
    return copies


@inlined
def place_of(pile: Pile, card: int, usual: int) -> int:
    places = 0
    for place in range(usual):
        places |= int(pile.cards[place] == card) << place
    return lowest_bit(places) if places else find(pile, card)


@inlined
def holds(state: State, seat: int, power: int) -> bool:
    return state.holders[power] >> seat & 1 == 1


@inlined
def draw_power(state: State, rules: Rules, seat: int) -> int:
    hand = state.hands[seat]
    power = draw(state.power_deck)
    put(hand, power)
    state.holders[power] |= 1 << seat
    state.counters.powers_drawn[seat, rules.label_of[power]] += 1
    return power


@inlined
def give_up(state: State, seat: int, power: int) -> None:
    move_card_at(state.hands[seat], state.spent, place_of(state.hands[seat], power, 4))
    state.holders[power] &= ~(int(copies_in(state.hands[seat], power, 4) == 0) << seat)


def recount_holders(state: State, rules: Rules) -> None:
    for power in range(POWERS):
        state.holders[power] = 0
    for seat in range(rules.players):
        hand = state.hands[seat]
        for power in hand.cards[: hand.size]:
            state.holders[power] |= 1 << seat
