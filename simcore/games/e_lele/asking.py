"""How a scripted player rates an ask, from their hand, the table and the notes they retained."""

import numpy as np

from simcore import Record, array, inlined, lowest_bit

from .actions import Verb, object_of, subject_of, verb_of
from .cards import FIRST_HABITAT, FIRST_PROTECTION, FIRST_THREAT, MAIN, NAMES, Suit, has, pile_of
from .colonies import home_types
from .notes import most_held
from .rules import Rules
from .scoring import threat_over
from .stakes import curable, dangers_at, has_another_turn
from .state import FIRST_PAIR, NO_THREAT, State
from .weights import Weights

# The rating of an ask that can bring nothing of use. A player may have no other.
_POINTLESS = -100.0


class Wishes(Record):
    """What the actor has a use for."""

    # The species whose pair the actor could lay at once.
    housed: int
    # The threats that could take points from an opponent, and from the actor.
    live_threats: int
    feared_threats: int
    keeps_secrets: bool
    least_chance: float
    # Whether the ask last rated is a hopeful guess, and the most of its rating that a whim takes.
    is_guess: bool
    whim: float
    # By name: what it is worth, the copies not accounted for, and the cards they could be.
    weighed = array(bool, NAMES)
    worth = array(float, NAMES)
    loose = array(np.int16, NAMES)
    places = array(np.int16, NAMES)


@inlined
def survey_wishes(state: State, rules: Rules, weights: Weights, wishes: Wishes) -> None:
    survey_table(state, rules, wishes)
    # A player who can't recall refusals must vary their asks, or repeat a hopeless one for ever.
    recall = rules.traits[state.actor].memory if weights.recalls_denials >= 0.5 else 0.0
    wishes.whim = max(weights.whim, 1.0 - recall)
    if state.piles[MAIN].size == 0:
        # Hands no longer grow, so even the smallest must be tried before long.
        wishes.least_chance = (1.0 - recall) / (rules.players - 1)


@inlined
def rate_asking(state: State, rules: Rules, weights: Weights, action: int, wishes: Wishes) -> float:
    wishes.is_guess = False
    if verb_of(action) == Verb.HALA:
        return weights.hala + weights.hala_side * object_of(action)
    name = subject_of(action)
    if not wishes.weighed[name]:
        weigh_name(state, rules, weights, name, wishes)
    return rate_ask(state, rules, weights, action, wishes)


def survey_table(state: State, rules: Rules, wishes: Wishes) -> None:
    homes = home_types(state, state.actor)
    while homes:
        wishes.housed |= rules.nesters_in[lowest_bit(homes)]
        homes &= homes - 1
    # Once the main pile is empty, players who all kept their secrets would never finish.
    wishes.keeps_secrets = state.piles[MAIN].size > 0 and has_another_turn(
        state, rules, state.actor
    )
    if not state.unplayed.kinds[Suit.THREAT]:
        return
    for pair in range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid):
        if threat_over(state, pair) == NO_THREAT:
            site = state.site_of[pair]
            dangers = dangers_at(state, rules, site)
            if state.sites.owner[site] == state.actor:
                wishes.feared_threats |= dangers
            else:
                wishes.live_threats |= dangers


@inlined
def recalled(state: State, weights: Weights, holder: int, name: int) -> int:
    note = state.notes[holder, name, state.actor]
    return note * ((weights.recalls_holdings if note > 0 else weights.recalls_denials) >= 0.5)


def weigh_name(state: State, rules: Rules, weights: Weights, name: int, wishes: Wishes) -> None:
    wishes.weighed[name] = True
    loose = state.unplayed.named[name] - state.hands[state.actor].named[name]
    if rules.suit_of[name] == Suit.THREAT:
        is_live = loose > 0 and has(wishes.live_threats, name - FIRST_THREAT)
        wishes.worth[name] = weights.threat if is_live else min(weights.threat, 0.0)
    elif loose > 0:
        wishes.worth[name] = worth_of(state, rules, weights, name, wishes)
    if wishes.worth[name] <= 0:
        return
    places = state.piles[pile_of(name)].size
    for seat in range(rules.players):
        if seat != state.actor:
            note = recalled(state, weights, seat, name)
            loose -= max(note, 0)
            places += most_held(state, seat, name, note)
    wishes.loose[name], wishes.places[name] = loose, places


def worth_of(state: State, rules: Rules, weights: Weights, name: int, wishes: Wishes) -> float:
    """A card that the player has no use for is worth nothing, or it would go round the table."""
    if name < FIRST_HABITAT:
        bird = rules.birds.rows[name]
        housed = has(wishes.housed, name)
        return weights.bird + bird.points * (weights.bird_points + weights.housed * housed)
    if name < FIRST_THREAT:
        return habitat_worth(state, rules, weights, name - FIRST_HABITAT, wishes.housed)
    return protection_worth(state, rules, weights, name - FIRST_PROTECTION, wishes.feared_threats)


def habitat_worth(state: State, rules: Rules, weights: Weights, type: int, housed: int) -> float:
    hand = state.hands[state.actor]
    homeless = hand.kinds[Suit.BIRD] & rules.nesters_in[type] & ~housed
    # A home that can be fetched at any time is left until there is a pair for it.
    if homeless and has_known_holder(state, rules, weights, FIRST_HABITAT + type):
        homeless &= hand.pairs
    worth = weights.habitat if homeless else 0.0
    while homeless:
        species = lowest_bit(homeless)
        homeless &= homeless - 1
        need = weights.shelter if has(hand.pairs, species) else weights.prospect
        worth += rules.birds.rows[species].points * need
    return worth


def has_known_holder(state: State, rules: Rules, weights: Weights, name: int) -> bool:
    for seat in range(rules.players):
        if seat != state.actor and recalled(state, weights, seat, name) > 0:
            return True
    return False


def protection_worth(
    state: State, rules: Rules, weights: Weights, protection: int, feared_threats: int
) -> float:
    row, points = rules.protections.rows[protection], curable(state, rules, protection)
    adds_room = row.extra_capacity > 0 and could_expand(state, protection)
    if points or row.stops & feared_threats or adds_room:
        return weights.protection + weights.remedy * points
    return 0.0


def could_expand(state: State, protection: int) -> bool:
    """Whether the actor has a full habitat that this protection would open again."""
    sites = state.sites.of_seat[state.actor]
    while sites:
        site = lowest_bit(sites)
        sites &= sites - 1
        is_full = state.sites.room[site] == 0 and state.threat_on[site] == NO_THREAT
        if is_full and not has(state.sites.standing[site], protection):
            return True
    return False


@inlined
def rate_ask(state: State, rules: Rules, weights: Weights, action: int, wishes: Wishes) -> float:
    name, opponent = subject_of(action), object_of(action)
    worth, note = wishes.worth[name], recalled(state, weights, opponent, name)
    if worth <= 0:
        return _POINTLESS + worth - max(note, 0)
    if note > 0:
        return worth + weights.certainty
    loose, own = wishes.loose[name], most_held(state, opponent, name, note)
    if loose <= 0 or own == 0 or (name < FIRST_HABITAT and has(state.just_asked[opponent], name)):
        return _POINTLESS
    # Exact for one loose copy, and for an opponent who has every place; close in between.
    chance = loose * own / (wishes.places[name] + (loose - 1) * own)
    rating = max(chance, wishes.least_chance) * worth
    is_secret = name < FIRST_HABITAT and recalled(state, weights, state.actor, name) <= 0
    if is_secret and wishes.keeps_secrets:
        rating -= weights.secrecy * (1 - chance) * rules.birds.rows[name].points
    wishes.is_guess = rating > 0
    return rating
