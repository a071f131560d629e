"""Showing cards, and moving single ones so that whoever knew them still does."""

from simcore.kit.cards import ALL_SEATS, Pile, find, put_known, take, who_knows
from simcore.kit.counters import MAX_SEATS
from simcore.kit.marks import checks_on, inlined

EVERYONE = -2
"""In place of a seat, for showing a card to all the players."""


@inlined
def move_card_at(source: Pile, target: Pile, place: int) -> int:
    """Move the card at one place of a pile onto another pile. The top card fills the gap.

    Between zones, whoever knew the card still does.

    Args:
        source: The pile that it leaves.
        target: A pile with room for it.
        place: Its position, from 0 at the bottom.

    Returns:
        The card.
    """
    assert not checks_on() or 0 <= place < source.size, "the pile has no card at that place"
    knowers = who_knows(source, place)
    card = take(source, place)
    put_known(target, card, knowers)
    return card


def move_card(source: Pile, target: Pile, card: int) -> None:
    """Move a copy of a card from one pile onto another. The top card fills the gap.

    Between zones, whoever knew the card still does. Someone who knew of one copy takes it for the
    one that was moved, so playing a second copy gives nothing away.

    Args:
        source: A pile that has the card.
        target: A pile with room for it.
        card: The card's number.

    Example:
        move_card(state.hands[state.actor], state.discards, move.card)
    """
    place = find(source, card)
    assert place >= 0, "the pile doesn't have that card"
    if len(source._seen):
        for other in range(place + 1, source.size):
            if source.cards[other] == card:
                knowers = source._seen[other]
                source._seen[other] = knowers & source._seen[place]
                source._seen[place] |= knowers
    move_card_at(source, target, place)


def show(pile: Pile, seat: int, place: int = -1) -> None:
    """Let a player see cards of a zone. They know them from then on, wherever they are moved.

    Shuffling a pile makes everyone lose track of its cards.

    Args:
        pile: A zone.
        seat: Who sees, or `EVERYONE`.
        place: The position of the one card to show, from 0 at the bottom. By default, all are.

    Example:
        show(state.hands[move.target], state.actor)
        show(state.deck, EVERYONE, len(state.deck) - 1)  # the top card
    """
    assert len(pile._viewers), "show takes a pile that was declared with zone(...)"
    assert seat == EVERYONE or 0 <= seat < MAX_SEATS, "show takes a seat, or EVERYONE"
    assert -1 <= place < pile.size, "the pile has no card at that place"
    if len(pile._seen):
        for shown in range(max(place, 0), pile.size if place < 0 else place + 1):
            pile._seen[shown] |= ALL_SEATS if seat == EVERYONE else 1 << seat


@inlined
def knows(seat: int, pile: Pile, place: int) -> bool:
    """Whether a player knows a card of a zone. A script may read only those that its seat knows.

    Args:
        seat: The player.
        pile: A zone.
        place: The card's position, from 0 at the bottom.

    Example:
        if knows(state.actor, state.hands[rival], 0):
            guess = state.hands[rival][0]
    """
    return who_knows(pile, place) >> seat & 1 == 1
