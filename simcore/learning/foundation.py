"""The common start of a game's players: one student, trained under the baseline's rules.

Each round, several copies of it practise apart, and it then moves by their mean step, with momentum
(as in DiLoCo, by Douillard and others, 2023). The copies are as many on any machine, so the result
is the same on any number of cores.
"""

import io
import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

import numpy as np

from simcore.kit.records import Array
from simcore.learning.classroom import OnGames, Purpose, Session, practise
from simcore.learning.course import Course
from simcore.learning.encoding import Survey, encoding_of
from simcore.learning.lessons import GAMES_IN_A_GAME_OF_ROLLOUTS, Syllabus
from simcore.learning.scouting import survey_of
from simcore.learning.student import ACTOR, FADING, Student
from simcore.learning.trials import Trial, best_script
from simcore.players.learned.trained import WHIMS, Brain, Encoding, Script

Spread = Callable[[Callable[[int], Any], Iterable[int]], Iterator[Any]]
"""As `map`, on several threads."""

COPIES = 8
SLOWEST_PACE = 0.03
_MOST_ROUNDS, _FEWEST_GAMES_IN_A_ROUND = 120, 16
# A stride near 1.5 overshoots whatever a copy learns in full within a round, and diverges.
_MOMENTUM, _STRIDE = 0.8, 0.7
_STRIDE_WITHOUT_MOMENTUM = 1.0
_COOLING = 0.5
_SCATTER = 0.05
_SHORTLIST, _SHORTLIST_WHEN_REFINING = 24, 5
# With more trust in an ordinary script, the learner settles on it and stops exploring.
_TRUST, _TRUST_WHEN_REFINING = 1.0, 4.0
# At these points it is tried against itself as it was a quarter as far in.
_CHECKS = 0.25, 0.5
_GAIN_WORTH_THE_TIME = 0.005
_GAIN_WORTH_BEING_PREDICTABLE = 0.05
_GAMES_IN_A_TRIAL = 0.025
_MOST_MOVES_FOR_ROLLOUTS = 150


