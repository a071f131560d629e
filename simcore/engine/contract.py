"""Explains a fault by what the engine needs a game's functions to take and to return."""

import dis
import inspect
import itertools
from collections.abc import Iterator
from types import FunctionType

from simcore.compiler.builds import Fault
from simcore.compiler.references import to_compile
from simcore.kit.game import Game


def _duties(game: Game) -> Iterator[tuple[str, FunctionType, str, str]]:
    """Each function's role, its arguments, and what it must return."""
    move, notes = "move" if game.moves else "action", ", notes" if game.notes else ""
    count = "" if game.moves else "how many actions it wrote, since the game declares no moves"
    duties = {
        "reset": ("state, rules, chance", ""),
        "legal": (f"state, rules, {'options' if game.moves else 'actions'}", count),
        "apply": (f"state, rules, {move}, chance", ""),
        "reveal": ("state, rules, picks, chance", ""),
        "outcome": ("state, rules, result", ""),
        "rate": (f"state, rules, weights, {move}{notes}", "how good the move looks"),
        "survey": ("state, rules, weights, actions, notes", ""),
        "whim": ("weights, notes, rating, best, stream", "a rating"),
        "choose": ("state, rules, weights, actions, stream", "one of the actions"),
        "hint": (f"state, rules, weights, {move}, notes, hints", ""),
        "resample": ("state, rules, viewer, stream", ""),
        "observe": ("state, rules, viewer", ""),
        "standing": ("state, rules, seat", "how well the seat is doing"),
        "action_kind": (f"state, rules, {move}", "the move's kind"),
    }
    for role, (takes, returns) in duties.items():
        if isinstance(function := to_compile(getattr(game, role)), FunctionType):
            yield role, function, takes, returns


def _returns_none(function: FunctionType) -> list[bool]:
    """For each way out of the function."""
    ways = []
    for before, step in itertools.pairwise(dis.get_instructions(function)):
        if step.opname == "RETURN_CONST":
            ways.append(step.argval is None)
        elif step.opname == "RETURN_VALUE":
            ways.append(before.opname == "LOAD_CONST" and before.argval is None)
    return ways


def _no_number(role: str, function: FunctionType, returns: str) -> Fault:
    code = function.__code__
    problem = f"{role} must return a number on every path: {returns}."
    return Fault(problem, code, code.co_firstlineno)


def breaches(game: Game) -> Iterator[Fault]:
    for role, function, takes, returns in _duties(game):
        code, ways_out = function.__code__, _returns_none(function)
        try:
            inspect.signature(function).bind(*takes.split(", "))
        except TypeError:
            because = ", since the game has notes" if role == "rate" and game.notes else ""
            problem = f"{role} must take the arguments ({takes}){because}."
            yield Fault(problem, code, code.co_firstlineno)
        if returns and ways_out and all(ways_out):
            yield _no_number(role, function, returns)


def missing_return(game: Game) -> Fault | None:
    """A function that returns a number on only some paths compiles, and fails when it's played."""
    for role, function, _, returns in _duties(game):
        if returns and any(_returns_none(function)):
            return _no_number(role, function, returns)
    return None
