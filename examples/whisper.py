"""Whisper, a deduction game made up to show peeking, swapping and being knocked out.

Everyone holds one secret bird. On your turn, draw a second, and play one of the two on a rival.
The last player left wins, or the highest rank once the deck is empty.
"""

from enum import IntEnum
from pathlib import Path

import simcore as sim
from simcore import SEAT, Chance, Result

MOST_PLAYERS, MOST_CARDS = 4, 120


class Power(IntEnum):
    GUESS = 0  # name a rival's bird, and they are out
    PEEK = 1  # look at it
    DUEL = 2  # compare yours with it in private, and the lower rank is out
    SWAP = 3  # trade yours for it
    NONE = 4


class Bird(sim.Row):
    copies = sim.column(int, "Cards of this bird", 0, 10)
    rank = sim.column(int, "The higher rank wins a duel, and the game", 1, 20)
    power = sim.column(Power, "What it does when played")


class Rules(sim.GameRules):
    birds = sim.table(Bird, Path(__file__).with_name("whisper.csv"), "The deck", lengths=(2, 12))


BIRDS = Rules.birds


class State(sim.GameState):
    deck = sim.zone(BIRDS, MOST_CARDS, seen_by="nobody")
    hands = sim.zone(BIRDS, 2, seen_by="owner", seats=MOST_PLAYERS)
    discards = sim.zone(BIRDS, MOST_CARDS)


class Move(sim.Moves):
    GUESS = sim.move("guesses that {target} has {guess}", card=BIRDS, target=SEAT, guess=BIRDS)
    PLAY = sim.move("plays {card} on {target}", card=BIRDS, target=SEAT)
    DISCARD = sim.move("discards {card}", card=BIRDS)


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for card in range(len(rules.birds)):
        sim.put_copies(state.deck, card, rules.birds[card].copies)
    sim.shuffle(state.deck, chance.deck)
    for seat in range(rules.players):
        sim.move_cards(state.deck, state.hands[seat], 1)
    sim.move_cards(state.deck, state.hands[0], 1)


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    for card in state.hands[state.actor]:
        for target in range(rules.players):
            if rules.birds[card].power == Power.NONE:
                Move.offer(options, Move.DISCARD, card=card)
            elif target != state.actor and state.hands[target]:
                if rules.birds[card].power != Power.GUESS:
                    Move.offer(options, Move.PLAY, card=card, target=target)
                    continue
                for guess in range(len(rules.birds)):
                    Move.offer(options, Move.GUESS, card=card, target=target, guess=guess)


def rank_of(hand: sim.Pile, rules: Rules) -> int:
    return rules.birds[hand[0]].rank if hand else 0


def knock_out(state: State, seat: int) -> None:
    sim.tell_to(sim.TABLE, "{seat} is out, and shows {card}", seat, state.hands[seat][0])
    sim.move_cards(state.hands[seat], state.discards, 1)


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    seat, power = state.actor, rules.birds[move.card].power
    own, other = state.hands[seat], state.hands[move.target]
    sim.move_card(own, state.discards, move.card)
    if power == Power.GUESS and move.guess in other:
        knock_out(state, move.target)
    elif power == Power.PEEK:
        sim.show(other, seat)
    elif power == Power.SWAP:
        sim.swap_piles(own, other)
    elif power == Power.DUEL:
        sim.show(other, seat)
        sim.show(own, move.target)
        if lead := rank_of(own, rules) - rank_of(other, rules):
            knock_out(state, move.target if lead > 0 else seat)
    if len(state.deck) <= 1 or sum(len(hand) for hand in state.hands) == 1:
        sim.finish(state)
        return
    state.actor = sim.seat_after(rules, seat)
    while not state.hands[state.actor]:
        state.actor = sim.seat_after(rules, state.actor)
    sim.move_cards(state.deck, state.hands[state.actor], 1)


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = rank_of(state.hands[seat], rules)


def rate(state: State, rules: Rules, weights: sim.PolicyWeights, move: Move) -> float:
    """Name a bird that you know, and otherwise keep the higher one."""
    hand = state.hands[move.target]
    if move.kind == Move.GUESS and sim.knows(state.actor, hand, 0):
        return 100 if hand[0] == move.guess else -100
    return -rules.birds[move.card].rank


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
    policies={"skilled": sim.Policy("Names the birds that it knows, and keeps the higher one")},
    rate=rate,
)
