"""Goofspiel: a prize card is turned up, and all bid for it at once with a card from their hand.

Everyone starts with the same cards. The highest bid takes the prize. A tie discards it.
"""

import simcore as sim
from simcore import Array, Chance, Result

MOST_PLAYERS, MOST_CARDS = 4, 13
CARDS = sim.Deck("card", [f"the {points}" for points in range(1, MOST_CARDS + 1)])


class Rules(sim.GameRules):
    cards = sim.rule(13, "Cards in each hand, and prizes", 2, MOST_CARDS)


class State(sim.GameState):
    prizes = sim.zone(CARDS, MOST_CARDS, seen_by="nobody")
    on_offer = sim.zone(CARDS, 1)
    hands = sim.zone(CARDS, MOST_CARDS, seats=MOST_PLAYERS)
    won = sim.zone(CARDS, MOST_CARDS, seats=MOST_PLAYERS)
    discards = sim.zone(CARDS, MOST_CARDS * (MOST_PLAYERS + 1))


class Move(sim.Moves):
    BID = sim.move("bids {card}, face down", card=CARDS, together=True)


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for card in range(rules.cards):
        sim.put(state.prizes, card)
        for seat in range(rules.players):
            sim.put(state.hands[seat], card)
    sim.shuffle(state.prizes, chance.deck)
    turn_up_a_prize(state)


def turn_up_a_prize(state: State) -> None:
    sim.move_cards(state.prizes, state.on_offer, 1)
    sim.tell_to(sim.TABLE, "the prize is {card}", state.on_offer[0])


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    for card in state.hands[state.actor]:
        Move.offer(options, Move.BID, card=card)


def reveal(state: State, rules: Rules, picks: Array, chance: Chance) -> None:
    highest = max(pick.card for pick in picks)
    is_tied = sum(pick.card == highest for pick in picks) > 1
    for seat in range(rules.players):
        sim.move_card(state.hands[seat], state.discards, picks[seat].card)
        if picks[seat].card == highest and not is_tied:
            sim.tell("{seat} takes it", seat)
            sim.move_cards(state.on_offer, state.won[seat], 1)
    sim.move_cards(state.on_offer, state.discards, len(state.on_offer))
    state.length += 1
    if state.prizes:
        turn_up_a_prize(state)
    else:
        sim.finish(state)


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = sum(card + 1 for card in state.won[seat])


class Weights(sim.PolicyWeights):
    over = sim.weight(0, "How far above the prize it bids, going round from highest to lowest")


def rate(state: State, rules: Rules, weights: Weights, move: Move) -> float:
    return -abs(move.card - (state.on_offer[0] + weights.over) % rules.cards)


GAME = sim.Game(
    "Goofspiel",
    players=(2, MOST_PLAYERS),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    reveal=reveal,
    outcome=outcome,
    length_unit="rounds",
    weights=Weights,
    policies={
        "matcher": sim.Policy("Bids what the prize is worth"),
        "one_up": sim.Policy("Bids one more than the prize is worth", over=1),
    },
    rate=rate,
)
