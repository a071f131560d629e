"""Whisper, a deduction game made up to show peeking, swapping and being knocked out.

Everyone holds one secret bird. On your turn, draw a second, and play one of the two on a rival.
The last player left wins, or the highest rank once the deck is empty.
"""

from enum import IntEnum

import simcore as sim
from simcore import Chance, Result

MOST_PLAYERS, MOST_CARDS = 4, 40


class Power(IntEnum):
    GUESS = 0  # name a rival's bird, and they are out
    PEEK = 1  # look at it
    DUEL = 2  # compare yours with it in private, and the lower rank is out
    SWAP = 3  # trade yours for it
    NONE = 4


class Bird(sim.Row):
    copies = sim.column(int, "Cards of this bird", 0, 10)
    rank = sim.column(int, "The higher rank wins a duel, and the game", 0, 20)
    power = sim.column(Power, "What it does when played")


BIRDS = [
    {"name": "Sparrow", "copies": 5, "rank": 1, "power": "guess"},
    {"name": "Owl", "copies": 4, "rank": 2, "power": "peek"},
    {"name": "Rooster", "copies": 3, "rank": 3, "power": "duel"},
    {"name": "Magpie", "copies": 2, "rank": 4, "power": "swap"},
    {"name": "Heron", "copies": 1, "rank": 5, "power": "none"},
    {"name": "Swan", "copies": 1, "rank": 6, "power": "none"},
]


class Rules(sim.GameRules):
    birds = sim.table(Bird, BIRDS, "The deck", lengths=(2, 12))


class State(sim.GameState):
    deck = sim.zone(Rules.birds, MOST_CARDS, seen_by="nobody")
    hands = sim.zone(Rules.birds, 2, seen_by="owner", seats=MOST_PLAYERS)
    discards = sim.zone(Rules.birds, MOST_CARDS)


class Move(sim.Moves):
    GUESS = sim.move(
        "plays {card}, and says that {target} holds {guess}",
        card=Rules.birds,
        target=sim.SEAT,
        guess=Rules.birds,
    )
    PLAY = sim.move("plays {card} on {target}", card=Rules.birds, target=sim.SEAT)
    DISCARD = sim.move("discards {card}", card=Rules.birds)


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for card in range(rules.birds.size):
        sim.put_copies(state.deck, card, rules.birds.rows[card].copies)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(rules.players):
        sim.move_cards(state.deck, state.hands[seat], 1)
    sim.move_cards(state.deck, state.hands[0], 1)


def legal(state: State, rules: Rules, options: sim.Record) -> None:
    for card in state.hands[state.actor].cards[:2]:
        power = rules.birds.rows[card].power
        for target in range(rules.players):
            if power == Power.NONE:
                Move.offer(options, Move.DISCARD, card=card)
            elif target != state.actor and state.hands[target].size:
                if power != Power.GUESS:
                    Move.offer(options, Move.PLAY, card=card, target=target)
                    continue
                for guess in range(rules.birds.size):
                    if guess != card:
                        Move.offer(options, Move.GUESS, card=card, target=target, guess=guess)


def rank_of(state: State, rules: Rules, seat: int) -> int:
    return rules.birds.rows[state.hands[seat].cards[0]].rank if state.hands[seat].size else -1


def knock_out(state: State, seat: int) -> None:
    sim.tell("{seat} is out, and shows {card}", seat, state.hands[seat].cards[0])
    sim.move_cards(state.hands[seat], state.discards, 1)


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    seat, power = state.actor, rules.birds.rows[move.card].power
    own, other = state.hands[seat], state.hands[move.target]
    sim.move_card(own, state.discards, move.card)
    if power == Power.GUESS and other.cards[0] == move.guess:
        knock_out(state, move.target)
    elif power == Power.PEEK:
        sim.show(other, seat)
    elif power == Power.SWAP:
        sim.move_cards(own, other, 1)
        sim.move_card_at(other, own, 0)
    elif power == Power.DUEL:
        sim.show(other, seat)
        sim.show(own, move.target)
        lead = rank_of(state, rules, seat) - rank_of(state, rules, move.target)
        if lead:
            knock_out(state, move.target if lead > 0 else seat)
    left = 0
    for each in range(rules.players):
        left += state.hands[each].size
    if state.deck.size <= 1 or left == 1:
        sim.finish(state)
        return
    state.actor = sim.seat_after(rules, seat)
    while not state.hands[state.actor].size:
        state.actor = sim.seat_after(rules, state.actor)
    sim.move_cards(state.deck, state.hands[state.actor], 1)


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = rank_of(state, rules, seat) + 1


GAME = sim.Game(
    "Whisper",
    players=(2, MOST_PLAYERS),
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
)
