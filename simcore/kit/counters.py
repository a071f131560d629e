"""What a game records as it is played. Counters are written, and never read, by the game."""

import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

import numpy as np

from simcore.kit.generated import generated
from simcore.kit.records import Array, Field, Record, dtype_of, fields_of

MAX_SEATS = 12
UNSET = -3 * 2**29
"""A conditional counter until it is set. Whatever lies near this was added to, and never set."""

Labels = Sequence[str] | Callable[[Any], Sequence[str]]
Role = Literal["count", "share", "points"]


@dataclass(frozen=True)
class Counter(Field):
    doc: str = ""
    per_seat: bool = False
    labels: Labels | None = None
    role: Role = "count"
    main: bool = False
    among: str = ""


@overload
def counter(doc: str, *, role: Role = ..., main: bool = ..., among: str = ...) -> int: ...
@overload
def counter(
    doc: str, *, labels: Labels, capacity: int = ..., role: Role = ..., among: str = ...
) -> Array: ...
def counter(
    doc: str,
    *,
    labels: Labels | None = None,
    capacity: int = 0,
    role: Role = "count",
    main: bool = False,
    among: str = "",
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
        among: Makes it conditional, and says on what, as in "games with a reshuffle". It then
            starts unset, is set with `=`, and is averaged over the games in which it was set.

    Example:
        class Counters(Record):
            reshuffles = counter("Times that the deck ran out")

        class State(GameState):
            counters: Counters  # in apply: state.counters.reshuffles += 1
    """
    return _declare((), doc, labels, capacity, role, main, among)


def seat_counter(
    doc: str,
    *,
    labels: Labels | None = None,
    capacity: int = 0,
    role: Role = "count",
    main: bool = False,
    among: str = "",
) -> Array:
    """Declare a `counter` for each player: `counter[seat]`, or with labels `counter[seat, index]`.

    Args:
        doc: What it counts, in the words that reports use.
        labels: Names that make it a histogram, or a function from the rules to those names.
        capacity: The most labels that there can be. It is needed if `labels` is a function.
        role: `"count"`, `"share"` for one that is 0 or 1, or `"points"` for a source of points.
            A player's sources of points must add up to their score.
        main: True stores it for every game. A histogram can't be main.
        among: Makes it conditional, and says on what, as in "players who bought four cards". It
            then starts unset, is set with `=`, and is averaged over the players who have it set.

    Example:
        class Counters(Record):
            egg_points = seat_counter("Points from eggs", role="points")
    """
    return _declare((MAX_SEATS,), doc, labels, capacity, role, main, among)


def _declare(
    seats: tuple[int, ...],
    doc: str,
    labels: Labels | None,
    capacity: int,
    role: Role,
    main: bool,
    among: str,
) -> Any:
    if callable(labels) and not capacity:
        raise TypeError("a counter whose labels depend on the rules needs a capacity")
    if labels is not None and main:
        raise TypeError("a histogram can't be a main counter")
    if among and role == "points":
        raise TypeError("a source of points counts for everyone, so it can't have among")
    width = capacity if labels is None or callable(labels) else capacity or len(labels)
    shape = seats if labels is None else (*seats, width)
    return Counter(np.int32, shape, doc, bool(seats), labels, role, main, among)


def counters_of(record: type[Record]) -> dict[str, Counter]:
    counters = {n: field for n, field in fields_of(record).items() if isinstance(field, Counter)}
    if plain := [name for name in fields_of(record) if name not in counters]:
        raise TypeError(f"{record.__name__}.{plain[0]} is not a counter(...) or seat_counter(...)")
    for name, declared in counters.items():
        if not isinstance(declared.among, str) or declared.among in counters:
            raise TypeError(
                f'{record.__name__}.{name}: among takes words, such as "players who bought a card".'
                " The counter is averaged over those for whom it is set"
            )
    return counters


def make_unsetter(record: type[Record]) -> Callable[[Any], None]:
    lines = []
    for name, declared in counters_of(record).items():
        if declared.among:
            indices = [f"at_{axis}" for axis in range(len(declared.shape))]
            for axis, size in enumerate(declared.shape):
                lines.append(f"{'    ' * axis}for {indices[axis]} in range({size}):")
            place = f"[{', '.join(indices)}]" if indices else ""
            lines.append(f"{'    ' * len(indices)}counters.{name}{place} = {UNSET}")
    return generated("unset_counters(counters)", lines)


class Part(enum.IntEnum):
    """What a slot totals. A conditional counter has two: its values, and the cases with one."""

    WHOLE = 0
    VALUES = 1
    CASES = 2


@dataclass(frozen=True)
class Slot:
    """One counted number. Seat `s` has it at word `offset + s * stride` of the counters."""

    name: str
    label: str
    offset: int
    stride: int
    part: Part = Part.WHOLE

    def total(self, words: Array, players: int) -> int:
        """What one game's counters add to this slot."""
        seats = range(players if self.stride else 1)
        values = [int(words[self.offset + seat * self.stride]) for seat in seats]
        if self.part is Part.WHOLE:
            return sum(values)
        cases = [value for value in values if value != UNSET]
        return sum(cases) if self.part is Part.VALUES else len(cases)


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
            offset = offsets[name][1] // 4 + index
            parts = (Part.VALUES, Part.CASES) if declared.among else (Part.WHOLE,)
            slots += [Slot(name, label, offset, stride, part) for part in parts]
    return slots
