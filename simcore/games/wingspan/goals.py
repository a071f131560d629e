"""The goals of the rounds."""

import numpy as np

from simcore import Stream, below, count_bits, local_array, tell

from .mat import eggs_on, row_slots
from .rules import Goal, Rules
from .state import Mat, State
from .terms import HABITATS, MAX_GOALS, Side, Tally

MOST_ON_BLUE = 5


def draw_goals(state: State, rules: Rules, stream: Stream) -> None:
    tiles = local_array(np.int64, MAX_GOALS)
    for tile in range(rules.tiles):
        tiles[tile] = tile
    for round_ in range(rules.turns.size):
        place = round_ + below(stream, rules.tiles - round_)
        tile, tiles[place] = tiles[place], tiles[round_]
        face = below(stream, rules.tile_faces[tile])
        for goal in range(rules.goals.size):
            if rules.tile_of_goal[goal] == tile:
                if face == 0:
                    state.goals[round_] = goal
                face -= 1
        tell("the goal of round {n} is {goal}", round_ + 1, state.goals[round_])


def goal_of(state: State, rules: Rules, round_: int) -> Goal:
    return rules.goals.rows[state.goals[round_]]


def goal_slots(mat: Mat, goal: Goal) -> int:
    return mat.nests[goal.nest] & row_slots(goal.habitat)


def goal_count(mat: Mat, goal: Goal) -> int:
    slots = goal_slots(mat, goal)
    if goal.counts == Tally.BIRDS:
        return count_bits(slots)
    if goal.counts == Tally.BIRDS_WITH_EGGS:
        return count_bits(slots & mat.with_eggs)
    if goal.counts == Tally.EGGS:
        return eggs_on(mat, slots)
    sets = mat.egg_total
    for row in range(HABITATS):
        sets = min(sets, eggs_on(mat, slots & row_slots(row)))
    return sets


def goal_points(state: State, rules: Rules, seat: int) -> int:
    """What this round's goal pays, if it is scored now."""
    goal = goal_of(state, rules, state.round)
    count = goal_count(state.mats[seat], goal)
    if count == 0 or rules.goal_side == Side.BLUE:
        return min(count, MOST_ON_BLUE)
    ahead, tied = 0, 0
    for other in range(rules.players):
        theirs = goal_count(state.mats[other], goal)
        if theirs > count:
            ahead += 1
        if theirs == count:
            tied += 1
    shared = 0
    for place in range(ahead, ahead + tied):
        shared += rules.place_points[state.round, place]
    return shared // tied


def score_goal(state: State, rules: Rules) -> None:
    tell("round {n} ends with the goal {goal}", state.round + 1, state.goals[state.round])
    for seat in range(rules.players):
        mat, points = state.mats[seat], goal_points(state, rules, seat)
        mat.goal_points += points
        state.counters.goal_points_by_round[seat, state.round] = points
        count = goal_count(mat, goal_of(state, rules, state.round))
        tell("{seat} counts {n} and scores {n}", seat, count, points)
