"""The compiled program of training. It plays games to sample them, to learn, or to try a player."""

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.compiler.builds import Build
from simcore.compiler.program import Program
from simcore.engine.loop import Engine
from simcore.kit.bases import Result, finish
from simcore.kit.chance import Stream, below, branch, happens, start
from simcore.kit.game import Game
from simcore.kit.mechanics import is_over, mechanics_of
from simcore.kit.memory import clear, copy_record, same_bytes
from simcore.kit.records import Array, Record
from simcore.kit.vectors import WIDTH, array_at, scratch
from simcore.learning.rewards import Aim, reward_of
from simcore.learning.tape import Pupil, Tape, learn, note_preference, record
from simcore.learning.weighing import make_weigher
from simcore.players.aims import lead_of, share_of
from simcore.players.learned.candidates import Candidates
from simcore.players.learned.thinking import Thought, drawn_from, mind_of
from simcore.players.learned.view import onlooker_of, view_type

REWARD, SHARE, LEAD, SCORE = range(4)
"""What is kept of each member's game."""
SEEN, BEFORE, AFTER, OTHER_BEFORE, OTHER_AFTER = SAMPLE = range(5)
"""The views of a sampled decision: as the player sees it, and one move in two imagined worlds."""
LOGITS_KEPT = 16
_UNFINISHED = -1.0
# The share of decisions that get rollouts. The script makes the rest, so games stay varied.
_WEIGHED = 0.3


class Task(enum.IntEnum):
    PLAY = 0
    LEARN = 1
    SAMPLE_VIEWS = 2
    SAMPLE_LOGITS = 3
    LEARN_BY_ROLLOUTS = 4


class Lesson(Record):
    """`pupils` has a bit for each member who learns. A sample is taken with `sample_chance`."""

    task: int
    aim: Aim
    pupil: Pupil
    pupils: int
    most_moves: int

    sample_chance: float
    sample_room: int
    samples: int
    sample_kinds: int
    sample_count: int
    outcome_meddles: bool
    decisions: int
    moves: int


@dataclass(frozen=True)
class Practice:
    run: Callable[..., None]
    program: Program


def _note_result(aim: Aim, result: Result, rules: Any, seat: int, out: Array) -> None:
    out[REWARD], out[SHARE] = reward_of(aim, result, rules, seat), share_of(result, rules, seat)
    out[LEAD], out[SCORE] = lead_of(result, rules, seat), result.scores[seat]


def _keep_logits(lesson: Lesson, thought: Thought) -> None:
    kept = array_at(np.float64, lesson.samples, lesson.sample_room * LOGITS_KEPT)
    for index in range(min(thought.candidates.count, LOGITS_KEPT)):
        kept[lesson.sample_count * LOGITS_KEPT + index] = thought.logits[index]
    lesson.sample_count += 1


def _make_sampler(game: Game) -> Callable[..., None]:
    mind, View, note_standings = mind_of(game), view_type(game), onlooker_of(game).note_standings
    imagine, try_move, observe, Imagination = (
        mind.imagine,
        mind.try_move,
        mind.observe,
        mind.imagination,
    )
    views_each = len(SAMPLE)

    def outcome_meddles(state: Any, rules: Any, plain: Any, scored: Any) -> bool:
        copy_record(plain.state, state)
        copy_record(scored.state, state)
        note_standings(scored, rules, state.actor)
        clear(plain.state.counters)
        clear(scored.state.counters)
        return not same_bytes(plain.state, scored.state)

    def sample(
        state: Any, rules: Any, member: Any, actions: Array, stream: Stream, lesson: Lesson
    ) -> None:
        first = lesson.sample_count * views_each
        views = array_at(View, lesson.samples, lesson.sample_room * views_each)[first:]
        weights = array_at(np.float32, lesson.pupil.actor, lesson.pupil.rows * WIDTH)
        if member.learned.senses.sees_standings:
            lesson.outcome_meddles |= outcome_meddles(state, rules, views[BEFORE], views[AFTER])
        if lesson.outcome_meddles:
            return
        mine, candidates, action = scratch(Imagination), scratch(Candidates), 0
        for before in (BEFORE, OTHER_BEFORE):
            imagine(state, rules, member, actions, stream, weights, views[before], mine, candidates)
            if candidates.count < 2:
                return
            # Mostly the better moves, as in play.
            index = below(stream, 1 + below(stream, candidates.count))
            for other in range(candidates.count):
                if before == OTHER_BEFORE and candidates.actions[other] == action:
                    index = other
            action = candidates.actions[index]
            copy_record(views[before + 1], views[before])
            try_move(rules, member, views[before + 1], mine, candidates, index)
            kinds = array_at(np.int64, lesson.sample_kinds, lesson.sample_room)
            kinds[lesson.sample_count] = candidates.kinds[index]
        copy_record(views[SEEN], views[BEFORE])
        observe(views[SEEN].state, rules, state.actor)
        lesson.sample_count += 1

    return sample


