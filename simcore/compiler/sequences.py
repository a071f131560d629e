"""Lets compiled code read a pile, a card table or a list rule as Python reads a list."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import call_getiter, lower_builtin
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer
from numba.extending import type_callable

from simcore.compiler.record_types import SequenceType


def _size(context: Any, builder: Any, kind: Any, record: Any) -> Any:
    return context.get_getattr(kind, "size")(context, builder, kind, record, "size")


def _first_item(context: Any, builder: Any, kind: Any, record: Any) -> Any:
    item = context.get_data_type(kind.in_use.dtype)
    return cgutils.get_record_member(builder, record, kind.offset(kind.storage), item)


def _in_use(context: Any, builder: Any, kind: Any, record: Any) -> Any:
    """As `pile.cards[: pile.size]`."""
    view = context.make_array(kind.in_use)(context, builder)
    step = cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(kind.in_use.dtype)))
    context.populate_array(
        view,
        data=_first_item(context, builder, kind, record),
        shape=[_size_within_capacity(context, builder, kind, record)],
        strides=[step],
        itemsize=step,
        meminfo=None,
    )
    return view._getvalue()


def _size_within_capacity(context: Any, builder: Any, kind: Any, record: Any) -> Any:
    """A game can set `size` itself."""
    size = _size(context, builder, kind, record)
    if context.enable_boundscheck:
        capacity = size.type(kind.typeof(kind.storage).shape[0])
        _raise_if(context, builder, builder.icmp_unsigned(">", size, capacity))
    return size


def _raise_if(context: Any, builder: Any, condition: Any) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, IndexError, ())


@type_callable(len)  # type: ignore[untyped-decorator]
def _type_length(_: Any) -> Any:
    return lambda kind: types.int64 if isinstance(kind, SequenceType) else None


@lower_builtin(len, SequenceType)  # type: ignore[untyped-decorator]
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _size(context, builder, signature.args[0], args[0])


@type_callable(bool)  # type: ignore[untyped-decorator]
@type_callable(operator.not_)  # type: ignore[untyped-decorator]
def _type_truth(_: Any) -> Any:
    return lambda kind: types.boolean if isinstance(kind, SequenceType) else None


@lower_builtin(bool, SequenceType)  # type: ignore[untyped-decorator]
def _has_items(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.is_not_null(builder, _length(context, builder, signature, args))


@lower_builtin(operator.not_, SequenceType)  # type: ignore[untyped-decorator]
def _is_empty(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.is_null(builder, _length(context, builder, signature, args))


@lower_builtin("getiter", SequenceType)  # type: ignore[untyped-decorator]
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    return call_getiter(context, builder, kind.in_use, _in_use(context, builder, kind, args[0]))


@type_callable(operator.contains)  # type: ignore[untyped-decorator]
def _type_contains(_: Any) -> Any:
    def typer(kind: Any, wanted: Any) -> Any:
        of_numbers = isinstance(kind, SequenceType) and isinstance(kind.in_use.dtype, types.Number)
        return types.boolean if of_numbers and isinstance(wanted, types.Number) else None

    return typer


@lower_builtin(operator.contains, SequenceType, types.Number)  # type: ignore[untyped-decorator]
def _contains(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (kind, wanted), record = signature.args, args[0]
    common = types.int64 if isinstance(wanted, types.Integer) else types.float64
    equal = context.get_function(operator.eq, types.boolean(common, common))
    value = context.cast(builder, args[1], wanted, common)
    first = _first_item(context, builder, kind, record)
    found = cgutils.alloca_once_value(builder, cgutils.false_bit)
    with cgutils.for_range(builder, _size_within_capacity(context, builder, kind, record)) as loop:
        item = builder.load(builder.gep(first, [loop.index]))
        item = context.cast(builder, item, kind.in_use.dtype, common)
        with builder.if_then(equal(builder, [item, value])):
            builder.store(cgutils.true_bit, found)
            loop.do_break()
    return builder.load(found)


class _Item(AbstractTemplate):  # type: ignore[misc]
    key = operator.getitem

    def generic(self, args: Any, _: Any) -> Any:
        kind, place = args
        if isinstance(kind, SequenceType) and isinstance(place, types.Integer):
            return kind.in_use.dtype(kind, types.int64)
        return None


@lower_builtin(operator.getitem, SequenceType, types.Integer)  # type: ignore[untyped-decorator]
def _item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, (record, place) = signature.args[0], args
    size = _size_within_capacity(context, builder, kind, record)
    place = builder.select(cgutils.is_neg_int(builder, place), builder.add(place, size), place)
    if context.enable_boundscheck:
        _raise_if(context, builder, builder.icmp_unsigned(">=", place, size))
    address = builder.gep(_first_item(context, builder, kind, record), [place], inbounds=True)
    return context.unpack_value(builder, kind.in_use.dtype, address)


@lower_builtin("static_getitem", SequenceType, types.IntegerLiteral)  # type: ignore[untyped-decorator]
def _item_at_constant(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _item(context, builder, signature, (args[0], cgutils.intp_t(args[1])))


@type_callable(reversed)  # type: ignore[untyped-decorator]
def _type_reversed(_: Any) -> Any:
    def typer(kind: Any) -> Any:
        kind = kind.in_use if isinstance(kind, SequenceType) else kind
        if isinstance(kind, types.Array) and kind.ndim == 1:
            return types.Array(kind.dtype, 1, "A", readonly=True).iterator_type
        return kind.iterator_type if isinstance(kind, types.RangeType) else None

    return typer


@lower_builtin(reversed, SequenceType)  # type: ignore[untyped-decorator]
@lower_builtin(reversed, types.Array)  # type: ignore[untyped-decorator]
def _reversed_items(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, items, backwards = signature.args[0], args[0], signature.return_type.array_type
    if isinstance(kind, SequenceType):
        kind, items = kind.in_use, _in_use(context, builder, kind, items)
    view = context.make_array(backwards)(context, builder, items)
    step = builder.extract_value(view.strides, 0)
    last = builder.sub(builder.extract_value(view.shape, 0), step.type(1))
    view.data = cgutils.pointer_add(builder, view.data, builder.mul(last, step))
    view.strides = cgutils.pack_array(builder, [builder.neg(step)])
    return call_getiter(context, builder, backwards, view._getvalue())


@lower_builtin(reversed, types.RangeType)  # type: ignore[untyped-decorator]
def _reversed_range(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    forwards = call_getiter(context, builder, signature.args[0], args[0])
    steps = context.make_helper(builder, signature.return_type, forwards)
    to_last = builder.mul(builder.sub(builder.load(steps.count), steps.step.type(1)), steps.step)
    builder.store(builder.add(builder.load(steps.iter), to_last), steps.iter)
    steps.step = builder.neg(steps.step)
    return steps._getvalue()


@infer
class _MixedNumbers(AbstractTemplate):  # type: ignore[misc]
    """numba loops only over a tuple of one type, and a card is narrower than an `int`."""

    key = "getiter"

    def generic(self, args: Any, _: Any) -> Any:
        (kind,) = args
        numbers = types.Number | types.Boolean
        if isinstance(kind, types.BaseTuple) and kind and all(isinstance(k, numbers) for k in kind):
            alike = types.UniTuple(self.context.unify_types(*map(types.unliteral, kind)), len(kind))
            return alike.iterator_type(alike)
        return None


def install() -> None:
    """Our `pile[0]` must be tried before numba's, which reads a record's first field."""
    cpu_target.typing_context.refresh()
    getitem = cpu_target.typing_context.resolve_value_type(operator.getitem)
    if _Item not in getitem.templates:
        getitem.templates = (_Item, *getitem.templates)
