"""Faults in a game's code, explained by the line of the game that they come from."""

import contextlib
import dis
import linecache
import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simcore.common.whose import is_game_file
from simcore.compiler.builds import CompileError
from simcore.compiler.references import to_compile
from simcore.compiler.slips import Slip
from simcore.kit.game import Game
from simcore.kit.strict import SlipError

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_LOCATION = re.compile(r'([^\s"]+\.py)(?:", line | \()(\d+)')
_PRINTS = re.compile(r"\bprint\(")
_BOILERPLATE = ("Failed in nopython", "During:", "File ", "Pass ")
_NO_ALLOCATION = (
    "compiled code can't allocate, so it has no lists, strings, new arrays or array arithmetic."
    " Use local_array(np.int64, SIZE), local(Record) and loops."
)
_CONTRACT_HINT = (
    "\nDoes each function given to Game take the arguments that the guide lists? Do legal, rate,"
    " choose, standing and action_kind return a number on every path?"
)


class GameError(Exception):
    """A game's code is at fault. The message is for its author."""


class GameSlipError(GameError):
    """A slip that would otherwise pass unseen, or hang. It stops `verify` as it stops a run."""


def quote_line(filename: str, line: int) -> str:
    linecache.checkcache(filename)
    return f"{filename}, line {line}:\n    {linecache.getline(filename, line).strip()}"


def quote_start(function: Any) -> str:
    code = to_compile(function).__code__
    return quote_line(code.co_filename, code.co_firstlineno)


def last_game_line(error: BaseException) -> str:
    """Where the game's code was when the error was raised, on lines of its own."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_game_file(f.filename)]
    return f"\n{quote_line(frames[-1].filename, frames[-1].lineno or 0)}" if frames else ""


@contextlib.contextmanager
def explain_exception(
    game: Game, during: str, expected: type[Exception] = GameError
) -> Iterator[None]:
    try:
        yield
    except (GameError, expected):
        raise
    except SlipError as error:
        where = f"\n{quote_line(*error.place)}" if error.place else last_game_line(error)
        raise GameSlipError(f"{game.name}, {during}: {error}{where}") from error
    except Exception as error:
        what = f"{type(error).__name__}: {error}"
        where = last_game_line(error) or _CONTRACT_HINT * isinstance(error, TypeError)
        raise GameError(f"{game.name}, {during}: {what}{where}") from error


@contextlib.contextmanager
def explain_compile_error(game: Game) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        text = _COLOUR.sub("", str(error))
        where = _line_at_fault(text, [function for function in error.functions if function])
        if _PRINTS.search(where):
            raise GameSlipError(f"{game.name}: {Slip.PRINT.value}{where}") from error
        raise GameError(f"{game.name} can't be compiled: {_gist(text)}{where}") from error


def _line_at_fault(message: str, functions: list[Any]) -> str:
    for depth, function in enumerate(functions):
        code = function.__code__
        if not is_game_file(code.co_filename):
            continue
        if depth:
            # The error is inside a helper of ours, so the fault is in how it is called.
            steps = dis.get_instructions(code)
            calls = (s.positions for s in steps if s.argval == functions[depth - 1].__name__)
            lines = [place.lineno for place in calls if place and place.lineno]
        else:
            name = Path(code.co_filename).name
            lines = [int(n) for file, n in _LOCATION.findall(message) if Path(file).name == name]
        return f"\n{quote_line(code.co_filename, [*lines, code.co_firstlineno][0])}"
    return _CONTRACT_HINT


def _gist(numba_message: str) -> str:
    if "NRT required" in numba_message or "NRT" in numba_message.split("\n\n")[0]:
        return _NO_ALLOCATION
    if re.search(r"setitem\(readonly|Cannot modify readonly", numba_message):
        return "an array outside the state is a constant. Keep whatever changes in the state."
    if re.search(r"[gs]etitem\([^\n]*array\([^\n]*\), float64[,)]", numba_message):
        return "an index must be a whole number, and state.length is a float. Use int()."
    if "Only accept returning of array" in numba_message:
        return "a compiled function can't return an array. Have it fill one that it is given."
    lines = [line.strip() for line in re.split("\nFile |There are", numba_message)[0].splitlines()]
    lines = [line for line in lines if line and not line.startswith(_BOILERPLATE)]
    return re.sub(r"#\d+", "", "\n".join(lines[:8]))
