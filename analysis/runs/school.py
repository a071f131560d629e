"""Carries out trainings on this machine's threads, saving as it goes so that it can resume."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import asdict, replace
from typing import Any

from analysis.runs import workload
from analysis.runs.assignment import Assignment
from analysis.runs.progress import Progress
from analysis.runs.shelf import Shelf
from analysis.runs.workers import interruptibly
from simcore.common.spelling import counted
from simcore.learning import foundation
from simcore.learning.classroom import OnGames
from simcore.learning.course import Course
from simcore.learning.finishing import Finishing, Graduate
from simcore.players.learned.trained import TRAININGS

_SECONDS_BETWEEN_SAVES = 5
_SECONDS_TO_WIND_DOWN = 1.0


class _StoppedError(Exception):
    pass


class School:
    """Good for one call of `train`. The program of practice must be compiled already."""

    def __init__(self, shelf: Shelf, threads: int, progress: Progress) -> None:
        self._shelf, self._progress = shelf, progress
        self._stop, self._lock = threading.Event(), threading.Lock()
        self._faults: list[BaseException] = []
        # One training keeps only so many threads busy, so a large machine runs several.
        self._lanes = ThreadPoolExecutor(-(-threads // TRAININGS))
        self._hands = ThreadPoolExecutor(threads)

    def train(self, assignments: Sequence[Assignment]) -> None:
        firsts = {each.foundation_key: each for each in assignments}.values()
        who = "a learner against the bots" if assignments[0].last.rivals else "the learned player"
        adapting = sum(each.adapts for each in assignments)
        finishing = f"Adapting {who} to {counted(adapting, 'variant')}"
        try:
            games = [(each, workload.of_foundation(each.first).games) for each in firsts]
            self._stage(f"Training {who}", self._found, games)
            games = [(each, workload.of_finishing(each).games) for each in assignments]
            self._stage(finishing if adapting else f"Checking {who}", self._finish, games)
        finally:
            self._stop.set()
            for pool in (self._lanes, self._hands):
                pool.shutdown(wait=False, cancel_futures=True)

    def _stage(
        self,
        activity: str,
        work: Callable[[Assignment, OnGames], None],
        most_games: list[tuple[Assignment, int]],
    ) -> None:
        self._progress.playing(activity, sum(games for _, games in most_games))
        begun = [
            self._lanes.submit(self._noting_faults, self._shown, work, *each) for each in most_games
        ]

        def until_done() -> None:
            for future in begun:
                future.result()

        try:
            interruptibly(until_done, self._progress)
        except _StoppedError:
            raise self._faults[0] from None
        finally:
            if unfinished := [future for future in begun if not (future.done() or future.cancel())]:
                self._stop.set()
                wait(unfinished, _SECONDS_TO_WIND_DOWN)

    def _noting_faults(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """One fault stops all the work, and is the one that is told."""
        try:
            self._stop_if_told()
            return work(*arguments)
        except BaseException as error:
            self._faults.append(error)
            self._stop.set()
            raise

    def _stop_if_told(self) -> None:
        if self._stop.is_set():
            raise _StoppedError

    def _shown(
        self, work: Callable[[Assignment, OnGames], None], assignment: Assignment, left: int
    ) -> None:
        """It fills just its own share of the bar, however early it stops."""

        def on_games(games: int) -> None:
            nonlocal left
            self._stop_if_told()
            with self._lock:
                games = min(games, left)
                left -= games
            self._progress.advance(games)

        work(assignment, on_games)
        self._progress.advance(left)

    def _spread(self, work: Callable[[int], Any], numbers: Iterable[int]) -> Iterator[Any]:
        return self._hands.map(lambda number: self._noting_faults(work, number), numbers)

    def _prepared(self, course: Course) -> Course:
        """A copy, whose bulky rules go when it does. A game's `prepare` expects to run alone."""
        match = replace(course.match)
        with self._lock:
            _ = match.rules
        return replace(course, match=match)

    def _found(self, assignment: Assignment, on_games: OnGames) -> None:
        key, course = assignment.foundation_key, self._prepared(assignment.first)
        found = self._shelf.foundation(key, course) or foundation.begin(course, on_games)
        if found.is_finished:
            return
        on_games(found.games)
        saved = time.monotonic()
        for _ in foundation.rounds_of(found, course, self._spread, on_games):
            if found.is_finished or time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                self._stop_if_told()
                self._shelf.save_foundation(key, found)
                saved = time.monotonic()

    def _finish(self, assignment: Assignment, on_games: OnGames) -> None:
        key, course = assignment.key, self._prepared(assignment.last)
        # Always as it was stored, so that a resumed run starts from the very same.
        stored = self._shelf.foundation(assignment.foundation_key, course)
        assert stored, "the foundation that was just stored can't be read"
        found = foundation.carried_to(stored, course, on_games) if assignment.adapts else stored
        finishing = Finishing(found, course, assignment.adapts, on_games)

        def graduate(number: int) -> Graduate:
            if (finished := self._shelf.graduate(key, number, found)) is None:
                finished = finishing.graduate(number)
                self._stop_if_told()
                self._shelf.save_graduate(key, number, finished)
            return finished

        graduates = list(self._spread(graduate, range(TRAININGS)))
        trained = finishing.trained(graduates)
        record = {
            "teacher": found.teacher and found.teacher.policy,
            "script": finishing.script and finishing.script.policy,
            "foundation_games": found.games,
            "stopped_early": found.stopped_early,
            "adapted": assignment.adapts,
            "trainings": [asdict(each.report) for each in graduates],
        }
        self._stop_if_told()
        self._shelf.save_player(key, trained, record)
