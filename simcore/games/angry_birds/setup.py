"""The deal, and the building of the castles."""

from simcore import Stream, draw, move_card_at, move_cards, put, put_copies, shuffle, tell_to

from .hands import place_of, take_power
from .rules import DOUBLE, POWERS, Rules
from .state import Chance, Phase, State


def reset(state: State, rules: Rules, chance: Chance) -> None:
    deal_structures(state, rules, chance.structures)
    deal_powers(state, rules, chance.powers)


def deal_structures(state: State, rules: Rules, stream: Stream) -> None:
    deck = state.structure_deck
    for bird in range(rules.structures.size):
        put_copies(deck, bird + 1, rules.structures.values[bird])
    put_copies(deck, DOUBLE, rules.doubles)
    shuffle(deck, stream)
    for dealt in range(rules.largest_castle):
        for seat in range(rules.players):
            if dealt < rules.castle_size[seat]:
                structure = draw(deck)
                put(state.dealt[seat], structure)
                state.doubles_standing[seat] += structure == DOUBLE
    for seat in range(rules.players):
        state.counters.doubles_dealt[seat] = state.doubles_standing[seat]


def deal_powers(state: State, rules: Rules, stream: Stream) -> None:
    deck = state.power_deck
    for power in range(POWERS):
        put_copies(deck, power, rules.copies[power])
    shuffle(deck, stream)
    for dealt in range(rules.most_starting_powers):
        for seat in range(rules.players):
            if deck and dealt < rules.starting_powers[seat]:
                power = take_power(state, rules, seat)
                tell_to(seat, "{seat} is dealt a {power}", seat, power)


def build(state: State, rules: Rules, structure: int) -> None:
    dealt = state.dealt[state.actor]
    move_card_at(dealt, state.built[state.actor], place_of(dealt, structure))
    if not dealt:
        state.actor += 1
        if state.actor == rules.players:
            show_castles(state, rules)


def show_castles(state: State, rules: Rules) -> None:
    """The card that was placed first comes out at the front."""
    for seat in range(rules.players):
        move_cards(state.built[seat], state.castles[seat], rules.castle_size[seat])
    state.actor, state.phase = 0, Phase.BEGIN
