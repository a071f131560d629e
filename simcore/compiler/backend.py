"""Compiles a function and all that it calls into one object file with one exported symbol.

`@njit` optimises and emits each function again inside every caller, and exports them all, so two
games can collide. Here numba only lowers each function, and LLVM then runs once over the whole.
This file and `guards.py` rely on numba's internals.
"""

import enum
import functools
import inspect
from collections.abc import Iterator, Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, fold_arguments
from numba.core.typing.typeof import typeof

from simcore.compiler import sequences
from simcore.compiler.builds import Build, CompileError
from simcore.compiler.guards import GuardedCompiler, link_clock
from simcore.compiler.intrinsics import INTRINSICS
from simcore.compiler.record_types import argument_type, record_type, widened
from simcore.compiler.reductions import MEMBERS
from simcore.compiler.references import (
    Fingerprint,
    closure_of,
    is_other_randomness,
    is_ours,
    members,
    names_in,
    to_compile,
)
from simcore.kit.records import Record, memoized

_NUMBERS = (ir.IntType, ir.FloatType, ir.DoubleType)


class _LoweredFunction(JITCodeLibrary):  # type: ignore[misc]
    """One function's unoptimised code, and the libraries that it calls."""

    def add_ir_module(self, module: Any) -> None:
        _declare_types_disjoint(module)
        super().add_ir_module(module)

    def add_llvm_module(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True


def _declare_types_disjoint(module: Any) -> None:
    """Tell LLVM what C compilers assume: storing a card can't change a field of another type.

    Without it, every store into an array makes the code load each size and rule afresh.
    It holds because no memory is read as two types: `guards.py` refuses `.view`, and `bytes_of`
    makes a copy."""
    root = module.add_metadata(["birdsim"])
    tags = {}
    for name in ("i8", "i16", "i32", "i64", "float", "double"):
        node = module.add_metadata([name, root, ir.IntType(64)(0)])
        tags[name] = module.add_metadata([node, node, ir.IntType(64)(0)])
    blocks = [block for function in module.functions for block in function.blocks]
    for instruction in (instruction for block in blocks for instruction in block.instructions):
        if instruction.opname in ("load", "store"):
            value = instruction if instruction.opname == "load" else instruction.operands[0]
            if isinstance(value.type, _NUMBERS) and str(value.type) in tags:
                instruction.set_metadata("tbaa", tags[str(value.type)])


class _Kernel:
    """Stands for one of our functions in the globals of those that call it."""

    def __init__(self, function: FunctionType, checked: bool) -> None:
        self.function = function
        self.checked = checked
        self._lowered: dict[tuple[Any, ...], Any] = {}
        self._in_progress = False
        template = {"key": self, "generic": lambda _, args, named: self._signature(args, named)}
        self._numba_type_ = types.Function(type(function.__name__, (AbstractTemplate,), template))
        cpu_target.target_context.insert_func_defn([(self._call, self, (types.VarArg(types.Any),))])

    def __repr__(self) -> str:
        return self.function.__name__

    def _signature(self, args: Sequence[Any], named: dict[str, Any]) -> Any:
        parameters = inspect.signature(self.function)
        folded = fold_arguments(
            parameters,
            args,
            named,
            normal_handler=lambda _, __, kind: widened(kind),
            default_handler=lambda _, __, value: widened(typeof(value)),
            stararg_handler=None,
        )
        return self.lower(tuple(folded)).signature.replace(pysig=parameters)

    def _call(self, context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = self._lowered[signature.args]
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, args)

    def lower(self, arguments: tuple[Any, ...]) -> Any:
        if arguments not in self._lowered:
            if self._in_progress:
                raise CompileError(self.function, RecursionError(f"{self!r} calls itself."))
            self._in_progress = True
            try:
                context = cpu_target.target_context
                self._lowered[arguments] = compiler.compile_extra(
                    cpu_target.typing_context,
                    context,
                    self._translated(),
                    arguments,
                    None,
                    self._flags(),
                    {},
                    library=_LoweredFunction(context.codegen(), repr(self)),
                    pipeline_class=GuardedCompiler,
                )
            except CompileError as error:
                error.functions.append(self.function)
                raise
            except Exception as error:
                raise CompileError(self.function, error) from error
            finally:
                self._in_progress = False
        return self._lowered[arguments]

    def _flags(self) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt = False
        flags.boundscheck = self.checked
        flags.error_model = "python" if self.checked else "numpy"
        flags.forceinline = bool(vars(self.function).get("inlined"))
        return flags

    def _translated(self) -> FunctionType:
        """The same code, with every name that it uses bound to its compiled counterpart."""
        function, names = self.function, names_in(self.function)
        used = members(function.__globals__, names)
        namespace = {name: self._translate(value, names, ()) for name, value in used.items()}
        namespace |= {"__name__": __name__, "__builtins__": __builtins__}
        cells = [CellType(self._translate(v, names, ())) for v in closure_of(function).values()]
        return FunctionType(function.__code__, namespace, function.__name__, None, tuple(cells))

    def _translate(self, value: Any, names: list[str], inside: tuple[ModuleType, ...]) -> Any:
        value = to_compile(value)
        if is_other_randomness(value, names):
            raise ValueError(
                "it uses Python's or NumPy's random numbers, which no seed or replay can repeat."
                " Draw from a stream, as in below(chance.dice, 6)."
            )
        if is_ours(value) and isinstance(value, FunctionType):
            if vars(value).get("intrinsic"):
                return INTRINSICS[value.__name__]
            return _kernel(value, self.checked)
        if is_ours(value) and value not in inside:
            parts = members(vars(value), names).items()
            translated = {k: self._translate(v, names, (*inside, value)) for k, v in parts}
            return _module(value.__name__, translated)
        if isinstance(value, np.ndarray) or type(value) is tuple:
            return _read_only(value)
        # numba's own enums can't index arrays or mix freely with ints.
        if isinstance(value, enum.EnumType) and issubclass(value, int):
            return _enum_as_module(value)
        if isinstance(value, enum.Enum) and isinstance(value, int):
            return int(value)
        if isinstance(value, type) and issubclass(value, Record):
            return record_type(value)
        return value


_kernel = functools.cache(_Kernel)
_lowered_from: dict[FunctionType, object] = {}


def _forget_outdated_kernels(fingerprint: Fingerprint) -> None:
    """A kernel holds its function's globals as they were when it was lowered."""
    bodies = fingerprint.bodies
    if any(_lowered_from.get(function, body) != body for function, body in bodies.items()):
        _kernel.cache_clear()
        _lowered_from.clear()
    _lowered_from.update(bodies)


def _read_only(value: Any) -> Any:
    """numba refuses a write to a global array, but drops one to `helper.ARRAY` without a word."""
    if type(value) is tuple:
        return tuple(map(_read_only, value))
    if isinstance(value, np.ndarray):
        value = value.view()
        value.flags.writeable = False
    return value


def _module(name: str, contents: dict[str, Any]) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(contents)
    return module


@memoized
def _enum_as_module(kind: Any) -> ModuleType:
    values = {name: int(value) for name, value in kind.__members__.items()}
    return _module(kind.__name__, values | {MEMBERS: tuple(map(int, kind))})


def _with_callees(library: Any, seen: set[Any]) -> Iterator[Any]:
    if library not in seen:
        seen.add(library)
        yield library
        if isinstance(library, _LoweredFunction):
            for callee in library._linking_libraries:
                yield from _with_callees(callee, seen)


def build(
    entry: FunctionType,
    fingerprint: Fingerprint,
    parameters: Sequence[Any],
    symbol: str,
    kind: Build,
) -> bytes:
    with global_compiler_lock:
        _forget_outdated_kernels(fingerprint)
        cpu_target.target_context.refresh()
        sequences.install()
        result = _kernel(entry, kind.checked).lower(tuple(map(argument_type, parameters)))
        codegen = cpu_target.target_context.codegen()
        program = codegen.create_library(symbol)._final_module
        program.link_in(result.library._final_module, preserve=True)
        for library in list(_with_callees(result.library, set()))[1:]:
            ours = isinstance(library, _LoweredFunction)
            module = library._final_module if ours else library._get_module_for_linking()
            program.link_in(module, preserve=True)
        _export_only(program, result.fndesc.llvm_func_name, symbol)
        passes = codegen._pass_builder(opt=3 if kind.optimised else 1, loop_vectorize=False)
        passes.getModulePassManager().run(program, passes)
        program.verify()
        return codegen._tm.emit_object(program)


def _export_only(program: Any, entry: str, symbol: str) -> None:
    for variable in program.global_variables:
        if variable.name.startswith("numba.dynamic.globals"):
            raise CompileError(None, ValueError("a global array is larger than a megabyte."))
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration and value.name != entry:
            value.linkage = "internal"
    program.get_function(entry).name = symbol


def load(code: bytes, symbol: str) -> int:
    """The address of the program's entry."""
    with global_compiler_lock:
        link_clock()
        engine = cpu_target.target_context.codegen()._engine._ee
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return engine.get_function_address(symbol)


def machine() -> Any:
    """The processor that code is compiled for."""
    return cpu_target.target_context.codegen().magic_tuple()
