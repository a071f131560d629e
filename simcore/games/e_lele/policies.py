"""Scripted players. They see their own hand, the table, and the notes that they retained."""

import numpy as np

from simcore import Array, Record, Stream, array, count_bits, inlined, local, lowest_bit, uniform

from .actions import Verb, object_of, subject_of, verb_of
from .cards import (
    FIRST_HABITAT,
    FIRST_PROTECTION,
    FIRST_THREAT,
    MAIN,
    MAX_PLAYERS,
    NAMES,
    Suit,
    has,
    pile_of,
)
from .colonies import home_types, owner_of
from .notes import most_held
from .rules import Rules
from .scoring import pair_points
from .state import FIRST_PAIR, NO_THREAT, TARGETS, Phase, State
from .weights import Weights

# Enough noise to break ties, and too little to outweigh anything else.
_TIE_BREAK = 1e-6
# The worth of asking for a card that is plainly in nobody else's hand.
_HOPELESS = -100.0


class Wishes(Record):
    """By name: what it is worth, the copies not accounted for, and the cards they could be."""

    weighed = array(bool, NAMES)
    worth = array(float, NAMES)
    loose = array(np.int16, NAMES)
    places = array(np.int16, NAMES)


class Stakes(Record):
    """The points that a threat on each target takes or would take, and each player's score."""

    points = array(np.int16, TARGETS)
    scores = array(int, MAX_PLAYERS)


def choose(state: State, rules: Rules, weights: Weights, actions: Array, stream: Stream) -> int:
    if state.phase == Phase.ASK:
        return choose_ask(state, rules, weights, actions, stream)
    stakes = local(Stakes)
    if state.phase != Phase.LAY:
        weigh_stakes(state, rules, stakes)
    best, best_rating = actions[0], -np.inf
    for action in actions:
        if state.phase == Phase.LAY:
            rating = rate_lay(state, rules, weights, action)
        else:
            rating = rate_play(state, rules, weights, action, stakes)
        rating += _TIE_BREAK * uniform(stream)
        if rating > best_rating:
            best, best_rating = action, rating
    return best


def choose_ask(state: State, rules: Rules, weights: Weights, actions: Array, stream: Stream) -> int:
    wishes, homes = local(Wishes), home_types(state, state.actor)
    # A player who can't recall refusals must vary their asks, or repeat a hopeless one for ever.
    recall = rules.traits[state.actor].memory * (weights.recalls_denials >= 0.5)
    whim = max(weights.whim, 1.0 - recall)
    best, best_rating = actions[0], -np.inf
    for action in actions:
        if verb_of(action) == Verb.HALA:
            rating = weights.hala + weights.hala_side * object_of(action)
        else:
            name = subject_of(action)
            if not wishes.weighed[name]:
                weigh_name(state, rules, weights, name, homes, wishes)
            rating = rate_ask(state, rules, weights, action, wishes, whim, stream)
        if rating > best_rating:
            best, best_rating = action, rating
    return best


@inlined
def recalled(state: State, weights: Weights, holder: int, name: int) -> int:
    note = state.notes[holder, name, state.actor]
    return note * ((weights.recalls_holdings if note > 0 else weights.recalls_denials) >= 0.5)


def weigh_name(
    state: State, rules: Rules, weights: Weights, name: int, homes: int, wishes: Wishes
) -> None:
    wishes.weighed[name] = True
    loose = state.unplayed.named[name] - state.hands[state.actor].named[name]
    if loose == 0:
        distaste = min(weights.threat, 0.0) * (rules.suit_of[name] == Suit.THREAT)
        wishes.worth[name] = _HOPELESS + distaste
        return
    places = state.piles[pile_of(name)].size
    for seat in range(rules.players):
        if seat != state.actor:
            note = recalled(state, weights, seat, name)
            loose -= max(note, 0)
            places += most_held(state, seat, name, note)
    wishes.loose[name], wishes.places[name] = loose, places
    wishes.worth[name] = worth_of(state, rules, weights, name, homes)


def worth_of(state: State, rules: Rules, weights: Weights, name: int, homes: int) -> float:
    if name < FIRST_HABITAT:
        bird = rules.birds.rows[name]
        housed = bird.nests_in & homes != 0
        return weights.bird + bird.points * (weights.bird_points + weights.housed * housed)
    if name < FIRST_THREAT:
        return habitat_worth(state, rules, weights, name - FIRST_HABITAT, homes)
    if name < FIRST_PROTECTION:
        return weights.threat
    return weights.protection + weights.remedy * curable(state, rules, name - FIRST_PROTECTION)


