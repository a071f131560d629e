"""Powers come into a hand and leave it only through here, which keeps the tallies of them true."""

from simcore import Pile, draw, find, inlined, lowest_bit, move_card_at, put

from .rules import POWERS, Rules
from .state import State

_USUAL_SIZE = 6


@inlined
def place_of(pile: Pile, card: int) -> int:
    """`find`, for a card that is there. It spares small piles a branch that is hard to predict."""
    places = 0
    for place in range(_USUAL_SIZE):
        places |= int(pile.cards[place] == card) << place
    return lowest_bit(places) if places else find(pile, card)


@inlined
def take_power(state: State, rules: Rules, seat: int) -> int:
    power = draw(state.power_deck)
    put(state.hands[seat], power)
    tally(state, seat, power)
    state.counters.powers_drawn[seat, rules.label_of[power]] += 1
    return power


@inlined
def give_up(state: State, seat: int, power: int) -> None:
    move_card_at(state.hands[seat], state.spent, place_of(state.hands[seat], power))
    state.held[seat, power] -= 1
    state.holders[power] &= ~(int(state.held[seat, power] == 0) << seat)


@inlined
def tally(state: State, seat: int, power: int) -> None:
    state.held[seat, power] += 1
    state.holders[power] |= 1 << seat


def tally_afresh(state: State, rules: Rules) -> None:
    """For hands that were changed some other way. A card that `observe` hid is left out."""
    for power in range(POWERS):
        state.holders[power] = 0
        for seat in range(rules.players):
            state.held[seat, power] = 0
    for seat in range(rules.players):
        for power in state.hands[seat]:
            if power >= 0:
                tally(state, seat, power)
