"""The model of people: who acts next, who notices, and how fast they react."""

import math

import numpy as np

from simcore import Pile, Stream, exponential, inlined, local_array, normal, uniform

from .rules import MAX_PLAYERS, Kind, Rules
from .state import State

REACTION_SPREAD = 0.6


@inlined
def start_event(state: State, rules: Rules, stream: Stream) -> None:
    """Run the clock on to the next action of anyone who holds a card."""
    total = 0.0
    for seat in range(MAX_PLAYERS):
        total += state.rates[seat]
    state.clock += exponential(stream) / total
    # The same sum in the same order, so that rounding can never pick an empty hand.
    point, reached, mover = uniform(stream) * total, 0.0, 0
    for seat in range(MAX_PLAYERS):
        reached += state.rates[seat]
        if reached <= point:
            mover += 1
    state.mover = mover
    state.actor = mover


@inlined
def notice_chance(rules: Rules, seat: int, species: int) -> float:
    traits = rules.traits[seat]
    return traits.watching if species < rules.wavens else traits.hearing * rules.audibility


@inlined
def would_answer(state: State, rules: Rules, seat: int, roll: float) -> bool:
    """Whether this opponent answers the call, or may bluff, if nobody quicker has answered.

    They notice it when the uniform `roll` is under their chance to. Given that, the roll is still
    uniform, so the lowest part of that range serves for confusion."""
    hand, chance = state.hands[seat], notice_chance(rules, seat, state.called)
    has_reason = (hand.species >> state.called & 1 != 0) | (hand.eggstras[Kind.PAIRROT] > 0)
    confused = (hand.species != 0) & (roll < chance * rules.traits[seat].confusion)
    return (has_reason & (roll < chance)) | confused


def reaction_time(rules: Rules, seat: int, stream: Stream) -> float:
    return rules.traits[seat].reaction * math.exp(REACTION_SPREAD * normal(stream))


def order_by_reaction(seats: Pile, rules: Rules, stream: Stream) -> None:
    """Sort the seats by fresh reaction times, the quickest on top."""
    times = local_array(np.float64, MAX_PLAYERS)
    for end in range(seats.size):
        seat, at = seats.cards[end], end
        time = reaction_time(rules, seat, stream)
        while at > 0 and times[at - 1] < time:
            seats.cards[at], times[at] = seats.cards[at - 1], times[at - 1]
            at -= 1
        seats.cards[at], times[at] = seat, time
