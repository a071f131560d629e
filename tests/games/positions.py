"""Hand-built positions, played in Python."""

from simcore import Result, draw, put
from simcore.engine.batch import play
from simcore.engine.match import Match, Player
from simcore.kit.mechanics import mechanics_of


class Position:
    """A dealt game whose state a test rearranges and then plays on."""

    def __init__(self, game, players, traits=None, deal=0, **changes):
        match = Match(game, players, changes, Player(traits=traits or {}))
        self.game, self.rules, self._work = game, match.rules, match.workspace()
        match.engine.start_game(self._work, self.rules, deal, 0)
        self.state, self.chance = self._work.state, self._work.chance

    def legal(self):
        options = self._work.options
        count = mechanics_of(self.game).find_options(self.state, self.rules, options)
        return list(options.actions[:count])

    def apply(self, action):
        assert action in self.legal()
        # A test may have reopened a game that was over as dealt.
        self.state._finished = False
        mechanics_of(self.game).move(self.state, self.rules, action, self.chance)

    def moves(self):
        """The legal moves of a game that declares them, each with its kind and arguments."""
        return [self.game.packing.unpacked(action) for action in self.legal()]

    def action(self, kind, **arguments):
        """The one legal action of this kind that has these arguments."""
        wanted = {"kind": kind, **arguments}
        (found,) = (
            action
            for action, move in zip(self.legal(), self.moves(), strict=True)
            if wanted.items() <= vars(move).items()
        )
        return found

    def play(self, kind, **arguments):
        self.apply(self.action(kind, **arguments))

    def result(self):
        result = Result()
        mechanics_of(self.game).score_game(self.state, self.rules, result)
        return result


def fill(pile, cards):
    """Make the pile hold these cards, the last on top."""
    while pile.size:
        draw(pile)
    for card in cards:
        put(pile, card)


def lone_win_share(game, players, policy, field, games):
    """The win share of one `policy` player, rotated through a field of another policy."""
    match = Match(game, players, others=Player(field), lineup=[Player(policy, "lone")])
    return play(match, games // players).group_win_shares().mean()
