"""Piles of cards: decks, hands, rows and discards. A card is a whole number; the top is last."""

import functools
from typing import Any

from simcore.kit.chance import Stream, below
from simcore.kit.marks import checks_on, inlined
from simcore.kit.records import Array, Record, array, nested

TABLE = -1
"""The viewer that stands for the whole table of players. It has nothing to do with card tables.

It sees every hand, and lacks only what nobody knows, such as a deck's order. `resample` and
`observe` may be given it in place of a seat.
"""


class Pile(Record):
    """A deck, a hand or any other heap of cards. Declare one with `pile` or `piles`.

    A card is a whole number, such as its row in a card table. Change a pile with `put`, `draw` and
    the like, which keep the unused places at zero, so that equal piles are equal in memory.

    Attributes:
        size: How many cards it holds.
        cards: The cards, from `cards[0]` at the bottom to `cards[size - 1]` on top.
    """

    size: int
    cards = array(int, 1)


@functools.cache
def pile_type(element: Any, capacity: int) -> type[Pile]:
    return type("Pile", (Pile,), {"cards": array(element, capacity)})


def pile(element: Any, capacity: int) -> Pile:
    """Declare a field that holds one pile. It starts empty.

    Args:
        element: The type of a card: `np.int8` for numbers up to 127, or `np.int16` up to 32,767.
        capacity: The most cards that it ever holds.

    Example:
        class State(GameState):
            deck = pile(np.int8, 60)
    """
    return nested(pile_type(element, capacity))


def piles(element: Any, capacity: int, count: int) -> Array:
    """Declare a field that holds several piles, such as a hand for each seat.

    Args:
        element: The type of a card, as for `pile`.
        capacity: The most cards that one pile ever holds.
        count: How many piles there are.

    Example:
        class State(GameState):
            hands = piles(np.int8, 7, 4)  # state.hands[seat] is a pile
    """
    return array(pile_type(element, capacity), count)


@inlined
def put(pile: Pile, card: int) -> None:
    """Put a card on top of a pile.

    Args:
        pile: A pile with room for it.
        card: The card's number.
    """
    size = pile.size
    pile.cards[size] = card
    pile.size = size + 1


def put_copies(pile: Pile, card: int, copies: int) -> None:
    """Put several copies of a card on top of a pile.

    Args:
        pile: A pile with room for them.
        card: The card's number.
        copies: How many.

    Example:
        for bird in range(rules.birds.size):
            put_copies(state.deck, bird, rules.birds.rows[bird].copies)
    """
    for _ in range(copies):
        put(pile, card)


@inlined
def draw(pile: Pile) -> int:
    """Take the top card off a pile.

    Args:
        pile: A pile that is not empty. Check its `size` first.

    Returns:
        The card.

    Example:
        put(state.hands[seat], draw(state.deck))
    """
    top = pile.size - 1
    assert top >= 0, "drew from an empty pile"
    card = pile.cards[top]
    pile.cards[top] = 0
    pile.size = top
    return card


@inlined
def take(pile: Pile, index: int) -> int:
    """Take any card out of a pile. The top card fills the gap, so the order changes.

    Args:
        pile: The pile.
        index: The card's position, from 0 at the bottom.

    Returns:
        The card.
    """
    assert not checks_on() or 0 <= index < pile.size, "the pile has no card at that index"
    card = pile.cards[index]
    pile.cards[index] = pile.cards[pile.size - 1]
    draw(pile)
    return card


def take_in_order(pile: Pile, index: int) -> int:
    """Take any card out of a pile, and keep the order of the rest. It is slower than `take`.

    Args:
        pile: The pile.
        index: The card's position, from 0 at the bottom.

    Returns:
        The card.
    """
    assert not checks_on() or 0 <= index < pile.size, "the pile has no card at that index"
    card = pile.cards[index]
    for later in range(index + 1, pile.size):
        pile.cards[later - 1] = pile.cards[later]
    draw(pile)
    return card


def find(pile: Pile, card: int) -> int:
    """Look for a card in a pile.

    Args:
        pile: The pile.
        card: The card's number.

    Returns:
        The position of its lowest copy, from 0 at the bottom, or -1 if there is none.
    """
    for index in range(pile.size):
        if pile.cards[index] == card:
            return index
    return -1


def move_cards(source: Pile, target: Pile, count: int) -> None:
    """Deal cards one by one from the top of one pile onto another, which reverses their order.

    Args:
        source: A pile with at least `count` cards.
        target: A pile with room for them.
        count: How many.
    """
    for _ in range(count):
        put(target, draw(source))


