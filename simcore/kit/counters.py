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
def counter(
    doc: str,
    *,
    labels: Labels | None = None,
    capacity: int = 0,
    role: Role = "count",
    main: bool = False,
) -> Any:
    """Declare a whole number that each game counts, and that a study reports as a measure.

    It starts at zero. The game writes it, and must never read it.

    Args:
        doc: What it counts, in the words that reports use.
        labels: Names that make it a histogram, with a count for each: `counter[index]`. It may be a
            function that takes the rules and returns the names.
        capacity: The most labels that there can be. It is needed if `labels` is a function.
        role: `"count"`, or `"share"` for one that is 0 or 1 in each game.
        main: True stores it for every game, as a column of `Run.games`. Otherwise only totals are
            kept. A histogram can't be main.

    Example:
        class Counters(Record):
            reshuffles = counter("Times that the deck ran out")

        class State(GameState):
            counters: Counters  # in apply: state.counters.reshuffles += 1
    """
    return _declare((), doc, labels, capacity, role, main)


def seat_counter(
    doc: str,
    *,
    labels: Labels | None = None,
    capacity: int = 0,
    role: Role = "count",
    main: bool = False,
) -> Array:
    """Declare a `counter` for each player: `counter[seat]`, or with labels `counter[seat, index]`.

    Args:
        doc: What it counts, in the words that reports use.
        labels: Names that make it a histogram, or a function from the rules to those names.
        capacity: The most labels that there can be. It is needed if `labels` is a function.
        role: `"count"`, `"share"` for one that is 0 or 1, or `"points"` for a source of points.
            A player's sources of points must add up to their score.
        main: True stores it for every game. A histogram can't be main.

    Example:
        class Counters(Record):
            egg_points = seat_counter("Points from eggs", role="points")
    """
    return _declare((MAX_SEATS,), doc, labels, capacity, role, main)


def _declare(
    seats: tuple[int, ...], doc: str, labels: Labels | None, capacity: int, role: Role, main: bool
) -> Any:
    if callable(labels) and not capacity:
        raise TypeError("a counter whose labels depend on the rules needs a capacity")
    if labels is not None and main:
        raise TypeError("a histogram can't be a main counter")
    width = capacity if labels is None or callable(labels) else capacity or len(labels)
    shape = seats if labels is None else (*seats, width)
    return Counter(np.int32, shape, doc, bool(seats), labels, role, main)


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
