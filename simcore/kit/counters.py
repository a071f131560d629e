"""What a game records as it is played. Counters are written, and never read, by the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

import numpy as np

from simcore.kit.records import Array, Field, Record, dtype_of, fields_of

MAX_SEATS = 12

Labels = Sequence[str] | Callable[[Any], Sequence[str]]
Role = Literal["count", "share", "points"]


@dataclass(frozen=True)
class Counter(Field):
    doc: str = ""
    per_seat: bool = False
    labels: Labels | None = None
    role: Role = "count"
    main: bool = False


@overload
def counter(doc: str, *, role: Role = ..., main: bool = ...) -> int: ...
@overload
def counter(doc: str, *, labels: Labels, capacity: int = ..., role: Role = ...) -> Array: ...
def counter(doc: str, **details: Any) -> Any:
    """Declare a whole number for each game, or with `labels` a histogram: `counter[label]`.

    `labels` may be a function of the rules, and then needs a `capacity`. A `share` is 0 or 1 in
    each game. A `main` counter is stored for every game, and the rest as totals."""
    return _declare(doc, per_seat=False, **details)


def seat_counter(doc: str, **details: Any) -> Array:
    """As `counter`, for each player: `counter[seat]`, or `counter[seat, label]`.

    The counters whose role is `points` must add up to the player's score."""
    return _declare(doc, per_seat=True, **details)


def _declare(doc: str, per_seat: bool, capacity: int = 0, **details: Any) -> Any:
    labels = details.get("labels")
    if callable(labels) and not capacity:
        raise TypeError("a counter whose labels depend on the rules needs a capacity")
    if labels is not None and details.get("main"):
        raise TypeError("a histogram can't be a main counter")
    seats = (MAX_SEATS,) if per_seat else ()
    bins = () if labels is None else (capacity or len(labels),)
    return Counter(np.int32, seats + bins, doc, per_seat, **details)


def counters_of(record: type[Record]) -> dict[str, Counter]:
    counters = {n: field for n, field in fields_of(record).items() if isinstance(field, Counter)}
    if plain := [name for name in fields_of(record) if name not in counters]:
        raise TypeError(f"{record.__name__}.{plain[0]} is not a counter(...) or seat_counter(...)")
    return counters


@dataclass(frozen=True)
class Slot:
    """One counted number. Seat `s` has it at word `offset + s * stride` of the counters."""

    name: str
    label: str
    offset: int
    stride: int


def slots_of(record: type[Record], rules: Any) -> list[Slot]:
    offsets: Any = dtype_of(record).fields
    slots = []
    for name, declared in counters_of(record).items():
        labels = declared.labels(rules) if callable(declared.labels) else declared.labels
        width = 1 if labels is None else declared.shape[-1]
        if labels is not None and (len(labels) > width or len(set(labels)) < len(labels)):
            raise ValueError(f"the counter {name} needs distinct labels, and at most {width}")
        stride = width if declared.per_seat else 0
        for index, label in enumerate([""] if labels is None else labels):
            slots.append(Slot(name, label, offsets[name][1] // 4 + index, stride))
    return slots
