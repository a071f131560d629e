"""numba's types for records and for a program's arguments."""

import itertools
from typing import Any

import numpy as np
from numba import types
from numba.core import errors
from numba.core.datamodel import models
from numba.extending import register_model
from numba.np.numpy_support import from_dtype

from simcore.common.spelling import nearest
from simcore.compiler.references import storage_of
from simcore.kit.records import Record, dtype_of, fields_of, memoized

_serials = itertools.count()


class RecordType(types.Record):  # type: ignore[misc]
    """Named after its class, where numba would spell out the whole layout in every error."""

    def __init__(self, record: type[Record]) -> None:
        dtype = dtype_of(record)
        offsets: Any = dtype.fields
        fields = []
        for name, field in fields_of(record).items():
            if field.element is not None:
                element = field.element
                kind = (
                    record_type(element) if field.holds_records else from_dtype(np.dtype(element))
                )
                kind = types.NestedArray(kind, field.shape) if field.shape else kind
                fields.append((name, {"type": kind, "offset": offsets[name][1]}))
        super().__init__(fields, dtype.itemsize, aligned=True)
        self.record = record
        self.name = f"{record.__name__}#{next(_serials)}"

    def __bool__(self) -> bool:
        # numba takes a record with no fields for a failed look-up.
        return True

    def typeof(self, name: str) -> Any:
        if name in self.fields:
            return super().typeof(name)
        if name in fields_of(self.record):
            raise errors.TypingError(f"{name!r} is text, which compiled code can't read")
        hint = nearest(name, self.fields)
        raise errors.TypingError(f"{self.record.__name__} has no field {name!r}.{hint}")


class SequenceType(RecordType, types.IterableType):  # type: ignore[misc]
    """A record that reads as a list: the first `size` items of its field `storage`."""

    def __init__(self, record: type[Record]) -> None:
        super().__init__(record)
        self.storage = storage_of(record)
        self.in_use = types.Array(self.typeof(self.storage).dtype, 1, "C")

    @property
    def iterator_type(self) -> Any:
        return self.in_use.iterator_type


register_model(RecordType)(models.RecordModel)
register_model(SequenceType)(models.RecordModel)


@memoized
def record_type(record: type[Record]) -> Any:
    return SequenceType(record) if storage_of(record) else RecordType(record)


def argument_type(parameter: Any) -> Any:
    if parameter is int:
        return types.int64
    if isinstance(parameter, tuple):
        element, dimensions = parameter
        return types.Array(from_dtype(np.dtype(element)), dimensions, "C")
    return record_type(parameter)


def widened(kind: Any) -> Any:
    """One compiled form of a function serves every width of number."""
    kind = types.unliteral(kind)
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else kind