@dataclass
class Foundation:
    """All that is needed to carry on. It cools from round `cooling_from`, and stops at `rounds`."""

    survey: Survey
    teacher: Script | None
    by_rollouts: bool
    round_games: int
    rounds: int
    cooling_from: int
    student: Student
    velocity: Array
    earlier: Array
    done: int = 0
    stopped_early: bool = False
    temperature: float | None = None

    @property
    def is_finished(self) -> bool:
        return self.temperature is not None

    @property
    def games(self) -> int:
        return self.done * COPIES * self.round_games

    def encoding(self, course: Course, survey: Survey) -> Encoding:
        shortlist, trust = _SHORTLIST, _TRUST if self.teacher else 0.0
        if course.is_refining and not course.rivals:
            shortlist, trust = _SHORTLIST_WHEN_REFINING, _TRUST_WHEN_REFINING
        return encoding_of(course.match, survey, shortlist=shortlist, trust=trust)

    def brain(self, encoding: Encoding, network: Array, temperature: float) -> Brain:
        return Brain(encoding, [network], [temperature] * len(WHIMS), self.teacher)

    def practice_brain(self, encoding: Encoding) -> Brain:
        """It makes the moves that a lesson leaves to the engine."""
        return Brain(encoding, [None], [0.0] * len(WHIMS), self.teacher, self.teacher)

    def to_bytes(self) -> bytes:
        student, file = self.student, io.BytesIO()
        about = {name: value for name, value in vars(self).items() if name not in _ARRAYS}
        about |= {"survey": asdict(self.survey), "teacher": self.teacher and asdict(self.teacher)}
        about["student"] = student.surprise
        arrays: dict[str, Any] = {name: getattr(self, name) for name in _ARRAYS}
        arrays |= {"weights": student.weights, "squares": student.squares}
        np.savez(file, about=np.frombuffer(json.dumps(about).encode(), np.uint8), **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stored = np.load(io.BytesIO(content))
        about = json.loads(stored["about"].tobytes())
        about["survey"] = Survey.from_stored(about["survey"])
        about["teacher"] = about["teacher"] and Script(**about["teacher"])
        about["student"] = Student(stored["weights"], stored["squares"], about["student"]).copy()
        return cls(**about, **{name: stored[name] for name in _ARRAYS})


_ARRAYS = ("velocity", "earlier")


def share_of_the_budget(course: Course) -> float:
    """The rest is for the trainings apart. Small corrections to a script need all games pooled."""
    return 0.92 if course.is_refining else 0.6


def trial_games(course: Course) -> int:
    return math.ceil(_GAMES_IN_A_TRIAL * course.games)


def begin(course: Course, on_games: OnGames) -> Foundation:
    game = course.match.game
    usual = Script(game.default_policy) if game.policies else None
    survey = survey_of(course, usual, on_games)
    blind, lesson = encoding_of(course.match, survey), Syllabus(course, survey).trial()
    teacher = best_script(course, lesson, blind, trial_games(course) // 2, on_games)
    if teacher != usual:
        survey = survey_of(course, teacher, on_games)
    by_rollouts = _suits_rollouts(course, survey)
    cost = GAMES_IN_A_GAME_OF_ROLLOUTS if by_rollouts else 1
    games = share_of_the_budget(course) * course.games / cost
    round_games = max(_FEWEST_GAMES_IN_A_ROUND, int(games / COPIES / _MOST_ROUNDS))
    rounds = max(1, int(games / COPIES / round_games))
    random = np.random.default_rng(course.match.seed % 2**63)
    student = Student.fresh(survey.rows, random)
    state = (student, np.zeros_like(student.weights), student.weights[:0, 0])
    cooling_from = rounds - round(_COOLING * rounds)
    found = Foundation(survey, teacher, by_rollouts, round_games, rounds, cooling_from, *state)
    _warm_up(found, course, random, on_games)
    return found


def _suits_rollouts(course: Course, survey: Survey) -> bool:
    game = course.match.game
    is_short = survey.moves_a_game < _MOST_MOVES_FOR_ROLLOUTS
    return course.is_refining and game.search.rollout in game.policies and is_short


def _warm_up(found: Foundation, course: Course, random: Any, on_games: OnGames) -> None:
    """Practice at a pace of 0 shows which features are common, and how large gradients are."""
    student, syllabus = found.student, Syllabus(course, found.survey, found.by_rollouts)
    seated = course.seated(found.practice_brain(found.encoding(course, found.survey)))
    for is_first in (True, False):
        lesson, games = syllabus.lesson(student, 0, 0), range(found.round_games)
        student.squares[:] = 0
        student.note([practise(seated, lesson, (Purpose.WARM_UP,), games, on_games)])
        if is_first:
            student.scatter_common_rows(random, _SCATTER)
    student.squares /= 1 - FADING


def rounds_of(
    found: Foundation, course: Course, spread: Spread, on_games: OnGames
) -> Iterator[None]:
    """Trains it to the end. Whenever this yields, it can be stored, and taken up again."""
    syllabus = Syllabus(course, found.survey, found.by_rollouts)
    encoding = found.encoding(course, found.survey)
    seated = course.seated(found.practice_brain(encoding))
    planned = found.rounds

    def practise_apart(number: int) -> tuple[Student, Session]:
        copy, cooled = found.student.copy(), max(0, found.done - found.cooling_from)
        pace = max(SLOWEST_PACE, 1 - cooled / max(1, found.rounds - found.cooling_from))
        lesson = syllabus.lesson(copy, pace, found.done / found.rounds)
        purpose = (Purpose.FOUNDATION, found.done, number)
        return copy, practise(seated, lesson, purpose, range(found.round_games), on_games)

    while found.done < found.rounds:
        found.student.fade()
        _take_mean_step(found, spread(practise_apart, range(COPIES)), syllabus.may_need_mixing)
        found.done += 1
        # Near a mixed equilibrium no player gains on another, however much is left to learn.
        if not found.stopped_early and not syllabus.may_need_mixing:
            _check_progress(found, planned, syllabus, encoding, on_games)
        yield
    if not found.is_finished:
        found.temperature = _temperature(found, syllabus, encoding, on_games)
        found.velocity = found.earlier = found.velocity[:0, 0]
        yield


def _take_mean_step(
    found: Foundation, copies: Iterator[tuple[Student, Session]], mixes: bool
) -> None:
    # Play circles round a mixed equilibrium, and momentum would widen the circles.
    momentum, stride = (0.0, _STRIDE_WITHOUT_MOMENTUM) if mixes else (_MOMENTUM, _STRIDE)
    student, sessions = found.student, []
    step, squares = np.zeros_like(student.weights), np.zeros_like(student.squares)
    for copy, session in copies:
        copy.weights -= student.weights
        step += copy.weights
        squares += copy.squares
        sessions.append(session)
    step /= COPIES
    found.velocity = momentum * found.velocity + step
    student.weights += stride * (step + momentum * found.velocity)
    student.squares[:] = squares / COPIES
    student.note(sessions)


def _check_progress(
    found: Foundation, planned: int, syllabus: Syllabus, encoding: Encoding, on_games: OnGames
) -> None:
    """Cools at once, and for a shorter time, if three quarters of the work has gained nothing."""
    now, course = found.student.weights[ACTOR], syllabus.course
    for check in (round(share * planned) for share in _CHECKS):
        if found.done == check // 4:
            found.earlier = np.concatenate([found.earlier, now])
        elif found.done == check and len(found.earlier):
            then, found.earlier = found.earlier[: len(now)].copy(), found.earlier[len(now) :]
            trial = Trial(course, syllabus.trial(), (Purpose.PROGRESS, check), on_games)
            new, old = (found.brain(encoding, network, 0.0) for network in (now, then))
            if trial.gain(new, old, trial_games(course)).is_below(_GAIN_WORTH_THE_TIME):
                found.stopped_early, found.cooling_from = True, found.done
                found.rounds = found.done + min(found.done, round(_COOLING * planned))


def _temperature(
    found: Foundation, syllabus: Syllabus, encoding: Encoding, on_games: OnGames
) -> float:
    """0 always takes the best rated move, and 1 mixes the moves as in training.

    At a mixed equilibrium the moves are equally good, so always taking one gains little. A player
    that can be read loses much, so only a large gain is worth that risk."""
    if not syllabus.may_need_mixing:
        return 0.0
    trial = Trial(syllabus.course, syllabus.trial(), (Purpose.TEMPERATURE,), on_games)
    sharp, mixed = (found.brain(encoding, found.student.weights[ACTOR], t) for t in (0.0, 1.0))
    gain = trial.gain(sharp, mixed, 2 * trial_games(syllabus.course))
    return 0.0 if gain.is_above(_GAIN_WORTH_BEING_PREDICTABLE) else 1.0


def carried_to(found: Foundation, course: Course, on_games: OnGames) -> Foundation:
    """The same student, reading a variant's fields and cards too."""
    return replace(
        found, survey=found.survey.carried_to(survey_of(course, found.teacher, on_games))
    )
