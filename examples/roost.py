"""Roost, a co-operative game made up to show how all can win or lose together.

The birds are numbered. In turn, settle one from your hand on a branch, above a lower bird or alone,
and draw another. You all win if every bird settles, and lose when a player has none that can.
"""

import simcore as sim
from simcore import Chance, Result

MOST_PLAYERS, MOST_BIRDS, MOST_BRANCHES, LARGEST_HAND = 4, 100, 8, 8
BIRDS = sim.Deck("bird", [f"bird {number}" for number in range(1, MOST_BIRDS + 1)])


class Rules(sim.GameRules):
    birds = sim.rule(30, "Birds in the deck", 4, MOST_BIRDS)
    branches = sim.rule(5, "Branches to settle on", 1, MOST_BRANCHES)
    hand_size = sim.rule(3, "Birds in a hand", 1, LARGEST_HAND)


class Branch(sim.Record):
    birds = sim.zone(BIRDS, MOST_BIRDS)


class State(sim.GameState):
    deck = sim.zone(BIRDS, MOST_BIRDS, seen_by="nobody")
    hands = sim.zone(BIRDS, LARGEST_HAND, seen_by="owner", seats=MOST_PLAYERS)
    branch = sim.array(Branch, MOST_BRANCHES)
    settled: int


class Move(sim.Moves):
    SETTLE = sim.move("settles {bird} on branch {on+1}", bird=BIRDS, on=range(MOST_BRANCHES))
    GIVE_UP = sim.move("has no bird that can settle")


def reset(state: State, rules: Rules, chance: Chance) -> None:
    for bird in range(rules.birds):
        sim.put(state.deck, bird)
    sim.shuffle(state.deck, chance.deck)
    for dealt in range(min(rules.birds, rules.players * rules.hand_size)):
        sim.move_cards(state.deck, state.hands[dealt % rules.players], 1)


def gap(state: State, bird: int, on: int) -> int:
    """How far the bird is above the branch's highest."""
    birds = state.branch[on].birds
    return bird - (birds[-1] if birds else -1)


def legal(state: State, rules: Rules, options: sim.Options) -> None:
    for bird in state.hands[state.actor]:
        for on in range(rules.branches):
            if gap(state, bird, on) > 0:
                Move.offer(options, Move.SETTLE, bird=bird, on=on)
    if options.count == 0:
        Move.offer(options, Move.GIVE_UP)


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    if move.kind == Move.SETTLE:
        sim.move_card(state.hands[state.actor], state.branch[move.on].birds, move.bird)
        sim.move_cards(state.deck, state.hands[state.actor], min(1, len(state.deck)))
        state.settled += 1
        state.actor = sim.seat_after(rules, state.actor)
    if move.kind == Move.GIVE_UP or state.settled == rules.birds:
        sim.finish(state)


def outcome(state: State, rules: Rules, result: Result) -> None:
    result.won = state.settled == rules.birds
    result.scores[0] = state.settled


def rate(state: State, rules: Rules, weights: sim.PolicyWeights, move: Move) -> float:
    return -gap(state, move.bird, move.on)


GAME = sim.Game(
    "Roost",
    players=(1, MOST_PLAYERS),
    cooperative=True,
    rules=Rules,
    state=State,
    moves=Move,
    reset=reset,
    legal=legal,
    apply=apply,
    outcome=outcome,
    policies={"skilled": sim.Policy("Leaves the smallest gap")},
    rate=rate,
    search=sim.Search(rollout="skilled", score_scale=3),
)
