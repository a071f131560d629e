"""Piles of cards: decks, hands, rows and discards. A card is a whole number; the top is last."""

import functools
from typing import Any

from simcore.kit.chance import Stream, below
from simcore.kit.marks import checks_on, inlined
from simcore.kit.records import Array, Record, array, nested

TABLE = -1
"""The viewer who sees every hand, and lacks only what nobody knows, such as a deck's order."""


class Pile(Record):
    """`cards[:size]`. Slots past `size` stay zero, so that equal piles are equal in memory."""

    size: int
    cards = array(int, 1)


@functools.cache
def pile_type(element: Any, capacity: int) -> type[Pile]:
    return type("Pile", (Pile,), {"cards": array(element, capacity)})


def pile(element: Any, capacity: int) -> Pile:
    """A field that holds one pile, such as `deck = pile(np.int8, 60)`."""
    return nested(pile_type(element, capacity))


def piles(element: Any, capacity: int, count: int) -> Array:
    """A field that holds `count` piles, such as a hand for each seat."""
    return array(pile_type(element, capacity), count)


@inlined
def put(pile: Pile, card: int) -> None:
    size = pile.size
    pile.cards[size] = card
    pile.size = size + 1


def put_copies(pile: Pile, card: int, copies: int) -> None:
    for _ in range(copies):
        put(pile, card)


@inlined
def draw(pile: Pile) -> int:
    """Take the top card of a pile that is not empty."""
    top = pile.size - 1
    assert top >= 0, "drew from an empty pile"
    card = pile.cards[top]
    pile.cards[top] = 0
    pile.size = top
    return card


@inlined
def take(pile: Pile, index: int) -> int:
    """Take any card. The top card fills the gap."""
    assert not checks_on() or 0 <= index < pile.size, "the pile has no card at that index"
    card = pile.cards[index]
    pile.cards[index] = pile.cards[pile.size - 1]
    draw(pile)
    return card


def take_in_order(pile: Pile, index: int) -> int:
    """Take any card. Those after it close the gap."""
    assert not checks_on() or 0 <= index < pile.size, "the pile has no card at that index"
    card = pile.cards[index]
    for later in range(index + 1, pile.size):
        pile.cards[later - 1] = pile.cards[later]
    draw(pile)
    return card


def find(pile: Pile, card: int) -> int:
    """Where the card is, or -1."""
    for index in range(pile.size):
        if pile.cards[index] == card:
            return index
    return -1


def move_cards(source: Pile, target: Pile, count: int) -> None:
    for _ in range(count):
        put(target, draw(source))


def shuffle(pile: Pile, stream: Stream) -> None:
    """Shuffle so that one card more or less leaves nearly every other draw as it was.

    That is what lets variants share their luck. Put the cards in a fixed order first."""
    cards, size = pile.cards, pile.size
    for index in range(1, size):
        other = below(stream, index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    # One more card disturbs the start of the order least, so turn it over to draw that end first.
    for index in range(size // 2):
        other = size - 1 - index
        cards[index], cards[other] = cards[other], cards[index]


def shuffle_in(discards: Pile, deck: Pile, stream: Stream) -> None:
    move_cards(discards, deck, discards.size)
    shuffle(deck, stream)


def sort(pile: Pile) -> None:
    """Shell sort, lowest card at the bottom."""
    cards = pile.cards
    for gap in (57, 23, 10, 4, 1):
        for end in range(gap, pile.size):
            card, index = cards[end], end
            while index >= gap and cards[index - gap] > card:
                cards[index] = cards[index - gap]
                index -= gap
            cards[index] = card


def reshuffle(pile: Pile, stream: Stream) -> None:
    """Shuffle to an order that owes nothing to the present one, as `resample` must."""
    sort(pile)
    shuffle(pile, stream)


@inlined
def is_hidden(seat: int, viewer: int) -> bool:
    """Whether this seat's hand is hidden from the viewer."""
    return viewer != TABLE and viewer != seat


def redeal(deck: Pile, hands: Array, viewer: int, stream: Stream) -> None:
    """Mix the hands hidden from the viewer with the deck, and deal them again at the same sizes.

    The deck must have room for all of those cards."""
    for seat in range(len(hands)):
        if is_hidden(seat, viewer):
            for index in range(hands[seat].size):
                put(deck, hands[seat].cards[index])
    reshuffle(deck, stream)
    for seat in range(len(hands)):
        if is_hidden(seat, viewer):
            for index in range(hands[seat].size):
                hands[seat].cards[index] = draw(deck)


def swap_into_hand(deck: Pile, hands: Array, seat: int, card: int, stream: Stream) -> None:
    """Swap the first card of a hand with a random copy of `card`, in the deck or in any hand."""
    holder, place, copies = -1, 0, 0
    for other in range(-1, len(hands)):
        for index in range(deck.size if other < 0 else hands[other].size):
            if (deck.cards[index] if other < 0 else hands[other].cards[index]) == card:
                copies += 1
                if below(stream, copies) == 0:
                    holder, place = other, index
    if copies:
        if holder < 0:
            deck.cards[place] = hands[seat].cards[0]
        else:
            hands[holder].cards[place] = hands[seat].cards[0]
        hands[seat].cards[0] = card


def conceal(pile: Pile) -> None:
    """Blank the cards and keep their number, as `observe` does with a face-down pile."""
    for index in range(pile.size):
        pile.cards[index] = -1


def conceal_hands(hands: Array, viewer: int) -> None:
    for seat in range(len(hands)):
        if is_hidden(seat, viewer):
            conceal(hands[seat])


def cards_in(*piles: Pile) -> list[int]:
    """The cards of these piles as a list, for `census` and tests. Not for compiled code."""
    return [int(card) for pile in piles for card in pile.cards[: pile.size]]
