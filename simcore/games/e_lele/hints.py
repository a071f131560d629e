"""What the learned player is told about a move: the parts that the script's rating is made of."""

from enum import IntEnum

from simcore import Array, count_bits

from .actions import Verb, object_of, subject_of, verb_of
from .asking import recalled
from .cards import FIRST_HABITAT, FIRST_PROTECTION, FIRST_THREAT, MAIN, SIDE, has, pile_of
from .colonies import owner_of
from .notes import most_held
from .policies import View
from .rules import Rules
from .scoring import score
from .stakes import dangers_at, points_freed
from .state import FIRST_PAIR, State
from .weights import Weights


class Hint(IntEnum):
    VERB = 0
    MAIN_PILE = 1
    SIDE_PILE = 2
    # Of an ask.
    NAME = 3
    CHANCE = 4
    IS_CERTAIN = 5
    WORTH = 6
    HELD = 7
    LOOSE = 8
    POINTS = 9
    IS_HOUSED = 10
    HAS_PAIR = 11
    IS_SECRET = 12
    LUCKY_DRAW = 13
    # Of the other player concerned.
    PLACES_AWAY = 14
    THEIR_LEAD = 15
    THEIR_HAND = 16
    THEIR_SIDE_CARDS = 17
    # Of a play.
    STAKE = 18
    ROOM = 19
    DANGERS = 20
    COUNTERS_LOOSE = 21
    IS_ON_A_PAIR = 22


def hint(
    state: State, rules: Rules, weights: Weights, action: int, view: View, hints: Array
) -> None:
    verb, subject, object = verb_of(action), subject_of(action), object_of(action)
    hints[Hint.VERB] = verb + (Verb.STOP + object if verb == Verb.HALA else 0)
    hints[Hint.MAIN_PILE], hints[Hint.SIDE_PILE] = state.piles[MAIN].size, state.piles[SIDE].size
    if verb == Verb.ASK:
        describe_ask(state, rules, weights, subject, object, view, hints)
        describe_opponent(state, rules, object, hints)
    elif verb == Verb.LAY_WITH_HABITAT:
        hints[Hint.NAME], hints[Hint.ROOM] = 1 + rules.name_of[object], rules.capacity[object]
    elif verb in (Verb.LAY_ON_SITE, Verb.STAND):
        describe_target(state, rules, object, view, hints)
    elif verb == Verb.THREATEN:
        describe_target(state, rules, object, view, hints)
        describe_opponent(state, rules, owner_of(state, object), hints)
        hints[Hint.NAME] = 1 + FIRST_THREAT + subject
        hints[Hint.COUNTERS_LOOSE] = counters_loose(state, rules, subject)
    elif verb in (Verb.CURE, Verb.COUNTER):
        describe_target(state, rules, object, view, hints)
        hints[Hint.POINTS] = points_freed(state, rules, subject, object)
        hints[Hint.NAME] = 1 + FIRST_PROTECTION + subject


def describe_ask(
    state: State, rules: Rules, weights: Weights, name: int, asked: int, view: View, hints: Array
) -> None:
    hand, pile = state.hands[state.actor], state.piles[pile_of(name)]
    loose, places = state.unplayed.named[name] - hand.named[name], pile.size
    for seat in range(rules.players):
        if seat != state.actor:
            note = recalled(state, weights, seat, name)
            loose -= max(note, 0)
            places += most_held(state, seat, name, note)
    note = recalled(state, weights, asked, name)
    own = most_held(state, asked, name, note)
    if note > 0:
        hints[Hint.IS_CERTAIN] = note
    elif loose > 0 and own > 0:
        hints[Hint.CHANCE] = loose * own / (places + (loose - 1) * own)
    if loose > 0 and pile.size:
        hints[Hint.LUCKY_DRAW] = loose / places
    hints[Hint.NAME], hints[Hint.WORTH] = 1 + name, view.wishes.worth[name]
    hints[Hint.HELD], hints[Hint.LOOSE] = hand.named[name], loose
    if name < FIRST_HABITAT:
        hints[Hint.POINTS] = rules.birds[name].points
        hints[Hint.IS_HOUSED] = has(view.wishes.housed, name)
        hints[Hint.HAS_PAIR] = has(hand.pairs, name)
        hints[Hint.IS_SECRET] = recalled(state, weights, state.actor, name) <= 0


def describe_opponent(state: State, rules: Rules, seat: int, hints: Array) -> None:
    hints[Hint.PLACES_AWAY] = (seat - state.actor) % rules.players
    hints[Hint.THEIR_LEAD] = score(state, rules, seat) - score(state, rules, state.actor)
    hints[Hint.THEIR_HAND] = state.hands[seat].sizes[MAIN]
    hints[Hint.THEIR_SIDE_CARDS] = state.hands[seat].sizes[SIDE]


def describe_target(state: State, rules: Rules, target: int, view: View, hints: Array) -> None:
    site = state.site_of[target]
    hints[Hint.STAKE], hints[Hint.ROOM] = view.stakes.points[target], state.sites.room[site]
    hints[Hint.DANGERS] = count_bits(dangers_at(state, rules, site))
    hints[Hint.IS_ON_A_PAIR] = target >= FIRST_PAIR


def counters_loose(state: State, rules: Rules, threat: int) -> int:
    """The cards that could answer this threat, and that the player doesn't hold."""
    loose = 0
    for protection in range(len(rules.protections)):
        if has(rules.threats[threat].countered_by, protection):
            name = FIRST_PROTECTION + protection
            loose += state.unplayed.named[name] - state.hands[state.actor].named[name]
    return loose
