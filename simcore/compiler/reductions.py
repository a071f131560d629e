"""Writes `sum`, `any`, `all`, `min` and `max` out as plain loops, so that they allocate nothing."""

import inspect
import operator
from typing import Any

from numba.core import ir, ir_utils, postproc
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler_machinery import FunctionPass, register_pass

from simcore.compiler.references import code_objects
from simcore.compiler.slips import Slip, slip_note
from simcore.compiler.splicing import Body, Writer, is_expression, sets_outer_variable

MEMBERS = "(members)"
"""The module that stands for an enum has its values, in order, under this name."""


class _Reduction:
    """`options` are the variables that were passed by name."""

    takes: tuple[str, ...] = ()

    def __init__(self, function: Any, options: dict[str, Any], writer: Writer) -> None:
        self.function, self.options = function, options
        self.result = writer.body.variable(f"${function.__name__}", writer.loc)
        self.start(writer)

    def start(self, writer: Writer) -> None:
        raise NotImplementedError

    def take(self, writer: Writer, item: Any, done: int | None) -> None:
        """It may skip the other items by going to `done`, if there is one."""
        raise NotImplementedError

    def finish(self, writer: Writer) -> None:
        pass


class _Sum(_Reduction):
    takes = ("start",)

    def start(self, writer: Writer) -> None:
        writer.set(self.result, self.options.get("start") or writer.literal(0))

    def take(self, writer: Writer, item: Any, done: int | None) -> None:
        writer.set(self.result, ir.Expr.binop(operator.add, self.result, item, writer.loc))


class _AnyOrAll(_Reduction):
    def start(self, writer: Writer) -> None:
        writer.set(self.result, writer.literal(self.function is all))

    def take(self, writer: Writer, item: Any, done: int | None) -> None:
        settled, onward = writer.block(), writer.block()
        writer.branch(item, *((settled, onward) if self.function is any else (onward, settled)))
        writer.label = settled
        writer.set(self.result, writer.literal(self.function is any))
        writer.jump(onward if done is None else done)
        writer.label = onward


class _MinOrMax(_Reduction):
    takes = ("key", "default")

    def start(self, writer: Writer) -> None:
        self.found = writer.value(writer.literal(False))
        self.best = writer.body.variable("$best", writer.loc)

    def take(self, writer: Writer, item: Any, done: int | None) -> None:
        rank = writer.call(self.options["key"], item) if "key" in self.options else item
        compare, keep, onward = writer.block(), writer.block(), writer.block()
        writer.branch(self.found, compare, keep)
        writer.label = compare
        beats = operator.lt if self.function is min else operator.gt
        writer.branch(writer.value(ir.Expr.binop(beats, rank, self.best, writer.loc)), keep, onward)
        writer.label = keep
        writer.set(self.best, rank)
        writer.set(self.result, item)
        writer.set(self.found, writer.literal(True))
        writer.go_on_at(onward)

    def finish(self, writer: Writer) -> None:
        empty, onward = writer.block(), writer.block()
        writer.branch(self.found, onward, empty)
        writer.label = empty
        if "default" in self.options:
            writer.set(self.result, self.options["default"])
            writer.jump(onward)
        else:
            code = writer.body.function.func_id.code
            note = slip_note(Slip.NOTHING_TO_COMPARE, code, writer.loc.line)
            writer.add(ir.StaticRaise(RuntimeError, (note,), writer.loc))
        writer.label = onward


_REDUCTIONS = {sum: _Sum, any: _AnyOrAll, all: _AnyOrAll, min: _MinOrMax, max: _MinOrMax}
_NAMES = {function.__name__ for function in _REDUCTIONS}


def _is_one_of(value: Any, *functions: Any) -> bool:
    return any(value is function for function in functions)


