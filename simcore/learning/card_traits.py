"""What the learned player is told about a card: its name, and its columns or else its name's words.

Features go by name, so a variant may add, drop or reorder cards and keep what was learned.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from simcore.kit.records import Array, dtype_of
from simcore.players.learned.features import TRAITS_OF_A_CARD, Trait
from simcore.players.learned.moves import key_of

Card = Mapping[str, Any]


def cards_named(names: Sequence[str]) -> list[Card]:
    """“female sparrow 3” and “ace of spades” say what a table's columns would."""
    cards: list[Card] = []
    for name in names:
        words = name.replace("-", " ").split()
        numbers = [int(word) for word in words if word.isdecimal() and len(word) < 7]
        card = {f"word {word}": True for word in words} | {"name": name}
        cards.append(card | {"number": numbers[-1]} if numbers else card)
    return cards


def _is_a_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def column_scales(cards: Sequence[Card]) -> dict[str, float]:
    columns = {name for card in cards for name, value in card.items() if _is_a_number(value)}
    sizes = {name: np.sqrt(np.mean([card.get(name, 0) ** 2 for card in cards])) for name in columns}
    return {name: float(1 / size) for name, size in sorted(sizes.items()) if size}


def _says(card: Card, scales: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    for column, value in card.items():
        if _is_a_number(value):
            if value:
                yield column, float(np.clip(value * scales.get(column, 1 / abs(value)), -4, 4))
        elif column != "name" and value:
            yield f"{column}={value}", 1.0


def traits_of(cards: Sequence[Card], scales: Mapping[str, float]) -> Array:
    """Each card's name first. What all cards say alike, or one alone, tells nothing more."""
    said = [list(_says(card, scales)) for card in cards]
    alike = Counter(trait for traits in said for trait in traits)
    uses = Counter(name for traits in said for name, _ in traits)
    table = np.zeros((len(cards), TRAITS_OF_A_CARD), dtype_of(Trait))
    for row, card, traits in zip(table, cards, said, strict=True):
        telling = [trait for trait in traits if alike[trait] < len(cards) and uses[trait[0]] > 1]
        kept = [(f"name={card['name']}", 1.0), *telling][:TRAITS_OF_A_CARD]
        row[: len(kept)] = [(key_of(name), value) for name, value in kept]
    return table.ravel()
