"""What a threat or a protection would do to the points on the table, as the actor sees it."""

import numpy as np

from simcore import Record, array, inlined

from .cards import FIRST_PROTECTION, MAX_PLAYERS, Suit, has
from .colonies import owner_of
from .rules import Rules
from .scoring import pair_points, threat_over
from .state import FIRST_PAIR, NO_THREAT, TARGETS, Stage, State


class Stakes(Record):
    """The points that a threat on each target would take, and each player's score."""

    points = array(np.int16, TARGETS)
    scores = array(int, MAX_PLAYERS)


def weigh_stakes(state: State, rules: Rules, stakes: Stakes) -> None:
    for pair in range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid):
        if threat_over(state, pair) == NO_THREAT:
            points = pair_points(state, rules, pair)
            stakes.points[pair] = points
            stakes.points[state.site_of[pair]] += points
            stakes.scores[owner_of(state, pair)] += points


@inlined
def dangers_to(state: State, rules: Rules, type: int) -> int:
    """The unplayed threats that can strike a habitat type."""
    return rules.threats_to[type] & state.unplayed.kinds[Suit.THREAT]


@inlined
def dangers_at(state: State, rules: Rules, site: int) -> int:
    return dangers_to(state, rules, state.sites.type[site]) & ~state.sites.safe_from[site]


def points_freed(state: State, rules: Rules, protection: int, target: int) -> int:
    """What a cure wins back. A pair under a second threat counts if another card can cure that."""
    hand = state.hands[state.actor]
    others = hand.kinds[Suit.PROTECTION]
    if hand.named[FIRST_PROTECTION + protection] == 1:
        others &= ~(1 << protection)
    points = 0
    for pair in range(FIRST_PAIR, FIRST_PAIR + state.pairs_laid):
        site = state.site_of[pair]
        if (target == pair) | (target == site):
            second = state.threat_on[site if target == pair else pair]
            if second == NO_THREAT or others & rules.threats.rows[second].countered_by:
                points += pair_points(state, rules, pair)
    return points


def curable(state: State, rules: Rules, protection: int) -> int:
    """The actor's points that this protection could win back."""
    stops, points = rules.protections.rows[protection].stops, 0
    for index in range(state.threatened.size):
        target = state.threatened.cards[index]
        if has(stops, state.threat_on[target]) and owner_of(state, target) == state.actor:
            points += points_freed(state, rules, protection, target)
    return points


def has_another_turn(state: State, rules: Rules, seat: int) -> bool:
    """False in the closing rounds, and from the seat's last turn of a short game on."""
    if state.stage >= Stage.LAST_THREATS:
        return False
    rounds_played = state.turns // rules.players
    if seat <= state.active:
        rounds_played += 1
    return rules.round_limit == 0 or rounds_played < rules.round_limit
