"""The proof that nobody peeks, and what to tell the author when somebody does."""

import sys
from types import FrameType
from typing import Any

import numpy as np

from simcore.common.places import AtCode
from simcore.common.whose import is_game_file
from simcore.compiler.program import CompiledCodeError, jit_disabled
from simcore.conformance.audit import Finding, audit_for
from simcore.conformance.failure import failure
from simcore.engine.diagnosis import diagnose
from simcore.engine.faults import explain_compile_error, explain_exception
from simcore.engine.match import Match
from simcore.kit.mechanics import mechanics_of
from simcore.kit.records import Array, dtype_of, leaf_fields, pack, unpack
from simcore.kit.strict import strictly
from simcore.kit.zones import declared_parts
from simcore.players.members import pick_for

_POSITIONS_PER_GAME = 20
_FEWEST_POSITIONS_TO_JUDGE_COVERAGE = 2000

_PROBLEMS = {
    Finding.RESAMPLE_PEEKS: "resample peeks: its result depends on what it should replace,"
    " in {fields}. Sort hidden cards before shuffling them, as reshuffle does.",
    Finding.RESAMPLE_CHANGES_THE_KNOWN: "resample changes {fields}, which observe says is known.",
    Finding.OPTIONS_DEPEND_ON_THE_HIDDEN: "legal peeks: its actions change with {fields}.",
    Finding.POLICY_PEEKS: "the policy peeks: its choice changes with what the player can't see"
    " ({fields}).",
    Finding.POLICY_CHANGES_THE_STATE: "the policy writes to the state: {fields}.",
    Finding.COUNTERS_ARE_READ: "apply or outcome reads a counter. Counters would leak hidden"
    " cards to a search, so keep what the rules need in a field of its own.",
}


def check_secrecy(match: Match, games: int) -> None:
    positions, layout = games * _POSITIONS_PER_GAME, dtype_of(match.game.state)
    seen, marks = audited(match, positions, 1, "while checking resample and observe")
    refuse_finding(match, seen)
    if positions >= _FEWEST_POSITIONS_TO_JUDGE_COVERAGE:
        redrawn, hidden = (_marked(changed.view(layout)) for changed in marks)
        # A declared secret that could only be one thing is rightly left as it is.
        declared = tuple(f"{part.path}." for part in declared_parts(match.game.state))
        if never_redrawn := {
            name for name in hidden - redrawn if not f"{name}.".startswith(declared)
        }:
            field = min(never_redrawn)
            raise failure(match, None, f"observe hides {field}, but resample never redraws it.")


def refuse_finding(match: Match, seen: Any) -> None:
    if seen.finding:
        problem = _PROBLEMS[Finding(seen.finding)].format(fields=_differences(seen))
        line = _line_that_peeks(match, seen) if seen.finding == Finding.POLICY_PEEKS else []
        raise failure(match, seen.number, f"at move {seen.step + 1}, {problem}", *line)


def prepare_audit(match: Match) -> None:
    if not jit_disabled():
        with explain_compile_error(match.game):
            audit_for(match.game, match.kinds).program.prepare()


def audited(match: Match, positions: int, games: int, during: str) -> tuple[Any, Array]:
    """The evidence and the marks of `audit.py`. Only a fault in the game's code raises."""
    audit = audit_for(match.game, match.kinds)
    seen, marks = audit.evidence(), np.zeros((2, dtype_of(match.game.state).itemsize), np.int8)

    def in_python() -> None:
        work, rules = match.strict_records()
        for state in (seen.world, seen.first, seen.second):
            strictly(state, "state")
        audit.run(work, rules, positions, games, seen, marks)

    if jit_disabled():
        with explain_exception(match.game, during):
            in_python()
        return seen, marks
    prepare_audit(match)
    (work, rules), packed = match.packed_copies(), pack(seen)
    try:
        audit.program(work, rules, positions, games, packed, marks)
    except CompiledCodeError as error:
        seen.number = int(packed["number"])
        raise diagnose(match.game, during, error.caught, in_python) from None
    return unpack(audit.evidence, packed), marks


def _marked(marks: Array) -> set[str]:
    return {name for name, field in leaf_fields(marks).items() if field.any()}


def _differences(seen: Any) -> str:
    first, second = leaf_fields(pack(seen.first)), leaf_fields(pack(seen.second))
    names = [name for name in first if not np.array_equal(first[name], second[name])]
    shown = [name for name in names if not name.startswith("counters")] or names
    return ", ".join(f"state.{name}" for name in shown)


def _line_that_peeks(match: Match, seen: Any) -> list[AtCode]:
    """The last line on which the policy agreed with itself in the two states."""
    first, second = (_trace_policy(match, state, seen) for state in (seen.first, seen.second))
    for index, (left, right) in enumerate(zip(first, second, strict=False)):
        if left != right and index:
            filename, line, _ = left if left[:2] == right[:2] and left[2][0] else first[index - 1]
            return [AtCode.read(filename, line)]
    return []


def _trace_policy(match: Match, state: Any, seen: Any) -> list[tuple[str, int, Any]]:
    mechanics, work, rules = mechanics_of(match.game), match.workspace(), match.rules.copy()
    match.engine.start_game(work, rules, seen.number, 0)
    actions = work.options.actions[: mechanics.find_options(state, rules, work.options)]
    pick, member = pick_for(match.game, match.kinds), work.members[0]
    steps = []

    def trace(frame: FrameType, event: str, value: Any) -> Any:
        if not is_game_file(frame.f_code.co_filename):
            return None
        numbers = [v for v in frame.f_locals.values() if isinstance(v, int | float | np.number)]
        returned = [value] if isinstance(value, int | float | np.number) else []
        steps.append((frame.f_code.co_filename, frame.f_lineno, (returned, numbers)))
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        pick(member.kind, state, rules, member, actions, seen.stream.copy())
    finally:
        sys.settrace(previous)
    return steps
