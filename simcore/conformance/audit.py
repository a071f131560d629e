"""Compiled code that, at every decision of a game, tries to catch it using hidden information."""

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.compiler.builds import Build
from simcore.compiler.program import Program
from simcore.engine.loop import engine_for
from simcore.kit.bases import Result
from simcore.kit.cards import TABLE
from simcore.kit.chance import Stream, branch, happens, next_word, start
from simcore.kit.game import Game
from simcore.kit.mechanics import is_over, mechanics_of
from simcore.kit.memory import bytes_of, clear, copy_record, local, same_bytes
from simcore.kit.records import Array, Record, nested
from simcore.players.members import AT_RANDOM, Kinds, pick_for


class Finding(enum.IntEnum):
    NONE = 0
    RESAMPLE_PEEKS = 1
    RESAMPLE_CHANGES_THE_KNOWN = 2
    OPTIONS_DEPEND_ON_THE_HIDDEN = 3
    POLICY_PEEKS = 4
    POLICY_CHANGES_THE_STATE = 5
    COUNTERS_ARE_READ = 6


@dataclass(frozen=True)
class Audit:
    evidence: type[Any]
    run: Callable[..., None]
    program: Program


def _mark_changes(first: Record, second: Record, marks: Array) -> None:
    left, right = bytes_of(first), bytes_of(second)
    for index in range(len(left)):
        marks[index] |= left[index] != right[index]


def _copy_without_counters(target: Any, source: Any) -> None:
    copy_record(target, source)
    clear(target.counters)


@functools.cache
def audit_for(game: Game, kinds: Kinds) -> Audit:
    mechanics, engine = mechanics_of(game), engine_for(game, True, kinds, Build.AUDIT)
    find_options, move, score_game = mechanics.find_options, mechanics.move, mechanics.score_game
    pick = pick_for(game, tuple(kind for kind in kinds if not kind.looks_ahead))
    resample, observe, start_game = mechanics.resample, mechanics.observe, engine.start_game
    Options, Chance = mechanics.options, game.chance
    observes, max_steps = bool(game.observe or game.declares_secrets), game.max_steps

    class Evidence(Record):
        """After a finding, `first` and `second` are the two states that show it."""

        finding: int
        number: int
        step: int
        stream: Stream
        world = nested(game.state)
        first = nested(game.state)
        second = nested(game.state)

    def audit_resample(state: Any, rules: Any, viewer: int, seen: Any, marks: Array) -> int:
        _copy_without_counters(seen.first, state)
        _copy_without_counters(seen.world, state)
        resample(seen.world, rules, viewer, seen.stream)
        if viewer != TABLE:
            _mark_changes(seen.first, seen.world, marks[0])
        if observes and viewer != TABLE:
            copy_record(seen.second, seen.first)
            observe(seen.first, rules, viewer)
            _mark_changes(seen.first, seen.second, marks[1])
            copy_record(seen.second, seen.world)
            observe(seen.second, rules, viewer)
            if not same_bytes(seen.first, seen.second):
                return Finding.RESAMPLE_CHANGES_THE_KNOWN
        stream = local(Stream)
        key = next_word(seen.stream)
        start(stream, key)
        copy_record(seen.first, state)
        resample(seen.first, rules, viewer, stream)
        clear(seen.first.counters)
        start(stream, key)
        copy_record(seen.second, seen.world)
        resample(seen.second, rules, viewer, stream)
        return Finding.NONE if same_bytes(seen.first, seen.second) else Finding.RESAMPLE_PEEKS

    def audit_choice(state: Any, rules: Any, member: Any, actions: Array, seen: Any) -> int:
        copy_record(seen.first, state)
        copy_record(seen.second, seen.world)
        options, stream = local(Options), local(Stream)
        others = options.actions[: find_options(seen.second, rules, options)]
        if len(others) != len(actions) or seen.second.actor != state.actor:
            return Finding.OPTIONS_DEPEND_ON_THE_HIDDEN
        for index in range(len(actions)):
            if others[index] != actions[index]:
                return Finding.OPTIONS_DEPEND_ON_THE_HIDDEN
        copy_record(stream, seen.stream)
        choice = pick(member.kind, seen.first, rules, member, actions, stream)
        if not same_bytes(seen.first, state):
            copy_record(seen.second, state)
            return Finding.POLICY_CHANGES_THE_STATE
        copy_record(stream, seen.stream)
        if choice != pick(member.kind, seen.second, rules, member, others, stream):
            return Finding.POLICY_PEEKS
        return Finding.NONE

    def audit_move(work: Any, rules: Any, action: int, seen: Any) -> int:
        chance, result = local(Chance), local(Result)
        copy_record(chance, work.chance)
        _copy_without_counters(seen.second, work.state)
        move(seen.second, rules, action, chance)
        clear(seen.second.counters)
        move(work.state, rules, action, work.chance)
        _copy_without_counters(seen.first, work.state)
        same = same_bytes(seen.first, seen.second)
        # `outcome` need only work on a finished game.
        if same and is_over(work.state):
            score_game(work.state, rules, work.result)
            score_game(seen.second, rules, result)
            same = same_bytes(result, work.result)
        return Finding.NONE if same else Finding.COUNTERS_ARE_READ

    def audit_step(work: Any, rules: Any, seen: Any, marks: Array) -> int:
        state = work.state
        actions = work.options.actions[: find_options(state, rules, work.options)]
        member, stream = work.members[work.seated[state.actor]], work.streams[state.actor]
        finding: int = Finding.NONE
        if seen.step % 8 == 0:
            finding = audit_resample(state, rules, TABLE, seen, marks)
        finding = finding or audit_resample(state, rules, state.actor, seen, marks)
        finding = finding or audit_choice(state, rules, member, actions, seen)
        if finding:
            return finding
        is_noise = work.plan.noise > 0 and happens(stream, work.plan.noise)
        action = pick(AT_RANDOM if is_noise else member.kind, state, rules, member, actions, stream)
        return audit_move(work, rules, action, seen)

    def run(work: Any, rules: Any, positions: int, games: int, seen: Any, marks: Array) -> None:
        """Whole games, until there have been this many of both.

        `marks` gets the bytes that resample ever changed, and those that observe ever did."""
        while positions > 0 or seen.number < games:
            start_game(work, rules, seen.number, 0)
            start(seen.stream, branch(0, seen.number))
            seen.step = 0
            while not is_over(work.state) and seen.step < max_steps:
                seen.finding = audit_step(work, rules, seen, marks)
                if seen.finding:
                    return
                seen.step += 1
            positions -= seen.step + 1
            seen.number += 1

    parameters = [engine.workspace, game.rules, int, int, Evidence, (np.int8, 2)]
    return Audit(Evidence, run, Program(run, parameters, Build.AUDIT))
