"""The contract: what a game provides."""

import enum
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from simcore.common.spelling import unknown
from simcore.kit import secrets
from simcore.kit.bases import (
    GameRules,
    GameState,
    PolicyWeights,
    Result,
)
from simcore.kit.card_weights import weight_problems
from simcore.kit.chance import Chance, Stream
from simcore.kit.contest import Teams, problems_with_teams, teams_at
from simcore.kit.counters import MAX_SEATS, Counter, counters_of
from simcore.kit.decks import Deck
from simcore.kit.moves import Moves, Packing
from simcore.kit.named_cards import naming_problems
from simcore.kit.narration import Words
from simcore.kit.records import Array, Record, fields_of
from simcore.kit.settings import Setting, settings_of
from simcore.kit.tables import Table, TableSetting
from simcore.kit.zones import Zone, declaration_problems, declared_parts

STEP_LIMIT = "step_limit"
MOST_HINTS = 32
# No other name will be reserved, since a game may have taken it already.
_RESERVED_POLICIES = ("random", "search")


class Policy:
    """A way to play, which a study can name.

    Args:
        doc: A line that describes it in reports.
        script: A whole number that the game reads as `weights.script`, to tell apart policies
            that differ in more than their weights.
        **weights: The weights that differ from their defaults. One of `card_weights` takes the name
            of a column, or a dict from card names to values.

    Example:
        policies={"skilled": Policy("Stops at 20"), "timid": Policy("Stops at 10", hold_at=10)}
    """

    def __init__(self, doc: str, script: float = 0, **weights: Any) -> None:
        self.doc, self.script, self.weights = doc, int(script), weights


@dataclass(frozen=True)
class End:
    """A way for a game to end. Reports say how often each one happens.

    Args:
        name: Its name in studies and results.
        doc: A line that describes it in reports and replays.
        abnormal: Whether reports should warn of it, as of a stall or a cap on rounds.

    Example:
        ends=(End("goal", "Somebody reached the goal"), End("stuck", "Nobody could move", True))
    """

    name: str
    doc: str
    abnormal: bool = False


@dataclass(frozen=True)
class Cards:
    """What the `cards` analysis needs to measure each card, in a game whose cards are in no `zone`.

    Args:
        names: `names(rules)` lists the kinds of card. A card's number is its position there.
        force: `force(state, rules, seat, card, stream)` gives that seat the card in place of
            another, just after `reset`. Any chance that it needs comes from `stream`.
        held: The name of a counter, labelled by these cards, of how often each was held.
        played: The name of such a counter of how often each was played.

    Example:
        cards=Cards(card_names, force_card, held="cards_drawn", played="cards_played")
    """

    names: Callable[[Any], Sequence[str]]
    force: Callable[[Any, Any, int, int, Stream], None]
    held: str | None = None
    played: str | None = None


@dataclass(frozen=True)
class DealtCards(Cards):
    """Derived from the zones of one `deck`. Its `force` swaps a card into the opening `hands`."""

    deck: Deck = field(kw_only=True)
    hands: Zone | None = field(kw_only=True)


@dataclass(frozen=True, kw_only=True)
class DrawnCards(Cards):
    """Of a game without zones, whose players draw most of their cards during play.

    Attributes:
        opening: `opening(rules)` is the number of cards in an opening hand.
        is_a_draw: `is_a_draw(state, rules, move)` says whether the move gets the actor a card.
        stack: `stack(state, rules, move, card)` makes that card the one, if it is to be had.
    """

    opening: Callable[[Any], int]
    is_a_draw: Callable[[Any, Any, int], bool]
    stack: Callable[[Any, Any, int, int], bool]


def _no_hands(state: Any, rules: Any, seat: int, card: int, stream: Stream) -> None:
    pass


def _cards_of_zones(state: type[GameState], kept_in: Zone | None) -> DealtCards | None:
    hands = secrets.hands_of(state, kept_in.deck if kept_in else None)
    zone = kept_in or hands
    if not zone or not zone.deck:
        return None
    force = secrets.make_force(state, hands) if hands else _no_hands
    return DealtCards(zone.deck.names, force, deck=zone.deck, hands=hands)


@dataclass(frozen=True)
class Search:
    """The defaults of the `search` policy, which tries its moves in imagined games, or rollouts.

    Args:
        budget: About how many rollouts it plays for each decision.
        rollout: The policy that plays them: `random`, or one of the game's own.
        score_scale: A lead, in points, that makes a win likely. With it, the search weighs
            margins as well as wins. At 0, only wins count.

    Example:
        search=Search(budget=128, rollout="skilled", score_scale=5)
    """

    budget: int = 200
    rollout: str = "random"
    score_scale: float = 0


