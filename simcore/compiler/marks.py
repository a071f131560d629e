"""What the compiler can be asked for. Importing this does not import numba."""

import enum
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Build(enum.Enum):
    """All but `FAST` raise on a bad index or a division by zero. `AUDIT` is quick to compile."""

    FAST = enum.auto()
    GUARDED = enum.auto()
    AUDIT = enum.auto()


class CompileError(BaseException):
    """`functions` has the one that failed, and then its callers.

    It is no `Exception`, since numba would catch that and try each caller again, twice a level."""

    def __init__(self, function: Any, reason: Exception) -> None:
        super().__init__(str(reason))
        self.functions = [function]


def inlined(function: F) -> F:
    """Always compile this function into its callers. Worth trying on small, hot ones."""
    vars(function)["inlined"] = True
    return function


def intrinsic(function: F) -> F:
    """Compiled code uses the function of this name in `intrinsics.py` instead."""
    vars(function)["intrinsic"] = True
    return function


def compiled_as(twin: Callable[..., Any]) -> Callable[[F], F]:
    """Compiled code uses `twin` instead."""

    def mark(function: F) -> F:
        vars(function)["twin"] = twin
        return function

    return mark
