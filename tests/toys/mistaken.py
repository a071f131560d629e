"""A game of one move, for tests to add mistakes to."""

import random  # noqa: F401
from enum import IntEnum

import numpy as np

import simcore as sim

COSTS, WORTH, TOLLS, TOTAL = [1, 2], {0: 1}, np.zeros(2, int), 0


class Power(IntEnum):
    PEEK = 0


class Plain:
    size = 1


class Bird(sim.Row):
    copies = sim.column(int, "Cards of this bird", 0, 10)
    rank = sim.column(int, "Its rank", 0, 20)


class Rules(sim.GameRules):
    birds = sim.table(Bird, [{"name": "Owl", "copies": 2, "rank": 1}], "The deck", lengths=(1, 4))


class State(sim.GameState):
    deck = sim.zone(Rules.birds, 40, seen_by="nobody")
    hands = sim.zone(Rules.birds, 2, seen_by="owner", seats=2)

    def total(self):
        return self.deck.size


class Move(sim.Moves):
    PLAY = sim.move("plays {card}", card=Rules.birds)


def twice(function):
    return function(function(1))


def nothing(state):
    pass


def reset(state, rules, chance):
    for seat in range(rules.players):
        sim.put(state.hands[seat], 0)


def legal(state, rules, options):
    for card in state.hands[state.actor]:
        Move.offer(options, Move.PLAY, card=card)


def apply(state, rules, move, chance):
    state.end = move.card
    sim.finish(state)


def outcome(state, rules, result):
    pass  # the mistakes


GAME = sim.Game(
    "Mistaken",
    players=(2, 2),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
)
