"""What a study's training would cost, from a short trial whose player stands in for the real."""

import time
from dataclasses import dataclass, replace

import numpy as np

from analysis.runs import workload
from analysis.runs.assignment import Assignment, completed
from analysis.runs.runner import Runner
from analysis.runs.timing import seconds_of
from analysis.runs.workers import available_cores, interruptibly
from analysis.runs.workload import Workload
from analysis.study.study import Cell
from simcore.learning import foundation
from simcore.learning.course import Course
from simcore.learning.lessons import GAMES_IN_A_GAME_OF_ROLLOUTS
from simcore.learning.student import ACTOR
from simcore.players.learned.trained import TRAININGS, Trained

_BUDGET_OF_A_TRIAL = 20_000
_TRIAL_SECONDS = 0.25


@dataclass
class TrainingCost:
    """Each figure is a ceiling, since training stops when it no longer pays."""

    players: int = 0
    games: int = 0
    seconds: float = 0.0
    disk_bytes: float = 0.0


@dataclass(frozen=True)
class _StandIn(Trained):
    """Its games are told apart as those of the player with this key will be."""

    key: str

    @property
    def identity(self) -> int:
        return int(self.key[:14], 16)


class _Trial:
    """The first steps of a foundation, on one thread, and kept nowhere."""

    def __init__(self, course: Course, runner: Runner) -> None:
        self._progress = runner.progress
        self._course = replace(course, games=min(course.games, _BUDGET_OF_A_TRIAL))
        runner.trainer.prepare(course.match)
        runner.progress.working("Timing a trial of training")
        interruptibly(lambda: self._time(course.games / self._course.games), runner.progress)
        student, survey = self._found.student, self._found.survey
        encoding = self._found.encoding(self._course, survey)
        brain = self._found.brain(encoding, student.weights[ACTOR], 0.0)
        self.content = brain.to_bytes()
        self.foundation_bytes = student.weights.nbytes + student.squares.nbytes
        networks = TRAININGS * student.weights[ACTOR].astype(np.float16).nbytes
        self.player_bytes = len(self.content) + networks
        self._trial_game_seconds = runner.game_seconds(self._course.seated(brain))

    def _on_games(self, games: int) -> None:
        self._progress.stop_if_cancelled()

    def _begin(self) -> None:
        self._found = foundation.begin(self._course, self._on_games)

    def _round_seconds(self, games: int) -> float:
        found = replace(self._found, round_games=games)
        rounds = foundation.rounds_of(found, self._course, map, self._on_games)
        return seconds_of(lambda: next(rounds), time.thread_time)

    def _time(self, scale: float) -> None:
        """A round has a fixed cost, which the longer rounds of a larger budget spread thinner."""
        self._beginning = seconds_of(self._begin, time.thread_time)
        real, games = int(scale * self._found.round_games), 1
        fixed = seconds = self._round_seconds(games)
        while games < real and seconds - fixed < _TRIAL_SECONDS:
            games = min(real, 4 * games)
            seconds = self._round_seconds(games)
        each = max(0.0, seconds - fixed) / max(1, games - 1)
        self._practice_seconds = (seconds + (real - games) * each) / real / foundation.COPIES

    def practice_games(self, work: Workload) -> int:
        return work.practice // (GAMES_IN_A_GAME_OF_ROLLOUTS if self._found.by_rollouts else 1)

    def seconds(self, work: Workload, cores: float) -> float:
        """Looking at the game, with which each stage begins, takes one thread."""
        practice = self.practice_games(work) * self._practice_seconds
        return self._beginning + (practice + work.trials * self._trial_game_seconds) / cores


def foresee_training(cells: list[Cell], runner: Runner) -> tuple[list[Cell], TrainingCost]:
    """The cells, ready to play: with stand-ins for the players that the folder lacks."""
    trainer, trials, missing = runner.trainer, dict[str, _Trial](), dict[str, Assignment]()

    def player_for(assignment: Assignment) -> Trained:
        if stored := trainer.stored(assignment):
            return stored
        missing[assignment.key] = assignment
        if assignment.foundation_key not in trials:
            trials[assignment.foundation_key] = _Trial(assignment.first, runner)
        return _StandIn(trials[assignment.foundation_key].content, assignment.key)

    ready = []
    for cell in cells:
        assignments = trainer.assignments_in(cell.match).items()
        players = {name: player_for(assignment) for name, assignment in assignments}
        ready.append(replace(cell, match=completed(cell.match, players)))
    return ready, _cost(list(missing.values()), trials, runner)


def _cost(missing: list[Assignment], trials: dict[str, _Trial], runner: Runner) -> TrainingCost:
    cost, cores = TrainingCost(len(missing)), min(runner.trainer.threads, available_cores())

    def count(trial: _Trial, work: Workload, size: int, side_by_side: int) -> None:
        cost.games += trial.practice_games(work) + work.trials + work.surveys
        cost.seconds += trial.seconds(work, min(cores, TRAININGS * side_by_side))
        cost.disk_bytes += size

    for key, assignment in {each.foundation_key: each for each in missing}.items():
        found, work = (
            runner.trainer.stored_foundation(assignment),
            workload.of_foundation(assignment.first),
        )
        if found is None or not found.is_finished:
            left = 1 - found.done / found.rounds if found else 1
            work = replace(work, practice=int(left * work.practice))
            count(trials[key], work, trials[key].foundation_bytes, len(trials))
    for assignment in missing:
        trial = trials[assignment.foundation_key]
        count(trial, workload.of_finishing(assignment), trial.player_bytes, len(missing))
    return cost
