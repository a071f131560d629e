"""The moves that the learned player considers, and what the game's script makes of each."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.kit.chance import Stream, below, uniform
from simcore.kit.game import Game
from simcore.kit.marks import inlined, unchecked
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import clear
from simcore.kit.records import Array, Record, array
from simcore.kit.vectors import WIDTH
from simcore.players.learned.features import KINDS
from simcore.players.learned.network import REACHES
from simcore.players.learned.view import FIRST_HINT, RANK, RATING, SHORTFALL, notes_of
from simcore.players.script import ratings_of, script_of

MOST_CANDIDATES = 256
_LARGEST_RATING = 1e9


class Candidates(Record):
    """Best rated first."""

    count: int
    actions = array(np.int32, MOST_CANDIDATES)
    kinds = array(np.int32, MOST_CANDIDATES)
    ratings = array(float, MOST_CANDIDATES)
    shortfalls = array(float, MOST_CANDIDATES)


@dataclass(frozen=True)
class Advisor:
    notes: type[Record]
    nominate: Callable[..., None]
    give_opinion: Callable[..., None]


@unchecked
@inlined
def _insert(candidates: Candidates, room: int, action: int, rating: float) -> None:
    rating = min(rating, _LARGEST_RATING) if rating > -_LARGEST_RATING else -_LARGEST_RATING
    at = candidates.count
    if at < room:
        candidates.count = at + 1
    elif rating > candidates.ratings[room - 1]:
        at = room - 1
    else:
        return
    while at and rating > candidates.ratings[at - 1]:
        candidates.actions[at] = candidates.actions[at - 1]
        candidates.ratings[at] = candidates.ratings[at - 1]
        at -= 1
    candidates.actions[at], candidates.ratings[at] = action, rating


@unchecked
@inlined
def _keep_within_reach(
    candidates: Candidates, usual_gap: float, weights: Array, mixes: bool
) -> None:
    best, kept = candidates.ratings[0], 0
    for index in range(candidates.count):
        gap = best - candidates.ratings[index]
        shortfall = gap / (gap + usual_gap)
        if mixes or shortfall <= weights[REACHES * WIDTH + candidates.kinds[index]]:
            candidates.actions[kept] = candidates.actions[index]
            candidates.kinds[kept] = candidates.kinds[index]
            candidates.ratings[kept] = candidates.ratings[index]
            candidates.shortfalls[kept] = shortfall
            kept += 1
    candidates.count = kept


@unchecked
@inlined
def _note_rating(candidates: Candidates, index: int, usual_gap: float, opinion: Array) -> None:
    rating, rank = candidates.ratings[index], index
    while rank and candidates.ratings[rank - 1] == rating:
        rank -= 1
    # Bounded, since a script may rate a move that it rules out at minus a million.
    opinion[RATING] = rating / (abs(rating) + 8 * usual_gap)
    opinion[SHORTFALL], opinion[RANK] = candidates.shortfalls[index], rank


def _no_hints(state: Any, rules: Any, weights: Any, action: int, notes: Any, hints: Array) -> None:
    pass


def _make_lister(game: Game) -> Callable[..., None]:
    """Lists the best rated moves. Where too many are level, luck decides which."""
    ratings, script = ratings_of(game) if game.policies else None, script_of(game)
    has_script = bool(game.policies)

    @inlined
    def by_choice(
        state: Any, rules: Any, member: Any, actions: Array, stream: Stream, notes: Any, out: Any
    ) -> None:
        chosen = script(state, rules, member.script.weights, actions, stream) if has_script else -1
        for at in range(len(actions)):
            if len(actions) > MOST_CANDIDATES:
                other = at + below(stream, len(actions) - at)
                actions[at], actions[other] = actions[other], actions[at]
            is_chosen = has_script and actions[at] == chosen
            _insert(out, MOST_CANDIDATES, actions[at], 1.0 if is_chosen else 0.0)

    if ratings is None:
        return by_choice
    survey, rate = ratings.survey, ratings.rate

    @inlined
    def by_rating(
        state: Any, rules: Any, member: Any, actions: Array, stream: Stream, notes: Any, out: Any
    ) -> None:
        weights, senses = member.script.weights, member.learned.senses
        survey(state, rules, weights, actions, notes)
        for action in actions:
            rating = rate(state, rules, weights, action, notes) + 0.0
            if len(actions) > senses.shortlist:
                rating += 1e-9 * senses.usual_gap * uniform(stream)
            _insert(out, senses.shortlist, action, rating)

    return by_rating


@functools.cache
def advisor_of(game: Game) -> Advisor:
    mechanics, list_best = mechanics_of(game), _make_lister(game)
    action_kind, hint = mechanics.action_kind, mechanics.hint or _no_hints
    kind_mask = game.packing.kind_mask if game.packing else -1

    @inlined
    def nominate(
        state: Any,
        rules: Any,
        member: Any,
        actions: Array,
        stream: Stream,
        weights: Array,
        notes: Any,
        candidates: Candidates,
    ) -> None:
        clear(notes)
        candidates.count = 0
        list_best(state, rules, member, actions, stream, notes, candidates)
        for index in range(candidates.count):
            action = candidates.actions[index]
            kind = action & kind_mask if kind_mask >= 0 else action_kind(state, rules, action)
            candidates.kinds[index] = kind % (KINDS - 1)
        memory = member.learned
        _keep_within_reach(candidates, memory.senses.usual_gap, weights, memory.temperature > 0)

    @inlined
    def give_opinion(
        state: Any,
        rules: Any,
        member: Any,
        notes: Any,
        candidates: Candidates,
        index: int,
        opinion: Array,
    ) -> None:
        _note_rating(candidates, index, member.learned.senses.usual_gap, opinion)
        hint(
            state,
            rules,
            member.script.weights,
            candidates.actions[index],
            notes,
            opinion[FIRST_HINT:],
        )

    return Advisor(notes_of(game), nominate, give_opinion)
