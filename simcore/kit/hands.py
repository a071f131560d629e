"""For a game that writes its own `resample`, `observe` or `force`, in place of declaring zones."""

from simcore.kit.cards import TABLE, Pile, draw, put, reshuffle
from simcore.kit.chance import Stream, below
from simcore.kit.marks import inlined
from simcore.kit.records import Array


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
