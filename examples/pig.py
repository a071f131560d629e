"""Pig: roll to build a turn's total, and stop to bank it before a 1 takes it away.

Two players and one die. The first to bank 100 wins. docs/your-own-game.md builds this step by step.
"""

from enum import IntEnum

from simcore import (
    Array,
    Chance,
    Game,
    GameRules,
    GameState,
    Policy,
    PolicyWeights,
    Result,
    array,
    below,
    finish,
    rule,
    tell,
    weight,
)


class Move(IntEnum):
    ROLL = 0
    STOP = 1


class Rules(GameRules):
    goal = rule(100, "Points to bank for the win", 1, 1000)
    sides = rule(6, "Sides of the die", 2, 20)
    head_start = rule(0, "Points that the second player starts with", 0, 100)


class State(GameState):
    banked = array(int, 2)
    turn_total: int


def reset(state: State, rules: Rules, chance: Chance) -> None:
    state.banked[1] = rules.head_start


def legal(state: State, rules: Rules, actions: Array) -> int:
    actions[0], actions[1] = Move.STOP, Move.ROLL
    would_win = state.banked[state.actor] + state.turn_total >= rules.goal
    return 1 if would_win else 2


def apply(state: State, rules: Rules, action: int, chance: Chance) -> None:
    if action == Move.ROLL:
        die = below(chance.dice, rules.sides) + 1
        tell("the die shows {n}", die)
        if die > 1:
            state.turn_total += die
            return
    else:
        state.banked[state.actor] += state.turn_total
    state.turn_total = 0
    state.length += 1
    if state.banked[state.actor] >= rules.goal:
        finish(state)
    else:
        state.actor = 1 - state.actor


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = state.banked[seat]


class Weights(PolicyWeights):
    hold_at = weight(20, "Stop once the turn's total is this much", 1, 1000)


def rate(state: State, rules: Rules, weights: Weights, action: int) -> float:
    wanted = Move.STOP if state.turn_total >= weights.hold_at else Move.ROLL
    return action == wanted


def describe(state: State, rules: Rules, action: int) -> str:
    return "rolls" if action == Move.ROLL else f"stops and banks {state.turn_total}"


GAME = Game(
    "Pig",
    players=(2, 2),
    rules=Rules,
    state=State,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="turns",
    weights=Weights,
    policies={"skilled": Policy("Stops at 20"), "timid": Policy("Stops at 10", hold_at=10)},
    rate=rate,
    action_kinds=Move,
    describe=describe,
)
