"""Finds the line at which compiled code failed, by playing that game again in Python."""

import contextlib
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

from simcore.common.places import AtCode, InGame
from simcore.common.whose import CodeLine, is_game_file
from simcore.compiler.slips import Caught, Slip
from simcore.engine.faults import GameError, GameSlipError, explain_exception
from simcore.kit.game import Game
from simcore.kit.umpire import StrayActionError

# Python is some hundred times slower, which a game with a search can't afford.
_SECONDS_TO_LOOK = 20


class _OutOfTimeError(BaseException):
    pass


def diagnose(
    game: Game, during: str, caught: Caught | None, in_python: Callable[[], object]
) -> GameError:
    """What went wrong. `in_python` repeats the work that failed, with strict records."""
    where = InGame(game.name, during)
    # Python would print or loop without complaint, so for those slips the guard's line must do.
    if caught is None or caught.slip is Slip.OVERFLOW:
        try:
            with explain_exception(game, during):
                _watch(in_python)
        except GameError as error:
            return error
        except _OutOfTimeError:
            if caught is None:
                return GameError(
                    "its code fails, later in the game than Python could"
                    " follow to find the line. Try birdsim verify, or a smaller search budget.",
                    where,
                )
    if caught is None:
        return GameError(
            "it fails when compiled but not in Python. Is a record"
            " assigned with = and not copy_record? birdsim verify can tell.",
            where,
        )
    return GameSlipError(caught.slip.value, where, AtCode.read(*caught.place))


def _watch(in_python: Callable[[], object]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_LOOK
    last_return: CodeLine | None = None

    def on_event(frame: FrameType, event: str, _: Any) -> None:
        nonlocal last_return
        if event == "return" and is_game_file(frame.f_code.co_filename):
            last_return = (frame.f_code.co_filename, frame.f_lineno)
            if time.monotonic() > deadline:
                raise _OutOfTimeError

    with contextlib.ExitStack() as restore:
        restore.callback(sys.setprofile, sys.getprofile())
        sys.setprofile(on_event)
        try:
            in_python()
        except StrayActionError as error:
            error.blame(last_return)
            raise
