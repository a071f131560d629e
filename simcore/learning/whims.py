"""How loosely a player must choose for a given share of its moves to be slips.

A looser choice is a softmax at a higher temperature, so most slips are close calls.
"""

import numpy as np

from simcore.engine.match import Match
from simcore.kit.records import Array
from simcore.kit.vectors import WIDTH
from simcore.learning.classroom import OnGames, Purpose, practise
from simcore.learning.practice import LOGITS_KEPT, Lesson, Task
from simcore.players.learned.trained import WHIMS

_DECISIONS, _GAMES_AT_A_TIME, _MOST_GAMES = 4000, 20, 400
_TEMPERATURES = np.geomspace(1e-3, 1e4, 300)


def temperatures_for(
    seated: Match, lesson: Lesson, network: Array, usual: float, on_games: OnGames
) -> list[float]:
    """For each of `WHIMS`. One beyond what any temperature gives is as good as random."""
    logits = np.full((_DECISIONS, LOGITS_KEPT), -np.inf)
    lesson.task, lesson.samples, lesson.sample_room = (
        Task.SAMPLE_LOGITS,
        logits.ctypes.data,
        _DECISIONS,
    )
    lesson.pupil.actor, lesson.pupil.rows = network.ctypes.data, len(network) // WIDTH
    for first in range(0, _MOST_GAMES, _GAMES_AT_A_TIME):
        if lesson.sample_count < _DECISIONS:
            games = range(first, first + _GAMES_AT_A_TIME)
            lesson = practise(seated, lesson, (Purpose.WHIMS,), games, on_games).lesson
    if not lesson.sample_count:
        return [usual] * len(WHIMS)
    gaps = logits[: lesson.sample_count] - logits[: lesson.sample_count].max(axis=1, keepdims=True)
    tried = np.array([usual, *_TEMPERATURES[usual < _TEMPERATURES]])
    slips = np.array([np.mean(1 - 1 / np.exp(gaps / max(t, 1e-9)).sum(axis=1)) for t in tried])
    return [usual, *np.interp(WHIMS[1:], slips - slips[0], tried).tolist()]
