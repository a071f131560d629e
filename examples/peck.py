"""Peck, a game made up to show a deck, hidden hands and a card table.

Each player in turn plays a bird and draws another. The strongest bird, the earliest on a tie, takes
the points of all that were played, and its player leads next. Most points wins.
"""

from pathlib import Path

import numpy as np

import simcore as sim
from simcore import Array, Chance, Result, Stream, column, rule

MAX_PLAYERS, MAX_CARDS, MAX_HAND = 5, 200, 10


class Bird(sim.Row):
    copies = column(int, "Cards of this bird", 0, 50)
    strength = column(int, "The strongest bird takes the trick", 0, 100)
    points = column(int, "Points for whoever takes it", -100, 100)


class Rules(sim.GameRules):
    birds = sim.table(Bird, Path(__file__).with_name("peck_birds.csv"), "The deck", lengths=(1, 50))
    hand_size = rule(3, "Cards in a hand", 1, MAX_HAND)


def prepare(rules: Rules) -> None:
    cards, needed = sum(bird.copies for bird in rules.birds.rows), rules.players * rules.hand_size
    if not needed <= cards <= MAX_CARDS:
        raise sim.RuleError("birds", f"there are {cards} cards. Allowed: {needed} to {MAX_CARDS}.")


class Counters(sim.Record):
    tricks = sim.seat_counter("Tricks taken")


class State(sim.GameState):
    """A card is its row in the table."""

    deck = sim.pile(np.int8, MAX_CARDS)
    hands = sim.piles(np.int8, MAX_HAND, MAX_PLAYERS)
    trick = sim.pile(np.int8, MAX_PLAYERS)
    taken = sim.piles(np.int8, MAX_CARDS, MAX_PLAYERS)
    best_seat: int
    best_strength: int
    counters: Counters


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for card in range(rules.birds.size):
        sim.put_copies(state.deck, card, rules.birds.rows[card].copies)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(rules.players):
        sim.move_cards(state.deck, state.hands[seat], rules.hand_size)


def legal(state: State, rules: Rules, actions: Array) -> int:
    """An action is a place in the hand."""
    for index in range(state.hands[state.actor].size):
        actions[index] = index
    return state.hands[state.actor].size


def apply(state: State, rules: Rules, action: int, chance: Chance) -> None:
    card = sim.take(state.hands[state.actor], action)
    if state.trick.size == 0 or rules.birds.rows[card].strength > state.best_strength:
        state.best_seat, state.best_strength = state.actor, rules.birds.rows[card].strength
    sim.put(state.trick, card)
    state.actor = sim.seat_after(rules, state.actor)
    if state.trick.size == rules.players:
        take_trick(state, rules)


def take_trick(state: State, rules: Rules) -> None:
    sim.tell("{seat} takes the trick", state.best_seat)
    sim.move_cards(state.trick, state.taken[state.best_seat], rules.players)
    state.counters.tricks[state.best_seat] += 1
    state.actor = state.best_seat
    state.length += 1
    if state.deck.size >= rules.players:
        for seat in range(rules.players):
            sim.move_cards(state.deck, state.hands[seat], 1)
    elif state.hands[0].size == 0:
        sim.finish(state)


def points_in(pile: sim.Pile, rules: Rules) -> int:
    points = 0
    for card in pile.cards[: pile.size]:
        points += rules.birds.rows[card].points
    return points


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = points_in(state.taken[seat], rules)


def resample(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    sim.redeal(state.deck, state.hands, viewer, stream)


def observe(state: State, rules: Rules, viewer: int) -> None:
    sim.conceal(state.deck)
    sim.conceal_hands(state.hands, viewer)


class Weights(sim.PolicyWeights):
    thrift = sim.weight(0.3, "Cost of spending a point of strength")


def rate(state: State, rules: Rules, weights: Weights, action: int) -> float:
    bird = rules.birds.rows[state.hands[state.actor].cards[action]]
    takes_the_lead = state.trick.size > 0 and bird.strength > state.best_strength
    gain = points_in(state.trick, rules) + bird.points if takes_the_lead else -bird.points
    return gain - weights.thrift * bird.strength


def force_card(state: State, rules: Rules, seat: int, card: int, stream: Stream) -> None:
    sim.swap_into_hand(state.deck, state.hands, seat, card, stream)


def describe(state: State, rules: Rules, action: int) -> str:
    return f"plays a {rules.birds.rows[state.hands[state.actor].cards[action]].name}"


def census(state: State, rules: Rules) -> list[int]:
    return sorted(sim.cards_in(state.deck, state.trick, *state.hands, *state.taken))


GAME = sim.Game(
    "Peck",
    players=(2, MAX_PLAYERS),
    rules=Rules,
    prepare=prepare,
    state=State,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="tricks",
    resample=resample,
    observe=observe,
    weights=Weights,
    policies={"skilled": sim.Policy("Takes rich tricks, and sheds cheap birds on the rest")},
    rate=rate,
    cards=sim.Cards(lambda rules: [bird.name for bird in rules.birds.rows], force_card),
    describe=describe,
    census=census,
)
