"""The contract: what a game provides."""

import enum
import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from simcore.common.spelling import unknown
from simcore.kit.chance import Chance, Stream
from simcore.kit.counters import MAX_SEATS, Counter, counters_of
from simcore.kit.marks import inlined
from simcore.kit.narration import Words
from simcore.kit.records import Array, Record, array, fields_of
from simcore.kit.settings import Setting, settings_of

OVER = -1
STEP_LIMIT = "step_limit"


class GameRules(Record):
    """Subclass with a `rule(...)` for all that a designer may change.

    Plain fields are for `prepare` to fill. For traits, add `traits = seat_traits(Traits)`."""

    players: int
    traits = array(Record, MAX_SEATS)


def seat_traits(traits: type[Record]) -> Array:
    """The traits of whoever sits in each seat. The engine fills them in before `reset`."""
    return array(traits, MAX_SEATS)


@inlined
def seat_after(rules: GameRules, seat: int, places: int = 1) -> int:
    """The seat this many places clockwise, up to a full circle."""
    return seat + places - rules.players * (seat + places >= rules.players)


class GameState(Record):
    """Subclass with all that changes in a game. The engine zeroes it before `reset`."""

    actor: int
    end: int
    length: float
    counters: Record
    _finished: bool


@inlined
def finish(state: GameState, end: int = 0) -> None:
    """End the game, for the reason at this position of the game's `ends`."""
    state.actor = OVER
    state.end = end
    state._finished = True


class Result(Record):
    """The highest score wins, then the highest tiebreak, and then the win is shared.

    A game that is won some other way sets `winners`, a bit for each seat."""

    scores = array(float, MAX_SEATS)
    tiebreaks = array(float, MAX_SEATS)
    winners: int


class PolicyWeights(Record):
    """Subclass with a `weight(...)` for each number that steers play."""

    script: int


class Policy:
    """A named way to play: the weights that differ from their defaults, and which script."""

    def __init__(self, doc: str, script: float = 0, **weights: float) -> None:
        self.doc, self.script, self.weights = doc, int(script), weights


@dataclass(frozen=True)
class End:
    """A way for a game to end. Reports warn of an `abnormal` one, such as a stall or a cap."""

    name: str
    doc: str
    abnormal: bool = False


@dataclass(frozen=True)
class Cards:
    """The kinds of card that `force(state, rules, seat, card, stream)` can deal on purpose.

    It runs just after `reset`. `held` and `played` name counters labelled by these cards."""

    names: Callable[[Any], Sequence[str]]
    force: Callable[[Any, Any, int, int, Stream], None]
    held: str | None = None
    played: str | None = None


@dataclass(frozen=True)
class Search:
    """The defaults of the `search` policy: rollouts for each decision, and who plays them.

    `score_scale` is a lead that makes a win likely. With it, the search weighs margins too."""

    budget: int = 200
    rollout: str = "random"
    score_scale: float = 0


@dataclass(frozen=True, eq=False)
class Game:
    """A game. docs/your-own-game.md explains each part; only the first eight are required."""

    name: str
    _: KW_ONLY
    players: tuple[int, int]
    rules: type[GameRules]
    state: type[GameState]
    reset: Callable[[Any, Any, Any], None]
    legal: Callable[[Any, Any, Array], int]
    apply: Callable[[Any, Any, int, Any], None]
    outcome: Callable[[Any, Any, Result], None]

    title: str = ""
    chance: type[Record] = Chance
    ends: Sequence[End] = (End("finished", "The game was played to its end"),)
    length_unit: str | None = None
    whole_length: bool = True
    whole_scores: bool = True
    max_actions: int = 256
    max_steps: int = 100_000
    prepare: Callable[[Any], Iterable[str] | None] | None = None
    caveats: Sequence[str] = ()

    weights: type[PolicyWeights] = PolicyWeights
    policies: Mapping[str, Policy] = field(default_factory=dict)
    rate: Callable[[Any, Any, Any, int], float] | None = None
    choose: Callable[[Any, Any, Any, Array, Stream], int] | None = None
    search: Search = Search()

    resample: Callable[[Any, Any, int, Stream], None] | None = None
    observe: Callable[[Any, Any, int], None] | None = None
    standing: Callable[[Any, Any, int], float] | None = None
    action_kinds: type[enum.IntEnum] | None = None
    action_kind: Callable[[Any, Any, int], int] | None = None
    cards: Cards | None = None

    describe: Callable[[Any, Any, int], str] | None = None
    words: Words = field(default_factory=dict)
    census: Callable[[Any, Any], Any] | None = None

    def __post_init__(self) -> None:
        for problem in self._problems():
            raise TypeError(f"the game {self.name!r}: {problem}")

    def _problems(self) -> Iterable[str]:
        if not 2 <= self.players[0] <= self.players[1] <= MAX_SEATS:
            yield f"players must be (fewest, most), from 2 to {MAX_SEATS}"
        if self.policies and (self.rate is None) == (self.choose is None):
            yield "policies need either rate or choose"
        for name, policy in self.policies.items():
            if name in ("random", "search"):
                yield f"every game has the policy {name!r} already"
            for weight in policy.weights.keys() - self.weight_settings.keys():
                yield f"policy {name!r}: {unknown('weight', weight, self.weight_settings)}"
        if self.search.rollout not in ("random", *self.policies):
            yield unknown("rollout policy", self.search.rollout, ("random", *self.policies))
        if self.action_kind and not self.action_kinds:
            yield "action_kind needs action_kinds"
        if any(not 0 <= kind < 63 for kind in self.action_kinds or ()):
            yield "action kinds are numbered from 0 to 62"
        if any(part.element is not Stream for part in fields_of(self.chance).values()):
            yield "chance holds only fields of type Stream"
        for name in self.counters.keys() & _MEASURES:
            yield f"the counter {name!r} has the name of a standard measure or column"
        for name in filter(None, (self.cards.held, self.cards.played) if self.cards else ()):
            if name not in self.counters:
                yield f"cards: {unknown('counter', name, self.counters)}"

    @property
    def player_counts(self) -> range:
        return range(self.players[0], self.players[1] + 1)

    @property
    def traits_record(self) -> type[Record]:
        return fields_of(self.rules)["traits"].element

    @property
    def counters_record(self) -> type[Record]:
        return fields_of(self.state)["counters"].element

    @functools.cached_property
    def rule_settings(self) -> dict[str, Setting]:
        return settings_of(self.rules)

    @functools.cached_property
    def trait_settings(self) -> dict[str, Setting]:
        return settings_of(self.traits_record)

    @functools.cached_property
    def weight_settings(self) -> dict[str, Setting]:
        return settings_of(self.weights)

    @functools.cached_property
    def counters(self) -> dict[str, Counter]:
        return counters_of(self.counters_record)

    @property
    def policy_names(self) -> list[str]:
        return ["random", *self.policies, "search"]

    @property
    def default_policy(self) -> str:
        return "skilled" if "skilled" in self.policies else next(iter(self.policies), "random")

    @property
    def all_ends(self) -> list[End]:
        """The game's own ends, and last the engine's."""
        doc = f"Stopped unfinished after {self.max_steps:,} moves"
        return [*self.ends, End(STEP_LIMIT, doc, abnormal=True)]


_MEASURES = frozenset(
    {"game", "deal", "rotation", "length", "end", "winners", "player", "score", "margin"}
    | {"win_share", "player_win_share", "player_score", "seat_gap", "tie_rate"}
    | {"length_p10", "length_p50", "length_p90", "lead_changes", "comeback_rate"}
)