@functools.cache
def practice_for(game: Game, engine: Engine, build: Build) -> Practice:
    mechanics, think, sample = mechanics_of(game), mind_of(game).think, _make_sampler(game)
    find_options, move, score_game = mechanics.find_options, mechanics.move, mechanics.score_game
    weigh = make_weigher(game)
    start_game, decide, step_limit = engine.start_game, engine.decide, len(game.ends)

    def try_something(work: Any, rules: Any, lesson: Lesson, tape: Tape) -> int:
        state, thought, pupil = work.state, scratch(Thought), lesson.pupil
        actions = work.options.actions[: find_options(state, rules, work.options)]
        if len(actions) == 1:
            return actions[0]
        member, stream = work.members[work.seated[state.actor]], work.streams[state.actor]
        weights = array_at(np.float32, pupil.actor, pupil.rows * WIDTH)
        think(state, rules, member, actions, stream, weights, thought)
        if thought.candidates.count == 1:
            return thought.candidates.actions[0]
        note_preference(tape, thought)
        if lesson.task == Task.SAMPLE_LOGITS and lesson.sample_count < lesson.sample_room:
            _keep_logits(lesson, thought)
        if lesson.task == Task.LEARN_BY_ROLLOUTS:
            weigh(state, rules, member, stream, lesson.aim, pupil, thought, tape)
        chosen = drawn_from(thought, 1.0, stream)
        if lesson.task == Task.LEARN:
            record(tape, pupil, thought, state.actor, chosen)
        return thought.candidates.actions[chosen]

    def perhaps_sample(work: Any, rules: Any, lesson: Lesson) -> None:
        state, lots = work.state, work.spare
        actions = work.options.actions[: find_options(state, rules, work.options)]
        if len(actions) > 1:
            lesson.decisions += 1
            if happens(lots, lesson.sample_chance) and lesson.sample_count < lesson.sample_room:
                sample(state, rules, work.members[work.seated[state.actor]], actions, lots, lesson)

    def play_out(work: Any, rules: Any, lesson: Lesson, tape: Tape) -> None:
        state = work.state
        for _ in range(lesson.most_moves):
            if is_over(state):
                break
            task = lesson.task if lesson.pupils >> work.seated[state.actor] & 1 else Task.PLAY
            if task == Task.LEARN_BY_ROLLOUTS and not happens(work.spare, _WEIGHED):
                task = Task.PLAY
            if task == Task.SAMPLE_VIEWS:
                perhaps_sample(work, rules, lesson)
            if task != Task.PLAY and task != Task.SAMPLE_VIEWS:
                action = try_something(work, rules, lesson, tape)
            else:
                action = decide(work, rules)
            move(state, rules, action, work.chance)
            lesson.moves += 1
        if not is_over(state):
            finish(state, step_limit)
        score_game(state, rules, work.result)

    def run(
        work: Any, rules: Any, lesson: Lesson, tape: Tape, first: int, stop: int, results: Array
    ) -> None:
        """`results[game, member]` is filled in, with the games counted from `first`."""
        for number in range(first, stop):
            work.number = number
            deal, nth = divmod(number, work.plan.games_per_deal)
            start_game(work, rules, deal, nth)
            start(work.spare, branch(work.plan.seed, number))
            play_out(work, rules, lesson, tape)
            for seat in range(rules.players):
                out = results[number - first, work.seated[seat]]
                _note_result(lesson.aim, work.result, rules, seat, out)
                # Whoever leads must not gain by stalling for ever.
                if work.state.end == step_limit and rules._team_count > 1:
                    out[REWARD] = min(out[REWARD], _UNFINISHED)
                tape.rewards[seat] = out[REWARD]
            if lesson.task == Task.LEARN:
                learn(tape, lesson.pupil)

    parameters = [engine.workspace, game.rules, Lesson, Tape, int, int, (np.float64, 3)]
    return Practice(run, Program(run, parameters, build))
