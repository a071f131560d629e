"""Pig: roll to build a turn's total, and stop to bank it before a 1 takes it away.

Two players and one die. The first to bank 100 wins. docs/your-own-game.md builds this step by step.
"""

import simcore as sim
from simcore import Chance, Options, Result


class Rules(sim.GameRules):
    goal = sim.rule(100, "Points to bank for the win", 1, 1000)
    sides = sim.rule(6, "Sides of the die", 2, 20)
    head_start = sim.rule(0, "Points that the second player starts with", 0, 100)


class State(sim.GameState):
    banked = sim.number(seats=2)
    turn_total = sim.number()


def reset(state: State, rules: Rules, chance: Chance) -> None:
    state.banked[1] = rules.head_start


class Move(sim.Moves):
    ROLL = sim.move("rolls")
    STOP = sim.move("stops")


def legal(state: State, rules: Rules, options: Options) -> None:
    Move.offer(options, Move.STOP)
    if state.banked[state.actor] + state.turn_total < rules.goal:
        Move.offer(options, Move.ROLL)


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    if move.kind == Move.ROLL:
        die = sim.below(chance.dice, rules.sides) + 1
        sim.tell("the die shows {n}", die)
        if die > 1:
            state.turn_total += die
            return
    else:
        sim.tell("that banks {n}", state.turn_total)
        state.banked[state.actor] += state.turn_total
    state.turn_total = 0
    state.length += 1
    if state.banked[state.actor] >= rules.goal:
        sim.finish(state)
    else:
        state.actor = 1 - state.actor


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = state.banked[seat]


class Weights(sim.PolicyWeights):
    hold_at = sim.weight(20, "Stop once the turn's total is this much", 1, 1000)


def rate(state: State, rules: Rules, weights: Weights, move: Move) -> float:
    wanted = Move.STOP if state.turn_total >= weights.hold_at else Move.ROLL
    return move.kind == wanted


GAME = sim.Game(
    "Pig",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="turns",
    weights=Weights,
    policies={"skilled": sim.Policy("Stops at 20"), "timid": sim.Policy("Stops at 10", hold_at=10)},
    rate=rate,
)
