"""The declared parts of a state, read in Python: counted, and put into words."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from simcore.kit.bases import GameState
from simcore.kit.cards import ALL_SEATS, Pile, who_knows
from simcore.kit.decks import Deck
from simcore.kit.records import Record, fields_of
from simcore.kit.zones import Part, Zone, declared_parts, zones_by_deck

TableView = list[tuple[str, list[tuple[str, str]]]]
"""For each owner, such as a player, the name of each of its things with that thing in words."""

COMMON = "On the table"
UNSEEN = "unseen"

_MOST_HIDDEN_CARDS_NAMED = 12
_MOST_NUMBERS_SHOWN = 64


def instances(state: Any, part: Part, players: int) -> Iterator[tuple[str, int | None, Any]]:
    """Each pile or number of this part, with the name of the record that holds it, and its seat."""
    holders = [("", state)]
    for name, shape in part.inside:
        holders = [
            (" ".join((label, _plain(name), *(str(at + 1) for at in index))).strip(), record)
            for label, holder in holders
            for index, record in (
                np.ndenumerate(getattr(holder, name)) if shape else [((), getattr(holder, name))]
            )
        ]
    for label, holder in holders:
        value = getattr(holder, part.field.name)
        if part.field.seats:
            yield from ((label, seat, value[seat]) for seat in range(players))
        else:
            yield label, None, value


def _plain(name: str) -> str:
    return name.replace("_", " ")


def cards_in_zones(state: Any, rules: Any, layout: Any) -> dict[Deck, Counter[int]]:
    def piles(zones: list[Part]) -> Iterator[Pile]:
        return (pile for part in zones for *_, pile in instances(state, part, rules.players))

    return {
        deck: Counter(card for pile in piles(zones) for card in pile)
        for deck, zones in zones_by_deck(layout).items()
    }


def count_cards(state: Any, rules: Any, layout: Any) -> Counter[str]:
    """Over all the zones, by name."""
    counts: Counter[str] = Counter()
    for deck, cards in cards_in_zones(state, rules, layout).items():
        for card, copies in cards.items():
            counts[deck.name(rules, card) or f"{deck.word} {card}"] += copies
    return counts


def unseated_zones(state: Any, rules: Any, layout: Any) -> Iterator[str]:
    """The zones that no longer know which seats can look into them."""
    for part in declared_parts(layout):
        if isinstance(part.field, Zone) and part.field.seen_by in ("owner", "others"):
            for _, seat, pile in instances(state, part, rules.players):
                own = 1 << (seat or 0)
                if pile._viewers[0] != (own if part.field.seen_by == "owner" else ALL_SEATS ^ own):
                    yield part.path


def declared_table(
    state: Any, rules: Any, layout: Any, seat_names: Sequence[str], viewer: int | None = None
) -> TableView:
    """The common parts, each inner record and each seat. Empty piles are left out.

    With a `viewer`, the cards that this seat doesn't know are only counted."""
    common: dict[str, list[tuple[str, str]]] = {COMMON: []}
    by_seat: dict[str, list[tuple[str, str]]] = {name: [] for name in seat_names}
    for part in declared_parts(layout):
        name = _plain(part.field.name)
        for holder, seat, value in instances(state, part, rules.players):
            if isinstance(part.field, Zone) and viewer is not None:
                contents = _cards_known_to(viewer, part.field, value, rules)
            elif isinstance(part.field, Zone):
                contents = _cards(part.field, value, rules)
            else:
                contents = _numbers(part, value, rules)
            if contents and seat is None:
                common.setdefault(holder.capitalize() or COMMON, []).append((name, contents))
            elif contents and seat is not None:
                by_seat[seat_names[seat]].append((f"{holder} {name}".strip(), contents))
    return [(owner, things) for owner, things in (common | by_seat).items() if things]


def table_of_fields(
    state: Any, rules: Any, card_name: Callable[[Any, int], str] | None
) -> TableView:
    """For a state that declares nothing: its fields by their names in the code."""

    def things(name: str, value: Any) -> Iterator[tuple[str, str]]:
        if isinstance(value, Pile):
            cards = (card_name(rules, card) if card_name else str(card) for card in value)
            yield name, ", ".join(cards)
        elif isinstance(value, Record):
            for field in fields_of(type(value)):
                yield from things(f"{name} {_plain(field)}", getattr(value, field))
        elif np.ndim(value) and isinstance(next(value.flat, None), Record):
            for number, record in enumerate(value.flat, 1):
                yield from things(f"{name} {number}", record)
        else:
            yield name, ", ".join(map(str, np.ravel(value)[:_MOST_NUMBERS_SHOWN]))

    own = [field for field in fields_of(type(state)) if field not in fields_of(GameState)]
    found = (thing for field in own for thing in things(_plain(field), getattr(state, field)))
    return [(COMMON, [(name, text) for name, text in found if text])]


def _numbers(part: Part, value: Any, rules: Any) -> str:
    deck = part.field.deck
    return ", ".join(deck.name(rules, each) if deck else str(each) for each in np.ravel(value))


def _cards(zone: Zone, pile: Pile, rules: Any) -> str:
    """From the top down, with who else knows a hidden card."""
    assert zone.deck
    everyone = ALL_SEATS & (1 << rules.players) - 1
    is_long_deck = zone.seen_by == "nobody" and pile.size > _MOST_HIDDEN_CARDS_NAMED
    told = []
    for place in range(pile.size)[::-1][: 3 if is_long_deck else None]:
        name = zone.deck.name(rules, pile.cards[place])
        knowers = who_knows(pile, place) & everyone
        others = knowers & ~pile._viewers[0] if zone.is_hidden else 0
        if others and knowers == everyone:
            name += " (known to all)"
        elif others:
            seats = [str(seat + 1) for seat in range(rules.players) if others >> seat & 1]
            name += f" (known to Player {' and '.join(seats)})"
        told.append(name)
    if is_long_deck:
        return f"{pile.size} cards, with {', '.join(told)} on top"
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in _runs(told))


def _cards_known_to(viewer: int, zone: Zone, pile: Pile, rules: Any) -> str:
    assert zone.deck
    names = [
        zone.deck.name(rules, pile.cards[place]) if who_knows(pile, place) >> viewer & 1 else ""
        for place in range(pile.size)[::-1]
    ]
    return ", ".join(
        (name if n == 1 else f"{n} × {name}") if name else f"{n} {UNSEEN}"
        for name, n in _runs(names)
    )


def _runs(names: list[str]) -> Iterator[tuple[str, int]]:
    return ((name, len(list(run))) for name, run in itertools.groupby(names))