def habitat_worth(state: State, rules: Rules, weights: Weights, type: int, homes: int) -> float:
    hand, worth = state.hands[state.actor], weights.habitat
    birds = hand.kinds[Suit.BIRD]
    while birds:
        species = lowest_bit(birds)
        birds &= birds - 1
        bird = rules.birds.rows[species]
        if has(bird.nests_in, type) and bird.nests_in & homes == 0:
            worth += bird.points * (
                weights.shelter if has(hand.pairs, species) else weights.prospect
            )
    return worth


def curable(state: State, rules: Rules, protection: int) -> int:
    """The actor's points that are under threats which this protection counters."""
    stops, points = rules.protections.rows[protection].stops, 0
    for index in range(state.threatened.size):
        target = state.threatened.cards[index]
        if has(stops, state.threat_on[target]) and owner_of(state, target) == state.actor:
            for pair in range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid):
                is_under = (pair == target) | (state.site_of[pair] == target)
                points += pair_points(state, rules, pair) * is_under
    return points


@inlined
def rate_ask(
    state: State,
    rules: Rules,
    weights: Weights,
    action: int,
    wishes: Wishes,
    whim: float,
    stream: Stream,
) -> float:
    name, opponent = subject_of(action), object_of(action)
    worth, note = wishes.worth[name], recalled(state, weights, opponent, name)
    if note > 0:
        return worth + weights.certainty * (worth > 0)
    loose, chance = wishes.loose[name], 0.0
    if loose > 0:
        # Exact for one loose copy, and for an opponent who has every place; close in between.
        own = most_held(state, opponent, name, note)
        chance = loose * own / max(wishes.places[name] + (loose - 1) * own, 1)
    rating = chance * worth
    # Once the main pile is empty, players who all kept their secrets would never finish.
    is_secret = name < FIRST_HABITAT and recalled(state, weights, state.actor, name) <= 0
    if is_secret and state.piles[MAIN].size:
        rating -= weights.secrecy * (1 - chance) * rules.birds.rows[name].points
    return rating * (1 - whim * uniform(stream)) if rating > 0 else rating + min(worth, 0.0)


def rate_lay(state: State, rules: Rules, weights: Weights, action: int) -> float:
    home, is_new = object_of(action), verb_of(action) == Verb.LAY_WITH_HABITAT
    type = rules.name_of[home] - FIRST_HABITAT if is_new else state.sites.type[home]
    room = rules.capacity[home] if is_new else state.sites.room[home]
    dangers = dangers_to(state, rules, type) & ~(0 if is_new else state.sites.safe_from[home])
    rating = weights.new_habitat * is_new + weights.room * room
    rating -= weights.exposure * count_bits(dangers)
    return rating + 2 * rules.birds.rows[subject_of(action)].points


def dangers_to(state: State, rules: Rules, type: int) -> int:
    """The unplayed threats that can strike a habitat type."""
    dangers = 0
    for threat in range(rules.threats.size):
        dangers |= has(rules.threats.rows[threat].strikes, type) << threat
    return dangers & state.unplayed.kinds[Suit.THREAT]


def weigh_stakes(state: State, rules: Rules, stakes: Stakes) -> None:
    for pair in range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid):
        site, points = state.site_of[pair], pair_points(state, rules, pair)
        pair_free, site_free = (
            state.threat_on[pair] == NO_THREAT,
            state.threat_on[site] == NO_THREAT,
        )
        stakes.points[pair] = points * site_free
        stakes.points[site] += points * pair_free
        stakes.scores[state.sites.owner[site]] += points * pair_free * site_free


def rate_play(state: State, rules: Rules, weights: Weights, action: int, stakes: Stakes) -> float:
    verb, target = verb_of(action), object_of(action)
    if verb in (Verb.STOP, Verb.ENDURE):
        return 0.0
    if verb == Verb.STAND:
        row, sites = rules.protections.rows[subject_of(action)], state.sites
        stopped = (
            row.stops & dangers_to(state, rules, sites.type[target]) & ~sites.safe_from[target]
        )
        expands = row.extra_capacity > 0 and sites.room[target] == 0
        guarded = stakes.points[target] * count_bits(stopped)
        return weights.guard * guarded + weights.expand * expands - weights.hold_guard
    blocked = state.sites.room[target] if target < FIRST_PAIR else 0
    stake = stakes.points[target] + weights.reopen * blocked
    if verb != Verb.THREATEN:
        return stake - weights.hold_cure
    lead = stakes.scores[owner_of(state, target)] - stakes.scores[state.actor]
    return stake + weights.leader * lead - weights.hold_threat
