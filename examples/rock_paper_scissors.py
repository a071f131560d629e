"""Rock, paper, scissors: the smallest game in which all choose at once."""

from enum import IntEnum

import simcore as sim
from simcore import Array, Chance, Result


class Sign(IntEnum):
    ROCK = 0
    PAPER = 1
    SCISSORS = 2


class Rules(sim.GameRules):
    goal = sim.rule(1, "Throws to win", 1, 20)


class State(sim.GameState):
    wins = sim.number(seats=2)


class Move(sim.Moves):
    THROW = sim.move("throws {sign}", sign=Sign, together=True)


def reset(state: State, rules: Rules, chance: Chance) -> None:
    pass


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    for sign in range(3):
        Move.offer(options, Move.THROW, sign=sign)


def reveal(state: State, rules: Rules, picks: Array, chance: Chance) -> None:
    state.length += 1
    for seat in range(2):
        if picks[seat].sign == (picks[1 - seat].sign + 1) % 3:
            state.wins[seat] += 1
            if state.wins[seat] == rules.goal:
                sim.finish(state)


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(2):
        result.scores[seat] = state.wins[seat]


GAME = sim.Game(
    "Rock, paper, scissors",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    reveal=reveal,
    outcome=outcome,
    length_unit="throws",
)
