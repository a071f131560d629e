"""The compiled forms of the functions marked `@intrinsic`."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.extending import intrinsic

from simcore.compiler import vectors
from simcore.compiler.record_types import record_type, widened
from simcore.kit.chance import Stream
from simcore.kit.records import fields_of

_BYTE = ir.IntType(8)
_WORD = ir.IntType(64)
# A read that follows the C library's memset has to wait for it.
_MOST_ZEROED_IN_LINE = 2048


def _zero(builder: Any, pointer: Any, size: int) -> None:
    start = builder.bitcast(pointer, _BYTE.as_pointer())
    if size > _MOST_ZEROED_IN_LINE:
        cgutils.memset(builder, start, _WORD(size), 0)
        return
    kind = ir.FunctionType(ir.VoidType(), [start.type, _BYTE, _WORD, cgutils.bool_t])
    zero = cgutils.get_or_insert_function(builder.module, kind, "llvm.memset.inline.p0.i64")
    builder.call(zero, [start, _BYTE(0), _WORD(size), cgutils.false_bit])


def _zeroed_stack(builder: Any, size: int) -> Any:
    with builder.goto_entry_block():
        memory = builder.alloca(ir.ArrayType(_WORD, (size + 7) // 8))
    _zero(builder, memory, size)
    return memory


def _array_over(context: Any, builder: Any, kind: Any, memory: Any, length: int) -> Any:
    array = context.make_array(kind)(context, builder)
    item = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    data = builder.bitcast(memory, array.data.type)
    context.populate_array(
        array, data=data, shape=[_WORD(length)], strides=[_WORD(item)], itemsize=item, meminfo=None
    )
    return array._getvalue()


def _view(record: Any, element: Any, item_size: int) -> Any:
    kind = types.Array(element, 1, "C")

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _array_over(context, builder, kind, args[0], record.size // item_size)

    return kind(record), generate


def local(_: Any, record: Any) -> Any:
    kind = record.instance_type

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.bitcast(_zeroed_stack(builder, kind.size), context.get_value_type(kind))

    return kind(record), generate


def local_array(_: Any, element: Any, size: Any) -> Any:
    if not isinstance(size, types.IntegerLiteral) or not isinstance(element, types.NumberClass):
        raise errors.TypingError("local_array takes a NumPy type and a constant size")
    kind = types.Array(element.instance_type, 1, "C")

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        item = context.get_abi_sizeof(context.get_data_type(kind.dtype))
        memory = _zeroed_stack(builder, item * size.literal_value)
        return _array_over(context, builder, kind, memory, size.literal_value)

    return kind(element, size), generate


def clear(_: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        _zero(builder, args[0], record.size)
        return context.get_dummy_value()

    return types.none(record), generate


def copy_record(_: Any, target: Any, source: Any) -> Any:
    if target != source or not isinstance(target, types.Record):
        raise errors.TypingError("copy_record takes two records of one class")

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, args[0], args[1], _WORD(target.size), 1)
        return context.get_dummy_value()

    return types.none(target, source), generate


def words_of(_: Any, record: Any) -> Any:
    if any(field.element is not np.int32 for field in fields_of(record.record).values()):
        raise errors.TypingError("words_of takes a record of 32-bit numbers alone")
    return _view(record, types.int32, 4)


def _copy_as(record: Any, element: Any) -> Any:
    kind, length = types.Array(element, 1, "C"), record.size * 8 // element.bitwidth

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(_WORD, (record.size + 7) // 8))
        pointers = [builder.bitcast(place, _BYTE.as_pointer()) for place in (memory, args[0])]
        copy = builder.module.declare_intrinsic("llvm.memcpy", [*[_BYTE.as_pointer()] * 2, _WORD])
        # Volatile, so that LLVM can't read the record in place of the copy, as the wrong type.
        builder.call(copy, [*pointers, _WORD(record.size), cgutils.true_bit])
        return _array_over(context, builder, kind, memory, length)

    return kind(record), generate


def bytes_of(_: Any, record: Any) -> Any:
    return _copy_as(record, types.int8)


def octets_of(_: Any, record: Any) -> Any:
    return _copy_as(record, types.int64)


def same_bytes(_: Any, first: Any, second: Any) -> Any:
    if first != second or not isinstance(first, types.Record):
        raise errors.TypingError("same_bytes takes two records of one class")

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        pointers = [builder.bitcast(record, _BYTE.as_pointer()) for record in args]
        kind = ir.FunctionType(ir.IntType(32), [*[_BYTE.as_pointer()] * 2, _WORD])
        memcmp = cgutils.get_or_insert_function(builder.module, kind, "memcmp")
        return cgutils.is_null(builder, builder.call(memcmp, [*pointers, _WORD(first.size)]))

    return types.boolean(first, second), generate


def has_changed(_: Any, copy: Any, now: Any) -> Any:
    are_fields = all(isinstance(kind, types.NestedArray) for kind in (copy, now))
    if not are_fields or copy.dtype != now.dtype or copy.nitems > now.nitems:
        raise errors.TypingError("has_changed takes two fields of one type, the shorter first")
    cells = ir.VectorType(_BYTE, copy.nitems * copy.size)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = [
            builder.bitcast(
                context.make_array(kind)(context, builder, arg).data, cells.as_pointer()
            )
            for kind, arg in zip(signature.args, args, strict=True)
        ]
        old, new = (builder.load(place, align=1) for place in places)
        builder.store(new, places[0], align=1)
        differing = builder.bitcast(builder.icmp_signed("!=", old, new), ir.IntType(cells.count))
        return cgutils.is_not_null(builder, differing)

    return types.boolean(copy, now), generate


def checks_on(_: Any) -> Any:
    return types.boolean(), lambda context, *_: cgutils.bool_t(bool(context.enable_boundscheck))


def streams_of(_: Any, chance: Any) -> Any:
    stream = record_type(Stream)
    return _view(chance, stream, stream.size)


def either(typing: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    kind = typing.unify_types(widened(if_so), widened(if_not))

    def generate(_: Any, builder: Any, __: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return kind(types.boolean, kind, kind), generate


def count_bits(_: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def lowest_bit(_: Any, mask: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), generate


def tell(_: Any, sentence: Any, *values: Any) -> Any:
    signature = types.none(sentence, types.StarArgTuple.from_types(values))
    return signature, lambda context, *_: context.get_dummy_value()


def tell_to(_: Any, seat: Any, sentence: Any, *values: Any) -> Any:
    signature = types.none(seat, sentence, types.StarArgTuple.from_types(values))
    return signature, lambda context, *_: context.get_dummy_value()


_DEFINITIONS = (
    local,
    local_array,
    clear,
    copy_record,
    words_of,
    bytes_of,
    octets_of,
    same_bytes,
    has_changed,
    checks_on,
    streams_of,
    either,
    count_bits,
    lowest_bit,
    tell,
    tell_to,
    *vectors.DEFINITIONS,
)
INTRINSICS = {define.__name__: intrinsic(prefer_literal=True)(define) for define in _DEFINITIONS}
