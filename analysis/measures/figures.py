"""The one tidy table: its rows, their verdicts, and its file."""

import io
import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import polars as pl

from analysis.measures.intervals import ALPHA
from analysis.measures.power import growth_to_settle
from analysis.study.errors import StudyError
from analysis.study.writing import marked_for_excel
from simcore.sheets.text import as_cell, from_cell

MATTERS, NEGLIGIBLE, UNDECIDED = "matters", "negligible", "undecided"
FEWEST_DEALS = 20
QUANTILES = {"length_p10": 0.1, "length_p50": 0.5, "length_p90": 0.9}
PLAYTEST_MEASURES = {"length": "playtest_length", "score": "playtest_score"}
# Their intervals are exact, however few the deals.
SHARES_OF_GAMES = ("win_share", "player_win_share", "tie_rate", "end")


@dataclass(slots=True, kw_only=True)
class Figure:
    """A row of summary.csv. What is empty there is NaN or "" here."""

    players: int = 0
    policy: str = ""
    variant: str = ""
    measure: str
    group: str = ""
    versus: str = ""
    estimate: float
    low: float
    high: float
    n: int
    diff: float = math.nan
    diff_low: float = math.nan
    diff_high: float = math.nan
    verdict: str = ""

    @property
    def key(self) -> str:
        return f"{self.measure}.{self.group}" if self.group else self.measure

    @property
    def reference(self) -> float:
        """The value that `diff` is measured from."""
        return self.estimate - self.diff

    def judge(self, tolerance: float) -> None:
        if self.diff_low > tolerance or self.diff_high < -tolerance:
            self.verdict = MATTERS
        elif -tolerance <= self.diff_low and self.diff_high <= tolerance:
            self.verdict = NEGLIGIBLE
        else:
            self.verdict = UNDECIDED

    def withhold_if_too_few(self) -> None:
        """A handful of deals says nothing of its own spread, and may show none at all."""
        if self.n >= FEWEST_DEALS or self.measure in PLAYTEST_MEASURES.values():
            return
        if self.measure not in (*SHARES_OF_GAMES, "skill_ladder", "deviator_win_share"):
            self.low = self.high = math.nan
        self.diff_low = self.diff_high = math.nan
        if self.verdict:
            self.verdict = UNDECIDED

    def deals_to_settle(self, tolerance: float, alpha: float = ALPHA) -> float:
        """How many deals give a verdict four times in five. `alpha` is that of the interval."""
        if not self.diff_high > self.diff_low:
            return math.inf
        even = self.measure not in QUANTILES
        return self.n * growth_to_settle(self.diff_low, self.diff_high, tolerance, alpha, even)


_TYPES: dict[Any, Any] = {int: pl.Int64, float: pl.Float64, str: pl.String}
SCHEMA = {field.name: _TYPES[field.type] for field in fields(Figure)}
_TEXT = [name for name, kind in SCHEMA.items() if kind == pl.String]
_FLOATS = [name for name, kind in SCHEMA.items() if kind == pl.Float64]


def frame_of(figures: list[Figure]) -> pl.DataFrame:
    columns = {name: [getattr(figure, name) for figure in figures] for name in SCHEMA}
    frame = pl.DataFrame(columns, SCHEMA, strict=False)
    return frame.with_columns(pl.col(_FLOATS).fill_nan(None), pl.col(_TEXT).replace("", None))


def figures_of(frame: pl.DataFrame) -> list[Figure]:
    filled = frame.with_columns(pl.col(_FLOATS).fill_null(math.nan), pl.col(_TEXT).fill_null(""))
    figures = [Figure(**figure) for figure in filled.iter_rows(named=True)]
    for figure in figures:
        figure.withhold_if_too_few()  # Older folders hold such intervals.
    return figures


def _respelt(frame: pl.DataFrame, spell: Any) -> pl.DataFrame:
    def changes(texts: Iterable[str]) -> dict[str, str]:
        return {text: spell(text) for text in texts if spell(text) != text}

    by_column = {name: changes(frame[name].drop_nulls().unique()) for name in _TEXT}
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
