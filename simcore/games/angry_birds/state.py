"""The table, the actions and the counters."""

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

from .rules import MAX_BIRDS, MAX_COPIES, MAX_PLAYERS, MAX_STRUCTURES, POWERS, powers_in_play

# The action that plays no power. In set-up an action is a structure, and in a discard a power.
PASS = POWERS


class Phase(IntEnum):
    BUILD = 0
    # A move with no choice, so that the engine sees the table between any two turns.
    BEGIN = 1
    NO_LAUNCH = 2
    REROLL = 3
    DISCARD = 4
    POWER = 5


class Ending(IntEnum):
    KING_PIG = 0
    CAPPED = 1


class Turn(IntEnum):
    ROLLING = 0
    FLICKING = 1
    SKIPPED = 2


@inlined
def power_action(power: int, target: int) -> int:
    """The target is a seat, or for a Boom a place in the player's own castle."""
    return target << 3 | power


@inlined
def power_of(action: int) -> int:
    return action & 7


@inlined
def target_of(action: int) -> int:
    return action >> 3


class Counters(Record):
    turns = seat_counter("Turns, by how they began", labels=("rolling", "flicking", "skipped"))
    powers_drawn = seat_counter(
        "Powers drawn, with those of the deal", labels=powers_in_play, capacity=POWERS
    )
    powers_played = seat_counter("Powers played", labels=powers_in_play, capacity=POWERS)
    powers_discarded = seat_counter(
        "Powers discarded from a full hand", labels=powers_in_play, capacity=POWERS
    )
    doubles_dealt = seat_counter("2X cards dealt", main=True)
    first_to_clear_wins = counter(
        "Games in which the first to clear a castle toppled the King Pig", role="share", main=True
    )


class State(GameState):
    phase: int
    # Whose turn it is. The actor is someone else while an opponent is asked about a power.
    active: int
    turn: int
    # A bit for each seat that has played a power in this turn.
    has_played: int
    # The bit of the first seat to clear its castle.
    first_to_clear: int
    # The cards that the dice on the table would knock out.
    hits: int
    # The power just drawn, while its player makes room for it.
    incoming: int

    structure_deck = pile(np.int8, MAX_STRUCTURES)
    fallen = pile(np.int8, MAX_STRUCTURES)
    # The front is on top. Until all are built and shown, it is at the bottom.
    castles = piles(np.int8, MAX_STRUCTURES, MAX_PLAYERS)
    unplaced = array(np.int8, MAX_PLAYERS, MAX_BIRDS + 1)
    doubles_standing = array(int, MAX_PLAYERS)

    power_deck = pile(np.int8, POWERS * MAX_COPIES)
    spent = pile(np.int8, POWERS * MAX_COPIES)
    hands = array(np.int8, MAX_PLAYERS, POWERS)
    hand_sizes = array(int, MAX_PLAYERS)
    # For each power, a bit for every seat that holds one.
    holders = array(int, POWERS)

    counters: Counters


class Chance(Record):
    """A player's nth roll and nth flick stay the same whatever else a variant changes."""

    structures: Stream
    powers: Stream
    rerolls: Stream
    dice = array(Stream, MAX_PLAYERS)
    flicks = array(Stream, MAX_PLAYERS)


@inlined
def add_to_hand(state: State, seat: int, power: int) -> None:
    state.hands[seat, power] += 1
    state.hand_sizes[seat] += 1
    state.holders[power] |= 1 << seat


@inlined
def take_from_hand(state: State, seat: int, power: int) -> None:
    state.hands[seat, power] -= 1
    state.hand_sizes[seat] -= 1
    state.holders[power] &= ~(int(state.hands[seat, power] == 0) << seat)
