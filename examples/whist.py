"""Whist, one deal of it: two partnerships, who sit alternately, play for the most tricks.

Follow suit if you can. The highest trump takes the trick, or else the highest card of the suit led.
The dealer, in the last seat, shows their last card, and its suit is trumps.
"""

import simcore as sim
from simcore import Chance, Result

SUITS = ("clubs", "diamonds", "hearts", "spades")
RANKS = (*map(str, range(2, 11)), "jack", "queen", "king", "ace")
CARDS = sim.Deck("card", [f"the {rank} of {suit}" for suit in SUITS for rank in RANKS])
DEALER, NO_SUIT = 3, -1


class Rules(sim.GameRules):
    ranks = sim.rule(13, "Cards in a suit, from the ace down", 1, 13)
    has_trumps = sim.rule(True, "Whether the dealer's last card makes trumps")


class State(sim.GameState):
    deck = sim.zone(CARDS, 52, seen_by="nobody")
    hands = sim.zone(CARDS, 13, seen_by="owner", seats=4)
    trick = sim.zone(CARDS, 4)
    played = sim.zone(CARDS, 52)
    tricks_won = sim.number(size=2)
    trumps: int
    best_card: int
    best_seat: int


class Move(sim.Moves):
    PLAY = sim.move("plays {card}", card=CARDS)


def suit_of(card: int) -> int:
    return card // 13


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for card in range(52):
        if card % 13 >= 13 - rules.ranks:
            sim.put(state.deck, card)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(4):
        sim.move_cards(state.deck, state.hands[seat], rules.ranks)
    state.trumps = NO_SUIT
    if rules.has_trumps:
        sim.show(state.hands[DEALER], sim.EVERYONE, -1)
        sim.tell_to(sim.TABLE, "{card} makes trumps", state.hands[DEALER][-1])
        state.trumps = suit_of(state.hands[DEALER][-1])


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    hand = state.hands[state.actor]
    led = suit_of(state.trick[0]) if state.trick else NO_SUIT
    must_follow = any(suit_of(card) == led for card in hand)
    for card in hand:
        if suit_of(card) == led or not must_follow:
            Move.offer(options, Move.PLAY, card=card)


def would_lead(state: State, card: int) -> bool:
    if state.trick and suit_of(card) == suit_of(state.best_card):
        return card > state.best_card
    return not state.trick or suit_of(card) == state.trumps


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    if would_lead(state, move.card):
        state.best_card, state.best_seat = move.card, state.actor
    sim.move_card(state.hands[state.actor], state.trick, move.card)
    state.actor = sim.seat_after(rules, state.actor)
    if len(state.trick) == 4:
        sim.tell("{seat} takes the trick", state.best_seat)
        sim.move_cards(state.trick, state.played, 4)
        state.tricks_won[sim.team_of(rules, state.best_seat)] += 1
        state.actor = state.best_seat
        state.length += 1
        if state.length == rules.ranks:
            sim.finish(state)


def outcome(state: State, rules: Rules, result: Result) -> None:
    for team in range(2):
        result.scores[team] = state.tricks_won[team]


def rate(state: State, rules: Rules, weights: sim.PolicyWeights, move: Move) -> float:
    """Lead high, win cheaply unless your partner is winning, and otherwise throw the least."""
    worth = move.card % 13 + (13 if suit_of(move.card) == state.trumps else 0)
    if not state.trick:
        return move.card % 13
    partner_leads = sim.team_of(rules, state.best_seat) == sim.team_of(rules, state.actor)
    return 100 - worth if would_lead(state, move.card) and not partner_leads else -worth


GAME = sim.Game(
    "Whist",
    players=(4, 4),
    teams=2,
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    length_unit="tricks",
    policies={"skilled": sim.Policy("Leads high, and wins cheaply unless its partner is winning")},
    rate=rate,
)
