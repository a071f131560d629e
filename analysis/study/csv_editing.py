"""Changes cards in a designer's CSV file, and leaves its other rows and columns as they are."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

from analysis.study.writing import card_cell
from simcore.kit.tables import Rows
from simcore.sheets.card_rows import CardSheet
from simcore.sheets.text import encoding_of, tidy

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n|\r|\n")


def edited_csv(
    content: bytes, found: CardSheet, changes: Mapping[int, Mapping[str, Any] | None], added: Rows
) -> bytes | None:
    """`changes` has the new cells of a card by its index, or None to take it out.

    Returns None if that would take out a row of another table, which stands beside the deck.
    Columns that the file lacks are passed over, so read the result to see that it will do."""
    encoding, delimiter = encoding_of(content), found.sheet.delimiter
    assert delimiter, "a workbook is never written"
    text = content.decode(encoding)
    line_end = next(iter(_LINE_END.findall(text)), "\n")
    records = list(_records(text if text.endswith(("\r", "\n")) else text + line_end, delimiter))
    has_decimal_commas = delimiter != "," and bool(re.search(r"\d,\d", text))

    def written(cells: list[str], values: Mapping[str, Any]) -> str:
        cells = cells + [""] * (max(found.places.values()) + 1 - len(cells))
        for column in values.keys() & found.places.keys():
            cell = card_cell(values[column])
            is_decimal = has_decimal_commas and isinstance(values[column], float)
            cells[found.places[column]] = cell.replace(".", ",") if is_decimal else cell
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter, lineterminator=line_end).writerow(cells)
        return line.getvalue()

    texts = [raw for raw, _ in records]
    for card, values in changes.items():
        at = found.lines[card] - 1
        if values is None and _filled(records[at][1]) > _filled(found.sheet.grid[at]):
            return None
        texts[at] = "" if values is None else written(records[at][1], values)
    last = found.lines[-1] - 1 if found.lines else len(records) - 1
    texts[last] += "".join(written([""] * len(records[last][1]), row) for row in added)
    try:
        # Without its mark, Excel would misread the first accent in a plain file.
        is_plain = text.isascii() and not "".join(texts).isascii() and encoding == "utf-8"
        return "".join(texts).encode("utf-8-sig" if is_plain else encoding)
    except UnicodeEncodeError:
        return "".join(texts).encode("utf-8-sig")


def _filled(cells: list[str]) -> int:
    return sum(bool(tidy(cell)) for cell in cells)


def _records(text: str, delimiter: str) -> Iterator[tuple[str, list[str]]]:
    """Each row's own text, which may span lines, with its cells."""
    lines, done = _LINE.findall(text), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        yield "".join(lines[done : reader.line_num]), cells
        done = reader.line_num
