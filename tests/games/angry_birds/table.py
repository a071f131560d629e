"""A game in progress, laid out by hand."""

import itertools

from simcore import Stream, below, cards_in, draw, put
from simcore.games.angry_birds import GAME
from simcore.games.angry_birds.hands import tally_afresh
from simcore.games.angry_birds.rules import DOUBLE, Power
from simcore.games.angry_birds.state import Move, Phase
from simcore.kit.chance import start
from simcore.kit.mechanics import mechanics_of
from tests.games.positions import Position, fill

RED, BLUE, YELLOW, BLACK, WHITE, WILD = range(1, 7)
PLUS_ONE, PIG, REROLL, BOOM, NO_LAUNCH = Power


def action(kind, **arguments):
    options = mechanics_of(GAME).options()
    Move.offer(options, kind, **arguments)
    return options.actions[0]


BEGIN, PASS = action(Move.BEGIN), action(Move.PASS)


def building(structure):
    return action(Move.BUILD, structure=structure)


def discarding(power):
    return action(Move.DISCARD, power=power)


def power_action(power, target):
    """The target is a seat, or for a Boom a place in the player's own castle."""
    if power == BOOM:
        return action(Move.BOOM, power=power, place=target)
    return action(Move.PLAY, power=power, target=target)


class Deal(Position):
    """The castles are yet to be built."""

    def __init__(self, players, traits=None, **changes):
        super().__init__(GAME, players, traits, **changes)

    def redeal(self, seat, structures):
        dealt = self.state.dealt[seat]
        while dealt:
            draw(dealt)
        for structure in structures:
            put(dealt, structure)

    def apply(self, action):
        assert action in self.legal()
        mechanics_of(GAME).move(self.state, self.rules, action, self.chance)


class Table(Deal):
    """Seat 0 is about to begin a turn. Castles are given front first, and hands by seat."""

    def __init__(self, *castles, hands=None, deck=(), flick=0.5, **changes):
        super().__init__(len(castles), {"flick": flick}, starting_powers=0, **changes)
        state = self.state
        state.phase = Phase.BEGIN
        for seat, castle in enumerate(castles):
            self.redeal(seat, [])
            fill(state.castles[seat], castle[::-1])
            state.doubles_standing[seat] = castle.count(DOUBLE)
        for seat, hand in (hands or {}).items():
            for power in hand:
                put(state.hands[seat], power)
        tally_afresh(state, self.rules)
        fill(state.power_deck, deck)

    def begin(self, *dice):
        """Begin the turn. If it comes to a roll, the dice show these faces."""
        if dice:
            load(self.chance.dice[self.state.active], dice)
        self.apply(BEGIN)

    def play(self, power, target):
        self.apply(power_action(power, target))

    def hold_back(self, power):
        self.apply(action(Move.HOLD_BACK, power=power))

    def reroll(self, *dice):
        load(self.chance.rerolls, dice)
        self.play(REROLL, self.state.active)

    def castle(self, seat):
        return cards_in(self.state.castles[seat])[::-1]

    def hand(self, seat):
        return sorted(self.state.hands[seat])

    @property
    def waiting_for(self):
        return self.state.actor, self.state.phase


def load(stream, dice):
    """Wind a stream to where it next rolls these faces."""
    trial = Stream()
    for position in itertools.count():
        start(trial, position)
        start(stream, position)
        if all(below(trial, 6) + 1 == face for face in dice):
            return
