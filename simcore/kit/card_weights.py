"""Weights that have a value for each card of a table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from simcore.common.errors import RefusedValueError
from simcore.common.spelling import folded, match, nearest, unknown
from simcore.kit.named_cards import as_table
from simcore.kit.records import Array, Record
from simcore.kit.settings import RuleError, Setting, quotes_hint, settings_of
from simcore.kit.tables import Table, TableSetting


@dataclass(frozen=True)
class CardValues:
    """`usual` is a column's name, or a number. It is the value of each card not in `by_name`."""

    usual: str | float
    by_name: Mapping[str, float] = field(default_factory=dict)

    def with_card(self, name: str, value: float) -> "CardValues":
        others = {key: old for key, old in self.by_name.items() if folded(key) != folded(name)}
        return replace(self, by_name=others | {name: value})

    def of(self, row: Mapping[str, Any]) -> float:
        if name := match(row["name"], self.by_name):
            return self.by_name[name]
        return row[self.usual] if isinstance(self.usual, str) else self.usual


@dataclass(frozen=True, kw_only=True)
class CardWeights(Setting):
    """Its `default` is the name of a column, or a number."""

    table: TableSetting

    @property
    def columns(self) -> list[str]:
        return [name for name, c in self.table.columns.items() if c.kind in ("int", "float")]

    @property
    def for_one_card(self) -> Setting:
        return Setting(np.float64, (), "float", None, self.doc, self.low, self.high)

    @property
    def allowed(self) -> str:
        forms = f"{self.for_one_card.allowed} for all cards, or such numbers by card name"
        if not self.columns:
            return forms
        return f"a column of {self.table.key} ({', '.join(self.columns)}), {forms}"

    def accept(self, value: Any) -> str | float:
        """The value for all the cards that have none of their own."""
        if not isinstance(value, str) or quotes_hint(value):
            return super().accept(value)
        if column := match(value, self.columns):
            return column
        if match(value, self.table.columns):
            raise RefusedValueError(
                f"the column {value!r} holds no numbers. Allowed: {self.allowed}."
            )
        raise RefusedValueError(unknown(f"column of {self.table.key}", value, self.columns))

    def changed(self, values: CardValues, change: Any) -> CardValues:
        """A value by name stands over any column, whichever was given first."""
        if not isinstance(change, Mapping):
            return replace(values, usual=self.accept(change))
        for name, value in change.items():
            try:
                values = values.with_card(str(name), self.for_one_card.accept(value))
            except RefusedValueError as error:
                raise RefusedValueError(f"for {name}, {error.problem}") from None
        return values

    def fill(self, weights: Record, key: str, values: CardValues, rules: Record) -> None:
        rows = [vars(row) for row in getattr(rules, self.table.key)]
        names = [row["name"] for row in rows]
        for name in values.by_name:
            if match(name, names) is None:
                problem = (
                    f"no row is named {name!r}, and a policy's {key} names that card."
                    f"{nearest(name, names)} To play without it, keep its row with 0 copies."
                )
                raise RuleError(self.table.key, problem)
        getattr(weights, key)[: len(rows)] = [float(values.of(row)) for row in rows]


def card_weights(
    table: Table[Any],
    doc: str,
    *,
    column: str | None = None,
    default: float = 0,
    low: float = -1000,
    high: float = 1000,
) -> Array:
    """Declare a weight that has a value for each card of a table. Read it as `weights.wants[card]`.

    A `Policy`, or a study, may name another column (`wants="rush"`), give one number for all the
    cards, or give some cards their own values (`wants={"Gold": 3}`), which stand over any column.

    Args:
        table: A card table of the rules.
        doc: What it means.
        column: The column of numbers that holds the usual values, in the table being played.
        default: The usual value of every card, in place of a column.
        low: The least value that a policy or a study may give. A column has its own limits.
        high: The greatest such value.

    Example:
        class Weights(PolicyWeights):
            wants = card_weights(Rules.cards, "How much it wants each card", column="priority")
    """
    cards = as_table(table, "card_weights")
    if column is not None and default:
        raise TypeError("card_weights takes a column or a default, and not both")
    setting: Any = CardWeights(
        np.float64, (cards.lengths[1],), "float", 0, doc, low, high, table=cards
    )
    try:
        return replace(setting, default=setting.accept(default if column is None else column))
    except RefusedValueError as error:
        raise TypeError(f"card_weights: {error.problem}") from None


def card_weights_of(weights: type[Record]) -> dict[str, CardWeights]:
    return {key: s for key, s in settings_of(weights).items() if isinstance(s, CardWeights)}


def weight_problems(
    rules: type[Record], weights: type[Record], policies: Mapping[str, Mapping[str, Any]]
) -> Iterator[str]:
    """`policies` has the weights that each policy gives."""
    for key in card_weights_of(rules):
        yield f"{rules.__name__}.{key}: card_weights(...) is a field of the weights"
    for key, setting in card_weights_of(weights).items():
        if settings_of(rules).get(setting.table.key) is not setting.table:
            yield f"the weight {key} is for a table that the rules lack"
        for name, own in policies.items():
            try:
                setting.changed(CardValues(setting.default), own.get(key, {}))
            except RefusedValueError as error:
                yield f"policy {name!r}: {key}: {error.problem}"
