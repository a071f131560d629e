"""An OpenDocument spreadsheet as sheets."""

import datetime
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from odfdo import Document

from simcore.sheets import limits
from simcore.sheets.sheet import BadCell, Sheet, WorkbookBuilder

_ROWS = "table:table-row | */descendant::table:table-row[not(ancestor::table:table-cell)]"
_CELLS = "table:table-cell | table:covered-table-cell"
# Spaces and line ends are elements. A comment has paragraphs too, but deeper down.
_TEXT = "text:p | text:p//text() | text:p//text:s | text:p//text:tab | text:p//text:line-break"
_STRUCK_STYLES = (
    "//style:style[style:text-properties/@style:text-line-through-style='solid']/@style:name"
)
_DURATION = re.compile(r"P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


def read_ods(content: bytes, path: Path) -> list[Sheet]:
    document: Any = Document(io.BytesIO(content))
    builder, struck = WorkbookBuilder(path), set(map(str, document.body.xpath(_STRUCK_STYLES)))
    for index, table in enumerate(document.body.get_elements("table:table")):
        sheet = builder.begin(table.name, hidden=not document.get_table_displayed(index))
        merged: list[tuple[int, int, int, int]] = []
        for row, rows in _spans(table.get_elements(_ROWS), "rows"):
            if _read_row(row, rows, builder, merged, struck):
                visibility = row.get_attribute_string("table:visibility")
                is_folded = row.xpath("ancestor::table:table-row-group[@table:display='false']")
                if visibility == "filter" or is_folded:
                    sheet.folded_rows.update(rows)
                elif visibility == "collapse":
                    sheet.hidden_rows.update(rows)
        builder.finish(merged)
        for column, columns in _spans(
            table.get_elements("descendant::table:table-column"), "columns"
        ):
            if column.get_attribute_string("table:visibility") == "collapse" and sheet.grid:
                sheet.hidden_columns.update(
                    range(columns.start, min(columns.stop, len(sheet.grid[0])))
                )
    return builder.sheets


def _spans(elements: list[Any], way: str) -> Iterator[tuple[Any, range]]:
    """Rows and cells that repeat are stored once, and blank ones go on for a million."""
    first = 0
    for element in elements:
        span = range(first, first + _count(element, f"table:number-{way}-repeated"))
        yield element, span
        first = span.stop


def _count(element: Any, attribute: str) -> int:
    return min(int(element.get_attribute_string(attribute) or 1), limits.CELLS + 1)


def _read_row(
    row: Any,
    rows: range,
    builder: WorkbookBuilder,
    merged: list[tuple[int, int, int, int]],
    struck_styles: set[str],
) -> bool:
    """Whether it has any value."""
    has_values = False
    for cell, columns in _spans(row.get_elements(_CELLS), "columns"):
        value, struck = (
            _value_of(cell),
            cell.get_attribute_string("table:style-name") in struck_styles,
        )
        height, width = (_count(cell, f"table:number-{way}-spanned") for way in ("rows", "columns"))
        if height * width > 1:
            merged.append((rows[0], columns[0], rows[0] + height - 1, columns[0] + width - 1))
        if str(value).strip():
            has_values = True
            formula = cell.get_attribute_string("table:formula") or ""
            # From the far corner, so that too many are refused at once.
            for number in reversed(rows):
                for column in reversed(columns):
                    builder.put(number, column, value, formula, struck)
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
