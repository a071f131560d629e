"""numba's types, and what can't be done with them, in a designer's words."""

import operator
from typing import Any

from numba import types
from numba.core.utils import OPERATORS_TO_BUILTINS

from simcore.common.spelling import nearest
from simcore.compiler import advice
from simcore.compiler.record_types import RecordType, SequenceType
from simcore.kit.records import fields_of

NAMES = "(names)"
"""A namespace that is cut down for compiling has all its names under this one, for hints."""

_CONTAINERS = (types.List, types.Set, types.DictType, types.LiteralList, types.LiteralStrKeyDict)
_FUNCTIONS = (types.Callable, types.MakeFunctionLiteral)


def is_container_or_text(kind: Any) -> bool:
    kind = types.unliteral(kind)
    return isinstance(kind, (*_CONTAINERS, types.UnicodeType, types.Generator))


def in_words(kind: Any) -> str:
    """Such as "a whole number" or "a pile of up to 7 cards"."""
    kind = types.unliteral(kind)
    if isinstance(kind, SequenceType):
        if kind.storage != "cards":
            return "a card table" if kind.storage == "rows" else "a list rule"
        hidden = "hidden " if kind.is_hidden_zone else ""
        noun = "zone" if kind.typeof("_viewers").shape[0] else "pile"
        return f"a {hidden}{noun} of up to {kind.typeof('cards').shape[0]} cards"
    if isinstance(kind, RecordType):
        return f"a record of class {kind.record.__name__}"
    if isinstance(kind, types.Array):
        of_records = isinstance(kind.dtype, RecordType)
        items = "piles" if isinstance(kind.dtype, SequenceType) else "records"
        return f"an array of {items if of_records else f'np.{kind.dtype}'}"
    if isinstance(kind, types.Optional):
        return f"{in_words(kind.type)} or None"
    if isinstance(kind, types.BaseTuple):
        return f"a tuple of {len(kind)}"
    nouns = (
        (types.Boolean, "True or False"),
        (types.Integer, "a whole number"),
        (types.Float, "a float"),
        (types.NoneType, "None"),
        (types.UnicodeType, "text"),
        (types.RangeType, "a range"),
        (types.SliceType, "a slice"),
        (_CONTAINERS, "a list, set or dict"),
        (types.Module, "an enum or a module"),
        (types.TypeRef, "a class"),
        (_FUNCTIONS, "a function"),
    )
    return next((noun for classes, noun in nouns if isinstance(kind, classes)), "such a value")


def listed(kinds: Any) -> str:
    *first, last = [in_words(kind) for kind in kinds] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def either(first: Any, second: Any) -> str:
    both = f"is {in_words(first)} on one path and {in_words(second)} on another"
    if isinstance(first, SequenceType) and isinstance(second, SequenceType):
        return (
            f"{both}. Declare the two alike, or write an if and an else that each do the work,"
            " perhaps by calling one function with either."
        )
    return f"{both}. It must stay one kind of thing, so give each its own name or function."


def no_such_member(owner: Any, name: str) -> str:
    if isinstance(owner, types.Module):
        known = getattr(owner.pymod, NAMES, dir(owner.pymod))
        title = owner.pymod.__name__.rpartition(".")[2]
        if name in known:
            return f"compiled code can't use {title}.{name}. Write it with numbers and loops."
        return f"{title} has nothing called {name!r}.{nearest(name, known)}"
    if isinstance(owner, types.Integer) and name in ("value", "name"):
        return f"in compiled code a member of an enum is just its number, and has no .{name}."
    if not isinstance(owner, RecordType):
        hint = " Pick one first, with [...]." if isinstance(owner, types.Array) else ""
        return f"{in_words(owner)} has no .{name} in compiled code.{hint}"
    title = owner.record.__name__
    if name in fields_of(owner.record):
        return (
            f"{name!r} is text, which compiled code can't read. Give the table a column that is an"
            " IntEnum or a bool, and test that."
        )
    if isinstance(owner, SequenceType) and owner.storage == "cards" and hasattr(list, name):
        return f"a pile has no .{name}. {advice.PILE_METHODS}"
    if name == "copy":
        return f"compiled code can't make objects. Use local({title}) and copy_record."
    if hasattr(owner.record, name):
        return f"compiled code sees only the fields of {title}. Move {name} out of the class."
    fields = [field for field in owner.fields if not field.startswith("_")]
    return f"{title} has no field {name!r}.{nearest(name, fields) or ' Declare it in the class.'}"


def cannot_store(place: Any, value: Any) -> str:
    if isinstance(types.unliteral(value), types.UnicodeType):
        return advice.TEXT
    hint = " Use clear to empty a record, or copy_record." if isinstance(place, RecordType) else ""
    hint = " Set its items, as in cells[:] = 0." if isinstance(place, types.Array) else hint
    return f"{in_words(value)} can't be stored in place of {in_words(place)}.{hint}"


def bad_index(cells: Any, index: Any) -> str:
    parts = list(index) if isinstance(index, types.BaseTuple) else [index]
    if any(isinstance(part, types.Float) for part in parts):
        return advice.FLOAT_INDEX
    if isinstance(cells, SequenceType) and isinstance(index, types.SliceType):
        return f"{in_words(cells)} can't be sliced. Loop over a range of its places."
    if isinstance(cells, types.BaseTuple) and isinstance(index, types.Integer):
        return "a tuple that is read by a variable must hold one kind of thing, such as all floats."
    if not isinstance(cells, types.Array | types.BaseTuple | SequenceType):
        return f"{in_words(cells)} has no items to pick with [...]."
    return f"{in_words(cells)} can't be indexed by {listed(parts)}."


def not_iterable(kind: Any) -> str:
    if isinstance(kind, types.Number):
        return "a loop can't go over a number. Write range(...) round it."
    if isinstance(kind, types.BaseTuple):
        return "a loop over a tuple needs items of one kind and size. Call a function with each."
    return f"a loop can't go over {in_words(kind)}."


def bad_operands(operation: Any, left: Any, right: Any) -> str:
    records = isinstance(left, RecordType) and isinstance(right, RecordType)
    if records and operation in (operator.eq, operator.ne):
        return "compiled code can't compare whole records or piles. Compare their fields or cards."
    if operation is operator.contains:
        return f"in can't look for {in_words(right)} in {in_words(left)}."
    sign = OPERATORS_TO_BUILTINS.get(operation, "this")
    return f"{sign} can't be used between {in_words(left)} and {in_words(right)}."
