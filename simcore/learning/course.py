"""What a learned player is to be trained for."""

from dataclasses import dataclass, replace

from simcore.engine.loop import Seating
from simcore.engine.match import Match, Player, Probe
from simcore.players.learned import LEARNED
from simcore.players.learned.trained import Brain

PUPIL = "pupil"


@dataclass(frozen=True, eq=False)
class Course:
    """`match` has the rules, and no lineup. Its `others` have the pupil's traits.

    With `rivals`, one pupil plays among them. Otherwise every seat is a pupil."""

    match: Match
    games: int
    objective: str
    rivals: Player | None = None

    def player(self, brain: Brain, name: str = PUPIL) -> Player:
        return Player(LEARNED.name, name, traits=self.match.others.traits, trained=brain)

    def seated(self, brain: Brain, noise: float = 0.0) -> Match:
        """For practice. Each game is a deal of its own."""
        pupil, probe = self.player(brain), Probe(noise=noise)
        lineup = [] if self.rivals is None else [pupil]
        others = self.rivals or pupil
        return self._with(others=others, lineup=lineup, seating=Seating.DRAWN, probe=probe)

    def facing(self, one: Brain, others: Player) -> Match:
        return self._with(others=others, lineup=[self.player(one)], seating=Seating.ROTATED)

    @property
    def pupils(self) -> int:
        """A bit for each member of `seated` who learns."""
        return 1 if self.rivals else (1 << self.match.players) - 1

    @property
    def is_refining(self) -> bool:
        """A game that gives hints has a script that is good already, and only to be corrected."""
        game = self.match.game
        return game.hint is not None and bool(game.policies)

    def _with(self, **changes: object) -> Match:
        match = replace(self.match, **changes)  # type: ignore[arg-type]
        # The rules are the same, and slow to build.
        vars(match).update(values=self.match.values, _prepared=self.match._prepared)
        return match
