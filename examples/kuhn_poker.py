"""Kuhn poker: three cards, two players, one chip of ante, and at most one bet of one chip.

With best play the first player loses 1/18 of a chip a game. `skilled` plays that way.
"""

from enum import IntEnum

import simcore as sim
from simcore import Chance, Result, Stream


class Card(IntEnum):
    JACK = 0
    QUEEN = 1
    KING = 2


class Rules(sim.GameRules):
    bet = sim.rule(1, "Chips in a bet", 1, 10)


class State(sim.GameState):
    deck = sim.zone(Card, 3, seen_by="nobody")
    hands = sim.zone(Card, 1, seen_by="owner", seats=2)
    stakes = sim.number(seats=2)


class Move(sim.Moves):
    CHECK = sim.move("checks")
    BET = sim.move("bets")
    FOLD = sim.move("folds")
    CALL = sim.move("calls")


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for card in range(3):
        sim.put(state.deck, card)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(2):
        sim.move_cards(state.deck, state.hands[seat], 1)
        state.stakes[seat] = 1


def faces_a_bet(state: State) -> bool:
    return state.stakes[0] != state.stakes[1]


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    Move.offer(options, Move.FOLD if faces_a_bet(state) else Move.CHECK)
    Move.offer(options, Move.CALL if faces_a_bet(state) else Move.BET)


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    if move.kind in (Move.BET, Move.CALL):
        state.stakes[state.actor] += rules.bet
    if move.kind == Move.BET or (move.kind == Move.CHECK and state.actor == 0):
        state.actor = 1 - state.actor
    else:
        sim.finish(state)


def outcome(state: State, rules: Rules, result: Result) -> None:
    if faces_a_bet(state):
        loser = 0 if state.stakes[0] < state.stakes[1] else 1
    else:
        loser = 0 if state.hands[0].cards[0] < state.hands[1].cards[0] else 1
    result.scores[loser] = -state.stakes[loser]
    result.scores[1 - loser] = state.stakes[loser]


class Weights(sim.PolicyWeights):
    bluff = sim.weight(1 / 6, "How often the first player bets on a jack", 0, 1 / 3)
    reply = sim.weight(1 / 3, "How often the second player bets a jack, or calls on a queen", 0, 1)


def chance_to_pay(state: State, weights: Weights) -> float:
    """For a jack, a queen and a king."""
    if state.actor == 1:
        odds = (0.0, weights.reply, 1.0) if faces_a_bet(state) else (weights.reply, 0.0, 1.0)
    elif faces_a_bet(state):
        odds = (0.0, weights.bluff + 1 / 3, 1.0)
    else:
        odds = (weights.bluff, 0.0, 3 * weights.bluff)
    return odds[state.hands[state.actor].cards[0]]


def rate(state: State, rules: Rules, weights: Weights, move: Move) -> float:
    pays = chance_to_pay(state, weights)
    return pays if move.kind in (Move.BET, Move.CALL) else 1 - pays


def whim(weights: Weights, notes: sim.Record, rating: float, best: float, stream: Stream) -> float:
    """This makes each move's chance of being taken proportional to its rating."""
    return rating / max(sim.exponential(stream), 1e-300)


GAME = sim.Game(
    "Kuhn poker",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    caveats=["Poker is played for chips, which are the scores. A win here is only a hand won."],
    weights=Weights,
    policies={
        "skilled": sim.Policy("Plays an equilibrium for a bet of one chip"),
        "honest": sim.Policy("Never bluffs", bluff=0, reply=0),
    },
    rate=rate,
    whim=whim,
)
