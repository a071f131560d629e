"""The player that teaches itself. `simcore/learning` trains it, and this folder plays it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from simcore.kit.bases import GameRules
from simcore.kit.chance import Stream
from simcore.kit.game import Game
from simcore.kit.records import Array, Record, array, nested
from simcore.kit.settings import Setting
from simcore.kit.vectors import array_at, scratch
from simcore.players.kind import Choice, PlayerKind
from simcore.players.learned.thinking import Senses, Thought, best_of, drawn_from, mind_of
from simcore.players.learned.trained import TRAININGS, Brain, Script
from simcore.players.script import SCRIPT, script_of

OBJECTIVES = ("win", "margin", "score")
USUAL_TRAINING_GAMES = 300_000
DEALS_IN_A_ROW = 8
"""Each network plays this many deals running, which keeps it in the processor's cache."""

_PARAMETERS = {
    "training_games": Setting(
        None,
        (),
        "int",
        USUAL_TRAINING_GAMES,
        "The games that it trains on. Each variant takes more",
        1000,
        10**9,
    ),
    "objective": Setting(None, (), "choice", "win", "What it plays for", choices=OBJECTIVES),
    "adapts": Setting(None, (), "bool", True, "Whether it trains further for each variant"),
    "whim": Setting(None, (), "float", 0, "The share of its moves that are slips", 0, 1),
}


class _Learned(PlayerKind):
    name = "learned"
    learns = True

    def policies(self, game: Game) -> dict[str, str]:
        return {self.name: "Teaches itself the game, and each variant of it"}

    def parameters(self, game: Game, policy: str) -> Mapping[str, Setting]:
        return _PARAMETERS

    def memory(self, game: Game) -> type[Record]:
        class Memory(Record):
            """`networks` are addresses. At 0, the `fallback` plays.

            Only practice sets `is_trusted`, which saves imagining a world where none is read."""

            identity: int
            is_trusted: bool
            whim: float
            temperature: float
            senses: Senses
            networks = array(int, TRAININGS)
            network_size: int
            fallback = nested(game.weights)

        return Memory

    def set_up(
        self, member: Any, game: Game, policy: str, values: Mapping[str, Any], rules: GameRules
    ) -> None:
        member.learned.whim = values["whim"]

    def equip(self, member: Any, game: Game, brain: Brain, rules: GameRules) -> None:
        """The member then points into the brain, which must outlive it."""
        memory = member.learned
        _seat_script(member, game, brain.fallback, rules)
        memory.fallback = member.script.weights.copy()
        _seat_script(member, game, brain.teacher, rules)
        memory.senses, memory.temperature = brain.encoding.senses(), brain.temperature(memory.whim)
        for number in range(TRAININGS):
            network = brain.networks[number % len(brain.networks)]
            if network is not None and (memory.whim or number not in brain.benched):
                memory.networks[number], memory.network_size = network.ctypes.data, len(network)

    def make_choice(self, game: Game) -> Choice:
        think, script = mind_of(game).think, script_of(game)

        def by_network(state: Any, rules: Any, member: Any, actions: Array, stream: Stream) -> int:
            memory = member.learned
            address = memory.networks[member.deal // DEALS_IN_A_ROW % TRAININGS]
            if address == 0:
                return script(state, rules, memory.fallback, actions, stream)
            thought, weights = scratch(Thought), array_at(np.float32, address, memory.network_size)
            think(state, rules, member, actions, stream, weights, thought)
            chosen = 0
            if thought.candidates.count > 1 and memory.temperature > 0:
                chosen = drawn_from(thought, memory.temperature, stream)
            elif thought.candidates.count > 1:
                chosen = best_of(thought)
            return thought.candidates.actions[chosen]

        return by_network


def _seat_script(member: Any, game: Game, script: Script | None, rules: GameRules) -> None:
    if script:
        values = SCRIPT.values(game, script.policy, script.parameters)
        SCRIPT.set_up(member, game, script.policy, values, rules)


LEARNED = _Learned()
