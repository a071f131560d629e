"""Whose a file of code is: the core's, a game's or a library's."""

import functools
import sys
import sysconfig
import time
from pathlib import Path
from types import FrameType

CORE = Path(__file__).parents[1]
CORE_IMPORTED_AT = time.time()
_OURS = (CORE, CORE.with_name("analysis"))

CodeLine = tuple[str, int]
"""A file and a line."""


@functools.cache
def is_built_in(filename: str) -> bool:
    return Path(filename).is_relative_to(CORE / "games")


@functools.cache
def is_core(filename: str) -> bool:
    path = Path(filename)
    return any(map(path.is_relative_to, _OURS)) and not is_built_in(filename)


@functools.cache
def is_library(filename: str) -> bool:
    path = Path(filename)
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    standard = path.is_relative_to(sysconfig.get_path("stdlib"))
    return bool(installed) or standard or any(map(path.is_relative_to, _OURS))


@functools.cache
def is_game_file(filename: str) -> bool:
    return Path(filename).suffix == ".py" and (is_built_in(filename) or not is_library(filename))


def calling_game_line() -> CodeLine | None:
    """The line of a game's code that is running now, beneath any helpers of ours."""
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_game_file(frame.f_code.co_filename):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else None
