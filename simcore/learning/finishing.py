"""From the foundation to the players of one set of rules: several, each finished on its own.

They share nothing after the foundation, so their spread shows the luck of that training. Each is
then tried against the game's best script, which plays in its place if it loses.
"""

import io
import json
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np

from simcore.kit.records import Array
from simcore.learning.classroom import OnGames, Purpose, practise
from simcore.learning.course import Course
from simcore.learning.foundation import (
    SLOWEST_PACE,
    Foundation,
    share_of_the_budget,
    trial_games,
)
from simcore.learning.lessons import GAMES_IN_A_GAME_OF_ROLLOUTS, Syllabus
from simcore.learning.student import ACTOR, Student, reaches_in
from simcore.learning.trials import Gain, Trial, best_script, scripted
from simcore.learning.whims import temperatures_for
from simcore.players.learned.trained import TRAININGS, Brain, Trained, aligned

_MOST_STAGES = 3
_BOLD_PACE, _POLISHING_PACE, _PACE_OF_CORRECTING = 1.0, 0.5, 0.1
_KEPT_AT_THE_START, _KEPT_OF_A_NOISY_CORRECTION = 0.3, 0.3
_FEWEST_GAMES_IN_A_CHECK = 400


@dataclass(frozen=True)
class Report:
    """Of one training. `gain` is in the share of games won, over the script, if there is one."""

    games: int
    fell_back: bool = False
    gain: float | None = None


@dataclass(frozen=True)
class Graduate:
    """The network is in half precision, as it is stored and as it was tried."""

    network: Array
    report: Report

    def to_bytes(self) -> bytes:
        file, about = io.BytesIO(), json.dumps(asdict(self.report)).encode()
        np.savez(file, network=self.network, about=np.frombuffer(about, np.uint8))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stored = np.load(io.BytesIO(content))
        return cls(stored["network"], Report(**json.loads(stored["about"].tobytes())))


def _polishing_games(course: Course) -> float:
    """Of one training. A first stage of adapting has half as many."""
    return (1 - share_of_the_budget(course)) * course.games / TRAININGS


def most_games(course: Course, adapts: bool) -> int:
    """Of all the trainings together, leaving trials aside."""
    stages = (2**_MOST_STAGES - 1 + 2 ** (_MOST_STAGES - 1)) / 2 if adapts else 1
    return int(TRAININGS * stages * _polishing_games(course))


class Finishing:
    """With `adapts`, the rules are not the foundation's, and it trains for as long as that pays."""

    def __init__(self, found: Foundation, course: Course, adapts: bool, on_games: OnGames) -> None:
        self._found, self._course, self._adapts, self._on_games = found, course, adapts, on_games
        self._syllabus = Syllabus(course, found.survey, found.by_rollouts)
        self._encoding = found.encoding(course, found.survey)
        self._seated = course.seated(found.practice_brain(self._encoding))
        self._temperature, self._plain = found.temperature or 0.0, self._syllabus.trial()
        games = trial_games(course) // 2
        self.script = best_script(course, self._plain, self._encoding, games, on_games)

    def graduate(self, number: int) -> Graduate:
        """Any thread may train any of the `TRAININGS`."""
        student, is_refining = self._found.student.copy(), self._course.is_refining
        cost = GAMES_IN_A_GAME_OF_ROLLOUTS if self._found.by_rollouts else 1
        size, games = max(1, int(_polishing_games(self._course) / cost / 2)), 0
        cooling, pace = 2 * size, _PACE_OF_CORRECTING if is_refining else _POLISHING_PACE
        has_changed = False
        # Unless the first stage proves itself, a variant is finished just as the baseline is.
        for stage in range(_MOST_STAGES if self._adapts else 0):
            bolder = student.copy()
            if stage == 0 and not is_refining:
                # One that is sure of itself would never try what new rules have made good.
                bolder.loosen(_KEPT_AT_THE_START)
            self._practise(bolder, (number, stage), size << stage, _BOLD_PACE, _BOLD_PACE)
            games += size << stage
            gain = self._gain(bolder, student, (number, stage), size << stage)
            if gain.is_above(0, 0 if stage else 2):
                student, has_changed = bolder, True
                cooling, pace = max(cooling, size << stage), _BOLD_PACE
            if not gain.is_above(0, 1 if stage else 2):
                break
        last = (number, _MOST_STAGES)
        student.narrow(self._practise(student, last, cooling, pace, SLOWEST_PACE * pace))
        if is_refining and not self._found.by_rollouts and not has_changed:
            student.loosen(_KEPT_OF_A_NOISY_CORRECTION)
        return self._checked(student.weights[ACTOR].astype(np.float16), number, games + cooling)

    def _gain(self, new: Student, old: Student, which: tuple[int, int], games: int) -> Gain:
        one, usual = (self._brain(student.weights[ACTOR]) for student in (new, old))
        return self._trial(Purpose.PROGRESS, *which).gain(one, usual, games // 2)

    def _practise(
        self, student: Student, which: tuple[int, int], games: int, first: float, last: float
    ) -> Array:
        """The pace goes from the `first` to the `last`. Returns the tape's `preferences`."""
        step, sessions = self._found.round_games, []
        for done in range(0, games, step):
            student.fade()
            lesson = self._syllabus.lesson(student, first + (last - first) * done / games, 1.0)
            purpose, some = (Purpose.FINISHING, *which), range(done, min(games, done + step))
            sessions.append(practise(self._seated, lesson, purpose, some, self._on_games))
            student.note(sessions[-1:])
        return np.sum([session.sums["preferences"] for session in sessions], axis=0)

    def _brain(self, network: Array) -> Brain:
        return self._found.brain(self._encoding, network, self._temperature)

    def _trial(self, purpose: Purpose, *which: int) -> Trial:
        return Trial(self._course, self._plain, (purpose, -1, *which), self._on_games)

    def _checked(self, network: Array, number: int, games: int) -> Graduate:
        if self.script is None:
            return Graduate(network, Report(games))
        most = max(_FEWEST_GAMES_IN_A_CHECK, trial_games(self._course) // 3)
        players = (self._brain(aligned(network)), scripted(self._encoding, self.script))
        gain = self._trial(Purpose.CHECK, number).gain(*players, most)
        return Graduate(network, Report(games, gain.reward < 0, gain.share))

    def trained(self, graduates: list[Graduate]) -> Trained:
        networks: list[Array | None] = [each.network for each in graduates]
        widest = aligned(graduates[0].network)
        reaches_in(widest)[:] = 1
        sampled = (self._seated, self._syllabus.trial(), widest)
        temperatures = temperatures_for(*sampled, self._temperature, self._on_games)
        benched = [number for number, each in enumerate(graduates) if each.report.fell_back]
        scripts = (self._found.teacher, self.script)
        brain = Brain(self._encoding, networks, temperatures, *scripts, benched)
        return Trained(brain.to_bytes())
