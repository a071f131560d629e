"""summary.csv, in which a designer's names must stay text in a spreadsheet."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path

import polars as pl

from analysis.measures.figures import SCHEMA, TEXT_COLUMNS
from analysis.study.errors import StudyError
from analysis.study.writing import marked_for_excel
from simcore.sheets.text import as_cell, from_cell


def _respelt(frame: pl.DataFrame, spell: Callable[[str], str]) -> pl.DataFrame:
    def changes(texts: Iterable[str]) -> dict[str, str]:
        return {text: spell(text) for text in texts if spell(text) != text}

    by_column = {name: changes(frame[name].drop_nulls().unique()) for name in TEXT_COLUMNS}
    return frame.with_columns(pl.col(name).replace(new) for name, new in by_column.items() if new)


def summary_bytes(frame: pl.DataFrame) -> bytes:
    file = io.BytesIO()
    _respelt(frame, as_cell).write_csv(file)
    return marked_for_excel(file.getvalue())


def read_summary(path: Path) -> pl.DataFrame:
    try:
        return _respelt(pl.read_csv(path.read_bytes(), schema=SCHEMA), from_cell)
    except (OSError, pl.exceptions.PolarsError) as error:
        reason = str(error).splitlines()[0]
        raise StudyError(f"{path} can't be read ({reason}). Run the study again.") from None
