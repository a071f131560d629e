"""CSV and xlsx files as grids of text. No cell's type is ever guessed."""

import csv
import io
import itertools
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.study import limits
from analysis.study.errors import StudyError
from analysis.study.text import decode, from_cell, read_bytes, tidy

Grid = list[list[str]]

_DELIMITERS = ",;\t|"
_ROWS_SAMPLED = 60
_CELL_ADDRESS = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br=["\']([A-Z]+)(\d+)["\'][^>]*(?<!/)>')


@dataclass(frozen=True)
class Sheet:
    """`delimiter` is None for a workbook's sheet."""

    name: str
    grid: Grid
    delimiter: str | None


def _widest_common_row(sample: Grid) -> int:
    return sorted(map(len, sample))[len(sample) // 2] if sample else 0


def read_sheets(path: Path, fit: Callable[[Grid], int] = _widest_common_row) -> list[Sheet]:
    """A CSV file is split at the delimiter whose first rows have the best `fit`."""
    content = read_bytes(path, limits.TABLE_BYTES)
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, path)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise StudyError(f"{path}: this is an old or encrypted Excel file. Save it as xlsx or CSV.")
    text = decode(content, path)
    if text.count("\n") > limits.SHEET_ROWS:
        raise StudyError(f"{path}: more than the limit of {limits.SHEET_ROWS:,} rows.")
    if sum(map(text.count, _DELIMITERS)) > limits.SHEET_CELLS:
        raise StudyError(f"{path}: more than the limit of {limits.SHEET_CELLS:,} cells.")
    delimiter = max(_DELIMITERS, key=lambda mark: fit(_split(text, mark, path, _ROWS_SAMPLED)))
    return [Sheet(path.stem, _split(text, delimiter, path), delimiter)]


def _split(text: str, delimiter: str, path: Path, most: int | None = None) -> Grid:
    # Spaces after a closing quote are harmless, but strict reading would stop at them.
    text = re.sub(rf'(?<=[^"\s{re.escape(delimiter)}])" +(?=[{re.escape(delimiter)}\n])', '"', text)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=most is None
    )
    grid: Grid = []
    try:
        grid.extend([_cleaned(cell) for cell in row] for row in itertools.islice(reader, most))
    except csv.Error as error:
        if most is None:
            problem = f"{error}. Is a quotation mark left open?"
            raise StudyError(f"{path}, row {len(grid) + 1}: {problem}") from None
    return grid


def _cleaned(cell: str | None) -> str:
    return from_cell(" ".join((cell or "").split()))


def _workbook(content: bytes, path: Path) -> list[Sheet]:
    import fastexcel

    try:
        _check_workbook_size(content, path)
        book = fastexcel.read_excel(content)
        sheets = []
        for name in book.sheet_names:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            sheets.append(Sheet(name, _grid_of(sheet) if sheet.width else [], None))
    except (zipfile.BadZipFile, fastexcel.FastExcelError, RuntimeError, EOFError) as error:
        problem = str(error).splitlines()[0]
        raise StudyError(f"{path}: not a readable xlsx file ({problem}).") from None
    return sheets


def _grid_of(sheet: Any) -> Grid:
    cells, errors = sheet.to_arrow_with_errors()
    rows = zip(*(column.to_pylist() for column in cells.columns), strict=True)
    grid = [[_cleaned(cell and tidy(cell)) for cell in row] for row in rows]
    # A failed formula reads as a blank, which would then take its column's default.
    for error in errors.errors if errors else ():
        row, column = error.offset_position
        grid[row][column] = "#ERROR"
    return grid


def _check_workbook_size(content: bytes, path: Path) -> None:
    """The reader fills the whole rectangle of a sheet, so one stray cell could exhaust memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise StudyError(f"{path}: this is not an xlsx file. Export it as xlsx or CSV.")
        if sum(part.file_size for part in archive.infolist()) > limits.UNZIPPED_BYTES:
            raise StudyError(f"{path}: over {limits.UNZIPPED_BYTES // 10**6} MB when unpacked.")
        cells = 0
        for name in archive.namelist():
            rows = columns = 0
            for cell in _CELL_ADDRESS.finditer(archive.read(name) if "sheets/" in name else b""):
                column = sum((letter - 64) * 26**at for at, letter in enumerate(cell[1][::-1]))
                rows, columns = max(rows, int(cell[2])), max(columns, column)
                if cells + rows * columns > limits.SHEET_CELLS:
                    address = (cell[1] + cell[2]).decode()
                    limit = f"the limit of {limits.SHEET_CELLS:,} cells"
                    raise StudyError(f"{path}: with cell {address} the sheets span over {limit}.")
            cells += rows * columns
