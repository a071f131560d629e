"""Working memory for compiled code, which can't allocate."""

from typing import Any

import numpy as np

from simcore.kit.marks import intrinsic
from simcore.kit.records import Array, Field, R, Record, array, fields_of, pack
from simcore.kit.strict import strict_array, strictly


@intrinsic
def local(record: type[R]) -> R:
    """A zeroed record that lasts until the calling function returns. Never return it."""
    return strictly(record())


@intrinsic
def local_array(element: Any, size: int) -> Array:
    """A zeroed array, such as `local_array(np.int64, MAX_HAND)`, that lasts as `local` does.

    The size must be a constant."""
    field: Any = array(element, size)
    return strict_array(field.blank(), field, "a local array")


@intrinsic
def clear(record: Record) -> None:
    """Set every field to zero."""
    copy_record(record, type(record)())


@intrinsic
def copy_record(target: R, source: R) -> None:
    """Overwrite `target`. Use this, not `=`, which copies when compiled but shares in Python."""
    for name, field in fields_of(type(target)).items():
        _overwrite(target, name, field, getattr(source, name))


def _overwrite(target: Record, name: str, field: Field, value: Any) -> None:
    # In place, because a caller may hold a part of the record, as it can when compiled.
    current = getattr(target, name)
    if field.holds_records and field.shape:
        for index in np.ndindex(field.shape):
            copy_record(current[index], value[index])
    elif field.holds_records:
        copy_record(current, value)
    elif field.shape:
        current[...] = value
    else:
        setattr(target, name, value)


@intrinsic
def words_of(record: Record) -> Array:
    """The numbers of a record that holds only `np.int32`, such as counters, for reading."""
    return np.frombuffer(pack(record).tobytes(), np.int32)


@intrinsic
def bytes_of(record: Record) -> Array:
    """A copy of the record's memory as it is now, which lasts as `local` does."""
    return np.frombuffer(pack(record).tobytes(), np.int8)


@intrinsic
def octets_of(record: Record) -> Array:
    """As `bytes_of`, with eight bytes to a number, for a record that has an `int` or a `float`."""
    return np.frombuffer(pack(record).tobytes(), np.int64)


@intrinsic
def same_bytes(first: R, second: R) -> bool:
    return pack(first).tobytes() == pack(second).tobytes()


@intrinsic
def count_bits(mask: int) -> int:
    """How many bits are set in a mask that is not negative."""
    return int(mask).bit_count()


@intrinsic
def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit of a mask that is not zero."""
    return int(mask & -mask).bit_length() - 1
