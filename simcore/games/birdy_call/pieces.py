"""Moving cards and eggs."""

from simcore import Pile, Stream, below, draw, inlined, lowest_bit, put, put_copies, tell, tell_to

from .rules import EGGSTRAS, LastEgg, Rules
from .state import FIRST_EGGSTRA, Hand, State, kind_of, pause


@inlined
def add_card(hand: Hand, card: int) -> None:
    hand.size += 1
    if card >= FIRST_EGGSTRA:
        hand.eggstras[card - FIRST_EGGSTRA] += 1
    else:
        hand.pairs |= hand.species & 1 << card
        hand.species |= 1 << card


def put_hand(pile: Pile, hand: Hand) -> None:
    """Put a copy of each card of the hand on the pile."""
    left = hand.species
    while left:
        species = lowest_bit(left)
        put(pile, species)
        if hand.pairs >> species & 1:
            put(pile, species)
        left &= left - 1
    for kind in range(EGGSTRAS):
        put_copies(pile, FIRST_EGGSTRA + kind, hand.eggstras[kind])


def deal(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        for _ in range(rules.hand_size[seat]):
            card = take_card(state, rules, seat)
            tell_to(seat, "{seat} is dealt {card}", seat, card)
        for kind in range(EGGSTRAS):
            state.counters.eggstras_dealt[seat, kind] = state.hands[seat].eggstras[kind]


@inlined
def take_card(state: State, rules: Rules, seat: int) -> int:
    card = draw(state.deck)
    add_card(state.hands[seat], card)
    state.counters.cards_held[seat, rules.places[kind_of(rules, card)]] += 1
    return card


def refill(state: State, rules: Rules, seat: int) -> None:
    """Draw back to a full hand, unless the last egg has just gone."""
    hand = state.hands[seat]
    while hand.size < rules.hand_size[seat] and state.deck.size > 0 and state.supply > 0:
        card = take_card(state, rules, seat)
        tell_to(seat, "{seat} draws {card}", seat, card)
        pause(state, rules.drawing_seconds)
        if card >= FIRST_EGGSTRA:
            state.counters.eggstras_drawn[seat, card - FIRST_EGGSTRA] += 1
    if hand.size == 0:
        state.rates[seat] = 0.0


@inlined
def lay_down(state: State, rules: Rules, seat: int, species: int) -> None:
    """Lay down the one or two birds of this species that the player holds."""
    hand, bit = state.hands[seat], 1 << species
    birds = 1 + (hand.pairs >> species & 1)
    hand.size -= birds
    hand.species &= ~bit
    hand.pairs &= ~bit
    state.matched_species |= bit
    state.last_match_time = state.clock
    state.counters.cards_played[seat, rules.places[kind_of(rules, species)]] += birds


@inlined
def spend(state: State, rules: Rules, seat: int, kind: int) -> None:
    state.hands[seat].eggstras[kind] -= 1
    state.hands[seat].size -= 1
    state.spent_eggstras[kind] += 1
    pause(state, rules.eggstra_seconds)
    state.counters.cards_played[seat, rules.places[kind]] += 1


@inlined
def take_egg(state: State, seat: int) -> None:
    state.supply -= 1
    state.eggs[seat] += 1
    tell("{seat} takes an egg and has {n}", seat, state.eggs[seat])


@inlined
def egg_takers(state: State, rules: Rules, first: int, second: int, coins: Stream) -> int:
    """A bit for each of two players who have earned an egg and will get it."""
    if state.supply == 1 and rules.last_egg == LastEgg.RANDOM:
        tell("a coin decides who gets the last egg")
        return 1 << (first if below(coins, 2) else second)
    return 1 << first | 1 << second


@inlined
def count_win(state: State, seat: int, kind: int, eggs: int) -> None:
    state.counters.eggs_won[seat, kind] += eggs
    state.counters.eggstra_eggs[seat] += eggs


@inlined
def give_up_eggs(state: State, seat: int, kind: int, owed: int) -> int:
    """Returns what the player could pay."""
    paid = min(owed, state.eggs[seat])
    state.eggs[seat] -= paid
    state.counters.eggs_lost[seat, kind] += paid
    state.counters.eggstra_eggs[seat] -= paid
    return paid
