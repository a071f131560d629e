"""A run folder, read: the manifest and the summary, indexed for the report."""

import functools
import itertools
from collections import defaultdict
from pathlib import Path
from typing import Any

import polars as pl

from analysis.measures.figures import UNDECIDED, Figure, figures_of, read_summary
from analysis.measures.playtest_fit import Comparison, compare_playtests
from analysis.measures.ranking import headlines
from analysis.measures.scorecard import MET, Mark, marks_of, overall
from analysis.runs.folder import RunFolder
from analysis.runs.integrity import DISTRIBUTIONS, SUMMARY
from analysis.runs.store import Store
from analysis.study.errors import StudyError
from analysis.study.goals import Target, Tolerances, is_share
from analysis.study.study import BASELINE
from simcore.common.spelling import folded, unknown

Party = tuple[int, str]
"""A player count and a policy."""


class Results:
    def __init__(self, path: Path) -> None:
        self.folder = RunFolder(path)
        self.manifest = self.folder.manifest()
        self.folder.check_results(self.manifest)
        self.summary = read_summary(path / SUMMARY)
        # Read now, since the folder may hold another study's results by the time of a chart.
        self._distributions = pl.read_parquet((path / DISTRIBUTIONS).read_bytes())
        self.game = self.manifest["game"]
        self.player_counts: list[int] = self.manifest["players"]
        self.policies: list[str] = self.manifest["policies"]
        self.variants: list[str] = [variant["name"] for variant in self.manifest["variants"]]
        self.lineup: list[str] = list(self.manifest["baseline"]["lineup"])
        self.targets = [Target(**target) for target in self.manifest["targets"]]
        self.tolerances = Tolerances(self.manifest["tolerance"], self.game)

    @functools.cached_property
    def figures(self) -> list[Figure]:
        return figures_of(self.summary)

    @functools.cached_property
    def _by_measure(self) -> dict[str, list[Figure]]:
        index = defaultdict(list)
        for figure in self.figures:
            index[figure.measure].append(figure)
        return index

    def select(self, measure: str, party: Party | None = None, **fields: Any) -> list[Figure]:
        if party:
            fields |= {"players": party[0], "policy": party[1]}
        figures = self._by_measure.get(measure, [])
        for name, value in fields.items():
            figures = [figure for figure in figures if getattr(figure, name) == value]
        return figures

    def at_baseline(self, measure: str, party: Party | None = None, **fields: Any) -> list[Figure]:
        return self.select(measure, party, variant=BASELINE, **fields)

    @property
    def parties(self) -> list[Party]:
        return list(itertools.product(self.player_counts, self.policies))

    def party(self, players: int | None = None, policy: str | None = None) -> Party:
        """This player count and policy, each the study's first if not given."""
        counts = [str(count) for count in self.player_counts]
        return int(_one_of("player count", players, counts)), _one_of(
            "policy", policy, self.policies
        )

    def variant(self, name: str | None) -> str:
        return _one_of("variant", name, self.variants)

    def cell(self, party: Party, variant: str = BASELINE) -> dict[str, Any]:
        cells = self.manifest["cells"]
        return next(
            c for c in cells if (c["players"], c["policy"], c["variant"]) == (*party, variant)
        )

    def bins(self, measure: str, party: Party, variant: str = BASELINE) -> pl.DataFrame:
        players, policy = party
        return self._distributions.filter(
            players=players, policy=policy, variant=variant, measure=measure
        )

    @functools.cached_property
    def headlines(self) -> list[Figure]:
        return headlines(self.figures, self.tolerances, self.targets)

    @functools.cached_property
    def marks(self) -> dict[str, list[Mark]]:
        by_variant: dict[str, list[Mark]] = {variant: [] for variant in self.variants}
        for mark in marks_of(self.targets, self.figures):
            by_variant[mark.figure.variant].append(mark)
        return by_variant

    @functools.cached_property
    def playtest_comparisons(self) -> list[Comparison] | None:
        """A folder from 0.1.0 has none on record. None if its games are gone too."""
        if "playtest_comparisons" in self.manifest:
            return list(map(Comparison.from_record, self.manifest["playtest_comparisons"]))
        playtests, cells = self.manifest["playtests"], self.manifest["cells"]
        try:
            return list(compare_playtests(playtests, cells, Store(self.folder.games, repair=False)))
        except StudyError:
            return None

    def status(self, variant: str) -> str:
        """Against all targets. Those of the deeper analyses are measured at the baseline only."""
        marks = self.marks[variant]
        status, judged = overall(marks), {mark.target for mark in marks}
        return UNDECIDED if status == MET and judged != set(self.targets) else status

    def tolerance(self, figure: Figure) -> float:
        return self.tolerances.of(figure.measure, figure.group, figure.reference)

    def is_share(self, measure: str) -> bool:
        return is_share(measure, self.game)

    def games_per_deal(self, figure: Figure) -> int:
        cell = self.cell((figure.players, figure.policy))
        return cell["games"] // cell["deals"]


def _one_of(kind: str, given: object, names: list[str]) -> str:
    if given is None or str(given) in names:
        return names[0] if given is None else str(given)
    for name in names:
        if folded(name.replace(" ", "")) == folded(str(given).replace(" ", "")):
            return name
    raise StudyError(unknown(kind, str(given), names))