@dataclass(frozen=True, eq=False)
class Game:
    """A game, which its file names `GAME`. Only the first eight arguments are required.

    Args:
        name: What messages and results call it.
        players: The fewest and the most players, from 1 to 12. With one, any game is solo.
        rules: Its subclass of `GameRules`.
        state: Its subclass of `GameState`.
        reset: `reset(state, rules, chance)` sets the game up.
        legal: `legal(state, rules, options)` offers the actor's moves, with `Move.offer`. Without
            `moves`, it writes them into that array as whole numbers, and returns their count.
        apply: `apply(state, rules, move, chance)` plays a move. It then sets `state.actor` to
            whoever decides next, or calls `finish`.
        outcome: `outcome(state, rules, result)` fills in a `Result`.
        moves: Its subclass of `Moves`. Without one, every function takes a move as a whole number.
        reveal: `reveal(state, rules, picks, chance)` plays the moves that were chosen `together`,
            once all have chosen. `picks[seat]` is a seat's move. A game of such moves alone needs
            no `apply`.
        cooperative: True if all win or lose together, as `result.won` says.
        teams: The number of teams, whose players sit alternately. Or each seat's team, such as
            `(0, 1, 1, 1)` for one against the rest. Or a dict of either by player count, where
            a count that is left out has no teams.
        factions: A table of the rules, such as `Rules.factions`. Each player is dealt another of
            its rows, which `faction_of` gives.
        seats_alike: True if seats play no part in the game, as when all play at once. Reports
            then don't compare them.
        title: The name in reports, if it differs from `name`.
        chance: A record with a `Stream` for each deck and die, so that variants share their luck.
            The default has `deck` and `dice`.
        ends: An `End` for each way in which the game can finish.
        length_unit: What the game counts in `state.length`, such as "turns". Without it, the
            engine counts moves.
        whole_length: False allows a length with a fraction.
        whole_scores: False allows scores with fractions.
        max_actions: The most moves that `legal` offers at once.
        max_steps: The moves after which a game is stopped unfinished.
        prepare: `prepare(rules)` checks the rules, raising `RuleError`, and fills their plain
            fields. It may return warnings.
        caveats: Sentences that every report carries.
        length_caveat: One about how long games take, which a report drops once the lengths are
            calibrated to playtests, or fit them.
        weights: Its subclass of `PolicyWeights`.
        policies: A `Policy` for each name. They need either `rate` or `choose`.
        rate: `rate(state, rules, weights, action)` returns how good a move looks. The best is
            taken, with ties broken at random. With `notes`, it takes them as a fifth argument.
        notes: A record class for what all the ratings of one decision share. Its fields are zero
            at the start of each decision.
        survey: `survey(state, rules, weights, actions, notes)` fills in the notes, once, before
            the moves are rated. It needs `notes`.
        whim: `whim(weights, notes, rating, best, stream)` returns a rating with some noise from
            `stream`. `best` is the highest that it has returned in this decision, and at first
            minus infinity. With `whim`, a tie goes to the earlier move.
        choose: `choose(state, rules, weights, actions, stream)` returns one of `actions`, in
            place of `rate`.
        hint: `hint(state, rules, weights, action, notes, hints)` tells the `learned` player what
            may matter about a move, as up to 32 numbers in the array `hints`. It works out their
            worth for itself.
        search: A `Search`, with the defaults of the `search` policy.
        resample: `resample(state, rules, viewer, stream)` redraws what the viewer can't know.
            It is for secrets that no `zone` or `number` declares, and runs after those are redrawn.
        observe: `observe(state, rules, viewer)` blanks those same secrets.
        standing: `standing(state, rules, seat)` returns how well a seat is doing, for the
            `tension` analysis. The default is its score so far.
        action_kinds: An `IntEnum` of the kinds of move, for the `choices` analysis. The default is
            the declared moves.
        action_kind: `action_kind(state, rules, action)` returns a move's kind. The default is the
            declared move, or else the move's own number.
        cards: A `Cards`, for the `cards` analysis. The default follows from the zones.
        kept_in: The zone, such as `State.tableaus`, in which a card becomes a player's. The `cards`
            analysis needs it only to measure another deck than the hands', or where it can't see
            for itself how cards are got.
        describe: `describe(state, rules, action)` returns a move in words, for replays. The
            default is its declared sentence.
        describe_openly: `describe_openly(state, rules, action)` returns a move as the other seats
            see it, for a person who plays in the studio: None if it is as `describe` has it, and ""
            if they notice nothing. A game that has it vouches that no plain `tell` gives a secret
            away. Without it, birdsim leaves out whatever might.
        describe_turn: `describe_turn(state, rules)` returns the name and the seat of the turn that
            the next move belongs to, such as `("Round 2", TABLE)` for no one seat's. By default a
            replay's turn ends when `state.length` grows.
        describe_table: `describe_table(state, rules, seat)` yields a name and a text for each
            thing that the seat has, or that lies on the `TABLE`. By default replays show each
            `zone` and `number`.
        score_parts: `score_parts(state, rules, seat)` yields a name and the points for each part
            of a final score, for replays. With teams it takes a team. The default is the counters
            whose role is points.
        tiebreak: What `result.tiebreaks` stands for, such as "most coins", for replays.
        words: For each of the game's own placeholders in `tell`, how to put its number in words.
            One with the name of a card table also gives what its cards say, at a replay's head.
        census: `census(state, rules)` returns anything that must stay equal through a game, such
            as a count of all the tokens. `birdsim verify` checks it, and the cards of the zones.
        card_counts: `card_counts(rules)` returns a dict of each deck's number of cards, for the
            measure `cards_in_play`. The default counts the zones, or else the card tables.

    Example:
        GAME = Game(
            "Pig",
            players=(2, 2),
            rules=Rules,
            state=State,
            reset=reset,
            legal=legal,
            apply=apply,
            outcome=outcome,
        )
    """

    name: str
    _: KW_ONLY
    players: tuple[int, int]
    rules: type[GameRules]
    state: type[GameState]
    reset: Callable[[Any, Any, Any], None]
    legal: Callable[[Any, Any, Any], int | None]
    apply: Callable[[Any, Any, Any, Any], None] | None = None
    outcome: Callable[[Any, Any, Result], None]

    moves: type[Moves] | None = None
    reveal: Callable[[Any, Any, Array, Any], None] | None = None

    cooperative: bool = False
    teams: Teams | None = None
    factions: Table[Any] | None = None
    seats_alike: bool = False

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
    length_caveat: str = ""

    weights: type[PolicyWeights] = PolicyWeights
    policies: Mapping[str, Policy] = field(default_factory=dict)
    rate: Callable[..., float] | None = None
    notes: type[Record] | None = None
    survey: Callable[[Any, Any, Any, Array, Any], None] | None = None
    whim: Callable[[Any, Any, float, float, Stream], float] | None = None
    choose: Callable[[Any, Any, Any, Array, Stream], int] | None = None
    hint: Callable[[Any, Any, Any, Any, Any, Array], None] | None = None
    search: Search = Search()

    resample: Callable[[Any, Any, int, Stream], None] | None = None
    observe: Callable[[Any, Any, int], None] | None = None
    standing: Callable[[Any, Any, int], float] | None = None
    action_kinds: type[enum.IntEnum] | None = None
    action_kind: Callable[[Any, Any, Any], int] | None = None
    cards: Cards | None = None
    kept_in: Any = None

    describe: Callable[[Any, Any, Any], str] | None = None
    describe_openly: Callable[[Any, Any, Any], str | None] | None = None
    describe_turn: Callable[[Any, Any], tuple[str, int]] | None = None
    describe_table: Callable[[Any, Any, int], Iterable[tuple[str, object]]] | None = None
    score_parts: Callable[[Any, Any, int], Iterable[tuple[str, float]]] | None = None
    tiebreak: str = ""
    words: Words = field(default_factory=dict)
    census: Callable[[Any, Any], Any] | None = None
    card_counts: Callable[[Any], Mapping[str, int]] | None = None

    def __post_init__(self) -> None:
        if problem := next(self._problems(), None):
            raise TypeError(f"the game {self.name!r}: {problem}")
        if self.packing and not self.action_kinds:
            object.__setattr__(self, "action_kinds", self.packing.kinds)
        if not self.cards:
            object.__setattr__(self, "cards", _cards_of_zones(self.state, self.kept_in))

    def _problems(self) -> Iterator[str]:
        if not 1 <= self.players[0] <= self.players[1] <= MAX_SEATS:
            yield f"players must be (fewest, most), from 1 to {MAX_SEATS}"
        yield from self._problems_with_sides()
        yield from declaration_problems(self.state, self.rules, self.players[1])
        yield from self._problems_with_moves()
        if self.policies and (self.rate is None) == (self.choose is None):
            yield "policies need either rate or choose"
        if (self.notes or self.whim) and not self.rate:
            yield "notes and whim need rate"
        if not isinstance(self.tiebreak, str):
            yield 'tiebreak takes words, such as "most coins". outcome sets result.tiebreaks'
        if self.survey and not self.notes:
            yield "survey needs notes"
        for name, policy in self.policies.items():
            if name in _RESERVED_POLICIES:
                yield f"every game has the policy {name!r} already"
            for weight in policy.weights.keys() - self.weight_settings.keys():
                yield f"policy {name!r}: {unknown('weight', weight, self.weight_settings)}"
        own_weights = {name: policy.weights for name, policy in self.policies.items()}
        yield from weight_problems(self.rules, self.weights, own_weights)
        yield from naming_problems(self.rules, (self.state, self.weights, self.traits_record))
        if self.search.rollout not in ("random", *self.policies):
            yield unknown("rollout policy", self.search.rollout, ("random", *self.policies))
        if self.action_kind and not self.action_kinds:
            yield "action_kind needs action_kinds"
        if any(not 0 <= kind < 63 for kind in self.action_kinds or ()):
            yield "action kinds are numbered from 0 to 62"
        if any(stream.element is not Stream for stream in fields_of(self.chance).values()):
            yield "chance holds only fields of type Stream"
        for name in self.counters.keys() & self._reserved_names():
            yield f"the counter {name!r} has the name of a standard measure or column"
        zones = (part.field for part in declared_parts(self.state) if isinstance(part.field, Zone))
        if self.kept_in is not None and not any(zone is self.kept_in for zone in zones):
            yield "kept_in must be a zone of the game's state, such as State.tableaus"
        if self.kept_in is not None and self.cards and not isinstance(self.cards, DealtCards):
            yield "a game has cards or kept_in, but not both"
        for name in filter(None, (self.cards.held, self.cards.played) if self.cards else ()):
            if name not in self.counters:
                yield f"cards: {unknown('counter', name, self.counters)}"

    def _problems_with_sides(self) -> Iterator[str]:
        if self.teams is not None:
            if self.cooperative:
                yield "a game is cooperative or has teams, but not both"
            yield from problems_with_teams(self.teams, self.player_counts)
        table: Any = self.factions
        if table is None:
            return
        if not isinstance(table, TableSetting) or self.rule_settings.get(table.key) is not table:
            yield "factions must be a table of the game's rules, such as Rules.factions"
        elif not table.unique:
            yield "the table of factions can't have unique=False"

    def _reserved_names(self) -> frozenset[str]:
        """A game that uses nothing newer than a measure may have had its name first."""
        has_conditions = any(counter.among for counter in self.counters.values())
        if self.is_always_free_for_all and not self.factions and not has_conditions:
            return _MEASURES
        return _MEASURES | _LATER_MEASURES

    def _problems_with_moves(self) -> Iterator[str]:
        if self.moves and not hasattr(self.moves, "_packing"):
            yield "moves must be a subclass of Moves"
        declared = self.packing.declared if self.packing else []
        if not self.apply and not (declared and all(move.together for move in declared)):
            yield "apply is missing"
        if any(move.together for move in declared) != bool(self.reveal):
            yield "a move with together=True needs reveal, and reveal needs such a move"
        if declared and self.choose:
            yield "with moves, a script is written with rate, and not with choose"
        own_fields = [id(field) for field in fields_of(self.state).values()]
        for argument in (each for move in declared for each in move.arguments.values()):
            if argument.zone and id(argument.zone) not in own_fields:
                yield f"a move names a place in {argument.zone.name}, which the state lacks"

    @property
    def packing(self) -> Packing | None:
        return self.moves._packing if self.moves else None

    @functools.cached_property
    def declares_secrets(self) -> bool:
        return bool(self.reveal) or any(part.field.is_hidden for part in declared_parts(self.state))

    @property
    def has_secrets(self) -> bool:
        return self.declares_secrets or bool(self.resample or self.observe)

    @property
    def player_counts(self) -> range:
        return range(self.players[0], self.players[1] + 1)

    def teams_at(self, players: int) -> tuple[int, ...]:
        """Each seat's team, or nothing for a free-for-all."""
        return (0,) * players if self.cooperative or players == 1 else teams_at(self.teams, players)

    @property
    def is_always_free_for_all(self) -> bool:
        return not any(map(self.teams_at, self.player_counts))

    @property
    def faction_table(self) -> str:
        """The key of the rule that lists the factions, or nothing."""
        table: Any = self.factions
        return table.key if table else ""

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
_LATER_MEASURES = frozenset(
    {"success_rate", "team_win_share", "team_gap", "counted_share", "skill_score", "faction"}
    | {"faction_win_share", "faction_success_rate", "faction_score", "matchup"}
)
