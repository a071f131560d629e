"""Plays until the win shares, or the success rates, are known well enough."""

import itertools

import numpy as np

from analysis.measures.measure import Layout
from analysis.measures.registry import averages_of, measures_of
from analysis.questions.stored import Baseline, mean_of
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from simcore.engine.match import Match

_FIRST_LOOK = 1000
_GROWTH = 1.2


def planned_looks(ceiling: int) -> list[int]:
    looks = (int(_FIRST_LOOK * _GROWTH**step) for step in itertools.count())
    return [*itertools.takewhile(lambda deals: deals < ceiling, looks), ceiling]


def deals_for_precision(
    runner: Runner, matches: list[Match], precision: float, ceiling: int
) -> int:
    """The first look at which every win share of every match is known to ± `precision`.

    Only the intervals' widths are looked at, never a difference or a verdict. Stopping on width
    leaves the intervals valid, where stopping on a result would not. The luck of training is left
    out of the widths, since no number of games takes it away."""
    needed = 0.0
    for deals in planned_looks(ceiling):
        if deals < needed and deals < ceiling:
            continue
        jobs = [runner.job(match, deals) for match in matches]
        runner.ensure(jobs, f"Playing {deals:,} deals of each variant")
        widest = max(_widest_half_width(runner, job, with_luck=False) for job in jobs)
        if widest <= precision:
            _tell_of_luck(runner, jobs, precision)
            break
        needed = deals * (widest / precision) ** 2 / _GROWTH**0.25
    return deals


def _tell_of_luck(runner: Runner, jobs: list[Job], precision: float) -> None:
    learned = (job for job in jobs if job.match.has_learners)
    if any(_widest_half_width(runner, job, with_luck=True) > precision for job in learned):
        runner.progress.note(
            "The games have reached the precision asked for, but the luck of training leaves some"
            " intervals wider. More training_games may narrow them."
        )


def _widest_half_width(runner: Runner, job: Job, with_luck: bool) -> float:
    layout = Layout.of(job.match)
    # A faction that a full lineup leaves out is never played, however long this goes on.
    if layout.has_factions and (with_luck or not job.match.has_learners):
        names = {measure.name for measure in measures_of(layout) if measure.sets_precision}
        figures = [f for f in Baseline(runner, job).tally.figures() if f.measure in names and f.n]
        return float(np.nan_to_num([each.high - each.low for each in figures], nan=1).max() / 2)
    shares = [
        value for (measure, _), value in averages_of(layout).items() if measure.sets_precision
    ]
    means = [mean_of(runner, job, shares)]
    if layout.has_factions:
        ratios = Baseline(runner, job).tally.ratios().items()
        means += [each.mean() for label, each in ratios if label[0].sets_precision and each.deals]
    bounds = ((mean if with_luck else mean.without_luck()).share_interval() for mean in means)
    return float(max(np.nan_to_num(high - low, nan=1).max() for low, high in bounds) / 2)
