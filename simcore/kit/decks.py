"""A deck: the kinds of card that belong together, and their names."""

import enum
from collections.abc import Callable, Sequence
from typing import Any

from simcore.kit.tables import Table, TableSetting


class Deck:
    """Cards that come from no card table, such as the 52 of a French deck.

    A card is a whole number: its position among the names.

    Args:
        word: What one is called. It becomes a placeholder of `tell`.
        names: The name of each kind of card, or a function from the rules to those names.
        capacity: With a function, the most names that it ever gives.

    Example:
        CARDS = Deck("card", [f"{rank} of {suit}" for suit in SUITS for rank in RANKS])
    """

    def __init__(
        self, word: str, names: Sequence[str] | Callable[[Any], Sequence[str]], capacity: int = 0
    ) -> None:
        if callable(names) and not capacity:
            raise TypeError("a Deck whose names depend on the rules needs a capacity")
        self.word, self._names = word, names
        self.capacity = capacity if callable(names) else len(names)

    def names(self, rules: Any) -> Sequence[str]:
        return self._names(rules) if callable(self._names) else self._names

    def name(self, rules: Any, card: int) -> str:
        names = self.names(rules)
        return names[card] if 0 <= card < len(names) else f"card {card}"


CardSource = Deck | Table[Any] | type[enum.IntEnum]

_decks: dict[int, tuple[object, Deck]] = {}


def is_card_source(source: object) -> bool:
    is_enum = isinstance(source, type) and issubclass(source, enum.IntEnum)
    return is_enum or isinstance(source, Deck | TableSetting)


def deck_of(source: Any) -> Deck:
    """The same deck for every use of one table or enum."""
    if not is_card_source(source):
        raise TypeError(
            f"cards come from a table (such as Rules.cards), a Deck or an IntEnum, not {source!r}"
        )
    if isinstance(source, Deck):
        return source
    if id(source) not in _decks:
        made = _of_table(source) if isinstance(source, TableSetting) else _of_enum(source)
        _decks[id(source)] = source, made
    return _decks[id(source)][1]


def _of_table(table: TableSetting) -> Deck:
    def names(rules: Any) -> list[str]:
        return [row.name for row in getattr(rules, table.key).rows]

    return Deck(table.key, names, table.lengths[1])


def _of_enum(kind: type[enum.IntEnum]) -> Deck:
    if min(kind) < 0:
        raise TypeError(f"the values of {kind.__name__} must not be negative")
    known = {member.value: member.name.lower().replace("_", " ") for member in kind}
    return Deck(kind.__name__.lower(), [known.get(value, "") for value in range(max(kind) + 1)])
