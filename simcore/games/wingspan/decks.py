"""Bird cards and bonus cards on their way between decks, tray, hands and discards."""

from simcore import Stream, draw, find, put, shuffle, shuffle_in, take_in_order, tell, tell_to

from .rules import BANNED, Rules
from .state import State


def shuffle_birds(state: State, rules: Rules, stream: Stream) -> None:
    """Banned birds leave after the shuffle, so that the others come in the same order."""
    deck = state.deck
    for place in range(rules.birds_listed):
        put(deck, place)
    shuffle(deck, stream)
    deck.size = 0
    for index in range(rules.birds_listed):
        card = rules.card_listed_at[deck.cards[index]]
        deck.cards[index] = 0
        if card != BANNED:
            put(deck, card)


def deck_has_cards(state: State) -> bool:
    return state.deck.size + state.discards.size > 0


def top_card(state: State, stream: Stream) -> int:
    if state.deck.size == 0:
        tell("the discards are shuffled into a new deck")
        shuffle_in(state.discards, state.deck, stream)
    return draw(state.deck)


def refill_tray(state: State, rules: Rules, stream: Stream) -> None:
    while state.tray.size < rules.tray_size and deck_has_cards(state):
        card = top_card(state, stream)
        put(state.tray, card)
        tell("{bird} goes to the tray", card)


def add_to_hand(state: State, seat: int, card: int, face_up: bool) -> None:
    hand = state.hands[seat]
    put(hand, card)
    if face_up:
        hand.cards[hand.size - 1] = hand.cards[state.shown[seat]]
        hand.cards[state.shown[seat]] = card
        state.shown[seat] += 1
    state.counters.bird_seen[card] += 1


def take_from_hand(state: State, seat: int, card: int) -> None:
    index = find(state.hands[seat], card)
    take_in_order(state.hands[seat], index)
    if index < state.shown[seat]:
        state.shown[seat] -= 1


def tuck(state: State, seat: int, slot: int, card: int, seen_by: int) -> None:
    state.tucked_seen_by[state.tucked.size] = seen_by
    put(state.tucked, card)
    state.mats[seat].tucks[slot] += 1
    state.mats[seat].tucked += 1


def offer_bonus_cards(state: State, seat: int, count: int, stream: Stream) -> None:
    deck = state.bonus_deck
    for _ in range(min(count, deck.size + state.bonus_discards.size)):
        if deck.size == 0:
            shuffle_in(state.bonus_discards, deck, stream)
        card = draw(deck)
        put(state.bonus_offers[seat], card)
        tell_to(seat, "{seat} is offered {bonus}", seat, card)


def keep_bonus_card(state: State, seat: int, place: int) -> None:
    offer = state.bonus_offers[seat]
    put(state.bonus_cards[seat], take_in_order(offer, place))
    while offer.size:
        state.bonus_discarded_by[state.bonus_discards.size] = seat
        put(state.bonus_discards, draw(offer))
