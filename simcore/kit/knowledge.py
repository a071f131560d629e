"""Showing cards, and moving them so that whoever knew them still does."""

from simcore.kit.cards import ALL_SEATS, Pile, find, put_known, take, who_knows
from simcore.kit.counters import MAX_SEATS
from simcore.kit.marks import checks_on, inlined
from simcore.kit.records import Array

EVERYONE = -2
"""In place of a seat, for showing a card to all the players."""


@inlined
def _from_bottom(pile: Pile, place: int) -> int:
    assert not checks_on() or -pile.size <= place < pile.size, "the pile has no card at that place"
    return place + pile.size if place < 0 else place


@inlined
def move_card_at(source: Pile, target: Pile, place: int) -> int:
    """Move the card at one place of a pile onto another pile. The top card fills the gap.

    Between zones, whoever knew the card still does.

    Args:
        source: The pile that it leaves.
        target: A pile with room for it.
        place: Its position, from 0 at the bottom, or from -1 at the top.

    Returns:
        The card.
    """
    from_bottom = _from_bottom(source, place)
    knowers = who_knows(source, from_bottom)
    card = take(source, from_bottom)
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


def _let_go(pile: Pile) -> None:
    """Those who could look into it will know its cards elsewhere too."""
    for place in range(min(pile.size, len(pile._seen))):
        pile._seen[place] |= pile._viewers[0]


def _exchange(first: Pile, second: Pile) -> None:
    for at in range(max(first.size, second.size)):
        first.cards[at], second.cards[at] = second.cards[at], first.cards[at]
        if len(first._seen):
            first._seen[at], second._seen[at] = second._seen[at], first._seen[at]
    first.size, second.size = second.size, first.size


def swap_piles(first: Pile, second: Pile) -> None:
    """Exchange all the cards of two piles, such as two hands. Whoever knew a card still does.

    Args:
        first: A pile.
        second: Another that is as large, and is hidden if the first is.
    """
    is_alike = len(first.cards) == len(second.cards) and len(first._seen) == len(second._seen)
    assert is_alike, "swap_piles takes two piles that were declared alike. Use move_cards."
    _let_go(first)
    _let_go(second)
    _exchange(first, second)


def pass_piles(piles: Array, players: int, places: int = 1) -> None:
    """Pass every seat's pile round the table at once, as in a draft.

    Whoever knew a card still does.

    Args:
        piles: A pile for each seat.
        players: How many are playing.
        places: How far each goes clockwise. -1 passes them the other way.

    Example:
        pass_piles(state.hands, rules.players)
    """
    for seat in range(players):
        _let_go(piles[seat])
    for _ in range(places % players):
        for seat in range(1, players):
            _exchange(piles[0], piles[seat])


def show(pile: Pile, seat: int, place: int | None = None) -> None:
    """Let a player see cards of a zone. They know them from then on, wherever they are moved.

    Shuffling a pile makes everyone lose track of its cards.

    Args:
        pile: A zone.
        seat: Who sees, or `EVERYONE`.
        place: The one card to show, from 0 at the bottom or -1 at the top. By default, all are.

    Example:
        show(state.hands[move.target], state.actor)
        show(state.deck, EVERYONE, -1)  # the top card
    """
    assert len(pile._viewers), "show takes a pile that was declared with zone(...)"
    assert seat == EVERYONE or 0 <= seat < MAX_SEATS, "show takes a seat, or EVERYONE"
    first, stop = 0, pile.size
    if place is not None:
        first = _from_bottom(pile, place)
        stop = first + 1
    for shown in range(first, min(stop, len(pile._seen))):
        pile._seen[shown] |= ALL_SEATS if seat == EVERYONE else 1 << seat


@inlined
def knows(seat: int, pile: Pile, place: int) -> bool:
    """Whether a player knows a card of a zone. A script may read only those that its seat knows.

    Args:
        seat: The player.
        pile: A zone.
        place: The card's position, from 0 at the bottom, or from -1 at the top.

    Example:
        if knows(state.actor, state.hands[rival], 0):
            guess = state.hands[rival][0]
    """
    return who_knows(pile, _from_bottom(pile, place)) >> seat & 1 == 1
