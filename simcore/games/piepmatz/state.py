"""The table, the cards and the counters."""

from enum import IntEnum

import numpy as np

from simcore import (
    GameState,
    Record,
    Stream,
    array,
    counter,
    inlined,
    pile,
    piles,
    seat_counter,
)

from .rules import (
    MAX_HAND,
    MAX_PERCHES,
    MAX_PESTS,
    MAX_PLAYERS,
    MAX_POSITIONS,
    MAX_QUEUE,
    MAX_SEEDS,
    MAX_SPECIES,
    MAX_STRENGTH,
    Rules,
)

# A feeder card is a seed's value, or one of these.
NOTHING = 0
CROW = 20
SQUIRREL = 21

# In a player's record of seeds, a seed taken unseen is its value plus this.
UNSEEN = 32

LONGEST_CHAIN_COUNTED = 6

# Actions that are not the place of a card.
PASS = MAX_HAND
FROM_DECK = MAX_QUEUE


class Phase(IntEnum):
    PLAY = 0
    CROW = 1
    COLLECT = 2
    DRAW = 3
    KEEP = 4


class Ending(IntEnum):
    FEEDER_EMPTY = 0
    BIRDS_EXHAUSTED = 1


class Prize(IntEnum):
    SEED = 0
    CROW = 1
    SQUIRREL = 2
    NOTHING = 3


class Route(IntEnum):
    PERCH = 0
    HAND = 1
    KEPT = 2


@inlined
def bird_of(species: int, strength: int, sex: int) -> int:
    return species << 6 | strength << 1 | sex


@inlined
def species_of(bird: int) -> int:
    return bird >> 6


@inlined
def strength_of(bird: int) -> int:
    return bird >> 1 & 31


@inlined
def bit_of(bird: int) -> int:
    """The bird's bit in its species' flock. Mates are neighbours."""
    return 1 << (bird & 63)


@inlined
def majority_points(bird: int) -> int:
    return (strength_of(bird) + 1) >> 1


@inlined
def play_action(hand_index: int, perch: int) -> int:
    return hand_index << 4 | perch


@inlined
def card_played(action: int) -> int:
    return action >> 4


@inlined
def perch_played(action: int) -> int:
    return action & 15


def _differences(rules: Rules) -> list[str]:
    # A play can beat the perch by its own strength at most, and later links by less.
    return [str(difference) for difference in range(1, rules.max_strength + 1)]


def _positions(rules: Rules) -> list[str]:
    return ["none", *(str(position + 1) for position in range(rules.thresholds.size))]


class Counters(Record):
    seed_points = seat_counter("Points from seeds", role="points", main=True)
    pair_points = seat_counter("Points from pairs", role="points", main=True)
    majority_points = seat_counter("Points from majorities", role="points", main=True)
    crows_suffered = seat_counter("Crows suffered")
    crow_cost = seat_counter("Points that the scared birds were worth when they left")
    squirrels_suffered = seat_counter("Squirrels suffered")
    squirrel_cost = seat_counter("Points lost to squirrels")
    birds_collected = seat_counter("Birds collected, by route", labels=("perch", "hand", "kept"))
    differences = counter("Captures, by difference", labels=_differences, capacity=MAX_STRENGTH)
    positions = counter(
        "Open captures, by feeder position reached", labels=_positions, capacity=MAX_POSITIONS + 1
    )
    blind_draws = counter(
        "Blind draws, by what they gave", labels=("seed", "crow", "squirrel", "nothing")
    )
    chains = counter(
        "Plays, by birds captured",
        labels=(*map(str, range(LONGEST_CHAIN_COUNTED)), f"{LONGEST_CHAIN_COUNTED}+"),
    )


class Perch(Record):
    bird: int
    ground_total: int
    ground = pile(np.int16, MAX_STRENGTH + 2)


class State(GameState):
    phase: int
    feeder_ran_out: bool
    active_perch: int
    played_strength: int
    chain: int

    deck = pile(np.int16, MAX_SPECIES * MAX_STRENGTH * 2)
    queue = pile(np.int16, MAX_QUEUE)
    hands = piles(np.int16, MAX_HAND, MAX_PLAYERS)
    kept = piles(np.int16, MAX_HAND, MAX_PLAYERS)
    perches = array(Perch, MAX_PERCHES)
    flocks = array(np.int64, MAX_PLAYERS, MAX_SPECIES)
    scared = pile(np.int16, MAX_PESTS)

    feeder_deck = pile(np.int8, MAX_SEEDS + 2 * MAX_PESTS)
    # One slot to spare, always empty, that slides into the top position.
    feeder_seeds = array(np.int8, MAX_POSITIONS + 1)
    feeder_pests = array(np.int8, MAX_POSITIONS + 1)
    seeds = piles(np.int8, MAX_SEEDS, MAX_PLAYERS)
    stolen = piles(np.int8, MAX_SEEDS, MAX_PLAYERS)
    # Each seed won and each squirrel, in order: what the others can reason from.
    seed_records = piles(np.int8, MAX_SEEDS + MAX_PESTS, MAX_PLAYERS)
    spent_pests = pile(np.int8, 2 * MAX_PESTS)

    counters: Counters


class Chance(Record):
    birds: Stream
    feeder: Stream
    squirrels: Stream
