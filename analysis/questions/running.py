"""A study's figures while its games are still being played.

Someone who watches may stop at any figure that they like. So the looks are fixed beforehand and
share the chance of a miss, and the intervals of all of them hold at once.
"""

from analysis.measures.tally import Tally
from analysis.questions.cells import (
    Measured,
    alphas_of,
    measured_cell,
    placed,
    without_unused_step_limit,
)
from analysis.questions.settling import Look, looks_while_watched
from analysis.questions.stored import Reader, by_deal
from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from analysis.study.study import Study

_SECONDS_WORTH_A_LOOK = 0.06


class RunningSummary:
    """Of a study with one player count and policy. `ceiling` is its number of deals.

    A look that is cancelled can be taken again, with any runner of the same store."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self.ceiling = study.deals(study.cells[0].match)
        self._looks = looks_while_watched(self.ceiling)
        self._tallies: list[Tally] = []

    @property
    def is_done(self) -> bool:
        return not self._looks

    @property
    def deals(self) -> int:
        return self._tallies[0].deals if self._tallies else 0

    def next_look(self, runner: Runner) -> Measured:
        """`seat_compensation` is not among its figures: that takes a pass of its own."""
        cells = self._study.cells
        runner.trainer.equip_all(cell.match for cell in cells)
        look = self._worth_taking(runner)
        jobs = [runner.job(cell.match, look.deals) for cell in cells]
        runner.ensure(jobs, "Playing")
        self._add(runner, jobs)
        self._looks = [later for later in self._looks if later.deals > look.deals]
        measured, alphas = Measured(), alphas_of(self._study, look.share)
        for cell, job, tally in zip(cells, jobs, self._tallies, strict=True):
            figures = placed(self._study, cell, tally.figures(*alphas))
            measured.add(measured_cell(cell, job, tally, figures, tally.baseline))
        measured.figures = without_unused_step_limit(self._study, measured.figures)
        return measured

    def _worth_taking(self, runner: Runner) -> Look:
        """Those that would be over in a blink are passed over. That rests on no result."""
        matches = [runner.job(cell.match, 1).match for cell in self._study.cells]
        deal_seconds = sum(runner.game_seconds(match) * match.games_per_deal for match in matches)
        most = self.deals + _SECONDS_WORTH_A_LOOK / deal_seconds
        return max((look for look in self._looks if look.deals <= most), default=self._looks[0])

    def _add(self, runner: Runner, jobs: list[Job]) -> None:
        if not self._tallies:
            baseline = Tally(jobs[0].match)
            self._tallies = [baseline, *(Tally(job.match, baseline) for job in jobs[1:])]
        # Reading can't be cancelled, so that the variants stay level.
        reader, first = Reader(runner.store, Progress()), self.deals
        usual = list(by_deal(reader, jobs[0], self._tallies[0].expressions, first))
        for deals in usual:
            self._tallies[0].add(deals)
        for job, tally in zip(jobs[1:], self._tallies[1:], strict=True):
            own = by_deal(reader, job, tally.expressions, first)
            for deals, control in zip(own, usual, strict=True):
                tally.add(deals, control.values)
