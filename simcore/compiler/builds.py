"""The kinds of build, and how one fails. Importing this does not import numba."""

import enum
from typing import Any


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
