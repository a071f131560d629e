"""A made-up game whose rules dial in cases with known answers.

Everyone is dealt a card, takes turns to rest, stroll or work, and ends by rolling a die. With the
defaults only the dice count, so the game is a coin toss.
"""

from enum import IntEnum

import numpy as np

import simcore as sim


class Move(IntEnum):
    REST = 0
    STROLL = 1
    WORK = 2


class Card(sim.Row):
    points = sim.column(int, "Points when dealt", -10_000, 10_000, default=0)
    size = sim.column(float, "Further points, rounded down", 0, 10_000, default=0.0)
    played = sim.column(bool, "Whether its holder plays it", default=True)


class Traits(sim.Record):
    knack = sim.rule(0, "Points for this player", -10_000, 10_000)


class Rules(sim.GameRules):
    rounds = sim.rule(5, "Rounds that are always played", 1, 100)
    linger = sim.rule(0.0, "Chance of each further round", 0, 0.9)
    die = sim.rule(1000, "Sides of the last die", 1, 10_000)
    wage = sim.rule(0, "Points for working", 0, 1000)
    first_move = sim.rule(0, "Points that the first move wins by working, or loses", 0, 100_000)
    edge = sim.rule(0, "Points for the first seat, times tilt", 0, 10_000)
    tilt = sim.rule(2, "What an edge is worth", -5, 5, source="assumed", plausible=(-2, 0))
    mood = sim.rule(0, "Points for everyone", 0, 9, source="assumed", plausible=(0, 9))
    stall = sim.rule(0.0, "Chance of a stall", 0, 1)
    cards = sim.table(
        Card, [{"name": name} for name in "ABCD"], "Cards", lengths=(1, 300), stand_in="Made up."
    )
    traits = sim.seat_traits(Traits)


def prepare(rules):
    if rules.wage == 13:
        raise sim.RuleError("wage", "13 can't be dealt.")


def card_names(rules):
    return [card.name for card in rules.cards.rows]


class Counters(sim.Record):
    worked = sim.seat_counter("Turns worked", main=True)
    held = sim.counter("Cards held", labels=card_names, capacity=300)
    played = sim.counter("Cards played", labels=card_names, capacity=300)
    stalled = sim.counter("Stalls", role="share")


class State(sim.GameState):
    cards = sim.array(np.int16, 4)
    points = sim.array(int, 4)
    counters: Counters


def reset(state, rules, chance):
    for seat in range(rules.players):
        state.cards[seat] = sim.below(chance.deck, rules.cards.size)
        state.points[seat] = rules.traits[seat].knack + rules.mood
    state.points[0] += rules.edge * rules.tilt


def legal(state, rules, actions):
    actions[0], actions[1], actions[2] = Move.REST, Move.STROLL, Move.WORK
    return 3


def apply(state, rules, action, chance):
    if state.length == 0:
        state.points[0] += rules.first_move * (1 if action == Move.WORK else -1)
    state.points[state.actor] += rules.wage * (action == Move.WORK)
    state.counters.worked[state.actor] += action == Move.WORK
    state.length += 1
    state.actor = (state.actor + 1) % rules.players
    is_due = state.actor == 0 and state.length >= rules.rounds * rules.players
    if is_due and not sim.happens(chance.dice, rules.linger):
        for seat in range(rules.players):
            state.points[seat] += sim.below(chance.dice, rules.die)
            state.counters.held[state.cards[seat]] += 1
            state.counters.played[state.cards[seat]] += rules.cards.rows[state.cards[seat]].played
        stalled = sim.happens(chance.dice, rules.stall)
        state.counters.stalled = int(stalled)
        sim.finish(state, int(stalled))


def outcome(state, rules, result):
    for seat in range(rules.players):
        card = rules.cards.rows[state.cards[seat]]
        result.scores[seat] = state.points[seat] + card.points + int(card.size)


class Weights(sim.PolicyWeights):
    zeal = sim.weight(1, "Wish to work")


def rate(state, rules, weights, action):
    return weights.zeal * (action == Move.WORK)


def force(state, rules, seat, card, stream):
    state.cards[seat] = card


GAME = sim.Game(
    "Dial",
    players=(2, 4),
    rules=Rules,
    prepare=prepare,
    state=State,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    ends=(sim.End("done", "Played out"), sim.End("stalled", "Stuck", abnormal=True)),
    length_unit="turns",
    weights=Weights,
    policies={"skilled": sim.Policy("Works"), "lazy": sim.Policy("Never works", zeal=-1)},
    rate=rate,
    search=sim.Search(budget=48),
    action_kinds=Move,
    cards=sim.Cards(card_names, force, "held", "played"),
)
