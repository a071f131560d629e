"""Finds a loop inside a single move, which the engine's step limit can't stop."""

import sys
from types import FrameType
from typing import Any

from simcore.batch import play_in_python
from simcore.conformance.failure import failure
from simcore.faults import explain_exception, is_game_file, quote_line
from simcore.match import Match

_MOST_LINES_IN_A_MOVE = 2_000_000
_MOST_LINES_WATCHED = 200_000


class _SeenEnoughError(BaseException):
    pass


def check_moves_return(match: Match, games: int) -> None:
    """Plays in Python, before anything is compiled, because only Python can be stopped."""
    in_move = in_all = 0
    ours: dict[str, bool] = {}

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal in_move
        in_move += 1
        if in_move > _MOST_LINES_IN_A_MOVE:
            line = quote_line(frame.f_code.co_filename, frame.f_lineno)
            raise failure(match, number, f"a move never finishes. It loops through\n{line}")
        return on_line

    def on_call(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal in_move, in_all
        code = frame.f_code
        if code.co_name == "find_options":
            in_all, in_move = in_all + in_move, 0
            if in_all > _MOST_LINES_WATCHED:
                raise _SeenEnoughError
        if code.co_filename not in ours:
            ours[code.co_filename] = is_game_file(code.co_filename)
        return on_line if ours[code.co_filename] else None

    previous = sys.gettrace()
    for number in range(min(games, 50)):
        try:
            with explain_exception(match.game, f"game {number}"):
                sys.settrace(on_call)
                try:
                    play_in_python(match, number)
                finally:
                    sys.settrace(previous)
        except _SeenEnoughError:
            return
