"""An OpenDocument spreadsheet as sheets."""

import datetime
import io
import re
from pathlib import Path
from typing import Any

from odfdo import Document

from simcore.sheets import limits
from simcore.sheets.sheet import BadCell, Sheet, WorkbookBuilder

_ROWS = "table:table-row | */descendant::table:table-row[not(ancestor::table:table-cell)]"
_CELLS = "table:table-cell | table:covered-table-cell"
# Spaces and line ends are elements. A comment has paragraphs too, but deeper down.
_TEXT = "text:p | text:p//text() | text:p//text:s | text:p//text:tab | text:p//text:line-break"
_DURATION = re.compile(r"P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def read_ods(content: bytes, path: Path) -> list[Sheet]:
    document: Any = Document(io.BytesIO(content))
    builder = WorkbookBuilder(path)
    for index, table in enumerate(document.body.get_elements("table:table")):
        sheet = builder.begin(table.name, hidden=not document.get_table_displayed(index))
        merged: list[tuple[int, int, int, int]] = []
        top = 0
        for row in table.get_elements(_ROWS):
            # Rows and cells that repeat are stored once, and blank ones go on for a million.
            rows = range(top, top + _count(row, "table:number-rows-repeated"))
            if _read_row(row, rows, builder, merged):
                visibility = row.get_attribute_string("table:visibility")
                if visibility == "collapse":
                    sheet.hidden_rows.update(rows)
            top = rows.stop
        builder.finish(merged)
    return builder.sheets


def _count(element: Any, attribute: str) -> int:
    return min(int(element.get_attribute_string(attribute) or 1), limits.CELLS + 1)


def _read_row(
    row: Any, rows: range, builder: WorkbookBuilder, merged: list[tuple[int, int, int, int]]
) -> bool:
    """Whether it has any value."""
    left, has_values = 0, False
    for cell in row.get_elements(_CELLS):
        columns = range(left, left + _count(cell, "table:number-columns-repeated"))
        left, value = columns.stop, _value_of(cell)
        height, width = (_count(cell, f"table:number-{way}-spanned") for way in ("rows", "columns"))
        if height * width > 1:
            merged.append((rows[0], columns[0], rows[0] + height - 1, columns[0] + width - 1))
        if str(value).strip():
            has_values = True
            formula = cell.get_attribute_string("table:formula") or ""
            for number in rows:
                for column in columns:
                    builder.put(number, column, value, formula)
    return has_values


def _value_of(cell: Any) -> object:
    stated = cell.get_attribute_string
    text = "".join(part if isinstance(part, str) else " " for part in cell.xpath(_TEXT))
    if stated("calcext:value-type") == "error":
        return BadCell.failed(text.strip())
    match stated("office:value-type"):
        case "float" | "percentage" | "currency" if stated("office:value"):
            return float(stated("office:value"))
        case "boolean":
            return stated("office:boolean-value") == "true"
        case "date":
            return stated("office:date-value").replace("T", " ").removesuffix(" 00:00:00")
        case "time" if parts := _DURATION.fullmatch(stated("office:time-value")):
            days, hours, minutes, seconds = (float(part or 0) for part in parts.groups())
            return datetime.timedelta(days, seconds, minutes=minutes, hours=hours)
    if (
        stated("table:formula")
        and not cell.get_elements("text:p")
        and not stated("office:value-type")
    ):
        return BadCell.unsaved()
    return stated("office:string-value") or text