class _Rewriter:
    def __init__(self, function: Any) -> None:
        self.body = Body(function)
        self.keys: list[Any] = []
        self.spent: list[Any] = []

    def run(self) -> bool:
        changed = False
        while any(map(self._rewrite, self.body.assignments())):
            changed = True
            for label in compute_cfg_from_blocks(self.body.blocks).dead_nodes():
                del self.body.blocks[label]
            self.body.index()
        for statement in self.body.assignments():
            if _is_one_of(statement.value, *self.spent):
                statement.value = ir.Const(None, statement.loc)
        return changed

    def _rewrite(self, statement: Any) -> bool:
        value = statement.value
        if is_expression(value, "getiter"):
            return self._list_members(statement, "value")
        if is_expression(value, "binop") and value.fn is operator.is_:
            return self._skip_shortcut(statement)
        if not is_expression(value, "call") or value.vararg or value.varkwarg or not value.args:
            return False
        called = self.body.constant(value.func)
        if _is_one_of(called, len, enumerate, zip):
            return self._list_members(statement, "args")
        if _is_one_of(called, *_REDUCTIONS):
            return self._reduce(statement, called)
        return self._inline(statement)

    def _list_members(self, statement: Any, part: str) -> bool:
        """An enum that is looped over or counted stands for the tuple of its values."""
        given = getattr(statement.value, part)
        variables = list(given) if part == "args" else [given]
        for at, variable in enumerate(variables):
            if (members := getattr(self.body.constant(variable), MEMBERS, None)) is not None:
                writer = self.body.replace(statement)
                variables[at] = writer.literal(members)
                setattr(statement.value, part, variables if part == "args" else variables[0])
                writer.add(statement)
                writer.resume()
                return True
        return False

    def _skip_shortcut(self, statement: Any) -> bool:
        """Python 3.14 asks whether `any` is the built-in, and if so runs the generator itself."""
        test = statement.value
        if not all(_is_one_of(self.body.constant(side), any, all) for side in (test.lhs, test.rhs)):
            return False
        block = next(b for b in self.body.blocks.values() if _is_one_of(statement, *b.body))
        if not isinstance(block.terminator, ir.Branch):
            return False
        self.spent.append(self.body.origin(test.rhs))
        statement.value = ir.Const(False, statement.loc)
        block.body[-1] = ir.Jump(block.terminator.falsebr, statement.loc)
        return True

    def _local_function(self, call: Any) -> Any:
        """The lambda, `def` or comprehension that this calls, if we can write it out in place."""
        made: Any = self.body.origin(call.func) if is_expression(call, "call") else None
        if not is_expression(made, "make_function") or call.kws or call.vararg:
            return None
        codes = code_objects(made.code)
        if made.code.co_argcount != len(call.args) or any(map(sets_outer_variable, codes)):
            return None
        return made

    def _inline(self, statement: Any) -> bool:
        """numba writes out the other local functions, but would stumble on what these hold."""
        made = self._local_function(statement.value)
        if made is None or made.code.co_name in ("<genexpr>", "<listcomp>"):
            return False
        reduces = any(_NAMES & set(code.co_names) for code in code_objects(made.code))
        if made.code.co_flags & inspect.CO_GENERATOR:
            return False
        if not reduces and not _is_one_of(made, *self.keys):
            return False
        writer = self.body.replace(statement)
        writer.set(statement.target, writer.inline(made, statement.value.args)[0])
        writer.resume()
        self.spent.append(made)
        return True

    def _reduce(self, statement: Any, function: Any) -> bool:
        kind, (items, *others) = _REDUCTIONS[function], statement.value.args
        options = dict(statement.value.kws)
        if function is sum and others:
            options["start"] = others.pop()
        if options.keys() - set(kind.takes) or (others and list(options) != ["key"]):
            return False
        if kind is _AnyOrAll:  # numba can't so much as name these.
            self.spent.append(self.body.origin(statement.value.func))
        if "key" in options:
            self.keys.append(self.body.origin(options["key"]))
        source: Any = None if others else self.body.origin(items, by_name=False)
        made = self._local_function(source)
        if made and made.code.co_name == "<listcomp>":
            # Before Python 3.12 it is a function. Written out, it is as the later ones have it.
            call = next(each for each in self.body.assignments() if each.value is source)
            writer = self.body.replace(call)
            writer.set(call.target, writer.inline(made, source.args)[0])
            writer.resume()
            self.spent.append(made)
            return True
        if is_expression(source, "build_list") and not source.items:
            return self._reduce_list(statement, source, function, options)
        writer = self.body.replace(statement)
        reduction, done = kind(function, options, writer), writer.block()
        if made and made.code.co_name == "<genexpr>":
            self.spent += [made, source]
            self._run_generator(writer, made, source.args, reduction, done)
        else:
            if others or is_expression(source, "build_list"):
                listed = [items, *others] if others else source.items
                items = writer.value(ir.Expr.build_tuple(listed, writer.loc))
                self.spent += [] if others else [source]
            _run_loop(writer, items, reduction, done)
        writer.label = done
        _conclude(writer, statement, reduction)
        return True

    def _run_generator(
        self, writer: Writer, made: Any, arguments: list[Any], reduction: _Reduction, done: int
    ) -> None:
        _, blocks = writer.inline(made, arguments)
        writer.jump(done)
        for statement in [each for block in blocks for each in block.find_insts(ir.Assign)]:
            if isinstance(statement.value, ir.Yield):
                inner = self.body.replace(statement)
                reduction.take(inner, statement.value.value, done)
                inner.set(statement.target, inner.literal(None))
                inner.resume()

    def _reduce_list(self, statement: Any, source: Any, function: Any, options: Any) -> bool:
        """A comprehension runs to its end, and before the other arguments are worked out."""
        body = self.body
        early = {k: body.origin(v, by_name=False) for k, v in options.items() if k != "default"}
        at_hand = ir.Var | ir.Const | ir.Global | ir.FreeVar
        if not all(
            isinstance(v, at_hand) or is_expression(v, "make_function") for v in early.values()
        ):
            return False
        creation = next(each for each in body.assignments() if each.value is source)
        appends = [
            (each, method)
            for each in body.assignments()
            if is_expression(each.value, "call")
            and is_expression(method := body.origin(each.value.func), "getattr")
            and body.origin(method.value) is source
        ]
        if any(method.attr != "append" for _, method in appends):
            return False
        writer = body.replace(creation)
        options = options | {name: writer.value(value) for name, value in early.items()}
        reduction = _REDUCTIONS[function](function, options, writer)
        writer.set(creation.target, writer.literal(None))
        writer.resume()
        for append, method in appends:
            self.spent.append(method)
            writer = body.replace(append)
            reduction.take(writer, append.value.args[0], None)
            writer.set(append.target, writer.literal(None))
            writer.resume()
        _conclude(body.replace(statement), statement, reduction)
        return True


