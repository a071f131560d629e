"""Python's records over packed memory, which they read and write in place as compiled code does.

NumPy's own won't do: a field named `size` is theirs, their numbers wrap, and a pile is no list.
"""

import functools
from typing import Any

import numpy as np

from simcore.kit.records import Array, Field, Record, fields_of, memoized, unpack


class MappedRecords:
    """Reads as an array of records."""

    def __init__(self, kind: type[Record], packed: Array) -> None:
        self._kind, self._packed = kind, packed

    def __len__(self) -> int:
        return len(self._packed)

    def __getitem__(self, index: Any) -> Any:
        part = self._packed[index]
        return MappedRecords(self._kind, part) if part.ndim else _mapped(self._kind, part)


class _Numbers(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return found.item() if isinstance(found, np.generic) else found


def _mapped(kind: type[Record], packed: Any) -> Any:
    record = object.__new__(_mapped_type(kind))
    record._mapped_to = packed
    return record


@memoized
def _mapped_type(kind: type[Record]) -> type[Any]:
    members = {name: _accessor(name, field) for name, field in fields_of(kind).items()}
    # A new one, or a copy, is an ordinary record.
    members["__new__"] = lambda _: kind()
    members["copy"] = lambda record: unpack(kind, record._mapped_to)
    return type(kind.__name__, (kind,), members)


def _accessor(name: str, field: Field) -> Any:
    def part(record: Any) -> Any:
        packed = record._mapped_to[name]
        if not field.holds_records:
            return packed.view(_Numbers)
        if not field.shape:
            return _mapped(field.element, packed)
        records = (_mapped(field.element, packed[at]) for at in np.ndindex(field.shape))
        return np.fromiter(records, object).reshape(field.shape)

    def store(record: Any, value: Any) -> None:
        record._mapped_to[name] = value

    if field.element is None:
        return ""
    if field.shape or field.holds_records:
        return functools.cached_property(part)
    return property(lambda record: record._mapped_to[name].item(), store)
