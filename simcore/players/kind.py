"""What a kind of player provides: its parameters, its memory, and a compiled choice."""

import abc
from collections.abc import Callable, Mapping
from typing import Any

from simcore.common.errors import RefusedValueError
from simcore.common.spelling import unknown
from simcore.kit.bases import GameRules
from simcore.kit.chance import Stream
from simcore.kit.game import Game
from simcore.kit.records import Array, Record
from simcore.kit.settings import RuleError, Setting, assign

Choice = Callable[[Any, Any, Any, Array, Stream], int]
"""`(state, rules, member, actions, stream)` gives one of `actions`, which are two or more.

It may reorder them. It draws only from `stream`, and never writes to the state."""


class PlayerKind(abc.ABC):
    """One way of choosing moves, which offers each game some named policies."""

    name: str
    """Also the field of a member that holds this kind's memory, as in `member.search`."""

    looks_ahead = False
    """Whether it plays games out to decide. That is too slow for work that takes many games."""

    parameter_word = "parameter"

    learns = False
    """Whether it must be trained for a match before it can play."""

    @abc.abstractmethod
    def policies(self, game: Game) -> Mapping[str, str]:
        """The name of each policy, and a line that describes it."""

    @abc.abstractmethod
    def make_choice(self, game: Game) -> Choice:
        """A function that can be compiled."""

    def parameters(self, game: Game, policy: str) -> Mapping[str, Setting]:
        """The keys of a `[policies.x]` section that has this base, with their defaults."""
        return {}

    def values(self, game: Game, policy: str, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's value: its default or its change, checked."""
        settings = self.parameters(game, policy)
        if strays := sorted(changes.keys() - settings.keys()):
            raise RuleError(strays[0], unknown(self.parameter_word, strays[0], settings))
        values = {}
        for key, setting in settings.items():
            try:
                values[key] = setting.accept(changes.get(key, setting.default))
            except RefusedValueError as error:
                raise RuleError(key, error.problem) from None
        return values

    def memory(self, game: Game) -> type[Record]:
        """What each player keeps. Nothing written in one game may sway the next."""
        return Record

    def set_up(
        self, member: Any, game: Game, policy: str, values: Mapping[str, Any], rules: GameRules
    ) -> None:
        """Fill the member's memory. `values` has every parameter, checked."""
        settings = self.parameters(game, policy)
        for key, value in values.items():
            assign(getattr(member, self.name), key, settings[key], value)

    def helpers(self, game: Game, parameters: Mapping[str, Any]) -> tuple["PlayerKind", ...]:
        """For a kind that looks ahead: other kinds than the everyday ones that play its games."""
        return ()

    def make_choice_among(self, game: Game, quick: tuple["PlayerKind", ...]) -> Choice:
        """For a kind that looks ahead, in a program that has these other kinds."""
        return self.make_choice(game)

    def quick_trial(self, game: Game, usual: str) -> Mapping[str, Any] | None:
        """For a kind that looks ahead: parameters that make it quick enough to verify a game.

        The other players have the `usual` policy. None skips the trial among them."""
        return {}
