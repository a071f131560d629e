"""The result that users hold: frames, findings and charts of one run folder."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, Generic, ParamSpec

import polars as pl

from analysis.findings.results import Results
from analysis.report import caveats, findings
from analysis.report.blocks import display_bundle
from analysis.report.charts import baseline, effects, extras
from analysis.report.sections import SECTIONS
from analysis.runs.folder import PAGE
from analysis.runs.store import Store
from analysis.study.errors import StudyError
from analysis.study.toml_file import shown
from simcore.common.spelling import unknown

P = ParamSpec("P")


class _Chart(Generic[P]):
    """A chart function as a method."""

    def __init__(self, draw: Callable[Concatenate[Results, P], Any]) -> None:
        self._draw, self.__doc__ = draw, draw.__doc__

    def __get__(self, run: "Run | None", owner: type) -> Callable[P, Any]:
        if run is None:
            return self  # type: ignore[return-value]
        bound = functools.partial(self._draw, run._results)
        bound.__doc__ = self.__doc__
        return bound


class Run:
    """A finished run. Each `plot_` method draws on the `ax` given, or a new one, and returns it."""

    def __init__(self, folder: Path) -> None:
        self._results = Results(folder.absolute())

    def __repr__(self) -> str:
        return f"<Run {self._results.manifest['title']!r} in {self.folder}>"

    @property
    def folder(self) -> Path:
        return self._results.folder.path

    @property
    def report(self) -> Path | None:
        """The HTML page, if one was written."""
        return self.folder / PAGE if (self.folder / PAGE).exists() else None

    @property
    def summary(self) -> pl.DataFrame:
        """The contents of summary.csv."""
        return self._results.summary

    def to_pandas(self) -> Any:
        """The summary as a pandas frame."""
        return self.summary.to_pandas()

    @property
    def variants(self) -> pl.DataFrame:
        """Each variant's changed keys and values, as text."""
        rows = [
            (variant["name"], key, None if key is None else shown(value))
            for variant in self._results.manifest["variants"]
            for key, value in (variant["changes"] or {None: None}).items()
        ]
        return pl.DataFrame(
            rows, dict.fromkeys(("variant", "key", "value"), pl.String), orient="row"
        )

    @property
    def scorecard(self) -> pl.DataFrame:
        """Each summary row that has a target, with its `status`: met, missed or undecided."""
        columns = (
            "players",
            "policy",
            "variant",
            "measure",
            "group",
            "versus",
            "estimate",
            "low",
            "high",
        )
        rows = [
            (
                *(getattr(mark.figure, name) for name in columns),
                mark.target.min,
                mark.target.max,
                mark.status,
            )
            for marks in self._results.marks.values()
            for mark in marks
        ]
        schema = {name: self.summary.schema[name] for name in columns}
        schema |= {"min": pl.Float64(), "max": pl.Float64(), "status": pl.String()}
        return pl.DataFrame(rows, schema, orient="row").with_columns(
            pl.col(pl.String).replace("", None)
        )

    @property
    def findings(self) -> list[str]:
        """The report's opening sentences."""
        return findings.answer(self._results)

    @property
    def warnings(self) -> list[str]:
        """The doubts that the intervals don't cover, gravest first."""
        return caveats.warnings(self._results)

    def games(
        self, variant: str | None = None, players: int | None = None, policy: str | None = None
    ) -> pl.DataFrame:
        """A row for each game. By default the baseline, at the first player count and policy."""
        results = self._results
        cell = results.cell(results.party(players, policy), results.variant(variant))
        chunks = Store(results.folder.games, repair=False).chunks(cell["key"], cell["deals"])
        return pl.concat(pl.read_parquet(chunk.path.read_bytes()) for chunk in chunks)

    def show(self, section: str) -> None:
        """Display one section of the report in a notebook."""
        from IPython.display import publish_display_data

        if section not in SECTIONS:
            raise StudyError(unknown("section", section, SECTIONS))
        for block in SECTIONS[section](self._results):
            publish_display_data(*display_bundle(block))  # type: ignore[no-untyped-call]

    plot_effects = _Chart(effects.effects)
    plot_seats = _Chart(baseline.seats)
    plot_lineup = _Chart(baseline.lineup)
    plot_length = _Chart(baseline.length)
    plot_margins = _Chart(baseline.margins)
    plot_points = _Chart(baseline.points)
    plot_playtests = _Chart(baseline.playtests)
    plot_skill = _Chart(extras.skill)
    plot_styles = _Chart(extras.styles)
    plot_luck = _Chart(extras.luck)
    plot_tension = _Chart(extras.tension)
    plot_cards = _Chart(extras.cards)
    plot_choices = _Chart(extras.choices)
    plot_assumptions = _Chart(extras.assumptions)
