"""Arithmetic on 32 floats at once, and raw memory. These are for the learned player, not for games.

Compiled, each is one or two vector instructions and checks nothing. No operation is fused or
reordered, so every processor gets the same bits as the Python here.
"""

import ctypes
from typing import Any

import numpy as np

from simcore.kit.mapped import MappedRecords
from simcore.kit.marks import intrinsic
from simcore.kit.records import Array, R, Record, dtype_of, pack

WIDTH = 32
LINE = 64
"""The bytes that are compared at once."""

Vector = Array


@intrinsic
def load_row(table: Array, row: int) -> Vector:
    """`table` is flat, and of `np.float32`."""
    return table[row * WIDTH : (row + 1) * WIDTH].astype(np.float32)


@intrinsic
def store_row(table: Array, row: int, vector: Vector) -> None:
    table[row * WIDTH : (row + 1) * WIDTH] = vector


@intrinsic
def filled_with(value: float) -> Vector:
    return np.full(WIDTH, value, np.float32)


@intrinsic
def plus(first: Vector, second: Vector) -> Vector:
    return first + second


@intrinsic
def times(first: Vector, second: Vector) -> Vector:
    return first * second


@intrinsic
def where_above(gate: Vector, floor: Vector, vector: Vector) -> Vector:
    """The vector, with zero wherever the gate is not above the floor."""
    return np.where(gate > floor, vector, np.float32(0))


@intrinsic
def sum_of(vector: Vector) -> float:
    while len(vector) > 1:
        vector = vector[: len(vector) // 2] + vector[len(vector) // 2 :]
    return float(vector[0])


@intrinsic
def scratch(record: type[R]) -> R:
    """As `local`, but compiled code leaves it uncleared, with a line of padding after it."""
    return record()


@intrinsic
def array_at(element: Any, address: int, size: int) -> Any:
    """An array of numbers or records that Python owns, and must keep alive."""
    is_record = isinstance(element, type) and issubclass(element, Record)
    dtype = dtype_of(element) if is_record else np.dtype(element)
    memory: Any = (ctypes.c_char * int(size * dtype.itemsize)).from_address(int(address))
    found = np.frombuffer(memory, dtype)
    return MappedRecords(element, found) if is_record else found


@intrinsic
def memory_of(record: Record) -> Array:
    """The bytes of a `scratch` record, for the functions below alone. In Python it is a copy."""
    return np.frombuffer(pack(record).tobytes() + bytes(LINE), np.int8)[:-LINE]


def _bytes_at(memory: Array, offset: int, count: int) -> bytes:
    return memory[offset : offset + count].tobytes().ljust(count, b"\0")


@intrinsic
def whole_at(memory: Array, offset: int, size: int) -> int:
    """A signed number of `size` bytes."""
    return int.from_bytes(_bytes_at(memory, offset, size), "little", signed=True)


@intrinsic
def fraction_at(memory: Array, offset: int, size: int) -> float:
    """A float of four or eight bytes."""
    return float(np.frombuffer(_bytes_at(memory, offset, size), f"<f{size}")[0])


@intrinsic
def changed_bytes(first: Array, second: Array, offset: int) -> int:
    """A bit for each byte that differs, in the line that starts there."""
    differs = first[offset : offset + LINE] != second[offset : offset + LINE]
    return sum(1 << int(at) for at in np.flatnonzero(differs))


@intrinsic
def copy_line(target: Array, source: Array, offset: int) -> None:
    """Python's `memory_of` is a copy, so there the caller must copy the record itself."""
