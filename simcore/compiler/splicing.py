"""Edits a function in numba's intermediate form, before it is typed.

That form is made from the live bytecode, so it needs no source, and it differs little by Python.
"""

import dis
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

from numba.core import compiler, ir, ir_utils


def is_expression(value: Any, *kinds: str) -> bool:
    return isinstance(value, ir.Expr) and value.op in kinds


def sets_outer_variable(code: CodeType) -> bool:
    """As `nonlocal` does, and `:=` in a generator."""
    steps = dis.get_instructions(code)
    return any(s.opname == "STORE_DEREF" and s.argval in code.co_freevars for s in steps)


class Body:
    """A function's blocks. Its variables may be assigned many times, as in Python."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.blocks = function.blocks
        self.scope = self.blocks[min(self.blocks)].scope
        self.index()

    def index(self) -> None:
        """Look again at where each variable is assigned."""
        self.function._definitions = ir_utils.build_definitions(self.blocks)

    def assignments(self) -> Iterator[Any]:
        for block in list(self.blocks.values()):
            yield from list(block.find_insts(ir.Assign))

    def origin(self, variable: Any, by_name: bool = True) -> Any:
        """The one thing that a variable is a copy of, or None if it may be several.

        Without `by_name`, the trail ends at a variable of the author's."""
        waiting, seen, found = [variable], set(), {}
        while waiting:
            value = waiting.pop()
            if not isinstance(value, ir.Var):
                found[id(value)] = value
            elif not (by_name or value.is_temp):
                found[hash(value.name)] = value
            elif value.name not in seen:
                seen.add(value.name)
                waiting += self.function._definitions[value.name]
        return found.popitem()[1] if len(found) == 1 else None

    def constant(self, variable: Any) -> Any:
        """The value of a global, of a module's member or of a literal. Otherwise None."""
        value = self.origin(variable)
        if is_expression(value, "getattr"):
            return getattr(self.constant(value.value), value.attr, None)
        return value.value if isinstance(value, ir.Global | ir.FreeVar | ir.Const) else None

    def variable(self, name: str, loc: Any) -> Any:
        return self.scope.define(ir_utils.mk_unique_var(name), loc)

    def new_block(self, loc: Any) -> int:
        label = max(self.blocks) + 1
        self.blocks[label] = ir.Block(self.scope, loc)
        return label

    def replace(self, statement: Any) -> "Writer":
        """Take a statement out. What is written goes in its place, up to `Writer.resume`."""
        label, at = next(
            (label, at)
            for label, block in self.blocks.items()
            for at, each in enumerate(block.body)
            if each is statement
        )
        rest, statements = self.new_block(statement.loc), self.blocks[label].body
        self.blocks[label].body, self.blocks[rest].body = statements[:at], statements[at + 1 :]
        return Writer(self, label, rest, statement.loc)

    def adopt(self, made: Any, arguments: list[Any]) -> tuple[int, list[Any]]:
        """Copy in the blocks of a lambda or a comprehension. Returns its entry, and them."""
        code, namespace = made.code, self.function.func_id.func.__globals__
        cells = tuple(CellType(None) for _ in code.co_freevars)
        inner = compiler.run_frontend(FunctionType(code, namespace, closure=cells))
        blocks = ir_utils.add_offset_to_labels(inner.blocks, max(self.blocks) + 1)
        names = ir_utils.get_name_var_table(blocks)
        renamed = {name: self.variable(name, old.loc) for name, old in names.items()}
        ir_utils.replace_vars(blocks, renamed)
        outer = self.origin(made.closure).items if made.closure else []
        for block in blocks.values():
            block.scope = self.scope
            for statement in block.find_insts(ir.Assign):
                if isinstance(statement.value, ir.Arg):
                    statement.value = arguments[statement.value.index]
                elif isinstance(statement.value, ir.FreeVar):
                    statement.value = self.origin(outer[statement.value.index], by_name=False)
        self.blocks.update(blocks)
        return min(blocks), list(blocks.values())


class Writer:
    """Appends statements to the block at `label`."""

    def __init__(self, body: Body, label: int, rest: int, loc: Any) -> None:
        self.body, self.label, self.rest, self.loc = body, label, rest, loc

    def add(self, statement: Any) -> None:
        self.body.blocks[self.label].append(statement)

    def set(self, variable: Any, value: Any) -> Any:
        self.add(ir.Assign(value, variable, self.loc))
        return variable

    def value(self, value: Any) -> Any:
        return self.set(self.body.variable("$value", self.loc), value)

    def literal(self, value: Any) -> Any:
        return self.value(ir.Const(value, self.loc))

    def call(self, function: Any, *arguments: Any) -> Any:
        return self.value(ir.Expr.call(function, list(arguments), (), self.loc))

    def block(self) -> int:
        return self.body.new_block(self.loc)

    def jump(self, label: int) -> None:
        self.add(ir.Jump(label, self.loc))

    def go_on_at(self, label: int) -> None:
        self.jump(label)
        self.label = label

    def branch(self, condition: Any, if_true: int, if_false: int) -> None:
        truth = self.call(self.value(ir.Global("bool", bool, self.loc)), condition)
        self.add(ir.Branch(truth, if_true, if_false, self.loc))

    def resume(self) -> None:
        self.jump(self.rest)

    def inline(self, made: Any, arguments: list[Any]) -> tuple[Any, list[Any]]:
        """Write out a call to a local function. Returns its result, and its blocks."""
        entry, blocks = self.body.adopt(made, arguments)
        self.jump(entry)
        result, self.label = self.body.variable("$result", self.loc), self.block()
        for block in blocks:
            if isinstance(block.terminator, ir.Return):
                end = block.body.pop()
                returned = end.value
                for statement in block.find_insts(ir.Assign):
                    if statement.target.name == returned.name:
                        statement.value = statement.value.value  # It was a cast to the return type.
                block.append(ir.Assign(returned, result, end.loc))
                block.append(ir.Jump(self.label, end.loc))
        return result, blocks
