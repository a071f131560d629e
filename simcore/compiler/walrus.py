"""Lets `:=` compile. numba folds `$temp = …; name = $temp` into one, though `:=` reads it again."""

from typing import Any

from numba.core import interpreter, ir, untyped_passes
from numba.core.compiler_machinery import register_pass


class _Interpreter(interpreter.Interpreter):  # type: ignore[misc]
    def _remove_unused_temporaries(self) -> None:
        """A statement in between keeps the two apart."""
        backwards, read_later = [], set(self.dfainfo.outgoing_phis.values())
        for statement in reversed(self.current_block.body):
            backwards.append(statement)
            is_copy = isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Var)
            if not is_copy:
                read_later.update(variable.name for variable in statement.list_vars())
            elif statement.value.is_temp and statement.value.name in read_later:
                spacer = self.current_scope.make_temp(statement.loc)
                self.definitions[spacer.name].append(nothing := ir.Const(None, statement.loc))
                backwards.append(ir.Assign(nothing, spacer, statement.loc))
        self.current_block.body = backwards[::-1]
        super()._remove_unused_temporaries()


@register_pass(mutates_CFG=True, analysis_only=False)
class TranslatingWalruses(untyped_passes.TranslateByteCode):  # type: ignore[misc]
    _name = "birdsim_translate_bytecode"

    def run_pass(self, state: Any) -> bool:
        state["func_ir"] = _Interpreter(state["func_id"]).interpret(state["bc"])
        return True
