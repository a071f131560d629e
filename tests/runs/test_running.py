"""Figures while a run is under way, and cancelling it from another thread."""

import threading

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from analysis.commands import studies
from analysis.measures.figures import frame_of
from analysis.questions.running import RunningSummary
from analysis.runs.progress import Progress, RunCancelledError
from analysis.runs.resources import Resources
from analysis.runs.store import Store
from tests.helpers import DIAL, dial

pytestmark = pytest.mark.xdist_group("dial")
STUDY = {
    "game": DIAL,
    "policy": "random",
    "players": [2, 3],
    "rules": {"linger": 0.5},
    "lineup": [{"name": "star", "traits": {"knack": 30}}],
    "sweep": {"edge": [0, 40]},
}


def running(folder, progress=None, **changes):
    study = studies.read_study(STUDY | {"players": 3} | changes, {})
    resources = Resources(progress=progress or Progress())
    with resources.runner(study, Store(folder / "games")) as runner:
        return RunningSummary(study, study.cells), runner


def assert_same_estimates(figures, run):
    told = pl.col("measure") != "seat_compensation", pl.col("group").ne_missing("step_limit")
    columns = ("variant", "measure", "group", "versus", "estimate", "n", "diff")
    own, whole = (each.filter(*told).select(columns) for each in (frame_of(figures), run.summary))
    assert_frame_equal(own, whole, rel_tol=1e-9, abs_tol=1e-12)


@pytest.fixture
def every_look(monkeypatch):
    monkeypatch.setattr("analysis.questions.running._SECONDS_WORTH_A_LOOK", -1)


@pytest.mark.parametrize("played_before", [0, 1000, 9000])
def test_the_figures_at_each_look_are_those_of_a_run_that_long(played_before, tmp_path, every_look):
    study = STUDY | {"players": 3}
    if played_before:
        dial(tmp_path / "live", **study, games=played_before)
    summary, runner = running(tmp_path / "live", games=4500)
    sizes = []
    while not summary.is_done:
        summary.take_a_look(runner)
        sizes.append(summary.deals)
        whole = dial(tmp_path / "whole", **study, games=3 * summary.deals)
        assert_same_estimates(summary.measured.figures, whole)
    assert sizes == [93, 187, 375, 750, 1500]


def test_games_that_are_stored_already_take_one_look(tmp_path):
    dial(tmp_path, **STUDY | {"players": 3}, games=600_000)
    summary, runner = running(tmp_path, games=600_000)
    summary.take_a_look(runner)
    assert (summary.is_done, runner.games_played) == (True, 0)


class CancelledAfter(Progress):
    def __init__(self, checks):
        super().__init__()
        self.checks = checks

    def stop_if_cancelled(self):
        self.checks -= 1
        if self.checks < 0:
            raise RunCancelledError


def test_a_look_that_is_cancelled_anywhere_can_be_taken_again(tmp_path, every_look):
    summary, _ = running(tmp_path, games=3000)
    cancelled = 0
    while not summary.is_done:
        try:
            summary.take_a_look(running(tmp_path, CancelledAfter(cancelled % 40), games=3000)[1])
        except RunCancelledError:
            cancelled += 1
    whole = dial(tmp_path / "whole", **STUDY | {"players": 3}, games=3000)
    assert cancelled > 3
    assert_same_estimates(summary.measured.figures, whole)


@pytest.mark.slow
def test_the_intervals_hold_at_every_look_at_once(tmp_path, every_look):
    """Few deals change, and the change is just the tolerance, where a verdict errs most."""
    seeds, true_change = 150, 2 * (1 / 0.47 - 1 / 0.5)
    study = {"players": 2, "lineup": [], "sweep": {"linger": [0.53]}, "games": 800}
    study["tolerance"] = {"length": true_change}
    wrong = 0
    for seed in range(seeds):
        (summary, runner), looks = running(tmp_path / str(seed), **study, seed=seed), []
        while not summary.is_done:
            summary.take_a_look(runner)
            looks += [f for f in summary.measured.figures if f.key == "length" and f.verdict]
        assert len(looks) == 5
        wrong += any(figure.verdict != "undecided" for figure in looks)
    # Without the room for skew it is a fifth.
    assert wrong / seeds < 0.09


class CancelledAt(Progress):
    """Has another thread cancel the run as this activity begins, or after a delay."""

    def __init__(self, activity, delay=0):
        super().__init__()
        self.activity, self.delay, self.later = activity, delay, []

    def working(self, activity, *_):
        if self._cancelled.is_set():
            self.later.append(activity)
        elif activity.startswith(self.activity):
            timer = threading.Timer(self.delay, self.cancel)
            timer.start()
            if not self.delay:
                timer.join()

    playing = working


@pytest.mark.parametrize("activity", ["Playing", "Measuring", "Luck", "Checking the bots"])
def test_a_cancelled_run_keeps_the_earlier_results_and_can_be_finished(activity, tmp_path):
    earlier = dial(tmp_path / "run").summary
    keys = STUDY | {"games": 3000, "analyses": ["luck"]}
    study, progress = studies.read_study(keys, {}), CancelledAt(activity)
    with pytest.raises(RunCancelledError):
        studies.run_study(study, {}, tmp_path / "run", Resources(progress=progress), report=True)
    assert progress.later == []
    assert studies.Run(tmp_path / "run").summary.equals(earlier)
    assert dial(tmp_path / "run", **keys).summary.equals(dial(tmp_path / "whole", **keys).summary)


def test_cancelling_stops_the_workers_in_the_middle_of_their_games(tmp_path):
    study, threads = studies.read_study(STUDY | {"games": 10**9}, {}), threading.active_count()
    resources = Resources(progress=CancelledAt("Playing", delay=0.3))
    with pytest.raises(RunCancelledError):
        studies.run_study(study, {}, tmp_path, resources, report=False)
    assert threading.active_count() <= threads + 1  # the timer may linger


def test_a_report_can_be_cancelled(tmp_path, caplog):
    run = dial(tmp_path, **STUDY)
    with pytest.raises(RunCancelledError):
        studies.report_again(tmp_path, CancelledAt("Writing the report"))
    assert run.report is None and not caplog.records
