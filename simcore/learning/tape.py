"""Records a game's decisions, and learns from them when it is over.

The method is an actor and a critic, with advantages by GAE (Schulman and others, 2016) and a bonus
for entropy, which keeps a mixed strategy mixed.
"""

import math

import numpy as np

from simcore.kit.counters import MAX_SEATS
from simcore.kit.marks import unchecked
from simcore.kit.records import Array, Record, array
from simcore.kit.vectors import WIDTH, array_at, filled_with, load_row, plus, store_row
from simcore.learning.gradients import (
    OWN,
    SUMMED,
    Pace,
    Workings,
    move_features,
    raise_output,
    raise_products,
)
from simcore.players.learned.features import KINDS
from simcore.players.learned.network import output, sum_rows
from simcore.players.learned.thinking import Thought, best_of

SHORTFALL_STEPS = 16
_MOST_FEATURES, _MOST_ROWS, _MOST_DECISIONS = 1 << 20, 1 << 15, 1 << 13
_NEGLIGIBLE = 0.003


class Pupil(Record):
    """The addresses of two networks and of their squares, and how they are to learn."""

    actor: int
    actor_squares: int
    critic: int
    critic_squares: int
    rows: int
    actor_pace: Pace
    critic_pace: Pace
    foresight: float
    entropy_bonus: float


class Decision(Record):
    """It has a row for each candidate, and then one for the view."""

    seat: int
    first_row: int
    count: int
    chosen: int
    value: float


class Tape(Record):
    """Row r has the features from `starts[r]` to `starts[r + 1]`. The rest add up over games."""

    size: int
    row_count: int
    decisions = array(Decision, _MOST_DECISIONS)
    starts = array(np.int32, _MOST_ROWS + 1)
    chances = array(float, _MOST_ROWS)
    sums = array(np.float32, _MOST_ROWS * WIDTH)
    critic_sums = array(np.float32, _MOST_DECISIONS * WIDTH)
    keys = array(np.int32, _MOST_FEATURES)
    values = array(np.float32, _MOST_FEATURES)
    rewards = array(float, MAX_SEATS)
    later_values = array(float, MAX_SEATS)
    later_advantages = array(float, MAX_SEATS)
    workings: Workings

    decisions_made: int
    squared_advantages: float
    # How often the network's first choice was of each kind, and fell how far short for the script.
    preferences = array(int, KINDS, SHORTFALL_STEPS)


@unchecked
def record(tape: Tape, pupil: Pupil, thought: Thought, seat: int, chosen: int) -> None:
    """The thought's logits must be chances by now. The end of a very long game is left out."""
    features, count, row = thought.features, thought.candidates.count, tape.row_count
    start = tape.starts[row]
    is_full = start + features.count > _MOST_FEATURES or row + count >= _MOST_ROWS
    if is_full or tape.size == _MOST_DECISIONS:
        return
    keys, values = tape.keys[start:], tape.values[start:]
    for at in range(features.count):
        keys[at], values[at] = features.keys[at], features.values[at]
    for index in range(count):
        tape.starts[row + index + 1] = start + thought.stops[index + 1]
        tape.chances[row + index] = thought.logits[index]
        store_row(tape.sums, row + index, load_row(thought.sums, index))
    tape.starts[row + count + 1] = start + features.count
    critic = array_at(np.float32, pupil.critic, pupil.rows * WIDTH)
    store_row(tape.sums, row + count, load_row(thought.sums, count))
    number = tape.size
    sum_rows(critic, keys, values, thought.stops[count], features.count, tape.critic_sums, number)
    # The script's choice says much about the position too.
    sum_rows(critic, keys, values, 0, thought.stops[1], tape.workings.layers, 0)
    both = plus(load_row(tape.critic_sums, number), load_row(tape.workings.layers, 0))
    store_row(tape.critic_sums, number, both)
    decision = tape.decisions[tape.size]
    decision.seat, decision.first_row, decision.count, decision.chosen = seat, row, count, chosen
    decision.value = output(critic, tape.critic_sums, number, tape.workings.layers)
    tape.size += 1
    tape.row_count = row + count + 1


@unchecked
def note_preference(tape: Tape, thought: Thought) -> None:
    candidates, best = thought.candidates, best_of(thought)
    step = min(SHORTFALL_STEPS - 1, int(candidates.shortfalls[best] * SHORTFALL_STEPS))
    tape.preferences[candidates.kinds[best], step] += 1


@unchecked
def learn(tape: Tape, pupil: Pupil) -> None:
    """From the game on the tape, whose `rewards` are filled in. The tape is then empty."""
    for seat in range(MAX_SEATS):
        tape.later_values[seat], tape.later_advantages[seat] = tape.rewards[seat], 0.0
    for number in range(tape.size - 1, -1, -1):
        decision = tape.decisions[number]
        seat = decision.seat
        surprise = tape.later_values[seat] - decision.value
        advantage = surprise + pupil.foresight * tape.later_advantages[seat]
        tape.squared_advantages += advantage * advantage
        tape.later_values[seat], tape.later_advantages[seat] = decision.value, advantage
        _teach_critic(tape, pupil, number, advantage)
        _teach_actor(tape, pupil, decision, advantage)
    tape.decisions_made += tape.size
    tape.size = tape.row_count = 0


def _move_row_of(
    tape: Tape, weights: Array, squares: Array, pace: Pace, row: int, which: int
) -> None:
    first, stop = tape.starts[row], tape.starts[row + 1]
    keys, values = tape.keys[first:stop], tape.values[first:stop]
    move_features(weights, squares, pace, keys, values, tape.workings, which)


def _teach_critic(tape: Tape, pupil: Pupil, number: int, advantage: float) -> None:
    decision = tape.decisions[number]
    weights = array_at(np.float32, pupil.critic, pupil.rows * WIDTH)
    squares = array_at(np.float64, pupil.critic_squares, pupil.rows)
    row = decision.first_row + decision.count
    raise_output(
        weights, squares, pupil.critic_pace, tape.critic_sums, number, advantage, tape.workings
    )
    _move_row_of(tape, weights, squares, pupil.critic_pace, row, OWN)
    _move_row_of(tape, weights, squares, pupil.critic_pace, decision.first_row, OWN)


def _teach_actor(tape: Tape, pupil: Pupil, decision: Decision, advantage: float) -> None:
    weights = array_at(np.float32, pupil.actor, pupil.rows * WIDTH)
    squares = array_at(np.float64, pupil.actor_squares, pupil.rows)
    first, pace, work = decision.first_row, pupil.actor_pace, tape.workings
    if tape.chances[first + decision.chosen] > 1 - _NEGLIGIBLE:
        return
    entropy = 0.0
    for row in range(first, first + decision.count):
        if tape.chances[row] > _NEGLIGIBLE:
            entropy -= tape.chances[row] * math.log(tape.chances[row])
    store_row(work.slopes, SUMMED, filled_with(0.0))
    for index in range(decision.count):
        row, is_chosen = first + index, index == decision.chosen
        chance = tape.chances[row]
        if is_chosen or chance > _NEGLIGIBLE:
            spreading = -chance * (math.log(chance + 1e-30) + entropy)
            slope = advantage * (is_chosen - chance) + pupil.entropy_bonus * spreading
            raise_output(weights, squares, pace, tape.sums, row, slope, work)
            raise_products(weights, tape.sums, row, first + decision.count, slope, work)
            _move_row_of(tape, weights, squares, pace, row, OWN)
    _move_row_of(tape, weights, squares, pace, first + decision.count, SUMMED)
