"""Faults in a game's code, explained by the line of the game that they come from."""

import contextlib
import dis
import re
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simcore.common.errors import UserError
from simcore.common.places import AtCode, InGame, Place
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
    "Does each function given to Game take the arguments that the guide lists? Do legal, rate,"
    " choose, standing and action_kind return a number on every path?"
)


class GameError(UserError):
    """A game's code is at fault. The message is for its author."""


class GameSlipError(GameError):
    """A slip that would otherwise pass unseen, or hang. It stops `verify` as it stops a run."""


def start_of(function: Any) -> AtCode:
    code = to_compile(function).__code__
    return AtCode.read(code.co_filename, code.co_firstlineno)


def last_game_line(error: BaseException) -> Place:
    """Where the game's code was when the error was raised, if it was running at all."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_game_file(f.filename)]
    return (AtCode.read(frames[-1].filename, frames[-1].lineno or 0),) if frames else ()


@contextlib.contextmanager
def explain_exception(
    game: Game, during: str, expected: type[Exception] = GameError
) -> Iterator[None]:
    try:
        yield
    except (GameError, expected):
        raise
    except SlipError as error:
        line = error.place or last_game_line(error)
        raise GameSlipError(error.problem, InGame(game.name, during), *line) from error
    except Exception as error:
        what, line = f"{type(error).__name__}: {error}", last_game_line(error)
        advice = _CONTRACT_HINT if isinstance(error, TypeError) and not line else ""
        raise GameError(what, InGame(game.name, during), *line, advice=advice) from error


@contextlib.contextmanager
def explain_compile_error(game: Game) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        text = _COLOUR.sub("", str(error))
        line = _line_at_fault(text, [function for function in error.functions if function])
        if line and _PRINTS.search(line.text):
            raise GameSlipError(Slip.PRINT.value, InGame(game.name), line) from error
        problem = f"{game.name} can't be compiled: {_gist(text)}"
        in_game = InGame(game.name, quiet=True)
        if line is None:
            raise GameError(problem, in_game, advice=_CONTRACT_HINT) from error
        raise GameError(problem, in_game, line) from error


def _line_at_fault(message: str, functions: list[Any]) -> AtCode | None:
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
        return AtCode.read(code.co_filename, lines[0] if lines else code.co_firstlineno)
    return None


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
    return re.sub(r"#[0-9a-f]+", "", "\n".join(lines[:8]))