def shuffle(pile: Pile, stream: Stream) -> None:
    """Shuffle a pile, so that every order is equally likely.

    With one card more or less, nearly every other draw stays as it was, which lets variants share
    their luck. So build the deck in a fixed order, with the cards that you sweep most often last.
    The method is the Fisher–Yates shuffle.

    Args:
        pile: The pile.
        stream: Where the chance comes from, such as `chance.deck`.
    """
    cards, size = pile.cards, pile.size
    for index in range(1, size):
        other = below(stream, index + 1)
        cards[index], cards[other] = cards[other], cards[index]
    # One more card disturbs the start of the order least, so turn it over to draw that end first.
    for index in range(size // 2):
        other = size - 1 - index
        cards[index], cards[other] = cards[other], cards[index]


def shuffle_in(discards: Pile, deck: Pile, stream: Stream) -> None:
    """Move all the discards into the deck, and shuffle the whole deck.

    Args:
        discards: The pile to empty.
        deck: A pile with room for them.
        stream: Where the chance comes from, such as `chance.deck`.
    """
    move_cards(discards, deck, discards.size)
    shuffle(deck, stream)


def sort(pile: Pile) -> None:
    """Sort a pile, with the lowest card at the bottom.

    The method is Shell's sort, with the gaps of Ciura (2001).

    Args:
        pile: The pile.
    """
    cards = pile.cards
    for gap in (57, 23, 10, 4, 1):
        for end in range(gap, pile.size):
            card, index = cards[end], end
            while index >= gap and cards[index - gap] > card:
                cards[index] = cards[index - gap]
                index -= gap
            cards[index] = card


def reshuffle(pile: Pile, stream: Stream) -> None:
    """Shuffle a pile to an order that owes nothing to its present one.

    Use this in `resample`, where `shuffle` would let the real order show through.

    Args:
        pile: The pile.
        stream: The stream that `resample` was given.
    """
    sort(pile)
    shuffle(pile, stream)


@inlined
def is_hidden(seat: int, viewer: int) -> bool:
    """Whether a seat's hand is hidden from a viewer.

    Args:
        seat: Whose hand it is.
        viewer: The seat that looks, or `TABLE`.

    Returns:
        False for the viewer's own seat, and for every seat if the viewer is `TABLE`.
    """
    return viewer != TABLE and viewer != seat


def redeal(deck: Pile, hands: Array, viewer: int, stream: Stream) -> None:
    """Mix the hands that a viewer can't see with the deck, and deal them again at the same sizes.

    For many card games this is all that `resample` has to do.

    Args:
        deck: The face-down pile. It needs room for its own cards and those of the hidden hands.
        hands: A pile for each seat, declared with `piles`.
        viewer: The seat whose hand stays, or `TABLE` to keep every hand.
        stream: The stream that `resample` was given.

    Example:
        def resample(state, rules, viewer, stream):
            redeal(state.deck, state.hands, viewer, stream)
    """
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
    """Give a seat a certain card, in exchange for the first card of its hand.

    The copy is picked at random from those in the deck and in all the hands. If there is none,
    nothing changes. This is made for the `force` of `Cards`.

    Args:
        deck: The face-down pile.
        hands: A pile for each seat, declared with `piles`.
        seat: Who gets the card. That hand must not be empty.
        card: The card's number.
        stream: The stream that `force` was given.
    """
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
    """Turn every card of a pile into -1, and keep its size. Use it in `observe`.

    Args:
        pile: A face-down pile.
    """
    for index in range(pile.size):
        pile.cards[index] = -1


def conceal_hands(hands: Array, viewer: int) -> None:
    """`conceal` every hand that a viewer can't see. Use it in `observe`.

    Args:
        hands: A pile for each seat, declared with `piles`.
        viewer: The seat whose hand stays, or `TABLE` to keep every hand.
    """
    for seat in range(len(hands)):
        if is_hidden(seat, viewer):
            conceal(hands[seat])


def cards_in(*piles: Pile) -> list[int]:
    """List the cards of some piles, for `census` and for tests. Compiled code can't use it.

    Args:
        *piles: Any number of piles.

    Returns:
        Their cards, pile by pile, each from the bottom up.

    Example:
        def census(state, rules):
            return sorted(cards_in(state.deck, *state.hands))
    """
    return [int(card) for pile in piles for card in pile.cards[: pile.size]]
