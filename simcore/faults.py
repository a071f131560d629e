"""Faults in a game's code, explained by the line of the game that they come from."""

import contextlib
import linecache
import re
import traceback
from collections.abc import Iterator
from pathlib import Path

from simcore.game import Game

_CORE = Path(__file__).parent
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LOCATION = re.compile(r'File "([^"]+)", line (\d+)')
_BOILERPLATE = ("Failed in nopython", "During:", "File ", "There are", "- Of which", "With arg")
_NO_ALLOCATION = (
    "compiled code can't allocate, so it has no lists, strings, new arrays or array arithmetic."
    " Use local_array(np.int64, SIZE), local(Record) and loops."
)


class GameError(Exception):
    """A game's code is at fault. The message is for its author."""


def is_game_file(filename: str) -> bool:
    path = Path(filename)
    if path.is_relative_to(_CORE):
        return path.is_relative_to(_CORE / "games")
    libraries = {"site-packages", "dist-packages"} & set(path.parts)
    standard = path.is_relative_to(Path(traceback.__file__).parent)
    return path.suffix == ".py" and not libraries and not standard


def quote_line(filename: str, line: int) -> str:
    return f"{filename}, line {line}:\n    {linecache.getline(filename, line).strip()}"


def last_game_line(error: BaseException) -> str:
    """Where the game's code was when the error was raised, on lines of its own."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_game_file(f.filename)]
    return f"\n{quote_line(frames[-1].filename, frames[-1].lineno or 0)}" if frames else ""


@contextlib.contextmanager
def explain_exception(game: Game, during: str) -> Iterator[None]:
    try:
        yield
    except GameError:
        raise
    except Exception as error:
        what = f"{type(error).__name__}: {error}"
        raise GameError(f"{game.name}, {during}: {what}{last_game_line(error)}") from error


@contextlib.contextmanager
def explain_compile_error(game: Game) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        text = _COLOUR.sub("", str(error))
        places = [(f, int(n)) for f, n in _LOCATION.findall(text)]
        places = [(str(Path(f).resolve()), n) for f, n in places]
        ours = [place for place in places if is_game_file(place[0])]
        where = f"\n{quote_line(*ours[0])}" if ours else ""
        raise GameError(f"{game.name} can't be compiled: {_gist(text)}{where}") from error


def _gist(numba_message: str) -> str:
    if "NRT required" in numba_message or "NRT" in numba_message.split("\n\n")[0]:
        return _NO_ALLOCATION
    lines = [line.strip() for line in numba_message.split('\nFile "')[0].splitlines()]
    lines = [line for line in lines if line and not line.startswith(_BOILERPLATE)]
    return re.sub(r"#\d+", "", "\n".join(lines[:8]))
