"""The compiled forms of `kit/vectors.py`.

Vectors are loaded and stored without a type tag, so they may overlap numbers of any type.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.datamodel import models
from numba.extending import register_model

from simcore.kit.vectors import LINE, WIDTH

_BYTE, _INDEX, _WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_LINE = ir.VectorType(_BYTE, LINE)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _FLOATS)


VECTOR = _VectorType("Vector")


def _place(context: Any, builder: Any, kind: Any, array: Any, index: Any, stored: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), stored.as_pointer())


def _row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    index = builder.mul(args[1], _WORD(WIDTH))
    return _place(context, builder, signature.args[0], args[0], index, _FLOATS)


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    picked = ir.Constant(ir.VectorType(_INDEX, len(lanes)), list(lanes))
    return builder.shuffle_vector(vector, vector, picked)


def load_row(_: Any, table: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row(context, builder, signature, args), align=4)

    return VECTOR(table, types.int64), generate


def store_row(_: Any, table: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row(context, builder, signature, args), align=4)
        return context.get_dummy_value()

    return types.none(table, types.int64, VECTOR), generate


def filled_with(_: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        first = builder.insert_element(_FLOATS(None), args[0], _INDEX(0))
        return _lanes(builder, first, [0] * WIDTH)

    return VECTOR(types.float32), generate


def plus(_: Any, first: Any, second: Any) -> Any:
    return VECTOR(VECTOR, VECTOR), lambda _, builder, __, args: builder.fadd(*args)


def times(_: Any, first: Any, second: Any) -> Any:
    return VECTOR(VECTOR, VECTOR), lambda _, builder, __, args: builder.fmul(*args)


def where_above(_: Any, gate: Any, floor: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], args[1]), args[2], _FLOATS(None))

    return VECTOR(VECTOR, VECTOR, VECTOR), generate


def sum_of(_: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        summed, half = args[0], WIDTH // 2
        while half:
            low, high = range(half), range(half, 2 * half)
            summed = builder.fadd(_lanes(builder, summed, low), _lanes(builder, summed, high))
            half //= 2
        return builder.fpext(builder.extract_element(summed, _INDEX(0)), ir.DoubleType())

    return types.float64(VECTOR), generate


def scratch(_: Any, record: Any) -> Any:
    kind = record.instance_type

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(_BYTE, kind.size + LINE))
            memory.align = LINE
        start = builder.bitcast(memory, _BYTE.as_pointer())
        cgutils.memset(builder, builder.gep(start, [_WORD(kind.size)]), _WORD(LINE), 0)
        return builder.bitcast(memory, context.get_value_type(kind))

    return kind(record), generate


def _array(context: Any, builder: Any, kind: Any, memory: Any, length: Any) -> Any:
    array = context.make_array(kind)(context, builder)
    item = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    data = builder.bitcast(memory, array.data.type)
    context.populate_array(
        array, data=data, shape=[length], strides=[_WORD(item)], itemsize=item, meminfo=None
    )
    return array._getvalue()


def array_at(_: Any, element: Any, address: Any, size: Any) -> Any:
    kind = types.Array(element.instance_type, 1, "C")

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        memory = builder.inttoptr(args[1], _BYTE.as_pointer())
        return _array(context, builder, kind, memory, args[2])

    return kind(element, types.int64, types.int64), generate


def memory_of(_: Any, record: Any) -> Any:
    kind = types.Array(types.int8, 1, "C")

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _array(context, builder, kind, args[0], _WORD(record.size))

    return kind(record), generate


def _word_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    place = _place(context, builder, signature.args[0], args[0], args[1], ir.VectorType(_BYTE, 8))
    return builder.bitcast(builder.load(place, align=1), _WORD)


def whole_at(_: Any, memory: Any, offset: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        spare = builder.sub(_WORD(64), builder.mul(args[2], _WORD(8)))
        return builder.ashr(builder.shl(_word_at(context, builder, signature, args), spare), spare)

    return types.int64(memory, types.int64, types.int64), generate


def fraction_at(_: Any, memory: Any, offset: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = _word_at(context, builder, signature, args)
        single = builder.bitcast(builder.trunc(word, _INDEX), ir.FloatType())
        is_double = builder.icmp_signed("==", args[2], _WORD(8))
        double = builder.bitcast(word, ir.DoubleType())
        return builder.select(is_double, double, builder.fpext(single, ir.DoubleType()))

    return types.float64(memory, types.int64, types.int64), generate


def _lines(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    return [_place(context, builder, signature.args[at], args[at], args[2], _LINE) for at in (0, 1)]


def changed_bytes(_: Any, first: Any, second: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lines = [builder.load(at, align=1) for at in _lines(context, builder, signature, args)]
        return builder.bitcast(builder.icmp_signed("!=", *lines), _WORD)

    return types.int64(first, second, types.int64), generate


def copy_line(_: Any, target: Any, source: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        to, origin = _lines(context, builder, signature, args)
        builder.store(builder.load(origin, align=1), to, align=1)
        return context.get_dummy_value()

    return types.none(target, source, types.int64), generate


DEFINITIONS: tuple[Callable[..., Any], ...] = (
    load_row,
    store_row,
    filled_with,
    plus,
    times,
    where_above,
    sum_of,
    scratch,
    array_at,
    memory_of,
    whole_at,
    fraction_at,
    changed_bytes,
    copy_line,
)
