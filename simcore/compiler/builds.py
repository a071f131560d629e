"""The kinds of build, and how one fails. Importing this does not import numba."""

import enum
from dataclasses import dataclass
from types import CodeType, FunctionType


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


@dataclass(frozen=True)
class Fault:
    """A `vague` one may be only the echo of a form that the source shows more plainly."""

    problem: str
    code: CodeType | None = None
    line: int = 0
    vague: bool = False


class CompileError(BaseException):
    """`unproven` has the functions of the program that did not compile, or weren't tried.

    It is no `Exception`, since numba would catch that and try each caller again, twice a level."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(fault.problem for fault in faults))
        self.faults = faults
        self.unproven: list[FunctionType] = []
