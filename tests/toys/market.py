"""Each player takes three cards from a supply. Gold scores double, and a Curse costs 5."""

from pathlib import Path

import simcore as sim


class Card(sim.Row):
    copies = sim.column(int, "Cards in the supply", 0, 9)
    points = sim.column(int, "What it scores", 0, 20)
    priority = sim.column(float, "How much the usual player wants it", -9, 9, default=0.0)
    rush = sim.column(int, "How much a hasty player wants it", -9, 9, default=0)


class Rules(sim.GameRules):
    cards = sim.table(Card, Path(__file__).with_name("market.csv"), "The supply", lengths=(1, 8))
    gold = sim.card(cards, "gold")
    curse = sim.card(cards, "Curse", optional=True)


class Counters(sim.Record):
    golds = sim.seat_counter("Gold taken")


class State(sim.GameState):
    taken = sim.array(int, 8)
    scores = sim.array(int, 2)
    counters: Counters


class Weights(sim.PolicyWeights):
    wants = sim.card_weights(Rules.cards, "How much it wants each card", column="priority")
    greed = sim.weight(0, "Worth of a point")


def prepare(rules):
    if sum(card.copies for card in rules.cards) < 6:
        raise sim.RuleError("cards", "the supply needs 6 cards.")


def reset(state, rules, chance):
    state.actor = sim.below(chance.dice, 2)


def legal(state, rules, actions):
    count = 0
    for card in range(rules.cards.size):
        if state.taken[card] < rules.cards.rows[card].copies:
            actions[count] = card
            count += 1
    return count


def apply(state, rules, card, chance):
    state.taken[card] += 1
    state.scores[state.actor] += rules.cards.rows[card].points
    if card == rules.gold:
        state.scores[state.actor] += rules.cards.rows[card].points
        state.counters.golds[state.actor] += 1
    if card == rules.curse:
        state.scores[state.actor] -= 5
    state.actor = 1 - state.actor
    state.length += 1
    if state.length == 6:
        sim.finish(state)


def outcome(state, rules, result):
    for seat in range(2):
        result.scores[seat] = state.scores[seat]


def rate(state, rules, weights, card):
    return weights.wants[card] + weights.greed * rules.cards.rows[card].points


GAME = sim.Game(
    "Market",
    players=(2, 2),
    rules=Rules,
    prepare=prepare,
    state=State,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="turns",
    weights=Weights,
    policies={
        "skilled": sim.Policy("Follows the priorities"),
        "hasty": sim.Policy("Follows the rush column", wants="rush"),
        "modest": sim.Policy("Shuns gold", wants={"Gold": -1}),
    },
    rate=rate,
    search=sim.Search(budget=8, rollout="hasty"),
    describe=lambda state, rules, card: f"takes {rules.cards[card].name}",
)
