"""Learns from rollouts: each close candidate is played out by the script, with the same luck.

The network is fitted to the differences. Unlike a critic, rollouts have no bias, and so can mend a
script that is already good. They cost too much in a long game.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from simcore.kit.bases import Result
from simcore.kit.chance import Stream, next_word
from simcore.kit.game import Game
from simcore.kit.marks import unchecked
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import copy_record, local
from simcore.kit.records import Array, Record, array
from simcore.kit.vectors import WIDTH, array_at, filled_with, scratch, store_row
from simcore.learning.gradients import OWN, SUMMED, move_features, raise_output, raise_products
from simcore.learning.rewards import Aim, reward_of
from simcore.learning.tape import Pupil, Tape
from simcore.players.learned.candidates import MOST_CANDIDATES
from simcore.players.learned.thinking import Thought, best_of
from simcore.players.members import BY_SCRIPT, EVERYDAY
from simcore.players.rollouts import rollout_for

_WORLDS = 2
_CLOSE_LOGITS = 5.0


class _Contenders(Record):
    """The candidates that the network rates nearly as high as its first."""

    count: int
    indices = array(int, MOST_CANDIDATES)
    worths = array(float, MOST_CANDIDATES)


def _choose_contenders(thought: Thought, contenders: _Contenders) -> None:
    least = thought.logits[best_of(thought)] - _CLOSE_LOGITS
    contenders.count = 0
    for index in range(thought.candidates.count):
        if thought.logits[index] > least:
            contenders.indices[contenders.count], contenders.worths[contenders.count] = index, 0.0
            contenders.count += 1


def _move(tape: Tape, pupil: Pupil, thought: Thought, first: int, stop: int, which: int) -> None:
    weights, squares = _actor_of(pupil)
    keys, values = thought.features.keys[first:stop], thought.features.values[first:stop]
    move_features(weights, squares, pupil.actor_pace, keys, values, tape.workings, which)


def _actor_of(pupil: Pupil) -> tuple[Array, Array]:
    weights = array_at(np.float32, pupil.actor, pupil.rows * WIDTH)
    return weights, array_at(np.float64, pupil.actor_squares, pupil.rows)


@unchecked
def _fit(tape: Tape, pupil: Pupil, thought: Thought, contenders: _Contenders) -> None:
    """By least squares, where a logit stands for `entropy_bonus` of reward, as in a softmax."""
    weights, squares = _actor_of(pupil)
    count, errors, usual = contenders.count, contenders.worths, 0.0
    for at in range(count):
        errors[at] -= pupil.entropy_bonus * thought.logits[contenders.indices[at]]
        usual += errors[at] / count
    store_row(tape.workings.slopes, SUMMED, filled_with(0.0))
    for at in range(count):
        index, slope = contenders.indices[at], errors[at] - usual
        raise_output(weights, squares, pupil.actor_pace, thought.sums, index, slope, tape.workings)
        raise_products(weights, thought.sums, index, thought.candidates.count, slope, tape.workings)
        _move(tape, pupil, thought, thought.stops[index], thought.stops[index + 1], OWN)
    view_start = thought.stops[thought.candidates.count]
    _move(tape, pupil, thought, view_start, thought.features.count, SUMMED)


def make_weigher(game: Game) -> Callable[..., None]:
    resample, rollout, State = mechanics_of(game).resample, rollout_for(game, EVERYDAY), game.state

    def weigh(
        state: Any,
        rules: Any,
        member: Any,
        stream: Stream,
        aim: Aim,
        pupil: Pupil,
        thought: Thought,
        tape: Tape,
    ) -> None:
        world, contenders, result = scratch(State), scratch(_Contenders), local(Result)
        _choose_contenders(thought, contenders)
        if contenders.count < 2:
            return
        for _ in range(_WORLDS):
            copy_record(world, state)
            resample(world, rules, state.actor, stream)
            key = next_word(stream)
            for at in range(contenders.count):
                action = thought.candidates.actions[contenders.indices[at]]
                rollout(world, rules, member, BY_SCRIPT, action, key, result)
                contenders.worths[at] += reward_of(aim, result, rules, state.actor) / _WORLDS
        _fit(tape, pupil, thought, contenders)

    return weigh
