"""A CSV file as a sheet."""

import csv
import io
import itertools
import re
from collections.abc import Callable
from pathlib import Path

from simcore.common.places import InFile
from simcore.sheets import limits
from simcore.sheets.errors import FileError
from simcore.sheets.sheet import Grid, Sheet, cell_text
from simcore.sheets.text import decode, guessed_encoding

_DELIMITERS = ",;\t|"
_ROWS_SAMPLED = 60
_JSON = re.compile(r'\s*(\[\s*[\[{]|\{\s*")')


def read_csv(content: bytes, path: Path, fit: Callable[[Grid], int]) -> Sheet:
    """It is split at the delimiter whose first rows have the best `fit`."""
    text = decode(content, path)
    if _JSON.match(text):
        raise FileError(
            "this is JSON, which is not read. Save it as CSV, xlsx or ods.", InFile(path)
        )
    if text.count("\n") > limits.ROWS:
        raise FileError(f"more than the limit of {limits.ROWS:,} rows.", InFile(path))
    if sum(map(text.count, _DELIMITERS)) > limits.CELLS:
        raise FileError(f"more than the limit of {limits.CELLS:,} cells.", InFile(path))

    def merit(delimiter: str) -> tuple[int, int]:
        sample = _split(text, delimiter, path, _ROWS_SAMPLED)
        # Where a table has one column, no delimiter in its cells is any better than the first.
        return fit(sample), usual_width(sample) if fit(sample) == 0 else 0

    delimiter = max(_DELIMITERS, key=merit)
    grid = _split(text, delimiter, path)
    return Sheet(path, path.stem, grid, delimiter, guessed_encoding(content))


def usual_width(sample: Grid) -> int:
    return sorted(map(len, sample))[len(sample) // 2] if sample else 0


def _split(text: str, delimiter: str, path: Path, most: int | None = None) -> Grid:
    # Spaces after a closing quote are harmless, but strict reading would stop at them.
    text = re.sub(rf'(?<=[^"\s{re.escape(delimiter)}])" +(?=[{re.escape(delimiter)}\n])', '"', text)
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=most is None
    )
    grid: Grid = []
    try:
        grid.extend([cell_text(cell) for cell in row] for row in itertools.islice(reader, most))
    except csv.Error as error:
        if most is None:
            problem = f"{error}. Is a quotation mark left open?"
            raise FileError(problem, InFile(path, row=len(grid) + 1)) from None
    return grid
