"""The steps that lead to a fault: a file, a section of it, a key, a line of a game's code."""

import linecache
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Step:
    """A `quiet` step stays out of the message, which names that place in words of its own."""

    quiet: bool = field(default=False, kw_only=True, compare=False, repr=False)

    def added_to(self, message: str) -> str:
        """The message with this step in it."""
        return f"{self}: {message}"


Place = tuple[Step, ...]
"""Outermost first."""


@dataclass(frozen=True)
class Phrase(Step):
    """A place that has only words, such as "the study" for one that was given as a dict."""

    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True)
class InFile(Step):
    """A file, and in it a `line` of text, or a `row` and a `column` of a sheet.

    Lines and rows count from 1, and a column goes by its name. In a sheet that `is_turned`, the
    row has the name and the column its letters. `address` is a cell's, such as "B7"."""

    path: Path
    sheet: str | None = None
    line: int | None = None
    row: int | str | None = None
    column: str | None = None
    address: str | None = None
    is_turned: bool = False

    @property
    def spot(self) -> str:
        """Where in the file or the sheet: "row 7, column copies"."""
        parts = [("line", self.line), ("row", self.row), ("column", self.column)]
        if self.is_turned:
            parts.reverse()
        spot = ", ".join(f"{kind} {name}" for kind, name in parts if name)
        return f"{spot} (cell {self.address})" if self.address else spot

    def __str__(self) -> str:
        sheet = "" if self.sheet is None else f"sheet {self.sheet!r}"
        return ", ".join(filter(None, (str(self.path), sheet, self.spot)))


@dataclass(frozen=True)
class InSection(Step):
    """A study's `[name]`, or its `[[name]]` if the section `repeats`."""

    name: str
    repeats: bool = False

    def __str__(self) -> str:
        return f"[[{self.name}]]" if self.repeats else f"[{self.name}]"


@dataclass(frozen=True)
class AtKey(Step):
    """A dotted key. Of a card table, it may have a `row`, counted from 0, and a `column`."""

    key: str
    row: int | None = None
    column: str | None = None

    def __str__(self) -> str:
        row = "" if self.row is None else f", card {self.row + 1}"
        column = "" if self.column is None else f", column {self.column}"
        return f"{self.key}{row}{column}"


@dataclass(frozen=True)
class InVariant(Step):
    """`name` is None for the baseline, and `players` for a fault at every player count."""

    name: str | None
    players: int | None = None

    def __str__(self) -> str:
        name = "" if self.name is None else f"variant {self.name!r}"
        players = "" if self.players is None else f"at {self.players} players"
        return f"{name} {players}".strip()


@dataclass(frozen=True)
class InOption(Step):
    """An option of the command line, such as `--set`, and what was typed after it."""

    option: str
    given: str | None = None

    def __str__(self) -> str:
        return self.option if self.given is None else f"{self.option} {self.given}"


@dataclass(frozen=True)
class InGame(Step):
    """A game, and what it was doing, such as "while preparing the rules"."""

    name: str
    during: str | None = None

    def __str__(self) -> str:
        return f"{self.name}, {self.during}" if self.during else self.name


@dataclass(frozen=True)
class AtCode(Step):
    """A line of a game's code. It keeps its `text`, since the file may be on a worker."""

    path: str
    line: int
    text: str

    @classmethod
    def read(cls, path: str, line: int) -> Self:
        linecache.checkcache(path)
        return cls(path, line, linecache.getline(path, line).strip())

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}:\n    {self.text}"

    def added_to(self, message: str) -> str:
        return f"{message}\n{self}"
