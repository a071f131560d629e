"""A sheet of real games as columns and rows, and the record of what was made of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from analysis.study.playtests.vocabulary import Meaning, Role
from simcore.common.places import InFile
from simcore.kit.contest import Contest
from simcore.kit.game import Game
from simcore.players.aims import contest_of
from simcore.sheets.errors import FileError
from simcore.sheets.sheet import BadCell, Sheet, column_letters
from simcore.sheets.table_file import TableFile, heading_key

_NOTHING = re.compile(r"[-–—./x]*|n/?a|none|null|nan", re.IGNORECASE)
_OF_BOARDGAMEGEEK = re.compile(r"nowinstats|objectid|player\d+(username|startposition)")
_UNKNOWN = re.compile(r"\?+|unknown|tbd|forgot(ten)?|not (recorded|timed|noted)", re.IGNORECASE)


def is_nothing(cell: str) -> bool:
    """Blank, or a dash or the like."""
    return bool(_NOTHING.fullmatch(cell))


def has_value(cell: str) -> bool:
    return not is_nothing(cell) and not _UNKNOWN.fullmatch(cell)


@dataclass(eq=False)
class Column:
    """`key` is the one that names it under the study's `columns`, if any does."""

    at: int
    heading: str
    meaning: Meaning
    key: str = ""

    @property
    def label(self) -> str:
        return self.heading or f"column {column_letters(self.at)}"

    @property
    def is_certain(self) -> bool:
        """Whether the study names it, or it has our own heading. Its faults are refused."""
        return bool(self.key or re.fullmatch(r"length|scores|score\d+", heading_key(self.heading)))


@dataclass(eq=False)
class Row:
    """`follows_a_break` is true under a blank row, a section's heading or a total."""

    at: int
    cells: list[str]
    follows_a_break: bool = False

    def __getitem__(self, column: Column) -> str:
        return self.cells[column.at] if column.at < len(self.cells) else ""


@dataclass
class Log:
    """`is_turned` says that the sheet has a column for each game, so that `rows` are its columns.

    `used` has what each column was read as, and `left_out` each row that is no game, with why.
    `contests` are those of the study's player counts."""

    sheet: Sheet
    file: TableFile
    game: Game
    contests: list[Contest]
    columns: list[Column]
    rows: list[Row]
    is_turned: bool = False
    used: dict[Column, str] = field(default_factory=dict)
    left_out: list[tuple[Row, str]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def unit(self) -> str:
        return self.game.length_unit or "moves"

    @property
    def can_be_won(self) -> bool:
        return any(map(is_won_or_lost, self.contests))

    @property
    def is_an_export(self) -> bool:
        """Of BoardGameGeek's plays, where a length is in minutes."""
        keys = {heading_key(column.heading) for column in self.columns}
        return keys >= {"playid", "gamename"} or any(map(_OF_BOARDGAMEGEEK.fullmatch, keys))

    def having(self, *roles: Role) -> list[Column]:
        """The columns with one of these roles that hold anything."""
        columns = [column for column in self.columns if column.meaning.role in roles]
        return [c for c in columns if any(has_value(row[c]) for row in self.rows)]

    def values(self, column: Column) -> list[str]:
        return [row[column] for row in self.rows if has_value(row[column])]

    def use(self, columns: Iterable[Column], what: str) -> None:
        self.used |= dict.fromkeys(columns, what)

    def contest_at(self, players: int) -> Contest:
        is_allowed = players in self.game.player_counts
        return contest_of(self.game, players) if is_allowed else Contest(players)

    def sides_at(self, players: int) -> int:
        """How many scores a game has: one for each player, or for each team."""
        return len(self.contest_at(players).sides) if players else 0

    def leave_out(self, rows: Iterable[Row], why: str) -> None:
        gone = dict.fromkeys(rows)
        self.left_out += [(row, why) for row in gone]
        self.rows = [row for row in self.rows if row not in gone]

    def name_of(self, row: Row) -> str:
        return f"column {column_letters(row.at)}" if self.is_turned else f"row {row.at + 1}"

    def place(self, row: Row, column: Column | None = None) -> InFile:
        heading = (column.heading or column_letters(column.at)) if column else None
        if self.is_turned:
            letters = column_letters(row.at)
            return replace(self.sheet.place, row=heading, column=letters, is_turned=True)
        return replace(self.sheet.place, row=row.at + 1, column=heading)

    def cell(self, row: Row, column: Column) -> str:
        """For a cell whose value counts."""
        cell = row[column]
        if isinstance(cell, BadCell):
            raise FileError(cell.problem, self.place(row, column))
        return cell

    def line(self, **columns: Column | str) -> str:
        """The study's line with these columns settled."""
        asked = {key: c if isinstance(c, str) else self._address(c) for key, c in columns.items()}
        return self.file.line(**asked)

    def _address(self, column: Column) -> str:
        alike = [c for c in self.columns if heading_key(c.heading) == heading_key(column.heading)]
        return column.label if len(alike) == 1 else f"column {column_letters(column.at)}"


def is_won_or_lost(contest: Contest) -> bool:
    return contest.is_common and contest.can_be_won


def quoted(columns: Iterable[Column]) -> str:
    return ", ".join(dict.fromkeys(f"“{column.label}”" for column in columns))


def mostly(answers: Iterable[object]) -> bool:
    truths = list(map(bool, answers))
    return 2 * sum(truths) > len(truths)
