"""What a player can't see: other hands, both decks, and others' blind and stolen seeds."""

from simcore import (
    Pile,
    Stream,
    below,
    clear,
    conceal,
    conceal_hands,
    is_hidden,
    move_cards,
    put,
    redeal,
    reshuffle,
    sort,
    take,
)

from .play import steal_seeds
from .rules import Rules
from .state import CROW, SQUIRREL, UNSEEN, State


def resample(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    redeal_birds(state, rules, viewer, stream)
    redeal_blind_seeds(state, rules, viewer, stream)
    reshuffle(state.feeder_deck, stream)
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            replay_seed_record(state, rules, seat, stream)


def redeal_birds(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    # Cards kept at the end are still face down, so they count as part of the hand.
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            for index in range(state.kept[seat].size):
                put(state.hands[seat], state.kept[seat].cards[index])
    redeal(state.deck, state.hands, viewer, stream)
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            kept = state.kept[seat].size
            clear(state.kept[seat])
            move_cards(state.hands[seat], state.kept[seat], kept)


def redeal_blind_seeds(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    deck = state.feeder_deck
    for seat in range(rules.players):
        record = state.seed_records[seat]
        if is_hidden(seat, viewer):
            for index in range(record.size):
                if record.cards[index] > UNSEEN:
                    put(deck, record.cards[index] - UNSEEN)
    sort(deck)
    for seat in range(rules.players):
        record = state.seed_records[seat]
        if is_hidden(seat, viewer):
            for index in range(record.size):
                if record.cards[index] > UNSEEN:
                    record.cards[index] = take_random_seed(deck, stream) + UNSEEN


def take_random_seed(deck: Pile, stream: Stream) -> int:
    while True:
        index = below(stream, deck.size)
        if deck.cards[index] < CROW:
            return take(deck, index)


def replay_seed_record(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    """Everyone saw when each squirrel came, but not what it took."""
    clear(state.seeds[seat])
    clear(state.stolen[seat])
    record = state.seed_records[seat]
    for index in range(record.size):
        if record.cards[index] == SQUIRREL:
            steal_seeds(state, rules, seat, stream)
        else:
            put(state.seeds[seat], record.cards[index] % UNSEEN)


def observe(state: State, rules: Rules, viewer: int) -> None:
    conceal(state.deck)
    conceal(state.feeder_deck)
    conceal_hands(state.hands, viewer)
    conceal_hands(state.kept, viewer)
    conceal_hands(state.seeds, viewer)
    conceal_hands(state.stolen, viewer)
    for seat in range(rules.players):
        record = state.seed_records[seat]
        if is_hidden(seat, viewer):
            for index in range(record.size):
                record.cards[index] = min(record.cards[index], UNSEEN)
