"""The turns, the table and the scores in words, for replays."""

from collections.abc import Iterator

import numpy as np

from simcore import TABLE

from .cards import FIRST_HABITAT, FIRST_PROTECTION, FIRST_THREAT, MAIN, SIDE, Hand, female_of, has
from .colonies import owner_of, species_at
from .deck import titles
from .rules import Rules
from .scoring import pair_points, threat_over
from .state import FIRST_PAIR, NO_THREAT, Stage, State

_OUTSIDE_THE_TURNS = {Stage.LAST_THREATS: "Last threats", Stage.LAST_CURES: "Last cures"}


def describe_turn(state: State, rules: Rules) -> tuple[str, int]:
    if state.stage == Stage.OPENING:
        return "Pairs from the deal", TABLE
    return _OUTSIDE_THE_TURNS.get(Stage(state.stage), f"Turn {state.turns + 1}"), state.active


def describe_table(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, object]]:
    if seat == TABLE:
        yield "main pile", state.piles[MAIN].size
        if rules.use_threats:
            yield "side pile", state.piles[SIDE].size
        return
    known = titles(rules)
    main, side = state.hands[seat].sizes[MAIN], state.hands[seat].sizes[SIDE]
    yield "cards", f"{main} main and {side} side" if rules.use_threats else main
    yield from _hand(state.hands[seat], rules, known)
    yield "halas left", rules.halas - state.halas_spent[seat]
    sites = [site for site in range(state.sites.size) if state.sites.owner[site] == seat]
    for number, site in enumerate(sites, 1):
        yield f"habitat {number}", _site(state, site, known)


def _hand(hand: Hand, rules: Rules, known: dict[int, str]) -> Iterator[tuple[str, str]]:
    birds: dict[str, list[str]] = {}
    others = []
    for card in np.flatnonzero(hand.cards).tolist():
        name, copies = int(rules.name_of[card]), int(hand.cards[card])
        if name < FIRST_HABITAT:
            sex = "f" if card == female_of(name) else "m"
            birds.setdefault(known[name], []).extend([sex] * copies)
        elif name < FIRST_THREAT:
            others += [f"{known[name]} (capacity {rules.capacity[card]})"] * copies
        else:
            others += [known[name]] * copies
    listed = ", ".join(f"{title} ({' '.join(sexes)})" for title, sexes in birds.items())
    yield "birds in hand", listed or "none"
    yield "other cards", ", ".join(others)


def _pairs(state: State) -> range:
    return range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid)


def _under(threat: int, known: dict[int, str]) -> str:
    return "" if threat == NO_THREAT else f" under {known[FIRST_THREAT + threat]}"


def _site(state: State, site: int, known: dict[int, str]) -> str:
    sites, standing = state.sites, int(state.sites.standing[site])
    pairs = [
        known[species_at(state, pair)] + _under(state.threat_on[pair], known)
        for pair in _pairs(state)
        if state.site_of[pair] == site
    ]
    guards = [known[FIRST_PROTECTION + k] for k in range(standing.bit_length()) if has(standing, k)]
    facts = [
        known[FIRST_HABITAT + sites.type[site]] + _under(state.threat_on[site], known),
        f"{'a pair' if len(pairs) == 1 else 'pairs'} of {', '.join(pairs)}",
        f"room for {sites.room[site]} more" if sites.room[site] else "full",
    ]
    return "; ".join([*facts, *(f"{guard} stands" for guard in guards)])


def score_parts(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, int]]:
    known = titles(rules)
    if rules.starting_points[seat]:
        yield "starting points", rules.starting_points[seat]
    for pair in _pairs(state):
        if owner_of(state, pair) == seat:
            threat = threat_over(state, pair)
            name = f"a pair of {known[species_at(state, pair)]}{_under(threat, known)}"
            yield name, pair_points(state, rules, pair) if threat == NO_THREAT else 0
