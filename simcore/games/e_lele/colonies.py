"""Habitats, pairs, threats and protections on the table."""

from simcore import find, inlined, lowest_bit, put, take, tell

from .cards import FIRST_HABITAT, FIRST_PROTECTION, FIRST_THREAT, Suit, female_of, male_of
from .hands import remove_card
from .notes import note_loss
from .rules import Rules
from .state import FIRST_PAIR, NO_THREAT, State


@inlined
def is_open(state: State, site: int) -> bool:
    return (state.sites.room[site] > 0) & (state.threat_on[site] == NO_THREAT)


@inlined
def owner_of(state: State, target: int) -> int:
    return state.sites.owner[state.site_of[target]]


@inlined
def species_at(state: State, pair: int) -> int:
    return state.mate[pair] >> 1


def home_types(state: State, seat: int) -> int:
    """A bit for each habitat type in which this player could lay a pair."""
    types, sites = state.hands[seat].kinds[Suit.HABITAT], state.sites.of_seat[seat]
    while sites:
        site = lowest_bit(sites)
        types |= is_open(state, site) << state.sites.type[site]
        sites &= sites - 1
    return types


def nesting_types(rules: Rules, species: int) -> int:
    """A bit for each habitat type in which any of these species nests."""
    types = 0
    while species:
        types |= rules.birds.rows[lowest_bit(species)].nests_in
        species &= species - 1
    return types


def must_lay(state: State, rules: Rules, seat: int) -> bool:
    pairs = state.hands[seat].pairs
    return pairs != 0 and nesting_types(rules, pairs) & home_types(state, seat) != 0


def play_card(state: State, rules: Rules, card: int) -> None:
    name = rules.name_of[card]
    remove_card(state.hands[state.actor], rules, card)
    remove_card(state.unplayed, rules, card)
    note_loss(state, rules, state.actor, name)
    state.counters.cards_played[rules.place_of[name]] += 1


def lay_habitat(state: State, rules: Rules, card: int) -> int:
    play_card(state, rules, card)
    sites, site = state.sites, state.sites.size
    sites.size += 1
    sites.of_seat[state.actor] |= 1 << site
    sites.owner[site] = state.actor
    sites.card[site] = card
    sites.type[site] = rules.name_of[card] - FIRST_HABITAT
    sites.room[site] = rules.capacity[card]
    state.site_of[site] = site
    state.threat_on[site] = NO_THREAT
    return site


def lay_pair(state: State, rules: Rules, species: int, site: int) -> None:
    has_male = state.hands[state.actor].cards[male_of(species)] > 0
    mate = male_of(species) if has_male else female_of(species)
    play_card(state, rules, female_of(species))
    play_card(state, rules, mate)
    pair = FIRST_PAIR + state.pairs_laid
    state.pairs_laid += 1
    state.site_of[pair] = site
    state.threat_on[pair] = NO_THREAT
    state.mate[pair] = mate
    state.sites.room[site] -= 1
    state.counters.pairs[state.actor] += 1
    state.counters.pairs_laid[species] += 1


def threaten(state: State, rules: Rules, threat: int, target: int) -> None:
    play_card(state, rules, rules.first_card[FIRST_THREAT + threat])
    state.threat_on[target] = threat
    put(state.threatened, target)


def cure(state: State, rules: Rules, protection: int, target: int) -> None:
    card = rules.first_card[FIRST_PROTECTION + protection]
    threat = rules.first_card[FIRST_THREAT + state.threat_on[target]]
    play_card(state, rules, card)
    put(state.discards, card)
    put(state.discards, threat)
    state.threat_on[target] = NO_THREAT
    take(state.threatened, find(state.threatened, target))
    tell("{card} and {card} are discarded", threat, card)


def stand(state: State, rules: Rules, protection: int, site: int) -> None:
    play_card(state, rules, rules.first_card[FIRST_PROTECTION + protection])
    state.sites.standing[site] |= 1 << protection
    state.sites.safe_from[site] |= rules.protections.rows[protection].stops
    state.sites.room[site] += rules.protections.rows[protection].extra_capacity
    state.counters.standing_protections[protection] += 1
