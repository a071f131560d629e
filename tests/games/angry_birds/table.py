"""A game in progress, laid out by hand."""

import itertools

from simcore import Stream, below, cards_in
from simcore.games.angry_birds import GAME
from simcore.games.angry_birds.rules import DOUBLE, Power
from simcore.games.angry_birds.state import PASS, Phase, add_to_hand, power_action
from simcore.kit.chance import start
from tests.games.positions import Position, fill

RED, BLUE, YELLOW, BLACK, WHITE, WILD = range(1, 7)
PLUS_ONE, PIG, REROLL, BOOM, NO_LAUNCH = Power


class Table(Position):
    """Seat 0 is about to begin a turn. Castles are given front first, and hands by seat."""

    def __init__(self, *castles, hands=None, deck=(), flick=0.5, **changes):
        super().__init__(GAME, len(castles), {"flick": flick}, starting_powers=0, **changes)
        state = self.state
        state.phase, state.unplaced[:] = Phase.BEGIN, 0
        for seat, castle in enumerate(castles):
            fill(state.castles[seat], castle[::-1])
            state.doubles_standing[seat] = castle.count(DOUBLE)
        for seat, hand in (hands or {}).items():
            for power in hand:
                add_to_hand(state, seat, power)
        fill(state.power_deck, deck)

    def begin(self, *dice):
        """Begin the turn. If it comes to a roll, the dice show these faces."""
        if dice:
            load(self.chance.dice[self.state.active], dice)
        self.apply(PASS)

    def play(self, power, target):
        self.apply(power_action(power, target))

    def reroll(self, *dice):
        load(self.chance.rerolls, dice)
        self.play(REROLL, self.state.active)

    def castle(self, seat):
        return cards_in(self.state.castles[seat])[::-1]

    def hand(self, seat):
        return [power for power in Power for _ in range(self.state.hands[seat, power])]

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
