"""The bots' moves, one at a time, in a game that is played in Python."""

import functools
from typing import Any

import numpy as np

from simcore.compiler.builds import Build
from simcore.compiler.program import Program, jit_disabled
from simcore.engine.faults import explain_compile_error
from simcore.engine.loop import Engine
from simcore.engine.match import Match
from simcore.engine.replay import Replay
from simcore.kit.game import Game
from simcore.kit.records import Array, pack


@functools.cache
def _deciding(engine: Engine, game: Game, build: Build) -> Program:
    decide = engine.decide

    def decide_once(work: Any, rules: Any, chosen: Array) -> None:
        chosen[0] = decide(work, rules)

    return Program(decide_once, [engine.workspace, game.rules, (np.int64, 1)], build)


def program_for(match: Match) -> Program | None:
    """A script decides quickly enough in Python. A search or a network doesn't."""
    if not match.extra_kinds or jit_disabled():
        return None
    return _deciding(match.engine, match.game, match.build)


class Bots:
    def __init__(self, replay: Replay) -> None:
        self._replay, self._program = replay, program_for(replay.match)
        # The engine watches every 64th game for a script that meddles, which is slow in Python.
        replay.work.number = 1
        if self._program:
            self._work, self._rules = pack(replay.work), pack(replay.rules)

    def choose(self) -> int:
        replay = self._replay
        if self._program is None:
            return int(replay.match.engine.decide(replay.work, replay.rules))
        self._work["state"], chosen = pack(replay.state), np.zeros(1, np.int64)
        with explain_compile_error(replay.match.game):
            self._program(self._work, self._rules, chosen)
        return int(chosen[0])
