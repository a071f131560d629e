"""E Lele! positions, set up and played by the names on the cards."""

from simcore import Stream, clear
from simcore.engine.match import Match, Player
from simcore.games.e_lele import GAME, colonies, play
from simcore.games.e_lele.cards import MAIN, NAMES, SIDE, pile_of
from simcore.games.e_lele.deck import titles
from simcore.games.e_lele.hands import add_card
from simcore.games.e_lele.state import FIRST_PAIR, Stage
from simcore.players.script import script_of
from tests.games.positions import Position, fill


def bird(name, females, males, points, habitats, female_pairs=False):
    keys = ("name", "females", "males", "points", "habitats", "female_pairs")
    return dict(zip(keys, (name, females, males, points, habitats, female_pairs), strict=True))


SMALL = {
    "birds": [
        bird("Tern", 3, 3, 1, ["Islet", "Dune"]),
        bird("Mōlī", 3, 1, 2, ["Dune"], female_pairs=True),
        bird("Petrel", 2, 2, 3, ["Cliff"]),
    ],
    "habitats": [
        {"name": "Islet", "capacity": 3, "copies": 1},
        {"name": "Dune", "capacity": 2, "copies": 2},
        {"name": "Islet", "capacity": 1, "copies": 2},
        {"name": "Cliff", "capacity": 2, "copies": 2},
    ],
    "threats": [
        {"name": "Cats", "copies": 2, "level": "pair", "habitats": ["Dune", "Cliff"]},
        {"name": "Flood", "copies": 1, "level": "habitat", "habitats": ["Islet", "Dune"]},
    ],
    "protections": [
        {"name": "Fence", "copies": 2, "counters": ["Cats"]},
        {"name": "Refuge", "copies": 1, "counters": ["Cats", "Flood"]},
        {"name": "Decoys", "copies": 1, "extra_capacity": 1},
    ],
    "side_deal": 1,
}


class Table(Position):
    """Three players. Cards read "Tern♀", "Islet3" or "Cats"; piles are listed from the top."""

    def __init__(self, *hands, main="Petrel♀ Petrel♀", side="", memory=1, **changes):
        super().__init__(GAME, 3, {"memory": memory}, **SMALL | changes)
        self.names = {title: name for name, title in titles(self.rules).items()}
        self.cards = {self._label(card): card for card in range(self.rules.first_card[NAMES])}
        clear(self.state)
        for pile, labels in ((MAIN, main), (SIDE, side)):
            fill(self.state.piles[pile], [self.cards[label] for label in labels.split()[::-1]])
            for label in labels.split():
                add_card(self.state.unplayed, self.rules, self.cards[label])
        for seat, labels in enumerate(hands):
            self.give(seat, labels)

    def _label(self, card):
        name = self.rules.name_of[card]
        return titles(self.rules)[name] + (
            "♀♂"[card & 1] if name < 3 else str(self.rules.capacity[card] or "")
        )

    def give(self, seat, labels):
        for card in (self.cards[label] for label in labels.split()):
            add_card(self.state.hands[seat], self.rules, card)
            add_card(self.state.unplayed, self.rules, card)
            self.state.drawn[seat, pile_of(self.rules.name_of[card])] += 1

    def colony(self, seat, habitat, *species):
        """Lay a habitat with these pairs. Returns the targets: the habitat, then the pairs."""
        self.state.actor = seat
        self.give(seat, habitat)
        targets = [colonies.lay_habitat(self.state, self.rules, self.cards[habitat])]
        for title in species:
            targets.append(FIRST_PAIR + self.state.pairs_laid)
            self.give(seat, f"{title}♀ {title}♂")
            colonies.lay_pair(self.state, self.rules, self.names[title], targets[0])
        return targets

    def threaten(self, title, target):
        self.give(self.state.actor, title)
        threat = [row.name for row in self.rules.threats.rows].index(title)
        colonies.threaten(self.state, self.rules, threat, target)

    def start(self, stage=Stage.FIRST_ASK):
        self.state.stage = stage
        play.carry_on(self.state, self.rules)
        return self

    def options(self, beginning=""):
        moves = [GAME.describe(self.state, self.rules, action) for action in self.legal()]
        return sorted(move for move in moves if move.startswith(beginning))

    def do(self, *beginnings):
        for beginning in beginnings:
            moves = {a: GAME.describe(self.state, self.rules, a) for a in self.legal()}
            fitting = [action for action, move in moves.items() if move.startswith(beginning)]
            assert fitting, f"{beginning!r} is not among {list(moves.values())}"
            self.apply(fitting[0])

    def choices(self, policy, offered=None):
        """The moves that a script makes here, in 20 tries."""
        weights = Match(GAME, 3, others=Player(policy)).workspace().members[0].script.weights
        stream, state, rules, offered = Stream(), self.state, self.rules, offered or self.legal()
        picks = {script_of(GAME)(state, rules, weights, offered, stream) for _ in range(20)}
        assert picks <= set(offered)
        return {GAME.describe(state, rules, pick) for pick in picks}

    def hand(self, seat):
        held = self.state.hands[seat].cards
        return " ".join(label for label, card in self.cards.items() for _ in range(held[card]))

    def notes(self, holder, title):
        return list(self.state.notes[holder, self.names[title], :3])

    def scores(self):
        return list(self.result().scores[:3])
