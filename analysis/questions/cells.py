"""Plays and measures a study's own cells."""

import itertools
import math
from dataclasses import dataclass, field
from typing import Any

from analysis.measures.figures import Figure
from analysis.measures.intervals import alpha_for_variants
from analysis.measures.tally import Tally
from analysis.questions.precision import deals_for_precision
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from analysis.study.goals import Tolerances
from analysis.study.study import Cell, Study
from simcore.kit.game import STEP_LIMIT


@dataclass
class Measured:
    figures: list[Figure] = field(default_factory=list)
    cells: list[dict[str, Any]] = field(default_factory=list)
    distributions: list[dict[str, Any]] = field(default_factory=list)


def cells_by_party(study: Study) -> list[list[Cell]]:
    """The cells of each player count and policy, with the baseline first."""
    grouped = itertools.groupby(study.cells, lambda cell: (cell.players, cell.policy))
    return [list(cells) for _, cells in grouped]


def placed(figures: list[Figure], cell: Cell, tolerances: Tolerances) -> list[Figure]:
    """The rows, marked with their cell and given their verdicts."""
    for figure in figures:
        figure.players, figure.policy, figure.variant = cell.players, cell.policy, cell.variant.name
        figure.withhold_if_too_few()
        if not math.isnan(figure.diff) and not figure.verdict:
            figure.judge(tolerances.of(figure.measure, figure.group, figure.reference))
    return figures


def measure_study(study: Study, runner: Runner) -> Measured:
    parties = [(cells, _jobs(study, runner, cells)) for cells in cells_by_party(study)]
    runner.ensure((job for _, jobs in parties for job in jobs), "Playing")
    runner.progress.working("Measuring")
    measured = Measured()
    alpha = alpha_for_variants(len(study.variants))
    for cells, jobs in parties:
        baseline = Tally(runner.store, jobs[0])
        for cell, job in zip(cells, jobs, strict=True):
            tally = baseline if cell is cells[0] else Tally(runner.store, job, baseline)
            measured.figures += placed(tally.figures(alpha), cell, study.tolerances)
            _record(measured, cell, tally)
    at_the_limit = [
        figure
        for figure in measured.figures
        if (figure.measure, figure.group) == ("end", STEP_LIMIT)
    ]
    wanted = any(target.group == STEP_LIMIT for target in study.targets)
    if not wanted and not any(figure.estimate for figure in at_the_limit):
        measured.figures = [
            r for r in measured.figures if (r.measure, r.group) != ("end", STEP_LIMIT)
        ]
    return measured


def _jobs(study: Study, runner: Runner, cells: list[Cell]) -> list[Job]:
    matches, deals = [cell.match for cell in cells], study.deals(cells[0].match)
    if study.file.precision:
        deals = deals_for_precision(runner, matches, study.file.precision, deals)
    return [runner.job(match, deals) for match in matches]


def _record(measured: Measured, cell: Cell, tally: Tally) -> None:
    job = tally.job
    place = {"players": cell.players, "policy": cell.policy, "variant": cell.variant.name}
    size = {"deals": job.deals, "games": job.deals * job.match.games_per_deal}
    measured.cells.append(place | {"key": job.key} | size | {"notable": tally.notable})
    histograms = {"length": tally.lengths}
    like = tally.baseline.lengths.coarse()[1] if tally.baseline else 0
    if tally.baseline is None:
        histograms |= {"score": tally.scores, "margin": tally.margins}
    for measure, histogram in histograms.items():
        edges, width, counts = histogram.coarse(like)
        # Bins of whole numbers are centred on them.
        edges = edges - 0.5 * histogram.whole
        bins = {"low": edges.tolist(), "width": width, "count": counts.tolist()}
        measured.distributions.append(place | {"measure": measure} | bins)
