"""A run folder, read: its manifest, summary, distributions and findings."""

import functools
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import polars as pl

from analysis.findings.choosing import Findings, choose_findings
from analysis.findings.evidence import Evidence
from analysis.findings.side_by_side import side_by_side
from analysis.findings.storing import read_findings
from analysis.measures.figures import BASELINE, Figure, Party, frame_of
from analysis.measures.playtest_fit import Comparison
from analysis.questions.cells import Measured
from analysis.questions.playtests import compare_playtests
from analysis.runs.folder import RunFolder
from analysis.runs.integrity import DISTRIBUTIONS, FINDINGS, SUMMARY, result_files
from analysis.runs.store import Store
from analysis.runs.summary_file import read_summary
from analysis.study.errors import StudyError
from simcore.common.spelling import folded, unknown


class Results(Evidence):
    def __init__(self, path: Path) -> None:
        self.folder = RunFolder(path)
        manifest = self.folder.manifest()
        self.folder.check_results(manifest)
        # Read now, since the folder may hold another study's results by the time of a chart.
        self._distributions = pl.read_parquet((path / DISTRIBUTIONS).read_bytes())
        has_findings = FINDINGS in result_files(manifest)
        self._stored_findings = (path / FINDINGS).read_bytes() if has_findings else None
        self.comparison = side_by_side(manifest)
        super().__init__(manifest, read_summary(path / SUMMARY))

    @functools.cached_property
    def stopped_early(self) -> set[tuple[Party, str]]:
        """The versions that have fewer deals than their study's baseline."""
        if self.comparison and self.comparison.is_of_two_runs:
            return set()
        most: Counter[Party] = Counter()
        for (party, _), cell in self._cells.items():
            most[party] = max(most[party], cell["deals"])
        return {at for at, cell in self._cells.items() if cell["deals"] < most[at[0]]}

    @functools.cached_property
    def findings(self) -> Findings:
        stored = self._stored_findings and read_findings(self._stored_findings)
        return stored or choose_findings(self)

    @functools.cached_property
    def playtest_comparisons(self) -> list[Comparison] | None:
        """A folder from 0.1.0 has none on record, so they are made from its games."""
        if "playtest_comparisons" in self.manifest:
            return super().playtest_comparisons
        playtests, cells = self.manifest["playtests"], self.manifest["cells"]
        try:
            return list(
                compare_playtests(
                    playtests, cells, Store(self.folder.games, repair=False), self.game
                )
            )
        except StudyError:
            return None

    def party(self, players: int | None = None, policy: str | None = None) -> Party:
        """This player count and policy, each the study's first if not given."""
        count = _one_of("player count", players, [str(count) for count in self.player_counts])
        return Party(int(count), _one_of("policy", policy, self.policies))

    def variant(self, name: str | None) -> str:
        return _one_of("variant", name, self.variants)

    @functools.cached_property
    def _by_cell(self) -> dict[tuple[Party, str], list[Figure]]:
        index = defaultdict(list)
        for figure in self.figures:
            index[figure.party, figure.variant].append(figure)
        return index

    def figures_in(self, party: Party, variant: str) -> list[Figure]:
        return self._by_cell[party, variant]

    def bins(self, measure: str, party: Party, variant: str = BASELINE) -> pl.DataFrame:
        return self._distributions.filter(**party._asdict(), variant=variant, measure=measure)


class ResultsSoFar(Results):
    """Of games that are still coming in. With no folder, it serves only a first screen."""

    def __init__(self, manifest: dict[str, Any], measured: Measured) -> None:
        self._distributions = pl.DataFrame(measured.distributions).explode("low", "count")
        self._stored_findings = self.comparison = self.playtest_comparisons = None
        Evidence.__init__(self, manifest, frame_of(measured.figures))


def _one_of(kind: str, given: object, names: list[str]) -> str:
    if given is None or str(given) in names:
        return names[0] if given is None else str(given)
    for name in names:
        if folded(name.replace(" ", "")) == folded(str(given).replace(" ", "")):
            return name
    raise StudyError(unknown(kind, str(given), names))
