"""Plays and measures a study's own cells."""

import itertools
from collections.abc import Iterator

from analysis.questions.cells import (
    Measured,
    cells_by_party,
    judged,
    measured_cell,
    without_unused_step_limit,
)
from analysis.questions.precision import deals_for_precision
from analysis.questions.stopping import until_settled
from analysis.questions.stored import Baseline
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from analysis.study.study import Cell, Study


def measure_study(study: Study, runner: Runner) -> Measured:
    play = until_settled if study.file.stop_early else _in_full
    measured = Measured()
    for part in play(study, runner):
        measured.add(part)
    measured.figures = without_unused_step_limit(study, measured.figures)
    return measured


def _in_full(study: Study, runner: Runner) -> Iterator[Measured]:
    parties = [(cells, _jobs(study, runner, cells)) for cells in cells_by_party(study)]
    runner.ensure((job for _, jobs in parties for job in jobs), "Playing")
    runner.progress.working("Measuring")
    for cells, jobs in parties:
        baseline = Baseline(runner, jobs[0])
        tallies = itertools.chain([baseline.tally], baseline.compared_with_each(jobs[1:]))
        for cell, job, tally in zip(cells, jobs, tallies, strict=True):
            yield measured_cell(cell, job, tally, judged(study, cell, tally), tally.baseline)


def _jobs(study: Study, runner: Runner, cells: list[Cell]) -> list[Job]:
    matches, deals = [cell.match for cell in cells], study.deals(cells[0].match)
    if study.file.precision:
        deals = deals_for_precision(runner, matches, study.file.precision, deals)
    return [runner.job(match, deals) for match in matches]
