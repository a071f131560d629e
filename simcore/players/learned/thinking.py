"""One decision: imagine a world that fits what the player knows, try each move there, and rate it.

After the first step nothing reads the real state, so the player can't peek, whatever a script does.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.kit.chance import Stream, next_word, seed_streams, uniform
from simcore.kit.game import Game
from simcore.kit.marks import inlined, unchecked
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import clear, copy_record
from simcore.kit.records import Array, Record, array, nested
from simcore.kit.vectors import WIDTH, load_row, memory_of, plus, scratch, store_row
from simcore.players.learned.candidates import MOST_CANDIDATES, Candidates, advisor_of
from simcore.players.learned.features import (
    KINDS,
    Change,
    Features,
    Tables,
    add,
    begin,
    read_changes,
    read_opinion,
    read_view,
    undo,
)
from simcore.players.learned.moves import make_move_reader
from simcore.players.learned.network import output, products, sum_rows
from simcore.players.learned.view import FIRST_HINT, note_actor, onlooker_of, view_type

ALWAYS = 0
"""The key of the feature that every view has."""


class Senses(Record):
    """How a player reads this game. `imagined_kinds` has a bit for each kind of move worth trying.

    `trust` is how far the script's least liked move starts behind its choice, as log odds."""

    tables: Tables
    sees_standings: bool
    imagined_kinds: int
    view_weight: float
    trust: float
    shortlist: int
    usual_gap: float
    # For each kind of declared move, the traits of the cards that it can name.
    first_traits = array(int, KINDS)
    deck_sizes = array(int, KINDS)


class Thought(Record):
    """Candidate i has the features from `stops[i]` to `stops[i + 1]`. The view's come last."""

    candidates: Candidates
    stops = array(np.int32, MOST_CANDIDATES + 1)
    logits = array(float, MOST_CANDIDATES)
    sums = array(np.float32, (MOST_CANDIDATES + 1) * WIDTH)
    layers = array(np.float32, 2 * WIDTH)
    features: Features


@unchecked
def _rate_candidates(thought: Thought, senses: Senses, weights: Array) -> None:
    features, candidates, sums = thought.features, thought.candidates, thought.sums
    keys, values, count = features.keys, features.values, candidates.count
    for at in range(thought.stops[count], features.count):
        values[at] *= senses.view_weight
    add(features, ALWAYS, 1.0)
    sum_rows(weights, keys, values, thought.stops[count], features.count, sums, count)
    for index in range(count):
        sum_rows(weights, keys, values, thought.stops[index], thought.stops[index + 1], sums, index)
        store_row(sums, index, plus(load_row(sums, index), load_row(sums, count)))
        prior = -senses.trust * candidates.shortfalls[index]
        thought.logits[index] = prior + output(weights, sums, index, thought.layers)
        thought.logits[index] += products(weights, sums, index, count)


@unchecked
def best_of(thought: Thought) -> int:
    best = 0
    for index in range(1, thought.candidates.count):
        if thought.logits[index] > thought.logits[best]:
            best = index
    return best


@unchecked
def drawn_from(thought: Thought, temperature: float, stream: Stream) -> int:
    """A candidate, by a softmax. The logits are left as the chances."""
    count, logits, total = thought.candidates.count, thought.logits, 0.0
    best = best_of(thought)
    highest = logits[best]
    for index in range(count):
        logits[index] = math.exp((logits[index] - highest) / temperature)
        total += logits[index]
    lot, chosen = uniform(stream), -1
    for index in range(count):
        logits[index] /= total
        lot -= logits[index]
        if lot < 0 and chosen < 0:
            chosen = index
    return best if chosen < 0 else chosen


@dataclass(frozen=True)
class Mind:
    """`think` takes `(state, rules, member, actions, stream, weights, thought)`.

    It leaves the candidates in the thought, rated if there are two or more. The rest are its
    steps, each on a record of type `imagination`."""

    imagination: type[Any]
    imagine: Callable[..., None]
    try_move: Callable[..., bool]
    observe: Callable[[Any, Any, int], None]
    think: Callable[..., None]


