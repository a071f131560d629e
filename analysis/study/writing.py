"""The CSV files that we write."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from analysis.study.toml_file import shown
from simcore.sheets.text import as_cell
from simcore.tables import Rows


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