def _run_loop(writer: Writer, items: Any, reduction: _Reduction, done: int) -> None:
    iterator = writer.value(ir.Expr.getiter(items, writer.loc))
    top, inside = writer.block(), writer.block()
    writer.go_on_at(top)
    pair = writer.value(ir.Expr.iternext(iterator, writer.loc))
    item = writer.value(ir.Expr.pair_first(pair, writer.loc))
    writer.branch(writer.value(ir.Expr.pair_second(pair, writer.loc)), inside, done)
    writer.label = inside
    reduction.take(writer, item, done)
    writer.jump(top)


def _conclude(writer: Writer, statement: Any, reduction: _Reduction) -> None:
    reduction.finish(writer)
    writer.set(statement.target, reduction.result)
    writer.resume()


@register_pass(mutates_CFG=True, analysis_only=False)
class ReductionsAsLoops(FunctionPass):  # type: ignore[misc]
    _name = "birdsim_reductions_as_loops"

    def __init__(self) -> None:
        FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        function = state.func_ir
        if not _Rewriter(function).run():
            return False
        function.blocks = ir_utils.rename_labels(function.blocks)
        ir_utils._the_max_label.update(max(function.blocks))
        function._definitions = ir_utils.build_definitions(function.blocks)
        function._reset_analysis_variables()
        postproc.PostProcessor(function).run()
        return True
