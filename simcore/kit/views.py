"""The declared parts of a state, read in Python: counted, and put into words."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from simcore.kit.cards import ALL_SEATS, Pile, who_knows
from simcore.kit.zones import Part, Zone, declared_parts, zones_by_deck

_MOST_HIDDEN_CARDS_NAMED = 12


def _instances(state: Any, part: Part, players: int) -> Iterator[tuple[str, int | None, Any]]:
    """Each pile or number of this part, with its name and its seat."""
    holders = [("", state)]
    for name, shape in part.inside:
        holders = [
            (f"{label}{_plain(name)} {''.join(f'{at + 1} ' for at in index)}", record)
            for label, holder in holders
            for index, record in (
                np.ndenumerate(getattr(holder, name)) if shape else [((), getattr(holder, name))]
            )
        ]
    for label, holder in holders:
        value, name = getattr(holder, part.field.name), label + _plain(part.field.name)
        if part.field.seats:
            yield from ((name, seat, value[seat]) for seat in range(players))
        else:
            yield name, None, value


def _plain(name: str) -> str:
    return name.replace("_", " ")


def count_cards(state: Any, rules: Any, layout: Any) -> Counter[str]:
    """Over all the zones, by name."""
    counts: Counter[str] = Counter()
    for deck, zones in zones_by_deck(layout).items():
        piles = (pile for part in zones for *_, pile in _instances(state, part, rules.players))
        for card, copies in Counter(card for pile in piles for card in pile).items():
            counts[deck.name(rules, card) or f"{deck.word} {card}"] += copies
    return counts


def unseated_zones(state: Any, rules: Any, layout: Any) -> Iterator[str]:
    """The zones that no longer know which seats can look into them."""
    for part in declared_parts(layout):
        if isinstance(part.field, Zone) and part.field.seen_by in ("owner", "others"):
            for _, seat, pile in _instances(state, part, rules.players):
                own = 1 << (seat or 0)
                if pile._viewers[0] != (own if part.field.seen_by == "owner" else ALL_SEATS ^ own):
                    yield part.path


def table_in_words(state: Any, rules: Any, layout: Any, seat_names: Sequence[str]) -> list[str]:
    """A line for the common parts, and one for each seat's. Empty piles are left out."""
    told: dict[int | None, list[str]] = {seat: [] for seat in (None, *range(rules.players))}
    for part in declared_parts(layout):
        for name, seat, value in _instances(state, part, rules.players):
            if not isinstance(part.field, Zone):
                told[seat].append(f"{name}: {_numbers(part, value, rules)}")
            elif value.size:
                told[seat].append(f"{name}: {_cards(part.field, value, rules)}")
    owners: dict[int | None, str] = {
        None: "On the table",
    }
    owners.update(enumerate(seat_names))
    return [f"{owners[seat]} | {' | '.join(parts)}" for seat, parts in told.items() if parts]


def _numbers(part: Part, value: Any, rules: Any) -> str:
    deck = part.field.deck
    return ", ".join(deck.name(rules, each) if deck else str(each) for each in np.ravel(value))


def _cards(zone: Zone, pile: Pile, rules: Any) -> str:
    """From the top down, with who else knows a hidden card."""
    assert zone.deck
    everyone = ALL_SEATS & (1 << rules.players) - 1
    told = []
    for place in reversed(range(pile.size)):
        name = zone.deck.name(rules, pile.cards[place])
        knowers = who_knows(pile, place) & everyone
        others = knowers & ~pile._viewers[0] if zone.is_hidden else 0
        if others and knowers == everyone:
            name += " (known to all)"
        elif others:
            seats = [str(seat + 1) for seat in range(rules.players) if others >> seat & 1]
            name += f" (known to Player {' and '.join(seats)})"
        told.append(name)
    if zone.seen_by == "nobody" and len(told) > _MOST_HIDDEN_CARDS_NAMED:
        return f"{len(told)} cards, with {', '.join(told[:3])} on top"
    return ", ".join(name if n == 1 else f"{n} × {name}" for name, n in _runs(told))


def _runs(names: list[str]) -> Iterator[tuple[str, int]]:
    return ((name, len(list(run))) for name, run in itertools.groupby(names))
