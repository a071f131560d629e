"""Plays a few games before training, to see what the game's state holds."""

from dataclasses import replace

import numpy as np

from simcore.engine.faults import GameError
from simcore.kit.records import dtype_of
from simcore.kit.vectors import WIDTH
from simcore.learning.classroom import OnGames, Purpose, Session, practise
from simcore.learning.course import Course
from simcore.learning.encoding import Survey, encoding_of
from simcore.learning.leaves import leaves_of
from simcore.learning.practice import BEFORE, LEAD, SAMPLE, SCORE, Lesson, Task
from simcore.learning.student import blank_network
from simcore.learning.survey import Samples, facts_of
from simcore.players.learned.candidates import MOST_CANDIDATES
from simcore.players.learned.trained import WHIMS, Brain, Script
from simcore.players.learned.view import view_type

_FIRST_GAMES, _GAMES = 24, 300
_MOST_SAMPLES, _MOST_BYTES = 3000, 60_000_000
_NOISE = 0.1
_MOST_MOVES = 20_000


def survey_of(course: Course, teacher: Script | None, on_games: OnGames) -> Survey:
    """`outcome` is written for a finished game. It may fail on others, or alter them."""
    try:
        survey = _surveyed(course, teacher, Survey(), on_games)
    except GameError:
        survey = None
    survey = survey or _surveyed(course, teacher, Survey(sees_standings=False), on_games)
    assert survey
    return survey.completed(course.match)


def _surveyed(
    course: Course, teacher: Script | None, survey: Survey, on_games: OnGames
) -> Survey | None:
    first, samples = _sampled(course, teacher, survey, _FIRST_GAMES, 0.25, on_games)
    shortfalls = samples.views["table"]["second_shortfall"][:, BEFORE]
    if len(shortfalls := shortfalls[(shortfalls > 1e-6) & (shortfalls < 1)]):
        usual = float(np.median(shortfalls))
        survey = replace(survey, usual_gap=usual / (1 - usual))
    decisions = max(1, first.lesson.decisions) / _FIRST_GAMES
    games = int(np.clip(_room(course) / decisions, _GAMES, _MOST_SAMPLES))
    chance = min(1.0, _room(course) / (decisions * games))
    session, samples = _sampled(course, teacher, survey, games, chance, on_games)
    if session.lesson.outcome_meddles:
        return None
    leads, scores = session.results[..., LEAD], session.results[..., SCORE]
    return replace(
        survey,
        facts={leaf.name: facts_of(leaf, samples) for leaf in leaves_of(course.match.game)},
        kinds_seen=sum(1 << kind for kind in np.unique(samples.kinds).tolist()),
        moves_a_game=session.lesson.moves / games,
        usual_lead=float(leads.mean()),
        lead_spread=float(leads.std()) or 1.0,
        usual_score=float(scores.mean()),
        score_spread=float(scores.std()) or 1.0,
    )


def _room(course: Course) -> int:
    size = dtype_of(view_type(course.match.game)).itemsize * len(SAMPLE)
    return int(np.clip(_MOST_BYTES // size, 20, _MOST_SAMPLES))


def _sampled(
    course: Course,
    teacher: Script | None,
    survey: Survey,
    games: int,
    chance: float,
    on_games: OnGames,
) -> tuple[Session, Samples]:
    """The teacher plays, with some moves at random. With no teacher, all are."""
    match, room, network = course.match, _room(course), blank_network(1)
    encoding = encoding_of(match, survey, shortlist=MOST_CANDIDATES)
    brain = Brain(encoding, [None], [0.0] * len(WHIMS), teacher, teacher)
    views = np.zeros((room, len(SAMPLE)), dtype_of(view_type(match.game)))
    kinds, lesson = np.zeros(room, np.int64), Lesson()
    lesson.task, lesson.pupils = Task.SAMPLE_VIEWS, course.pupils
    lesson.most_moves = min(match.game.max_steps, _MOST_MOVES)
    lesson.aim.lead_spread = lesson.aim.score_spread = 1.0
    lesson.pupil.actor, lesson.pupil.rows = network.ctypes.data, len(network) // WIDTH
    lesson.sample_chance, lesson.sample_room = chance, room
    lesson.samples, lesson.sample_kinds = views.ctypes.data, kinds.ctypes.data
    seated = course.seated(brain, _NOISE if teacher else 1.0)
    session = practise(seated, lesson, (Purpose.SURVEY,), range(games), on_games)
    taken = max(1, session.lesson.sample_count)
    return session, Samples(views[:taken], kinds[:taken], match.players)
