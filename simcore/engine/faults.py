"""Faults in a game's code, explained by the line of the game that they come from."""

import contextlib
import traceback
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simcore.common.errors import UserError
from simcore.common.places import AtCode, InGame, Place
from simcore.common.whose import is_game_file
from simcore.compiler.builds import CompileError
from simcore.compiler.references import to_compile
from simcore.compiler.slips import Slip
from simcore.engine.contract import breaches, missing_return
from simcore.engine.forms import unsupported_forms
from simcore.kit.game import Game
from simcore.kit.strict import SlipError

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
        if isinstance(error, TypeError) and "NoneType" in str(error):
            if line:
                advice = "Does a function end without a return, on some path?"
            elif (fault := missing_return(game)) and fault.code:
                what, advice = fault.problem, ""
                line = (AtCode.read(fault.code.co_filename, fault.line),)
        raise GameError(what, InGame(game.name, during), *line, advice=advice) from error


@contextlib.contextmanager
def explain_compile_error(game: Game) -> Iterator[None]:
    try:
        yield
    except CompileError as error:
        faults, in_game = _all_faults(game, error), InGame(game.name, quiet=True)
        if not faults:
            problem = f"{game.name} can't be compiled: {error.faults[0].problem}"
            advice = _CONTRACT_HINT if error.faults[0].code else ""
            raise GameError(problem, in_game, advice=advice) from error
        (line, problem), *others = faults.items()
        if set(faults.values()) == {Slip.PRINT.value}:
            raise GameSlipError(problem, InGame(game.name), line) from error
        if not others:
            raise GameError(f"{game.name} can't be compiled: {problem}", in_game, line) from error
        listing = "\n\n".join(
            place.added_to(f"{number}. {problem}")
            for number, (place, problem) in enumerate(faults.items(), 1)
        )
        problem = f"{game.name} can't be compiled, for {len(faults)} reasons.\n\n{listing}"
        raise GameError(problem, in_game, replace(line, quiet=True)) from error


def _all_faults(game: Game, error: CompileError) -> dict[AtCode, str]:
    """The plainest account of each faulty line of the game's, in their order."""
    own = [function for function in error.unproven if is_game_file(function.__code__.co_filename)]
    forms = [fault for function in own for fault in unsupported_forms(function)]
    explained = {fault.code for fault in forms}
    typed = [fault for fault in error.faults if not (fault.vague and fault.code in explained)]
    by_line: dict[tuple[str, int], str] = {}
    for fault in (*breaches(game), *forms, *sorted(typed, key=lambda fault: fault.vague)):
        if fault.code and is_game_file(fault.code.co_filename):
            by_line.setdefault((fault.code.co_filename, fault.line), fault.problem)
    return {AtCode.read(*place): problem for place, problem in sorted(by_line.items())}
