"""A sheet as a grid of text, with what a spreadsheet knows beyond the text."""

import datetime
import functools
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from simcore.common.places import InFile
from simcore.sheets import limits
from simcore.sheets.errors import FileError, UnclearTableError
from simcore.sheets.text import from_cell, tidy

Grid = list[list[str]]

_ERROR_TEXT = re.compile(
    r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!?)|Err:5\d\d"
)
SUMMARY_FORMULA = re.compile(
    r"(?:\w+:)?=?(?:ROUND\()?(SUM(?:IFS?|PRODUCT)?|SUBTOTAL|AVERAGE|MEDIAN|COUNTA?)\(([^()!]*)\)"
    r"(?:[,;]\s*\d\))?"
)
_RANGE_IN_A_COLUMN = re.compile(r"(?<![\w.$])\.?\$?([A-Z]+)\$?(\d+):\.?\$?\1\$?(\d+)")


class BadCell(str):
    """A cell with no usable value. It matters only in a column that is read."""

    problem: str

    @classmethod
    def of(cls, text: str, problem: str) -> Self:
        cell = cls(text)
        cell.problem = problem
        return cell

    @classmethod
    def failed(cls, text: str) -> Self:
        return cls.of(text, f"its formula fails with {text}.")

    @classmethod
    def unsaved(cls) -> Self:
        problem = (
            "its formula has no stored value. Open and save the file in a spreadsheet"
            " (in LibreOffice, after Data > Calculate > Recalculate Hard)."
        )
        return cls.of("#UNSAVED", problem)


class TimeCell(str):
    """A spreadsheet's time or duration, as `h:mm:ss`."""

    @classmethod
    def of(cls, span: datetime.timedelta) -> Self:
        minutes, seconds = divmod(round(span.total_seconds()), 60)
        return cls(f"{minutes // 60}:{minutes % 60:02}:{seconds:02}")


@dataclass
class Sheet:
    """Rows and columns count from 0, and a merged cell fills its range.

    `delimiter` is None in a workbook. `filtered` says that a filter may be what hides the
    `hidden_rows`. `folded_rows` are hidden only from the view. `summing_cells` have a formula that
    sums up other rows of their column."""

    path: Path
    name: str
    grid: Grid = field(default_factory=list)
    delimiter: str | None = None
    guessed_encoding: str | None = None
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    filtered: bool = False
    folded_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    summing_cells: set[tuple[int, int]] = field(default_factory=set)
    struck_cells: set[tuple[int, int]] = field(default_factory=set)

    @functools.cached_property
    def summing_rows(self) -> set[int]:
        return {row for row, _ in self.summing_cells}

    @property
    def origin(self) -> str:
        """For saying what was read. `place` is for saying what is wrong."""
        return self.path.name if self.delimiter else f"sheet {self.name} of {self.path.name}"

    @property
    def place(self) -> InFile:
        return InFile(self.path, None if self.delimiter else self.name)

    def refused_as_hidden(self, line: str) -> FileError:
        """`line` is what to write in order to read the sheet."""
        problem = f"{self.place} is hidden. To read it all the same:{line}"
        return UnclearTableError(problem, replace(self.place, quiet=True))


class WorkbookBuilder:
    """Fills the sheets of one file, and refuses them as soon as they span too many cells."""

    def __init__(self, path: Path) -> None:
        self.sheets: list[Sheet] = []
        self._path = path
        self._earlier_cells = self._width = 0

    def begin(self, name: str, hidden: bool) -> Sheet:
        if self.sheets:
            self._earlier_cells += len(self.sheets[-1].grid) * self._width
        self._width = 0
        self.sheets.append(Sheet(self._path, tidy(name), hidden=hidden))
        return self.sheets[-1]

    def put(self, row: int, column: int, value: object, formula: str, struck: bool) -> None:
        sheet, text = self.sheets[-1], cell_text(value)
        if _sums_up(formula, row, column):
            sheet.summing_cells.add((row, column))
        if not text:
            return
        if struck:
            sheet.struck_cells.add((row, column))
        self._width = max(self._width, column + 1)
        refuse_span(
            self._path,
            self._earlier_cells + max(row + 1, len(sheet.grid)) * self._width,
            row,
            column,
        )
        sheet.grid.extend([] for _ in range(row + 1 - len(sheet.grid)))
        cells = sheet.grid[row]
        cells.extend([""] * (column + 1 - len(cells)))
        cells[column] = text

    def finish(self, merged: list[tuple[int, int, int, int]]) -> None:
        """`merged` has the top, left, bottom and right of each range, which they are part of."""
        grid = self.sheets[-1].grid
        for cells in grid:
            cells.extend([""] * (self._width - len(cells)))
        filled = 0
        for top, left, bottom, right in merged:
            for cells in grid[top : bottom + 1] if left < self._width else ():
                width = len(cells[left : right + 1])
                cells[left : right + 1] = [grid[top][left]] * width
                filled += width
            refuse_span(self._path, filled, bottom, right)


def refuse_span(path: Path, cells: int, row: int, column: int) -> None:
    if cells > limits.CELLS:
        limit = f"the limit of {limits.CELLS:,} cells"
        raise FileError(
            f"with cell {address(row, column)} the sheets span over {limit}.", InFile(path)
        )


def address(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def column_letters(column: int) -> str:
    before = column_letters(column // 26 - 1) if column >= 26 else ""
    return before + chr(ord("A") + column % 26)


def _sums_up(formula: str, row: int, column: int) -> bool:
    """Whether it does nothing but sum up other rows of its own column."""
    found = SUMMARY_FORMULA.fullmatch(formula)
    if found is None:
        return False
    ranges = _RANGE_IN_A_COLUMN.findall(found[2])
    if not ranges:
        # The last row of a range that is formatted as a table.
        return found[1] == "SUBTOTAL" and "[" in found[2] and "@" not in found[2]
    return any(
        letters == column_letters(column) and not int(first) <= row + 1 <= int(last)
        for letters, first, last in ranges
    )


def cell_text(value: object) -> str:
    """No type is ever guessed from text: `007` stays as it is."""
    match value:
        case None:
            return ""
        case BadCell():
            return value
        case bool():
            return str(value).lower()
        case float():
            # The digits that a spreadsheet shows, so that 0.1 * 30 is 3.
            return f"{value:.15g}"
        case datetime.timedelta():
            return TimeCell.of(value)
        case datetime.time():
            day = datetime.datetime.min
            return TimeCell.of(datetime.datetime.combine(day, value.replace(tzinfo=None)) - day)
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    text = from_cell(" ".join(tidy(str(value)).split()))
    return BadCell.failed(text) if _ERROR_TEXT.fullmatch(text) else text
