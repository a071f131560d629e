"""A study's own cells: their order, their verdicts, and what is kept of each."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from analysis.measures.figures import FEWEST_DEALS, Figure
from analysis.measures.goals import Tolerances
from analysis.measures.intervals import ALPHA, alpha_for_variants
from analysis.measures.summary import Summary
from analysis.measures.tally import Tally
from analysis.runs.store import Job
from analysis.study.study import Cell, Study
from simcore.kit.game import STEP_LIMIT


@dataclass
class Measured:
    figures: list[Figure] = field(default_factory=list)
    cells: list[dict[str, Any]] = field(default_factory=list)
    distributions: list[dict[str, Any]] = field(default_factory=list)

    def add(self, part: "Measured") -> None:
        self.figures += part.figures
        self.cells += part.cells
        self.distributions += part.distributions


def cells_by_party(study: Study) -> list[list[Cell]]:
    """The cells of each player count and policy, with the baseline first."""
    grouped = itertools.groupby(study.cells, lambda cell: (cell.players, cell.policy))
    return [list(cells) for _, cells in grouped]


def placed(study: Study, cell: Cell, figures: list[Figure]) -> list[Figure]:
    """The figures, marked with their cell and given their verdicts."""
    for figure in figures:
        figure.players, figure.policy, figure.variant = cell.players, cell.policy, cell.variant.name
    return with_verdicts(figures, study.tolerances)


def with_verdicts(figures: list[Figure], tolerances: Tolerances) -> list[Figure]:
    for figure in figures:
        if figure.n < FEWEST_DEALS:
            tolerances.measures[figure.measure].withhold_if_too_few(figure)
        if not math.isnan(figure.diff) and not figure.verdict:
            figure.judge(tolerances.of_change(figure))
    return figures


def alphas_of(study: Study, share: float = 1.0) -> tuple[float, float]:
    """For changes, and for estimates. `share` is one look's part of the chance of a miss."""
    return share * alpha_for_variants(len(study.variants)), share * ALPHA


def judged(study: Study, cell: Cell, tally: Tally) -> list[Figure]:
    return placed(study, cell, tally.figures(*alphas_of(study)))


def without_unused_step_limit(study: Study | Summary, figures: list[Figure]) -> list[Figure]:
    """The engine's own end is listed only if some game met it, or a target names it."""
    key = f"end.{STEP_LIMIT}"
    is_wanted = any(target.group == STEP_LIMIT for target in study.targets)
    if is_wanted or any(figure.estimate and figure.key == key for figure in figures):
        return figures
    return [figure for figure in figures if figure.key != key]


def measured_cell(
    cell: Cell, job: Job, tally: Tally, figures: list[Figure], baseline: Tally | None
) -> Measured:
    place = {"players": cell.players, "policy": cell.policy, "variant": cell.variant.name}
    size = {"deals": job.deals, "games": job.deals * job.match.games_per_deal}
    learned = {"has_learners": True} if job.match.has_learners else {}
    record = place | {"key": job.key} | size | {"notable": tally.notable.games} | learned
    return Measured(figures, [record], [place | each for each in distributions_of(tally, baseline)])


def distributions_of(tally: Tally, baseline: Tally | None) -> Iterator[dict[str, Any]]:
    """A variant has just its lengths, in bins like its baseline's."""
    histograms = {"length": tally.lengths}
    like = baseline.lengths.coarse()[1] if baseline else 0
    if baseline is None and tally.match.contest.has_scores:
        histograms["score"] = tally.scores
    if baseline is None and not tally.match.contest.is_common:
        histograms["margin"] = tally.margins
    for measure, histogram in histograms.items():
        edges, width, counts = histogram.coarse(like)
        if histogram.whole:
            edges = edges - 0.5  # centres each bin on its number
        bins = {"low": edges.tolist(), "width": width, "count": counts.tolist()}
        yield {"measure": measure} | bins


def summary_of(study: Study, figures: list[Figure]) -> Summary:
    variants = [variant.name for variant in study.variants]
    abnormal = [end.name for end in study.game.all_ends if end.abnormal]
    goals = (study.targets, study.tolerances)
    return Summary(
        lambda: figures,
        study.player_counts,
        study.policies,
        variants,
        *goals,
        abnormal,
        study.contests,
        study.focus,
    )
