"""The player that needs no script: determinized rollouts, spent by sequential halving."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from simcore.game import Game, Result
from simcore.memory import copy_record, count_bits, local, local_array
from simcore.parts import is_over, parts_of
from simcore.records import Array
from simcore.rng import Stream, branch, next_word, seed_streams, start

MAX_CANDIDATES = 32
_FEWEST_ROLLOUTS_EACH = 8
_ROLLOUTS_TO_DOUBT_A_SCRIPT = 32
# Standard errors by which a move must beat the script's own before the search believes in it.
_CAUTION = 1.0

Searcher = Callable[[Any, Any, Any, Array, Stream], int]


def make_search(game: Game) -> Searcher:
    parts = parts_of(game)
    find_options, pick, move, settle = parts.find_options, parts.pick, parts.move, parts.settle
    resample, max_steps = parts.resample, game.max_steps
    State, Chance, Options = game.state, game.chance, parts.options
    score_scale = float(game.search.score_scale)

    def rollout(world: Any, rules: Any, member: Any, action: int, key: int) -> float:
        state, chance, options = local(State), local(Chance), local(Options)
        stream, result = local(Stream), local(Result)
        copy_record(state, world)
        seed_streams(chance, branch(key, 0))
        start(stream, branch(key, 1))
        for _ in range(max_steps):
            move(state, rules, action, chance)
            if is_over(state):
                break
            actions = options.actions[: find_options(state, rules, options)]
            action = pick(state, rules, member.scripted_rollouts, member.weights, actions, stream)
        settle(state, rules, result)
        return _value(result, world.actor, rules.players, score_scale)

    def shortlist(
        state: Any, rules: Any, member: Any, actions: Array, candidates: Array, stream: Stream
    ) -> int:
        """The rollout policy's first choice, then its second, for as many as can be judged."""
        scripted = member.scripted_rollouts
        each = _ROLLOUTS_TO_DOUBT_A_SCRIPT if scripted else _FEWEST_ROLLOUTS_EACH
        count = min(len(actions), MAX_CANDIDATES, max(2, member.budget // each))
        for index in range(count):
            left = actions[: len(actions) - index]
            candidates[index] = pick(state, rules, scripted, member.weights, left, stream)
            _drop(left, candidates[index])
        return count

    def search(state: Any, rules: Any, member: Any, actions: Array, stream: Stream) -> int:
        candidates = local_array(np.int64, MAX_CANDIDATES)
        gains = local_array(np.float64, MAX_CANDIDATES)
        squares = local_array(np.float64, MAX_CANDIDATES)
        world = local(State)
        count = shortlist(state, rules, member, actions, candidates, stream)
        budget, samples = member.budget, 0
        while count > 1:
            # Every candidate meets the same worlds and luck, so that only the move differs.
            for _ in range(max(1, budget // (_halvings(count) * count))):
                copy_record(world, state)
                resample(world, rules, state.actor, stream)
                key, usual_value = next_word(stream), 0.0
                for index in range(count):
                    value = rollout(world, rules, member, candidates[index], key)
                    if index == 0:
                        usual_value = value
                    gains[index] += value - usual_value
                    squares[index] += (value - usual_value) ** 2
                samples += 1
                budget -= count
            _rank_challengers(candidates, gains, squares, count)
            count = count // 2 + 1 if count > 2 else 1
        doubt = math.sqrt(max(0.0, squares[1] - gains[1] ** 2 / max(samples, 1)))
        return candidates[int(gains[1] > _CAUTION * member.scripted_rollouts * doubt)]

    return search


def _value(result: Result, seat: int, players: int, score_scale: float) -> float:
    """The share of the win, blended with the margin, which tells moves apart with less noise."""
    share = (result.winners >> seat & 1) / count_bits(result.winners)
    if score_scale == 0:
        return share
    best_other = -math.inf
    for other in range(players):
        if other != seat:
            best_other = max(best_other, result.scores[other])
    lead = (result.scores[seat] - best_other) / score_scale
    return 0.1 * share + 0.45 * (1 + math.tanh(lead / 2))


def _drop(actions: Array, taken: int) -> None:
    kept = 0
    for action in actions:
        if action != taken:
            actions[kept] = action
            kept += 1


def _halvings(count: int) -> int:
    rounds = 1
    while count > 2:
        count = count // 2 + 1
        rounds += 1
    return rounds


def _rank_challengers(candidates: Array, gains: Array, squares: Array, count: int) -> None:
    for end in range(2, count):
        at = end
        while at > 1 and gains[at] > gains[at - 1]:
            candidates[at], candidates[at - 1] = candidates[at - 1], candidates[at]
            gains[at], gains[at - 1] = gains[at - 1], gains[at]
            squares[at], squares[at - 1] = squares[at - 1], squares[at]
            at -= 1
