"""Finds a table with known columns in a file as a designer saved it."""

import csv
import difflib
import io
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.study.errors import StudyError
from analysis.study.sheets import Grid, Sheet, read_sheets
from analysis.study.text import as_cell
from analysis.study.toml_file import shown
from simcore.settings import RuleError
from simcore.spelling import folded
from simcore.tables import Rows, TableSetting

_LAST_HEADER_ROW = 50
_COMMA_DECIMAL = re.compile(r"[-+−]?\d*,\d+")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


@dataclass(frozen=True)
class TextTable:
    """Cells by column name. `lines` has each row's number as a spreadsheet shows it."""

    where: str
    rows: list[dict[str, str]]
    lines: list[int]
    columns: list[str]
    spare_columns: list[str]

    def place(self, row: int | None, column: str | None = None) -> str:
        line = "" if row is None else f", row {self.lines[row]}"
        return f"{self.where}{line}{f', column {column}' if column else ''}"


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading))


def _header(grid: Grid, columns: Collection[str]) -> tuple[int, int]:
    """How many known columns the likeliest header has, and its row."""
    keys = {_key(column) for column in columns}
    counts = [len(keys & {_key(cell) for cell in row}) for row in grid[:_LAST_HEADER_ROW]]
    return (max(counts), counts.index(max(counts))) if counts else (0, 0)


def read_text_table(
    path: Path, name: str, columns: Collection[str], numeric: Collection[str]
) -> TextTable:
    sheet = _best_sheet(
        read_sheets(path, lambda grid: _header(grid, columns)[0]), path, name, columns
    )
    where = str(path) if sheet.delimiter else f"{path}, sheet {sheet.name!r}"
    top = _header(sheet.grid, columns)[1]
    header = sheet.grid[top]
    places = _column_places(header, columns, f"{where}, row {top + 1}")
    spare = [cell for at, cell in enumerate(header) if cell and at not in places.values()]
    table = TextTable(where, [], [], list(places), spare)
    for line, cells in enumerate(sheet.grid[top + 1 :], top + 2):
        if any(cells[len(header) :]):
            problem = f"more cells than the header has. Does one hold a {sheet.delimiter!r}?"
            raise StudyError(f"{where}, row {line}: {problem} Then it needs quotation marks.")
        row = {column: cells[at] if at < len(cells) else "" for column, at in places.items()}
        is_note = "".join(cells[:1]).startswith("#") and not any(cells[1:])
        if not any(row.values()) or cells == header or is_note:
            continue
        _refuse_footer(row, f"{where}, row {line}")
        table.rows.append(row)
        table.lines.append(line)
        for column in row.keys() & set(numeric):
            row[column] = _with_decimal_point(row[column], sheet, table.place(-1, column))
    return table


def _refuse_footer(row: dict[str, str], where: str) -> None:
    """Where the other columns have defaults, a sum or a remark would be played as a card."""
    name = row.get("name", "")
    if folded(name).rstrip(":") in ("total", "totals", "sum", "grand_total"):
        raise StudyError(f"{where}: {name!r} looks like a sum. Delete the row, or rename it.")
    if name and len(row) > 2 and sum(map(bool, row.values())) == 1:
        advice = "Fill in its other cells, or start it with # if it is a remark"
        raise StudyError(f"{where}: {name[:60]!r} stands alone. {advice}.")


def _best_sheet(sheets: list[Sheet], path: Path, name: str, columns: Collection[str]) -> Sheet:
    fits = [_header(sheet.grid, columns)[0] for sheet in sheets]
    if not any(fits):
        raise StudyError(f"{path}: found no header row with the columns {', '.join(columns)}.")
    best = [sheet for sheet, fit in zip(sheets, fits, strict=True) if fit == max(fits)]
    best = [sheet for sheet in best if _key(sheet.name) == _key(name)] or best
    if len(best) > 1:
        both = " and ".join(repr(sheet.name) for sheet in best)
        raise StudyError(f"{path}: the sheets {both} all fit. Name the one you mean {name!r}.")
    return best[0]


def _column_places(header: list[str], columns: Collection[str], where: str) -> dict[str, int]:
    keys, places = [_key(cell) for cell in header], {}
    known = {_key(column) for column in columns}
    spare = {key: cell for key, cell in zip(keys, header, strict=True) if key not in known}
    for column in columns:
        if keys.count(_key(column)) > 1:
            raise StudyError(f"{where}: the column {column} appears twice.")
        if _key(column) in keys:
            places[column] = keys.index(_key(column))
        # Taking a misspelt column for a spare one would silently play its default.
        elif close := difflib.get_close_matches(_key(column), spare, n=1, cutoff=0.8):
            raise StudyError(
                f"{where}: unknown column {spare[close[0]]!r}. Did you mean {column!r}?"
            )
    return places


def _with_decimal_point(cell: str, sheet: Sheet, where: str) -> str:
    grouped = _GROUPED.fullmatch(cell)
    decimal_mark = {";": ",", ",": ".", None: "."}.get(sheet.delimiter)
    if grouped and grouped[1] != decimal_mark:
        whole, fraction = cell.split(grouped[1])
        raise StudyError(
            f"{where}: {cell} could be {whole}{fraction} or {float(f'{whole}.{fraction}'):g}."
            " Write it without a thousands mark, or with fewer or more than three decimals."
        )
    return cell.replace(",", ".") if _COMMA_DECIMAL.fullmatch(cell) else cell


def read_card_table(path: Path, key: str, setting: TableSetting) -> tuple[Rows, TextTable]:
    columns = setting.columns
    numeric = [name for name, column in columns.items() if column.kind in ("int", "float")]
    text = read_text_table(path, key, columns, numeric)
    for name, column in columns.items():
        if name not in text.columns and (column.default is None or column.kind == "names"):
            raise StudyError(f"{text.where}: the column {name} is missing ({column.doc}).")
    try:
        return setting.accept_rows(key, text.rows, as_text=True), text
    except RuleError as error:
        raise StudyError(f"{text.place(error.row, error.column)}: {error.problem}") from None


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([as_cell(v) if isinstance(v, str) else shown(v) for v in row] for row in rows)
    return text.getvalue().encode()


def card_table_bytes(rows: Rows, columns: Sequence[str]) -> bytes:
    """A table for editing. Excel needs the byte order mark to show accents."""
    cells = [[row.get(name, "") for name in columns] for row in rows]
    joined = [["|".join(v) if isinstance(v, list) else v for v in row] for row in cells]
    return "\ufeff".encode() + csv_bytes(columns, joined)