@functools.cache
def mind_of(game: Game) -> Mind:
    mechanics, onlooker, advisor = mechanics_of(game), onlooker_of(game), advisor_of(game)
    resample, observe, move = mechanics.resample, mechanics.observe, mechanics.move
    note_seats, note_standings = onlooker.note_seats, onlooker.note_standings
    nominate, give_opinion = advisor.nominate, advisor.give_opinion
    has_hints = bool(game.hint and game.policies)
    read_move, View = make_move_reader(game), view_type(game)

    class Imagination(Record):
        """Every move meets the same made-up `luck`. The script may write in the `notes`."""

        luck = nested(game.chance)
        chance = nested(game.chance)
        notes = nested(advisor.notes)
        change: Change

    def has_a_hint(world: Any, rules: Any, member: Any, mine: Any, candidates: Candidates) -> bool:
        """A game that hints at nothing about any move leaves this decision to its script."""
        for index in range(candidates.count):
            give_opinion(world.state, rules, member, mine.notes, candidates, index, world.opinion)
            found = any(value != 0 for value in world.opinion[FIRST_HINT:])
            world.opinion[:] = 0
            if found:
                return True
        return False

    def imagine(
        state: Any,
        rules: Any,
        member: Any,
        actions: Array,
        stream: Stream,
        weights: Array,
        world: Any,
        mine: Any,
        candidates: Candidates,
    ) -> None:
        viewer, senses = state.actor, member.learned.senses
        copy_record(world.state, state)
        clear(world.state.counters)
        if not member.learned.is_trusted:
            resample(world.state, rules, viewer, stream)
        nominate(world.state, rules, member, actions, stream, weights, mine.notes, candidates)
        if candidates.count < 2:
            return
        world.opinion[:] = 0
        if has_hints and not has_a_hint(world, rules, member, mine, candidates):
            candidates.count = 1
            return
        note_seats(world, rules, viewer)
        world.table.best_rating = candidates.ratings[0]
        world.table.second_shortfall = candidates.shortfalls[1]
        copy_record(world.traits, rules.traits[viewer])
        copy_record(world.notes, mine.notes)
        if senses.sees_standings:
            note_standings(world, rules, viewer)
        seed_streams(mine.luck, next_word(stream))
        mine.change.viewer, mine.change.players = viewer, rules.players

    def try_move(
        rules: Any, member: Any, trial: Any, mine: Any, candidates: Candidates, index: int
    ) -> bool:
        """Returns whether the move was played, and not just given the script's opinion."""
        senses, viewer = member.learned.senses, mine.change.viewer
        give_opinion(trial.state, rules, member, mine.notes, candidates, index, trial.opinion)
        if not senses.imagined_kinds >> candidates.kinds[index] & 1:
            return False
        copy_record(mine.chance, mine.luck)
        move(trial.state, rules, candidates.actions[index], mine.chance)
        note_actor(trial, rules, viewer)
        if senses.sees_standings:
            note_standings(trial, rules, viewer)
        return True

    @inlined
    def think(
        state: Any,
        rules: Any,
        member: Any,
        actions: Array,
        stream: Stream,
        weights: Array,
        thought: Thought,
    ) -> None:
        world, trial, mine = scratch(View), scratch(View), scratch(Imagination)
        candidates, features, senses = thought.candidates, thought.features, member.learned.senses
        imagine(state, rules, member, actions, stream, weights, world, mine, candidates)
        if candidates.count < 2:
            return
        copy_record(trial, world)
        begin(features)
        change, tables = mine.change, senses.tables
        for index in range(candidates.count):
            thought.stops[index], change.kind = features.count, candidates.kinds[index]
            read_move(features, senses, world.state, change, candidates.actions[index])
            is_played = try_move(rules, member, trial, mine, candidates, index)
            read_opinion(features, tables, trial.opinion, change.kind)
            if is_played:
                read_changes(features, tables, memory_of(world), memory_of(trial), change)
                undo(trial, world)
        thought.stops[candidates.count] = features.count
        observe(world.state, rules, change.viewer)
        read_view(
            features, tables, memory_of(world), memory_of(trial), change.viewer, rules.players
        )
        _rate_candidates(thought, senses, weights)

    return Mind(Imagination, imagine, try_move, observe, think)
