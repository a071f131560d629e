"""Records: classes that are plain objects in Python and fixed blocks of memory when compiled.

In Python every number is an ordinary int or float, so nothing wraps and debuggers work.
`pack` lays a record out as compiled code sees it, and refuses a value that doesn't fit.
"""

import functools
import inspect
import math
from dataclasses import dataclass
from typing import Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from simcore.kit.marks import F

Array = NDArray[Any]
"""The type to write for an argument that is an array, such as `actions: Array` in `legal`."""

R = TypeVar("R", bound="Record")

_SCALARS: dict[Any, Any] = {int: np.int64, float: np.float64, bool: np.bool_}


def memoized(function: F) -> F:
    """`functools.cache` for functions of classes, which type checkers don't take for hashable."""
    return cast(F, functools.cache(function))


@dataclass(frozen=True)
class Field:
    """A field's storage. `element` is a NumPy scalar type, a record class, or None for text."""

    element: Any
    shape: tuple[int, ...] = ()

    @functools.cached_property
    def holds_records(self) -> bool:
        return isinstance(self.element, type) and issubclass(self.element, Record)

    def blank(self) -> Any:
        if self.element is None:
            return ""
        if not self.holds_records:
            zero = self.element(0).item()
            return np.full(self.shape, zero, dtype=object) if self.shape else zero
        if not self.shape:
            return self.element()
        records = (self.element() for _ in range(math.prod(self.shape)))
        return np.fromiter(records, object).reshape(self.shape)


class Record:
    """A group of named fields. Subclass it for a part of the state, for counters or for traits.

    A field is an `int`, a `float`, a `bool`, another record, an `array` or a `pile`. All start at
    zero, so none takes a value. A `str` field is for Python only: compiled code can't see it.

    Example:
        class Nest(Record):
            eggs: int
            is_guarded: bool
            food = array(np.int8, 5)
    """

    def __init__(self) -> None:
        for name, field in fields_of(type(self)).items():
            setattr(self, name, field.blank())

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name, field in fields_of(type(self)).items():
            vars(twin)[name] = _copied(getattr(self, name), field)
        return twin

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


def array(element: Any, *shape: int) -> Array:
    """Declare a field that holds a fixed number of values, all zero at first.

    Args:
        element: `int`, `float`, `bool`, a signed NumPy type such as `np.int8`, or a class of
            record. An array of `bool` holds 0 and 1.
        *shape: Its size, or a size for each dimension.

    Raises:
        TypeError: For another type, such as an unsigned one.

    Example:
        class State(GameState):
            board = array(np.int8, 3, 3)  # state.board[1, 2]
    """
    # numba has no arrays of booleans inside records, so they hold 0 and 1.
    field: Any = Field(
        np.int8 if element in (bool, np.bool_) else _SCALARS.get(element, element), shape
    )
    if not field.holds_records and np.dtype(field.element).kind not in "if":
        raise TypeError("an array holds signed integers, floats, booleans or records")
    return field


def nested(record: type[R]) -> R:
    """A field that holds one record, for a class that is not known until run time."""
    field: Any = Field(record)
    return field


@memoized
def fields_of(record: type[Record]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for owner in reversed(record.__mro__):
        declared = {name: v for name, v in vars(owner).items() if isinstance(v, Field)}
        for name, kind in inspect.get_annotations(owner, eval_str=True).items():
            if name in declared:
                continue
            if name in vars(owner):
                raise TypeError(f"{owner.__name__}.{name}: a field starts at zero; drop the value")
            fields[name] = _annotated_field(kind, f"{owner.__name__}.{name}")
        fields.update(declared)
    return fields


def _annotated_field(kind: Any, where: str) -> Field:
    if kind is str:
        return Field(None)
    field = Field(_SCALARS.get(kind, kind))
    if kind not in _SCALARS and not field.holds_records:
        raise TypeError(f"{where}: a field is an int, float, bool, str, record or array(...)")
    return field


@memoized
def dtype_of(record: type[Record]) -> np.dtype[Any]:
    layout = [
        (name, dtype_of(field.element) if field.holds_records else field.element, field.shape)
        for name, field in fields_of(record).items()
        if field.element is not None
    ]
    # LLVM has no use for a record of no size.
    return np.dtype(layout or [("unused", np.int32, ())], align=True)


def pack(record: Record) -> Array:
    """The record as a zero-dimensional structured array."""
    packed = np.zeros(1, dtype_of(type(record)))
    _store(type(record), [record], packed)
    return packed.reshape(())


def exact_copy(packed: Array) -> Array:
    """NumPy's own copy leaves the padding between fields undefined."""
    return packed.reshape(1).view(np.uint8).copy().view(packed.dtype).reshape(())


def _store(kind: type[Record], records: list[Any], packed: Array) -> None:
    """Field by field over all the records, since a table has hundreds."""
    for name, field in fields_of(kind).items():
        if field.element is None:
            continue
        values = [getattr(record, name) for record in records]
        if not field.holds_records:
            _store_numbers(values, packed[name], f"{kind.__name__}.{name}")
        elif not field.shape:
            _store(field.element, values, packed[name])
        else:
            for parts, place in zip(values, packed[name], strict=True):
                _store_array(field.element, parts, place)


def _store_array(kind: type[Record], records: Array, packed: Array) -> None:
    if records.ndim > 1:
        for inner, place in zip(records, packed, strict=True):
            _store_array(kind, inner, place)
    elif len(records):
        _store(kind, list(records), packed[: len(records)])


def _store_numbers(values: list[Any], packed: Array, where: str) -> None:
    given = np.array(values, dtype=object)
    try:
        packed[...] = given
    except OverflowError as error:
        raise OverflowError(f"{where}: {error}") from None
    if packed.dtype.kind != "f" and (wrong := given[packed != given]).size:
        raise OverflowError(f"{where} is of type {packed.dtype} and can't hold {wrong[0]}")


def unpack(record: type[R], packed: Any) -> R:
    result = record()
    for name, field in fields_of(record).items():
        if field.element is None:
            continue
        if not field.holds_records:
            value = packed[name].astype(object) if field.shape else packed[name].item()
        elif field.shape:
            value = getattr(result, name)
            for index in np.ndindex(field.shape):
                value[index] = unpack(field.element, packed[name][index])
        else:
            value = unpack(field.element, packed[name])
        setattr(result, name, value)
    return result


def _copied(value: Any, field: Field) -> Any:
    if field.holds_records and field.shape:
        twin = value.copy()
        for index in np.ndindex(value.shape):
            twin[index] = value[index].copy()
        return twin
    return value.copy() if field.holds_records or field.shape else value


def leaf_fields(packed: Array, prefix: str = "") -> dict[str, Array]:
    """Every field of numbers in a packed record, by its dotted path."""
    if packed.dtype.names is None:
        return {prefix.rstrip("."): packed}
    leaves: dict[str, Array] = {}
    for name in packed.dtype.names:
        leaves |= leaf_fields(packed[name], f"{prefix}{name}.")
    return leaves
