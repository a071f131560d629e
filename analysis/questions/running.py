"""A study's figures while its games are still being played.

Someone who watches may stop at any figure that they like. So the looks are fixed beforehand and
share the chance of a miss, and the intervals of all of them hold at once.
"""

from analysis.measures.skew import widen_for_skew
from analysis.measures.tally import Tally
from analysis.questions.cells import Measured, alphas_of, measured_cell, placed
from analysis.questions.settling import Look, looks_while_watched
from analysis.questions.stored import by_deal
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from analysis.study.study import Cell, Study

_SECONDS_WORTH_A_LOOK = 0.06


class RunningSummary:
    """Of one party's `cells`. `measured` has the latest look, at `deals` of the `ceiling`.

    `seat_compensation` is not among its figures: that takes a pass of its own."""

    def __init__(self, study: Study, cells: list[Cell]) -> None:
        self._study, self.cells = study, cells
        self.deals, self.ceiling = 0, study.deals(cells[0].match)
        self.measured = Measured()
        self._tallies: list[Tally] = []

    @property
    def is_done(self) -> bool:
        return self.deals == self.ceiling

    def take_a_look(self, runner: Runner) -> None:
        """If it is cancelled, any runner of the same store can take it again."""
        runner.trainer.equip_all(cell.match for cell in self.cells)
        look = self._worth_taking(runner)
        jobs = [runner.job(cell.match, look.deals) for cell in self.cells]
        runner.ensure(jobs, "Playing")
        # Cancelled halfway, they would be uneven, so then they are all added up afresh.
        tallies, self._tallies = self._tallies, []
        self._tallies = _brought_up_to(jobs, tallies, runner)
        self.deals, self.measured = look.deals, Measured()
        alphas = alphas_of(self._study, look.share)
        for cell, job, tally in zip(self.cells, jobs, self._tallies, strict=True):
            figures = tally.figures(*alphas)
            if not self.is_done:
                widen_for_skew(figures, self._study.measures, *alphas)
            figures = placed(self._study, cell, figures)
            self.measured.add(measured_cell(cell, job, tally, figures, tally.baseline))

    def _worth_taking(self, runner: Runner) -> Look:
        """The furthest that is over in a blink, or else the next. That rests on no result."""
        looks = [look for look in looks_while_watched(self.ceiling) if look.deals > self.deals]
        jobs = [runner.job(cell.match, self.ceiling) for cell in self.cells]
        gaps = [
            (gap, runner.game_seconds(job.match) * job.match.games_per_deal)
            for job in jobs
            for gap in runner.missing(job)
        ]

        def seconds_to(look: Look) -> float:
            return sum(max(0, min(gap.stop, look.deals) - gap.first) * each for gap, each in gaps)

        quick = (look for look in looks if seconds_to(look) <= _SECONDS_WORTH_A_LOOK)
        return max(quick, default=looks[0])


def _brought_up_to(jobs: list[Job], tallies: list[Tally], runner: Runner) -> list[Tally]:
    if not tallies:
        baseline = Tally(jobs[0].match)
        tallies = [baseline, *(Tally(job.match, baseline) for job in jobs[1:])]
    first = tallies[0].deals
    usual = list(by_deal(runner, jobs[0], tallies[0].expressions, first))
    for deals in usual:
        tallies[0].add(deals)
    for job, tally in zip(jobs[1:], tallies[1:], strict=True):
        for deals, control in zip(
            by_deal(runner, job, tally.expressions, first), usual, strict=True
        ):
            tally.add(deals, control.values)
    return tallies
