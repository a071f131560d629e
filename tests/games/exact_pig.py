"""Pig solved by value iteration, for holding players to exact chances."""

import functools

import numba
import numpy as np

from simcore.engine.replay import Replay

GOAL = 100
ROLL, STOP = 0, 1
# A way to play is its chance to stop by [own bank, other bank, turn total].
BEST_REPLY = np.full((GOAL, GOAL, GOAL), np.nan)


def holding_at(total):
    return np.broadcast_to(np.arange(GOAL) >= total, BEST_REPLY.shape)


def greedy_for(chances):
    return chances[0, ..., STOP] > chances[0, ..., ROLL]


def solve(first, second):
    """The mover's chance to win by [seat, own bank, other bank, turn total, move]."""
    return _solve(np.array([first, second], float))


@numba.njit
def _solve(stops):
    after = np.zeros((2, GOAL, GOAL, GOAL, 2))
    wins = np.ones((2, GOAL, GOAL, GOAL + 6))
    # Banks never fall, so only the two players' turns at the same banks depend on each other.
    for first in range(GOAL - 1, -1, -1):
        for second in range(GOAL - 1, -1, -1):
            change = 1.0
            while change > 1e-9:
                before = wins[1, second, first, 0]
                for seat, own, other in ((0, first, second), (1, second, first)):
                    mine, theirs = wins[seat, own, other], wins[1 - seat, other]
                    for total in range(GOAL - own - 1, -1, -1):
                        roll = (1 - theirs[own, 0] + mine[total + 2 : total + 7].sum()) / 6
                        stop = 1 - theirs[own + total, 0]
                        after[seat, own, other, total, ROLL] = roll
                        after[seat, own, other, total, STOP] = stop
                        share = stops[seat, own, other, total]
                        if np.isnan(share):
                            share = 1.0 if stop > roll else 0.0
                        mine[total] = share * stop + (1 - share) * roll
                change = abs(wins[1, second, first, 0] - before)
    return after


def share_against_hold_at_20(way):
    """Over both seats, for a way to play that opens with a roll."""
    chances = solve(way, holding_at(20))
    return (chances[0, 0, 0, 0, ROLL] + 1 - chances[1, 0, 0, 0, ROLL]) / 2


@functools.cache
def chances_at_hold_at_20():
    return solve(holding_at(20), holding_at(20))


def edges_over_hold_at_20(match, games):
    """For each game, what the lineup's player gained by its moves against a field that holds at 20.

    Each move is priced exactly against the script's, so the mean is the player's win share less a
    half (the performance difference lemma), with little of the dice's noise."""
    after, edges = chances_at_hold_at_20(), np.zeros(games)
    for number in range(games):
        replay = Replay(match, number)
        state = replay.state
        for action in replay.steps():
            own, other = state.banked[state.actor], state.banked[1 - state.actor]
            if own + state.turn_total < GOAL:
                chances = after[state.actor, own, other, state.turn_total]
                edges[number] += chances[action] - chances[int(state.turn_total >= 20)]
    return edges
