"""Pig for one: bank 100 in as few turns as you can. Holding at 20 takes 12.637 on average."""

import simcore as sim
from simcore import Chance, Result


class Rules(sim.GameRules):
    goal = sim.rule(100, "Points to bank", 1, 1000)


class State(sim.GameState):
    banked = sim.number()
    turn_total = sim.number()


class Move(sim.Moves):
    ROLL = sim.move("rolls")
    STOP = sim.move("stops")


def reset(state: State, rules: Rules, chance: Chance) -> None:
    pass


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    Move.offer(options, Move.STOP)
    if state.banked + state.turn_total < rules.goal:
        Move.offer(options, Move.ROLL)


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    if move.kind == Move.ROLL:
        die = sim.below(chance.dice, 6) + 1
        sim.tell("the die shows {n}", die)
        if die > 1:
            state.turn_total += die
            return
    else:
        state.banked += state.turn_total
    state.turn_total = 0
    state.length += 1
    if state.banked >= rules.goal:
        sim.finish(state)


def outcome(state: State, rules: Rules, result: Result) -> None:
    result.scores[0] = -state.length


class Weights(sim.PolicyWeights):
    hold_at = sim.weight(20, "Stop once the turn's total is this much", 1, 1000)


def rate(state: State, rules: Rules, weights: Weights, move: Move) -> float:
    wanted = Move.STOP if state.turn_total >= weights.hold_at else Move.ROLL
    return move.kind == wanted


GAME = sim.Game(
    "Solitaire Pig",
    players=(1, 1),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="turns",
    weights=Weights,
    policies={"skilled": sim.Policy("Stops at 20")},
    rate=rate,
)
