"""Whether a player should always take its best rated move, or vary its moves as it did in training.

Always taking the best makes fewer mistakes, but can be read, as in poker. So a copy of the student
is trained against each way of playing, and the way that gives less away is kept.
"""

from collections.abc import Callable
from dataclasses import replace

from simcore.kit.records import Array
from simcore.learning.classroom import OnGames, Purpose, practise
from simcore.learning.lessons import Syllabus
from simcore.learning.student import ACTOR, Student
from simcore.learning.trials import Trial
from simcore.players.learned.trained import Brain

TEMPERATURES = SHARP, MIXED = 0.0, 1.0
_ROUNDS = 8


def given_away(
    temperature: float,
    student: Student,
    syllabus: Syllabus,
    brain_of: Callable[[Array, float], Brain],
    games: int,
    on_games: OnGames,
) -> float:
    """What a reply, trained on this many games, gains against the student at this temperature."""
    usual, reply = brain_of(student.weights[ACTOR], temperature), student.copy()
    course = replace(syllabus.course, rivals=syllabus.course.player(usual, "others"))
    against, seated = replace(syllabus, course=course), course.seated(usual)
    for number in range(_ROUNDS):
        reply.fade()
        lesson, some = against.lesson(reply, 1 - number / _ROUNDS, 1.0), range(-(-games // _ROUNDS))
        reply.note([practise(seated, lesson, (Purpose.TEMPERATURE, number), some, on_games)])
    trial = Trial(course, against.trial(), (Purpose.TEMPERATURE, _ROUNDS), on_games)
    return trial.gain(brain_of(reply.weights[ACTOR], SHARP), usual, games).reward
