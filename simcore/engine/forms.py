"""Reads a game's source for forms that compiled code lacks, to explain a failure to compile.

It refuses nothing by itself, and reads only the functions that didn't compile.
"""

import ast
import builtins
import linecache
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from simcore.compiler import advice
from simcore.compiler.builds import Fault
from simcore.compiler.references import closure_of, is_other_randomness
from simcore.compiler.slips import Slip
from simcore.engine.importing import text_that_ran
from simcore.kit.cards import cards_in

_BY_SYNTAX: dict[type[ast.AST], str] = {
    ast.List: advice.LIST,
    ast.ListComp: advice.LIST,
    ast.Dict: advice.DICT,
    ast.DictComp: advice.DICT,
    ast.Set: advice.SET,
    ast.SetComp: advice.SET,
    ast.JoinedStr: advice.TEXT,
    ast.GeneratorExp: advice.GENERATOR,
    ast.YieldFrom: advice.YIELD,
    ast.Try: advice.CATCHING,
    ast.With: advice.WITH,
    ast.Import: advice.IMPORT,
    ast.ImportFrom: advice.IMPORT,
    ast.Global: advice.GLOBAL,
    ast.ClassDef: advice.OBJECT,
}
_BY_FUNCTION = (
    (list, advice.LIST),
    (tuple, advice.LIST),
    (dict, advice.DICT),
    (set, advice.SET),
    (frozenset, advice.SET),
    (str, advice.TEXT),
    (repr, advice.TEXT),
    (format, advice.TEXT),
    (sorted, advice.SORTING),
    (open, advice.WITH),
    (cards_in, "cards_in makes a list, which compiled code can't. Write for card in pile."),
)
_REDUCTIONS = (sum, any, all, min, max)


def unsupported_forms(function: FunctionType) -> list[Fault]:
    definition = _definition_of(function)
    if definition is None:
        return []
    reader = _Reader(function)
    found = [fault for statement in definition.body for fault in reader.faults(statement)]
    return list(dict.fromkeys(found))


def _definition_of(function: FunctionType) -> ast.FunctionDef | None:
    code = function.__code__
    text = text_that_ran(function.__globals__) or "".join(linecache.getlines(code.co_filename))
    try:
        nodes = ast.walk(ast.parse(text))
    except (SyntaxError, ValueError):
        return None
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                return node
    return None


class _Reader:
    def __init__(self, function: FunctionType) -> None:
        self._code = function.__code__
        names = vars(builtins) | function.__globals__ | closure_of(function)
        own = (*self._code.co_varnames, *self._code.co_cellvars)
        self._names = {name: value for name, value in names.items() if name not in own}
        self._allowed: set[ast.AST] = set()

    def faults(self, node: ast.AST) -> Iterator[Fault]:
        """Of the forms inside one another in an expression, only the outermost."""
        problem = "" if node in self._allowed else self._problem(node)
        if problem:
            yield Fault(problem, self._code, getattr(node, "lineno", 0))
        if problem and isinstance(node, ast.expr):
            return
        self._allowed.update(self._parts_that_need_no_memory(node))
        for child in ast.iter_child_nodes(node):
            yield from self.faults(child)

    def _value(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Attribute):
            return getattr(self._value(node.value), node.attr, None)
        return self._names.get(node.id) if isinstance(node, ast.Name) else None

    def _problem(self, node: ast.AST) -> str:
        if isinstance(node, ast.List) and isinstance(node.ctx, ast.Store):
            return ""
        if isinstance(node, ast.Name | ast.Attribute):
            return _problem_with_global(ast.unparse(node), self._value(node))
        if not isinstance(node, ast.Call):
            return _BY_SYNTAX.get(type(node), "")
        called = self._value(node.func)
        if called is print and not all(map(_is_plain, node.args)):
            return Slip.PRINT.value
        return next((problem for function, problem in _BY_FUNCTION if called is function), "")

    def _parts_that_need_no_memory(self, node: ast.AST) -> list[ast.AST]:
        if isinstance(node, ast.Call) and any(self._value(node.func) is f for f in _REDUCTIONS):
            return [
                each
                for each in node.args[:1]
                if isinstance(each, ast.GeneratorExp | ast.ListComp | ast.List)
                and not any(isinstance(part, ast.NamedExpr) for part in ast.walk(each))
            ]
        # Python itself makes a tuple of a list that is only looped over or searched.
        if isinstance(node, ast.For | ast.comprehension) and isinstance(node.iter, ast.List):
            return [node.iter]
        if isinstance(node, ast.Compare) and isinstance(node.ops[-1], ast.In | ast.NotIn):
            return [each for each in node.comparators[-1:] if isinstance(each, ast.List)]
        return []


def _problem_with_global(name: str, value: Any) -> str:
    if isinstance(value, list | set | frozenset):
        kind = "list" if isinstance(value, list) else "set"
        return f"compiled code can't read the {kind} {name}. Make it a tuple, as in (1, 2, 3)."
    if isinstance(value, dict):
        return advice.DICT
    return advice.RANDOM if is_other_randomness(value, []) else ""


def _is_plain(node: ast.AST) -> bool:
    return not any(isinstance(part, ast.JoinedStr) for part in ast.walk(node))
