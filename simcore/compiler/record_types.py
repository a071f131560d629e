"""numba's types for records and for a program's arguments."""

from typing import Any

import numpy as np
from numba import types
from numba.core import errors
from numba.core.datamodel import models
from numba.extending import register_model
from numba.np.numpy_support import from_dtype

from simcore.compiler.references import digest, storage_of
from simcore.kit.records import Record, dtype_of, fields_of, memoized

_by_identity: dict[str, Any] = {}
_PLAIN = {str(kind): kind for kind in (*types.number_domain, types.boolean, types.none)}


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
        self.name = f"{record.__name__}#{_identity(record)}"

    @property
    def key(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return self.name

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.name, ()

    def __bool__(self) -> bool:
        # numba takes a record with no fields for a failed look-up.
        return True

    def typeof(self, name: str) -> Any:
        if name not in self.fields:
            raise errors.TypingError(f"{self.record.__name__} has no field {name!r}")
        return super().typeof(name)


class SequenceType(RecordType, types.IterableType):  # type: ignore[misc]
    """A record that reads as a list: the first `size` items of its field `storage`."""

    def __init__(self, record: type[Record]) -> None:
        super().__init__(record)
        self.storage = storage_of(record)
        self.in_use = types.Array(self.typeof(self.storage).dtype, 1, "C")
        self.is_hidden_zone = self.storage == "cards" and self.typeof("_seen").shape != (0,)

    @property
    def iterator_type(self) -> Any:
        return self.in_use.iterator_type


register_model(RecordType)(models.RecordModel)
register_model(SequenceType)(models.RecordModel)


@memoized
def _identity(record: type[Record]) -> str:
    """The same in every process, and for classes that compiled code couldn't tell apart."""
    fields = [
        (name, _identity(field.element) if field.holds_records else field.element, field.shape)
        for name, field in fields_of(record).items()
    ]
    return digest(record.__name__, storage_of(record), fields)[:24]


def record_type(record: type[Record]) -> Any:
    identity = _identity(record)
    if identity not in _by_identity:
        _by_identity[identity] = (SequenceType if storage_of(record) else RecordType)(record)
    return _by_identity[identity]


class UnknownTypeError(Exception):
    pass


def spelled(kind: Any) -> list[Any]:
    """A type as JSON, for another process to read with `type_spelled`."""
    if isinstance(kind, RecordType):
        return ["record", _identity(kind.record)]
    if type(kind) is types.NestedArray:
        return ["field", spelled(kind.dtype), list(kind.shape)]
    if type(kind) is types.Array and kind.aligned:
        return ["array", spelled(kind.dtype), kind.ndim, kind.layout, kind.mutable]
    if type(kind) in (types.IntegerLiteral, types.BooleanLiteral):
        return ["literal", kind.literal_value]
    if type(kind) in (types.Tuple, types.UniTuple):
        return ["tuple", type(kind) is types.UniTuple, *map(spelled, kind)]
    if _PLAIN.get(str(kind)) is kind:
        return ["plain", str(kind)]
    raise UnknownTypeError


def type_spelled(spelling: list[Any]) -> Any:
    match spelling:
        case ["record", identity] if identity in _by_identity:
            return _by_identity[identity]
        case ["field", element, shape]:
            return types.NestedArray(type_spelled(element), tuple(shape))
        case ["array", element, dimensions, layout, mutable]:
            return types.Array(type_spelled(element), dimensions, layout, readonly=not mutable)
        case ["literal", value]:
            return types.literal(value)
        case ["tuple", True, *parts] if parts:
            return types.UniTuple(type_spelled(parts[0]), len(parts))
        case ["tuple", False, *parts]:
            return types.Tuple(list(map(type_spelled, parts)))
        case ["plain", name]:
            return _PLAIN[name]
    raise UnknownTypeError


def argument_type(parameter: Any) -> Any:
    if parameter is int:
        return types.int64
    if isinstance(parameter, tuple):
        element, dimensions = parameter
        return types.Array(from_dtype(np.dtype(element)), dimensions, "C")
    return record_type(parameter)


def annotated_type(annotation: Any) -> Any:
    """None unless it is exact: the kit's classes, such as `Pile`, stand for many."""
    if not isinstance(annotation, type):
        return None
    if issubclass(annotation, Record) and not annotation.__module__.startswith("simcore.kit"):
        return record_type(annotation)
    return {int: types.int64, float: types.float64, bool: types.boolean}.get(annotation)


def widened(kind: Any) -> Any:
    """One compiled form of a function serves every width of number."""
    kind = types.unliteral(kind)
    if isinstance(kind, types.Integer):
        return types.int64
    return types.float64 if isinstance(kind, types.Float) else kind
