"""The base of every error that is the user's to mend. Any other exception is a bug of ours."""

import functools
from typing import Self, TypeVar

from simcore.common.places import AtKey, InFile, InSection, Place, Step

S = TypeVar("S", bound=Step)


class UserError(Exception):
    """The message is made of a `place`, the `problem` there, and any last line of `advice`.

    `kind` is the class that the error was first raised as. Ask that, and never the message."""

    def __init__(self, problem: str, *place: Step, advice: str = "") -> None:
        self.problem, self.advice = problem, advice
        self.place: Place = place
        self.kind: type[UserError] = type(self)
        super().__init__(str(self))

    @classmethod
    def of(cls, error: "UserError", *outer: Step, advice: str = "") -> Self:
        """The same fault as an error of this class, inside the `outer` steps."""
        advice = "\n".join(filter(None, (error.advice, advice)))
        converted = cls(error.problem, *outer, *error.place, advice=advice)
        converted.kind = error.kind
        return converted

    def __str__(self) -> str:
        message = str(self.problem)
        for step in reversed(self.place):
            if not step.quiet:
                message = step.added_to(message)
        return f"{message}\n{self.advice}" if self.advice else message

    @property
    def headline(self) -> str:
        """The message in one line, without the code that it quotes or a line to copy."""
        return str(self).partition("\n")[0]

    def step(self, kind: type[S]) -> S | None:
        """The innermost step of this kind."""
        return next((step for step in reversed(self.place) if isinstance(step, kind)), None)

    @functools.cached_property
    def key(self) -> str | None:
        """The dotted key at fault, after its section if it is in one: `rules.crows`."""
        sections = [step.name for step in self.place if isinstance(step, InSection)]
        keys = [step.key for step in self.place if isinstance(step, AtKey)]
        return ".".join(sections + keys) or None

    @property
    def cell(self) -> InFile | None:
        """The row of a spreadsheet that is at fault, with its column if only one is."""
        file = self.step(InFile)
        return file if file and (file.row or file.column) else None


class RefusedValueError(UserError, ValueError):
    """A value that its setting doesn't allow. Whoever asked knows the place."""
