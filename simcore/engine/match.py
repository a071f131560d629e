"""A match: one game with its rules, players and seed. It describes games and plays none."""

import functools
import hashlib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore.compiler.builds import Build
from simcore.engine.faults import explain_exception
from simcore.engine.loop import Engine, Plan, Seating, engine_for
from simcore.kit.counters import Slot, slots_of
from simcore.kit.game import Game, GameRules
from simcore.kit.records import Array, dtype_of, exact_copy, pack
from simcore.kit.rules import build_rules, filled, values_at
from simcore.kit.settings import RuleError
from simcore.kit.strict import SHARED, strictly
from simcore.players.kind import PlayerKind
from simcore.players.members import EVERYDAY, Kinds, member_type
from simcore.players.registry import every_kind, kind_of, kinds_to_compile

OTHERS = "others"


@dataclass(frozen=True)
class Player:
    """`parameters` has what differs from the policy's own, such as a script's weights."""

    policy: str = "random"
    name: str = OTHERS
    parameters: Mapping[str, Any] = field(default_factory=dict)
    traits: Mapping[str, Any] = field(default_factory=dict)
    banned_kinds: Sequence[int] = ()


@dataclass(frozen=True)
class Probe:
    """What the deeper analyses do to a game.

    Each deal is played `repeats` times with new streams for the players, who move at random at the
    rate `noise`. With `fresh_chance` the repeats share only the opening deal. `forced_card` is
    dealt to the first of the lineup."""

    repeats: int = 1
    noise: float = 0.0
    fresh_chance: bool = False
    forced_card: int = -1
    tracks_lead: bool = False


@dataclass(frozen=True, eq=False)
class Match:
    """Every seat that the `lineup` leaves is taken by a copy of `others`."""

    game: Game
    players: int
    changes: Mapping[str, Any] = field(default_factory=dict)
    others: Player = Player()
    lineup: Sequence[Player] = ()
    seating: Seating = Seating.ROTATED
    seed: int = 1
    probe: Probe = Probe()
    build: Build = Build.FAST

    @functools.cached_property
    def values(self) -> dict[str, Any]:
        return values_at(self.game, self.players, self.changes)

    @functools.cached_property
    def _prepared(self) -> tuple[GameRules, list[str]]:
        with explain_exception(self.game, "while preparing the rules", expected=RuleError):
            return build_rules(self.game, self.players, self.values)

    @property
    def rules(self) -> Any:
        return self._prepared[0]

    @functools.cached_property
    def warnings(self) -> list[str]:
        return self._prepared[1]

    @functools.cached_property
    def members(self) -> list[Player]:
        if len(self.lineup) > self.players:
            problem = f"{len(self.lineup)} players don't fit into a game of {self.players}."
            raise RuleError("lineup", problem)
        return [*self.lineup, *[self.others] * (self.players - len(self.lineup))]

    @functools.cached_property
    def groups(self) -> list[str]:
        return list(dict.fromkeys(member.name for member in self.members))

    @property
    def games_per_deal(self) -> int:
        rotates = self.lineup and self.seating == Seating.ROTATED
        return self.players if rotates and self.probe.repeats == 1 else self.probe.repeats

    @functools.cached_property
    def slots(self) -> list[Slot]:
        return slots_of(self.game.counters_record, self.rules)

    def kind_of(self, player: Player) -> PlayerKind:
        return kind_of(self.game, player.policy)

    @property
    def looks_ahead(self) -> bool:
        """Whether any player plays games out to decide, which makes the match slow."""
        return any(kind.looks_ahead for kind in self.extra_kinds)

    @property
    def extra_kinds(self) -> Kinds:
        """The kinds of player seated here that most programs are compiled without."""
        return kinds_to_compile(map(self.kind_of, self.members))[len(EVERYDAY) :]

    @functools.cached_property
    def kinds(self) -> Kinds:
        """The kinds of player in this match's program."""
        # One engine serves every check, since it is compiled more often than run.
        return every_kind() if self.build is Build.AUDIT else (*EVERYDAY, *self.extra_kinds)

    @property
    def pace(self) -> Hashable:
        """Equal for matches of one game whose players take about as long to decide."""
        return tuple(
            (player.policy, *sorted(player.parameters.items()))
            if self.kind_of(player).looks_ahead
            else player.policy
            for player in self.members
        )

    @property
    def probed(self) -> bool:
        return self.probe != Probe() or any(member.banned_kinds for member in self.members)

    @functools.cached_property
    def engine(self) -> Engine:
        # A program with extra kinds always has the probes, which saves compiling it twice.
        probed = self.probed or self.kinds != EVERYDAY
        return engine_for(self.game, probed, self.kinds, self.build)

    def _plan(self) -> Plan:
        plan, probe = Plan(), self.probe
        plan.seed, plan.games_per_deal = self.seed, self.games_per_deal
        plan.seating = int(self.seating if self.lineup else Seating.FIXED)
        plan.repeats, plan.noise = probe.repeats > 1, probe.noise
        plan.fresh_chance, plan.forced_card = probe.fresh_chance, probe.forced_card
        plan.tracks_lead = probe.tracks_lead
        return plan

    def workspace(self) -> Any:
        """For playing in Python."""
        work = self.engine.workspace()
        work.plan = self._plan()
        work.members[: self.players] = [self._member(player) for player in self.members]
        return work

    def strict_records(self) -> tuple[Any, Any]:
        """A workspace and rules for playing in Python that raise at the line of a slip."""
        work = self.workspace()
        strictly(work.state, "state")
        strictly(work.result, "result")
        strictly(work.options, "legal")
        for member in work.members:
            strictly(member.script.weights, "weights", read_only=SHARED)
        return work, strictly(self.rules.copy(), "rules", read_only=SHARED)

    def packed_copies(self) -> tuple[Array, Array]:
        work, rules = map(exact_copy, self.packed)
        return work, rules

    def _member(self, player: Player) -> Any:
        game, kind, policy = self.game, self.kind_of(player), player.policy
        member = member_type(game, self.kinds)()
        member.kind = self.kinds.index(kind)
        kind.set_up(member, game, policy, kind.values(game, policy, player.parameters), self.rules)
        member.traits = filled(game.traits_record, player.traits, "trait")
        member.group = self.groups.index(player.name)
        member.banned_kinds = sum(1 << int(banned) for banned in set(player.banned_kinds))
        return member

    @functools.cached_property
    def packed(self) -> tuple[Array, Array]:
        """The workspace and the rules. Building them checks everything that a designer set."""
        work = np.zeros((), dtype_of(self.engine.workspace))
        work["plan"] = pack(self._plan())
        for seat, player in enumerate(self.members[: len(self.lineup) + 1]):
            work["members"][seat : self.players] = pack(self._member(player))
        return work, pack(self.rules)

    @functools.cached_property
    def digest(self) -> str:
        """A hash of all that decides or labels these games, apart from the source code."""
        slots = [(slot.name, slot.label) for slot in self.slots]
        labels = repr((self.groups, slots, [kind.name for kind in self.kinds]))
        work, rules = self.packed
        return hashlib.sha256(work.tobytes() + rules.tobytes() + labels.encode()).hexdigest()

    def check(self) -> None:
        """Raise `RuleError` now if anything is amiss, and keep only what playing needs.

        A sweep holds thousands of matches, and a large table is far smaller once it is packed."""
        _ = self.digest, self.warnings
        for bulky in ("values", "_prepared"):
            vars(self).pop(bulky, None)
