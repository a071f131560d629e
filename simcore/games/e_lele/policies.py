"""Scripted players. They see their own hand, the table, and the notes that they retained."""

from simcore import Array, Record, Stream, count_bits, inlined, uniform

from .actions import Verb, object_of, subject_of, verb_of
from .asking import Wishes, rate_asking, survey_wishes
from .cards import FIRST_HABITAT
from .colonies import owner_of
from .rules import Rules
from .stakes import (
    Stakes,
    curable,
    dangers_at,
    dangers_to,
    has_another_turn,
    points_freed,
    weigh_stakes,
)
from .state import FIRST_PAIR, NO_THREAT, Phase, State
from .weights import TIE_BREAK, Weights

# The rating of a card thrown away: below any other play, and below stopping.
_WASTED = -1e7


class View(Record):
    is_asking: bool
    wishes: Wishes
    stakes: Stakes


@inlined
def survey(state: State, rules: Rules, weights: Weights, actions: Array, view: View) -> None:
    view.is_asking = state.phase == Phase.ASK
    if view.is_asking:
        survey_wishes(state, rules, weights, view.wishes)
    elif state.phase != Phase.LAY:
        weigh_stakes(state, rules, view.stakes)


@inlined
def rate(state: State, rules: Rules, weights: Weights, action: int, view: View) -> float:
    if view.is_asking:
        return rate_asking(state, rules, weights, action, view.wishes)
    if state.phase == Phase.LAY:
        return rate_lay(state, rules, weights, action)
    return rate_play(state, rules, weights, action, view.stakes)


@inlined
def whim(weights: Weights, view: View, rating: float, best: float, stream: Stream) -> float:
    if view.wishes.is_guess:
        rating *= 1 - view.wishes.whim * uniform(stream)
    # Asks are many, so those that can't be the best are spared the draw.
    if view.is_asking and rating + TIE_BREAK <= best:
        return rating
    # Ties must not go to the first in the list, or the early seats would be picked the most.
    return rating + TIE_BREAK * uniform(stream)


def rate_lay(state: State, rules: Rules, weights: Weights, action: int) -> float:
    home = object_of(action)
    if verb_of(action) == Verb.LAY_WITH_HABITAT:
        rating = weights.new_habitat + weights.room * rules.capacity[home]
        dangers = dangers_to(state, rules, rules.name_of[home] - FIRST_HABITAT)
    else:
        rating = weights.room * state.sites.room[home]
        dangers = dangers_at(state, rules, home)
    rating -= weights.exposure * count_bits(dangers)
    return rating + 2 * rules.birds.rows[subject_of(action)].points


def rate_play(state: State, rules: Rules, weights: Weights, action: int, stakes: Stakes) -> float:
    verb, kind, target = verb_of(action), subject_of(action), object_of(action)
    if verb in (Verb.STOP, Verb.ENDURE):
        return 0.0
    if verb == Verb.STAND:
        return rate_stand(state, rules, weights, kind, target, stakes)
    if verb == Verb.THREATEN:
        return rate_threat(state, rules, weights, target, stakes)
    points = points_freed(state, rules, kind, target)
    return points + room_worth(state, rules, weights, target) - weights.hold_cure


def rate_stand(
    state: State, rules: Rules, weights: Weights, protection: int, site: int, stakes: Stakes
) -> float:
    if curable(state, rules, protection):
        return _WASTED
    row = rules.protections.rows[protection]
    guarded = stakes.points[site] * count_bits(row.stops & dangers_at(state, rules, site))
    is_full = state.sites.room[site] == 0 and state.threat_on[site] == NO_THREAT
    expands = row.extra_capacity > 0 and is_full
    return weights.guard * guarded + weights.expand * expands - weights.hold_guard


def rate_threat(state: State, rules: Rules, weights: Weights, target: int, stakes: Stakes) -> float:
    if stakes.points[target] == 0:
        return _WASTED
    stake = stakes.points[target] + room_worth(state, rules, weights, target)
    lead = stakes.scores[owner_of(state, target)] - stakes.scores[state.actor]
    return stake + weights.leader * lead - weights.hold_threat


def room_worth(state: State, rules: Rules, weights: Weights, target: int) -> float:
    """Of the free places that a threat on this target blocks, while they could still be filled."""
    if target < FIRST_PAIR and has_another_turn(state, rules, owner_of(state, target)):
        return weights.reopen * state.sites.room[target]
    return 0.0
