"""Birdy Call positions built by hand."""

from simcore import clear
from simcore.games.birdy_call import GAME
from simcore.games.birdy_call.pieces import add_card
from simcore.games.birdy_call.state import FIRST_EGGSTRA
from tests.games.positions import Position, fill

PAIRROT, HAWKWARD, PEACOCK, ROBBIN = range(FIRST_EGGSTRA, FIRST_EGGSTRA + 4)
WAVEN = 0
# So far apart that the spread of reaction times never changes their order.
QUICK, SLOW = 0.0001, 10_000


def table(*hands, deck=(), eggs=(), traits=None, deal=0, **changes):
    """Seat 0 is to act at time 0. By default nobody misses or mistakes a call."""
    traits = {"hearing": 1, "watching": 1, "confusion": 0} | (traits or {})
    changes = {"din": 1, "hand_size": max(map(len, hands))} | changes
    position = Position(GAME, len(hands), traits, deal, **changes)
    state = position.state
    state.actor = state.mover = state.end = 0
    state.clock = 0.0
    clear(state.counters)
    fill(state.deck, deck)
    for seat, cards in enumerate(hands):
        clear(state.hands[seat])
        state.rates[seat] *= bool(cards)
        for card in cards:
            add_card(state.hands[seat], card)
    state.eggs[: len(eggs)] = eggs
    return position


def set_trait(position, name, *values):
    for seat, value in enumerate(values):
        setattr(position.rules.traits[seat], name, value)


def eggs_of(position):
    return list(position.state.eggs[: position.rules.players])


def sizes_of(position):
    return [hand.size for hand in position.state.hands[: position.rules.players]]


def end_of(position):
    return GAME.ends[position.state.end].name if position.state.actor < 0 else None
