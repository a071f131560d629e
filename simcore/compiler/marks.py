"""What the compiler can be asked for. Importing this does not import numba."""

import enum
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Build(enum.Enum):
    """A checked build raises on a game's slips. One that is not optimised is quick to compile."""

    FAST = enum.auto()
    GUARDED = enum.auto()
    AUDIT = enum.auto()
    QUICK = enum.auto()

    @property
    def checked(self) -> bool:
        return self in (Build.GUARDED, Build.AUDIT)

    @property
    def optimised(self) -> bool:
        return self in (Build.FAST, Build.GUARDED)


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


@intrinsic
def checks_on() -> bool:
    """True in Python and in checked builds. Other builds drop the code that it guards."""
    return True


def compiled_as(twin: Callable[..., Any]) -> Callable[[F], F]:
    """Compiled code uses `twin` instead."""

    def mark(function: F) -> F:
        vars(function)["twin"] = twin
        return function

    return mark
