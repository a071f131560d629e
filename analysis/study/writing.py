"""The CSV files that we write."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from analysis.study.toml_file import shown
from simcore.kit.tables import Rows
from simcore.sheets.text import as_cell

# Without it, Excel takes a file for the system's old encoding, and garbles its accents.
BYTE_ORDER_MARK = codecs.BOM_UTF8


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([as_cell(v) if isinstance(v, str) else shown(v) for v in row] for row in rows)
    return text.getvalue().encode()


def marked_for_excel(content: bytes) -> bytes:
    """Only where needed, since a program that expects no mark takes it for part of a heading."""
    return content if content.isascii() else BYTE_ORDER_MARK + content


def card_cell(value: Any) -> str:
    text = "|".join(value) if isinstance(value, list) else value
    return as_cell(text) if isinstance(text, str) else shown(text)


def card_table_bytes(rows: Rows, columns: Sequence[str]) -> bytes:
    """A table for editing. It is always marked, so that Excel saves new accents as UTF-8."""
    cells = [[row.get(name, "") for name in columns] for row in rows]
    joined = [["|".join(v) if isinstance(v, list) else v for v in row] for row in cells]
    return BYTE_ORDER_MARK + csv_bytes(columns, joined)
