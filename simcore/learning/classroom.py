"""Runs the compiled practice for one match, and explains a fault in the game's code."""

import enum
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simcore.compiler.program import CompiledCodeError, jit_disabled
from simcore.engine.batch import slices
from simcore.engine.diagnosis import diagnose
from simcore.engine.faults import explain_compile_error, explain_exception
from simcore.engine.loop import engine_for
from simcore.engine.match import Match
from simcore.kit.chance import branch
from simcore.kit.records import Array, dtype_of, pack, unpack
from simcore.learning.practice import SCORE, Lesson, Practice, Task, practice_for
from simcore.learning.tape import Tape
from simcore.players.learned import LEARNED
from simcore.players.members import EVERYDAY

OnGames = Callable[[int], None]
"""Hears of progress many times a second, from any thread, and may raise to stop the work."""

_DURING = "while the learned player practised"
_SUMS = ("decisions_made", "squared_advantages", "preferences")
_per_thread = threading.local()


class Purpose(enum.IntEnum):
    """What some games are for. Each has deals of its own."""

    SURVEY = 0
    SCRIPTS = 1
    WARM_UP = 2
    FOUNDATION = 3
    PROGRESS = 4
    TEMPERATURE = 5
    FINISHING = 6
    CHECK = 7
    WHIMS = 8


def practice_of(match: Match) -> Practice:
    engine = engine_for(match.game, True, (*EVERYDAY, LEARNED), match.build)
    return practice_for(match.game, engine, match.build)


def prepare_practice(match: Match, on_compile: Callable[[], None] = lambda: None) -> None:
    if not jit_disabled():
        with explain_compile_error(match.game):
            practice_of(match).program.prepare(on_compile)


@dataclass(frozen=True)
class Session:
    """What came of some games. `results[game, member]` is as `practice.py` has it."""

    results: Array
    lesson: Lesson
    sums: dict[str, Any]


def _blank_tape() -> Array:
    """It is large, so each thread keeps one."""
    if not hasattr(_per_thread, "tape"):
        _per_thread.tape = np.zeros((), dtype_of(Tape))
    for name in ("size", "row_count", *_SUMS):
        _per_thread.tape[name] = 0
    return _per_thread.tape


def practise(
    match: Match, lesson: Lesson, purpose: tuple[int, ...], games: range, on_games: OnGames
) -> Session:
    """None of these deals is one of the study's."""
    seed = match.seed
    for step in (-2, *purpose):
        seed = branch(seed, step)
    practice, results = practice_of(match), np.zeros((len(games), match.players, SCORE + 1))

    def in_python(first: int, stop: int, its_lesson: Lesson) -> Tape:
        (work, rules), tape = replace(match, seed=seed).strict_records(), Tape()
        practice.run(work, rules, its_lesson, tape, first, stop, results[first - games.start :])
        return tape

    if jit_disabled():
        with explain_exception(match.game, _DURING):
            python_tape = in_python(games.start, games.stop, lesson := lesson.copy())
        on_games(len(games))
        return Session(results, lesson, {name: getattr(python_tape, name) for name in _SUMS})
    prepare_practice(match)
    (work, rules), packed, tape = match.packed_copies(), pack(lesson), _blank_tape()
    work["plan"]["seed"] = seed
    if lesson.task in (Task.LEARN, Task.LEARN_BY_ROLLOUTS) and match.game.observe:
        memories = work["members"]["learned"]
        memories["is_trusted"] = memories["senses"]["imagined_kinds"] == 0
    for first, stop in slices(games.start, games.stop):
        try:
            practice.program(work, rules, packed, tape, first, stop, results[first - games.start :])
        except CompiledCodeError as error:
            failed = int(work["number"])

            def again(number: int = failed) -> None:
                in_python(number, number + 1, unpack(Lesson, packed))

            raise diagnose(match.game, _DURING, error.caught, again) from None
        on_games(stop - first)
    return Session(results, unpack(Lesson, packed), {name: tape[name].copy() for name in _SUMS})
