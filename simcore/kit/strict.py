"""Records for playing in Python that refuse, at the line, what compiled code would get wrong."""

import functools
from typing import Any

import numpy as np

from simcore.common.errors import UserError
from simcore.common.places import AtCode
from simcore.common.whose import CodeLine, calling_game_line
from simcore.kit.records import Array, Field, R, Record, fields_of, memoized

# These are checked after the move, so the line that last wrote each is remembered.
_FOLLOWED = ("actor", "winners")
SHARED = (
    "the game writes to {name}, which every game of a run shares, so results would depend on"
    " earlier games. Keep whatever changes in the state."
)


class SlipError(UserError):
    """`place` is the line at fault, where that is not the line that was running."""

    def __init__(self, problem: str, place: CodeLine | None = None) -> None:
        super().__init__(problem)
        self.blame(place)

    def blame(self, line: CodeLine | None) -> None:
        self.place = (AtCode.read(*line),) if line else ()


def strictly(record: R, name: str = "", read_only: str = "") -> R:
    """Make this record, and all inside it, check what is stored. Messages call it `name`.

    `read_only` is the complaint to make of any write at all."""
    name = name or type(record).__name__
    parts = vars(record)
    for key, field in fields_of(type(record)).items():
        if field.shape:
            parts[key] = strict_array(parts[key], field, f"{name}.{key}", read_only)
        elif field.holds_records:
            strictly(parts[key], f"{name}.{key}", read_only)
    record.__class__ = _strict_type(type(record), name, read_only)
    return record


def strict_array(cells: Array, field: Field, name: str, read_only: str = "") -> Array:
    if field.holds_records:
        for record in cells.flat:
            strictly(record, name, read_only)
    checked = cells.view(_StrictArray)
    checked.limits = (field.element, name, read_only)
    return checked


def is_strict(cells: Array) -> bool:
    return isinstance(cells, _StrictArray) and cells.limits is not None


def last_writer(record: Record, key: str) -> CodeLine | None:
    return vars(record).get(f"{key} written at")


@memoized
def _strict_type(kind: type[Any], name: str, read_only: str) -> type[Any]:
    fields = fields_of(kind)

    def store(record: Record, key: str, value: Any) -> None:
        if key in fields:
            _check(value, fields[key].element, f"{name}.{key}", read_only)
        if key in _FOLLOWED:
            vars(record)[f"{key} written at"] = calling_game_line()
        vars(record)[key] = value

    def copy(record: Record) -> Record:
        twin = kind.copy(record)
        object.__setattr__(twin, "__class__", kind)
        return twin

    return type(kind.__name__, (kind,), {"__setattr__": store, "copy": copy})


class _StrictArray(np.ndarray[Any, Any]):
    limits: tuple[Any, str, str] | None

    def __array_finalize__(self, source: Any) -> None:
        # A slice is the same memory. A copy is the Python code's own, as in `census`.
        shares = self.base is not None and source is not None and np.may_share_memory(self, source)
        self.limits = getattr(source, "limits", None) if shares else None

    def __setitem__(self, index: Any, value: Any) -> None:
        if self.limits:
            _check(value, *self.limits)
        super().__setitem__(index, value)

    def fill(self, value: Any) -> None:
        self[...] = value


def _check(value: Any, element: Any, name: str, read_only: str) -> None:
    if read_only:
        raise SlipError(read_only.format(name=name))
    if (limits := _range_of(element)) is None:
        return
    low, high = limits
    for number in np.ravel(value) if isinstance(value, np.ndarray | tuple) else (value,):
        if not isinstance(number, int | float | np.number):
            continue
        if not low <= number <= high:
            raise SlipError(
                f"{number} doesn't fit {name}, which is {np.dtype(element)} and holds {low:,} to"
                f" {high:,}. If that value is meant, declare a wider type."
            )
        if number != int(number):
            raise SlipError(
                f"{number:g} doesn't fit {name}, which holds whole numbers. Round it with int() or"
                " divide with //, or declare the field as float."
            )


@functools.cache
def _range_of(element: Any) -> tuple[int, int] | None:
    if isinstance(element, type) and issubclass(element, np.integer):
        return np.iinfo(element).min, np.iinfo(element).max
    return None
