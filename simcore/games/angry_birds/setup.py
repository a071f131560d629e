"""The deal, and the building of the castles."""

from simcore import Stream, draw, put, put_copies, shuffle, tell

from .rules import DOUBLE, POWERS, Rules
from .state import Chance, Phase, State, add_to_hand


def reset(state: State, rules: Rules, chance: Chance) -> None:
    deal_structures(state, rules, chance.structures)
    deal_powers(state, rules, chance.powers)


def deal_structures(state: State, rules: Rules, stream: Stream) -> None:
    deck = state.structure_deck
    for bird in range(rules.structures.size):
        put_copies(deck, bird + 1, rules.structures.values[bird])
    put_copies(deck, DOUBLE, rules.doubles)
    shuffle(deck, stream)
    for _ in range(rules.castle_size):
        for seat in range(rules.players):
            state.unplaced[seat, draw(deck)] += 1
    for seat in range(rules.players):
        state.doubles_standing[seat] = state.unplaced[seat, DOUBLE]
        state.counters.doubles_dealt[seat] = state.unplaced[seat, DOUBLE]


def deal_powers(state: State, rules: Rules, stream: Stream) -> None:
    deck = state.power_deck
    for power in range(POWERS):
        put_copies(deck, power, rules.copies[power])
    shuffle(deck, stream)
    for _ in range(rules.starting_powers):
        for seat in range(min(rules.players, deck.size)):
            power = draw(deck)
            tell("{seat} is dealt {power}", seat, power)
            add_to_hand(state, seat, power)
            state.counters.powers_drawn[seat, rules.label_of[power]] += 1


def place(state: State, seat: int, structure: int) -> None:
    state.unplaced[seat, structure] -= 1
    put(state.castles[seat], structure)


def build(state: State, rules: Rules, structure: int) -> None:
    place(state, state.actor, structure)
    if state.castles[state.actor].size == rules.castle_size:
        state.actor += 1
        if state.actor == rules.players:
            show_castles(state, rules)


def show_castles(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        cards = state.castles[seat].cards
        for index in range(rules.castle_size // 2):
            other = rules.castle_size - 1 - index
            cards[index], cards[other] = cards[other], cards[index]
    state.actor = 0
    state.phase = Phase.BEGIN
