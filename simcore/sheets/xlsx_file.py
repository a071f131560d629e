"""An xlsx workbook as sheets.

openpyxl's worksheet parser is used directly. Its public faces give either values or formulas, and
either speed or hidden rows and merged cells, so they would take three passes, pictures and all.
"""

import io
import re
import warnings
import zipfile
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import column_index_from_string
from openpyxl.worksheet import _reader

from simcore.sheets.sheet import SUMMARY_FORMULA, BadCell, Sheet, WorkbookBuilder, refuse_span

_CELL_ADDRESS = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br=["\']([A-Z]+)(\d+)["\'][^>]*(?<!/)>')
_ASKS_TO_CALCULATE = re.compile(rb'fullCalcOnLoad=["\'](1|true)')
_TRUE = ("1", "true")
_FILTERS = re.compile(rb"<(?:\w+:)?filterColumn\b[^>]*(?<!/)>")


class _Parser(_reader.WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        formula: Any = element.find(_reader.FORMULA_TAG)
        cell["formula"] = None if formula is None else formula.text or ""
        # A formula that was dragged across is spelt out only in its first cell.
        is_shared = formula is not None and formula.get("t") == "shared"
        if is_shared and (
            SUMMARY_FORMULA.fullmatch(cell["formula"]) or formula.get("si") in self.shared_formulae
        ):
            cell["formula"] = self.parse_formula(element)
        cell["is_text"] = element.get("t") == "str"
        return cell

    def parse_formatting(self, element: Any) -> None:
        """Colours are not needed, and some programs write them in ways that openpyxl refuses."""


def read_xlsx(content: bytes, archive: zipfile.ZipFile, path: Path) -> list[Sheet]:
    _refuse_stray_cells(archive, path)
    # Scripts that write workbooks can't calculate. They store 0, and ask Excel to do it.
    never_calculated = bool(_ASKS_TO_CALCULATE.search(archive.read("xl/workbook.xml")))
    builder = WorkbookBuilder(path)
    with warnings.catch_warnings(action="ignore"):
        book: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
        struck = {
            at for at, style in enumerate(book._cell_styles) if book._fonts[style.fontId].strike
        }
        for page in book.worksheets:
            sheet = builder.begin(page.title, hidden=page.sheet_state != "visible")
            with page._get_source() as source:
                xml = source.read()
            formats = (book.epoch, book._date_formats, book._timedelta_formats)
            parser: Any = _Parser(io.BytesIO(xml), page._shared_strings, True, *formats)
            for _, cells in parser.parse():
                for cell in cells:
                    value = _value_of(cell, never_calculated)
                    place = (cell["row"] - 1, cell["column"] - 1)
                    builder.put(*place, value, cell["formula"] or "", cell["style_id"] in struck)
            ranges = parser.merged_cells.mergeCell if parser.merged_cells else ()
            builder.finish(
                [(r.min_row - 1, r.min_col - 1, r.max_row - 1, r.max_col - 1) for r in ranges]
            )
            _note_what_is_hidden(sheet, parser)
            sheet.filtered = any(map(_FILTERS.search, [xml, *_tables_of(page, archive)]))
    return builder.sheets


def _note_what_is_hidden(sheet: Sheet, parser: Any) -> None:
    for number, row in parser.row_dimensions.items():
        if row.get("hidden") in _TRUE:
            is_in_a_group = row.get("outlineLevel", "0") != "0"
            (sheet.folded_rows if is_in_a_group else sheet.hidden_rows).add(int(number) - 1)
    for columns in parser.column_dimensions.values():
        if columns.get("hidden") in _TRUE:
            last = min(int(columns["max"]), len(sheet.grid[0]) if sheet.grid else 0)
            sheet.hidden_columns.update(range(int(columns["min"]) - 1, last))


def _value_of(cell: dict[str, Any], never_calculated: bool) -> object:
    value = cell["value"]
    if cell["data_type"] == "e":
        return BadCell.failed(str(value))
    if cell["formula"] is not None:
        is_placeholder = never_calculated and value in (0, "0", None)
        if is_placeholder or (value is None and not cell["is_text"]):
            return BadCell.unsaved()
    return value


def _tables_of(page: Any, archive: zipfile.ZipFile) -> list[bytes]:
    """A range that is formatted as a table keeps its filter in a part of its own."""
    folder, _, name = page._worksheet_path.rpartition("/")
    links, parts = f"{folder}/_rels/{name}.rels", archive.namelist()
    names = re.findall(rb"tables/[\w.]+\.xml", archive.read(links)) if links in parts else []
    return [archive.read(part) for name in names if (part := f"xl/{name.decode()}") in parts]


def _refuse_stray_cells(archive: zipfile.ZipFile, path: Path) -> None:
    """The builder would too, but only after parsing up to that cell."""
    cells = 0
    for name in archive.namelist():
        rows = columns = 0
        for cell in _CELL_ADDRESS.finditer(archive.read(name) if "sheets/" in name else b""):
            row, column = int(cell[2]), column_index_from_string(cell[1].decode())
            rows, columns = max(rows, row), max(columns, column)
            refuse_span(path, cells + rows * columns, row - 1, column - 1)
        cells += rows * columns
