"""Cards that a game's code names, whichever row of the table they are in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.common.spelling import folded, nearest
from simcore.kit.records import Field, Record, fields_of, memoized
from simcore.kit.settings import RuleError, settings_of
from simcore.kit.tables import Table, TableSetting

ABSENT = -1


@dataclass(frozen=True, kw_only=True)
class NamedCard(Field):
    table: TableSetting
    name: str
    optional: bool

    def number_among(self, names: list[str]) -> int:
        places = [at for at, name in enumerate(names) if folded(name) == folded(self.name)]
        if len(places) > 1:
            problem = (
                f"{self.name!r} is in {len(places)} rows, and the game's code names that card."
                " Keep one row of that name."
            )
            raise RuleError(self.table.key, problem, places[1], "name")
        if not places and not self.optional:
            problem = (
                f"no row is named {self.name!r}, and the game's code names that card."
                f"{nearest(self.name, names)} To play without it, keep its row with 0 copies."
            )
            raise RuleError(self.table.key, problem)
        return places[0] if places else ABSENT


def card(table: Table[Any], name: str, *, optional: bool = False) -> int:
    """Declare a field of the rules that holds one card's number, whatever the order of the rows.

    It is filled before `prepare`, from the table that is being played. A study can't change it.

    Args:
        table: A card table of the same rules.
        name: The card's name, which must be in one row only. Case and spacing don't count.
        optional: True allows a table that lacks the card. Its number is then -1, which is no card:
            test for that before you look it up.

    Example:
        class Rules(GameRules):
            cards = table(Card, Path(__file__).with_name("cards.csv"), "The deck", lengths=(1, 30))
            gold = card(cards, "Gold")  # if move.card == rules.gold:
    """
    if not isinstance(name, str):
        raise TypeError(f"card takes the card's name in quotes, not {name!r}")
    field: Any = NamedCard(np.int64, table=as_table(table, "card"), name=name, optional=optional)
    return field


def as_table(given: object, function: str) -> TableSetting:
    if not isinstance(given, TableSetting):
        raise TypeError(f"the first argument of {function} is a card table of the rules")
    return given


@memoized
def named_cards_of(record: type[Record]) -> dict[str, NamedCard]:
    return {key: field for key, field in fields_of(record).items() if isinstance(field, NamedCard)}


def fill_named_cards(rules: Record) -> None:
    for key, named in named_cards_of(type(rules)).items():
        names = [row.name for row in getattr(rules, named.table.key)]
        setattr(rules, key, named.number_among(names))


def check_default_table(rules: type[Record], table: TableSetting) -> None:
    """A study's own file is named by the study. The game's own is named here."""
    for named in named_cards_of(rules).values():
        if named.table.key == table.key and table.default_file:
            try:
                named.number_among([row["name"] for row in table.default_rows])
            except RuleError as error:
                problem = f"in {table.default_file.short_name}, {error.problem}"
                raise RuleError(table.key, problem, error.row, error.column) from None


def naming_problems(rules: type[Record], others: Iterable[type[Record]]) -> Iterator[str]:
    """`others` are the game's other records, in which nothing would fill a named card."""
    for key, named in named_cards_of(rules).items():
        if not isinstance(settings_of(rules).get(named.table.key), TableSetting):
            yield f"{key} names a card of a table that the rules lack"
    for record in others:
        for key in named_cards_of(record):
            yield f"{record.__name__}.{key}: a card(...) is a field of the rules"
