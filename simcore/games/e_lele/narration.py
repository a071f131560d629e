"""Moves and cards in words, and the count of components."""

from collections import Counter

import numpy as np

from simcore import cards_in

from .actions import Verb, object_of, subject_of, verb_of
from .cards import FIRST_HABITAT, FIRST_PROTECTION, FIRST_THREAT, female_of, has
from .colonies import owner_of, species_at
from .deck import titles
from .rules import Rules
from .state import FIRST_PAIR, NO_THREAT, Stage, State

_HALAS = ("two from the main pile", "one from each pile", "two from the side pile")
_STOPS = {
    Stage.PLAYING: "says “Ua pau”",
    Stage.LAST_THREATS: "has no threat left that can be played",
    Stage.LAST_CURES: "has no cure left that can be played",
}


def card_name(rules: Rules, card: int) -> str:
    name = rules.name_of[card]
    title = titles(rules)[name]
    if name < FIRST_HABITAT:
        return f"a {'female' if card == female_of(name) else 'male'} {title}"
    return f"{title} (capacity {rules.capacity[card]})" if name < FIRST_THREAT else title


WORDS = {"card": card_name}


def target_name(state: State, rules: Rules, target: int) -> str:
    """Habitats are numbered in the order in which their owner laid them."""
    known, site, owner = titles(rules), state.site_of[target], owner_of(state, target)
    whose = "their" if owner == state.actor else f"Player {owner + 1}'s"
    number = list(state.sites.owner[: site + 1]).count(owner)
    place = f"{whose} habitat {number} ({known[FIRST_HABITAT + state.sites.type[site]]})"
    if target < FIRST_PAIR:
        return place
    return f"a pair of {known[species_at(state, target)]} on {place}"


def describe(state: State, rules: Rules, action: int) -> str:
    known, subject, object = titles(rules), subject_of(action), object_of(action)
    match verb_of(action):
        case Verb.BEGIN:
            return "opens the game"
        case Verb.ASK:
            return f"asks Player {object + 1} for {known[subject]}"
        case Verb.HALA:
            return f"takes a hala: {_HALAS[object]}"
        case Verb.LAY_WITH_HABITAT:
            return f"lays {card_name(rules, object)} with a pair of {known[subject]}"
        case Verb.STOP:
            return _STOPS[Stage(state.stage)]
    target = target_name(state, rules, object)
    match verb_of(action):
        case Verb.LAY_ON_SITE:
            return f"lays a pair of {known[subject]} on {target}"
        case Verb.THREATEN:
            return f"plays {known[FIRST_THREAT + subject]} on {target}"
        case Verb.STAND:
            return f"stands {known[FIRST_PROTECTION + subject]} on {target}"
        case Verb.CURE:
            return f"cures {target} with {known[FIRST_PROTECTION + subject]}"
        case Verb.COUNTER:
            return f"counters with {known[FIRST_PROTECTION + subject]}"
    return "does not counter"


def describe_openly(state: State, rules: Rules, action: int) -> str | None:
    # Only one who holds a protection is asked whether to counter.
    return "" if verb_of(action) == Verb.ENDURE else None


def census(state: State, rules: Rules) -> Counter[int]:
    sites = range(state.sites.size)
    pairs = range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid)
    cards = cards_in(*state.piles, state.discards)
    cards += [state.sites.card[site] for site in sites]
    for pair in pairs:
        cards += [female_of(species_at(state, pair)), state.mate[pair]]
    for target in (*sites, *pairs):
        if state.threat_on[target] != NO_THREAT:
            cards.append(rules.first_card[FIRST_THREAT + state.threat_on[target]])
    for standing in state.sites.standing[: state.sites.size]:
        kinds = [kind for kind in range(int(standing).bit_length()) if has(standing, kind)]
        cards += [rules.first_card[FIRST_PROTECTION + kind] for kind in kinds]
    for hand in state.hands[: rules.players]:
        for card in np.flatnonzero(hand.cards).tolist():
            cards += [card] * hand.cards[card]
    return Counter(cards)
