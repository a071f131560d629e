"""A study, checked and expanded: its variants, and a match for each cell."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from analysis.measures.figures import BASELINE
from analysis.measures.goals import Tolerances
from analysis.measures.measure import Layout, Measure
from analysis.measures.registry import Measures, team_names
from analysis.study import limits
from analysis.study.calibration import read_calibration
from analysis.study.cards import NO_CARDS, read_cards
from analysis.study.declaration import declaration_of, usual_player_count
from analysis.study.errors import StudyError, located
from analysis.study.goals import measure_groups, read_focus, read_tolerance
from analysis.study.schema import LineupEntry, NamedVariant, StudyFile, check_distinct
from analysis.study.setup import Setup, TableReader, known
from analysis.study.sweep import check_not_swept, combinations_of, swept_values, variant_name
from analysis.study.targets import read_targets
from analysis.study.toml_file import flattened
from simcore.common.places import AtKey, InFile, InOption, InSection, InVariant, Phrase, Step
from simcore.common.spelling import counted
from simcore.engine.faults import explain_exception
from simcore.engine.loading import LoadedGame
from simcore.engine.loop import Seating
from simcore.engine.match import OTHERS, Match, Player
from simcore.kit.contest import Contest
from simcore.kit.settings import RuleError
from simcore.players.aims import contest_of
from simcore.players.registry import policy_names
from simcore.sheets.errors import UnclearTableError


class AnalysisTerms(Protocol):
    """What a study needs to know of an analysis, to check that it can be run."""

    @property
    def measures(self) -> Sequence[Measure]: ...

    @property
    def needs(self) -> str: ...

    @property
    def objection(self) -> Callable[[Contest], str]: ...


@dataclass(frozen=True)
class Variant:
    """`crossed` is the named variant that a swept one builds on."""

    name: str
    changes: Mapping[str, Any]
    setup: Setup
    swept: bool = False
    crossed: str = ""


@dataclass(frozen=True)
class Cell:
    """One variant at one player count and policy."""

    players: int
    policy: str
    variant: Variant
    match: Match


def _part_of(entry: LineupEntry) -> dict[str, Any]:
    return entry.model_dump(include={"team", "faction"}, exclude_none=True)


def changes_of(named: NamedVariant) -> dict[str, Any]:
    sections = named.model_dump(exclude={"name", "rules"})
    others = {name: section for name, section in sections.items() if section}
    return dict(flattened({**named.rules, **others}))


def _lineup_player(setup: Setup, policy: str, name: str) -> Player:
    team, faction = map(setup.lineup[name].get, ("team", "faction"))
    return replace(setup.player(policy, name), team=team - 1 if team else None, faction=faction)


@dataclass(eq=False)
class Study:
    """`overrides` are changes to the baseline from the command line.

    `receipts` say what was read from each file, and `notes` what to check in them.
    `offered` has the analyses that it may ask for."""

    file: StudyFile
    source: LoadedGame
    read_table: TableReader
    label: str
    overrides: Mapping[str, Any] = field(default_factory=dict)
    path: Path | None = None
    tables: dict[str, Any] = field(default_factory=dict)
    playtests: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    receipts: list[str] = field(default_factory=list)
    offered: Mapping[str, AnalysisTerms] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.game = self.source.game
        self.declaration = declaration_of(self.game)
        with located(self.place):
            self.baseline = self._baseline()
            self.player_counts = self._player_counts()
            self.contests = {count: contest_of(self.game, count) for count in self.player_counts}
            self._check_kind()
            with located("policy"):
                given = self.file.policy or [self.game.default_policy]
                self.policies = [known("policy", p, self.baseline.policy_names) for p in given]
                check_distinct(self.policies, "policy")
            implied = ["cards"] if self.file.cards and "cards" in self.offered else []
            self.analyses = list(dict.fromkeys([*self.file.analyses, *implied]))
            self._check_analyses()
            baselines = (self.match(self.baseline, n, self.policies[0]) for n in self.player_counts)
            self.cards = read_cards(self.file, self.baseline, baselines)
            with located(InSection("sweep")):
                self.sweep = swept_values(self.file.sweep, self.baseline)
            with located(InSection("tune")):
                self.tune = swept_values(self.file.tune, self.baseline)
            with located(InSection("calibration")):
                self.calibration = read_calibration(self.file.calibration, self.baseline)
            self._read_goals()

    @property
    def place(self) -> Step:
        return InFile(self.path) if self.path else Phrase(self.label)

    def _baseline(self) -> Setup:
        file, game = self.file, self.game
        with located(InSection("lineup", repeats=True)):
            check_distinct([entry.name for entry in file.lineup], "player", (OTHERS, "all"))
        policies, weights = {}, dict[str, Any]()
        with located(InSection("policies")):
            check_distinct(list(file.policies), "policy")
            for name, section in file.policies.items():
                with located(name):
                    own = {key.lower(): value for key, value in section.items()}
                    if "base" not in own and name not in policy_names(game):
                        raise StudyError(f"needs a base: one of {', '.join(policy_names(game))}.")
                    policies[name] = {
                        "base": known("policy", own.pop("base", name), policy_names(game))
                    }
                    weights |= {f"policies.{name}.{key}": value for key, value in own.items()}
        lineup: Any = {
            entry.name: {"policy": None, "traits": {}} | _part_of(entry) for entry in file.lineup
        }
        setup = Setup(game, self.read_table, lineup=lineup, policies=policies)
        changes = dict(flattened(file.traits, "traits.")) | weights
        for entry in file.lineup:
            changes |= dict(flattened(entry.traits, f"lineup.{entry.name}.traits."))
            changes |= {f"lineup.{entry.name}.policy": entry.policy} if entry.policy else {}
        sections: dict[str, tuple[str, Mapping[str, Any]]] = {
            "traits": ("trait", game.trait_settings)
        }
        sections |= dict.fromkeys(("rules", "sweep", "tune"), ("rule", game.rule_settings))
        sections |= dict.fromkeys(("targets", "tolerance"), ("measure", game.counters))
        for name, (kind, known_keys) in sections.items():
            for key, value in getattr(file, name).items():
                is_a_key = key in StudyFile.model_fields and not isinstance(value, Mapping)
                if is_a_key and key not in known_keys:
                    problem = f"{key} is no {kind}. It goes above the first [section]."
                    raise StudyError(problem, InSection(name), AtKey(key, quiet=True))
        with located(InSection("rules")):
            check_distinct([key for key, _ in flattened(file.rules)], "rule")
            setup = setup.with_changes(file.rules)
        setup = setup.with_changes(changes)
        with located(InOption("--set")):
            return setup.with_changes(self.overrides)

    def _player_counts(self) -> list[int]:
        (fewest, most), seats_needed = self.game.players, len(self.file.lineup)
        counts = self.file.players or [usual_player_count(self.game, seats_needed)]
        with located("players"):
            check_distinct(list(map(str, counts)), "player count")
            for count in counts:
                if not fewest <= count <= most:
                    raise StudyError(f"{count} is not allowed. Allowed: {fewest} to {most}.")
                if count < seats_needed:
                    seats = counted(count, "seat")
                    raise StudyError(f"the lineup's {seats_needed} players don't fit in {seats}.")
        return counts

    def _check_kind(self) -> None:
        """That the lineup and `precision` ask for nothing that this kind of game lacks."""
        with_teams = [contest for contest in self.contests.values() if contest.has_teams]
        teams = tuple(name for contest in with_teams for name in team_names(contest))
        with located(InSection("lineup", repeats=True)):
            check_distinct(
                [entry.name for entry in self.file.lineup if entry.name in teams], "player", teams
            )
            for entry in self.file.lineup:
                if entry.team and not with_teams:
                    raise StudyError(f"{entry.name} has a team, but this study has no teams.")
                if entry.faction and not self.game.factions:
                    raise StudyError(f"{entry.name} has a faction, but the game declares none.")
        if self.file.precision and self.file.stop_early:
            problem = "it stops on verdicts, and precision on widths. Keep one of the two."
            raise StudyError(problem, AtKey("stop_early"))
        if self.file.precision and not all(each.can_be_won for each in self.contests.values()):
            problem = "it applies to win shares and success rates, and this game has neither."
            raise StudyError(f"{problem} Set games instead.", AtKey("precision"))

    def _check_analyses(self) -> None:
        for name in self.analyses:
            needed = self.offered[name].needs
            if needed and getattr(self.game, needed) is None:
                problem = f"{name!r} needs the game to declare {needed}."
                if name not in self.file.analyses:
                    raise StudyError(NO_CARDS, InSection("cards"))
                raise StudyError(f"{problem} Take it out of the list.", AtKey("analyses"))
            for count, contest in self.contests.items():
                if objection := self.offered[name].objection(contest):
                    problem = f"{name!r} can't be run at {counted(count, 'player')}: {objection}"
                    raise StudyError(
                        f"{problem} Leave out the analysis or that count.", AtKey("analyses")
                    )

    def _read_goals(self) -> None:
        of_analyses = (measure for name in self.analyses for measure in self.offered[name].measures)
        self.measures = Measures(self.declaration, of_analyses)
        counts = self.player_counts
        layouts = [self._layout(count) for count in sorted(counts, reverse=True)]
        groups = measure_groups(self.measures, layouts, functools.cache(self._largest_baseline))
        with located(InSection("targets")):
            self.targets = read_targets(self.file.targets, groups, self.measures, counts)
        with located("focus"):
            self.focus = read_focus(self.file.focus, groups)
        with located(InSection("tolerance")):
            self.tolerances = Tolerances(read_tolerance(self.file.tolerance, groups), self.measures)

    def _layout(self, players: int) -> Layout:
        lineup = tuple(self.baseline.lineup)
        members = (*lineup, *[OTHERS] * (players - len(lineup))) if lineup else ()
        return Layout.at(self.game, players, members)

    def _largest_baseline(self) -> Match:
        """Goals can name its cards, so a fault in naming those is explained here."""
        match = self.match(self.baseline, max(self.player_counts), self.policies[0])
        if self.game.cards and "cards" in self.analyses:
            with explain_exception(self.game, "while naming its cards", expected=RuleError):
                self.game.cards.names(match.rules)
        return match

    @property
    def _is_crossed(self) -> bool:
        return self.file.cross_variants and bool(self.sweep and self.file.variants)

    def _variant(self, name: str, changes: Mapping[str, Any], **place: Any) -> Variant:
        with located(InVariant(name)):
            return Variant(name, changes, self._setup_of(changes), **place)

    def _side_by_side(self) -> Iterator[Variant]:
        for changes in combinations_of(self.sweep):
            yield self._variant(variant_name(changes), changes, swept=True)
        for named in self.file.variants:
            yield self._variant(named.name, changes_of(named))

    def _crossed(self) -> Iterator[Variant]:
        for named in self.file.variants:
            own = changes_of(named)
            with located(InVariant(named.name)):
                check_not_swept(own, self.sweep, self.baseline)
            for changes in combinations_of(self.sweep):
                name = f"{named.name}, {variant_name(changes)}"
                yield self._variant(name, own | changes, swept=True, crossed=named.name)

    @functools.cached_property
    def variants(self) -> list[Variant]:
        combinations = math.prod(map(len, self.sweep.values())) if self.sweep else 0
        named_count = len(self.file.variants)
        count = named_count * combinations if self._is_crossed else named_count + combinations
        cells = (count + 1) * len(self.player_counts) * len(self.policies)
        with located(self.place):
            if count > limits.VARIANTS or cells > limits.CELLS:
                raise StudyError(
                    f"{count:,} variants make {cells:,} combinations with players and policies."
                    f" The limits are {limits.VARIANTS:,} and {limits.CELLS:,}."
                )
            named = [variant.name for variant in self.file.variants]
            check_distinct(named, "variant", (BASELINE,))
            variants = [self._variant(BASELINE, {})]
            variants += self._crossed() if self._is_crossed else self._side_by_side()
            if twice := {variant.name for variant in variants if variant.swept} & set(named):
                raise StudyError(f"the variant {min(twice)!r} appears twice.")
        return variants

    def _setup_of(self, changes: Mapping[str, Any]) -> Setup:
        try:
            return self.baseline.with_changes(changes)
        except StudyError as error:
            if not issubclass(error.kind, UnclearTableError):
                raise
            advice = (
                "In a sweep or a variant, the part in braces takes the place of the file's name."
            )
            raise StudyError.of(error, advice=advice) from None

    @functools.cached_property
    def cells(self) -> list[Cell]:
        """Building these checks that every variant can be dealt."""
        cells = []
        for players, policy in itertools.product(self.player_counts, self.policies):
            for variant in self.variants:
                name = None if variant.name == BASELINE else variant.name
                with located(self.place, InVariant(name, players)):
                    cells.append(
                        Cell(players, policy, variant, self.match(variant.setup, players, policy))
                    )
        return cells

    def match(self, setup: Setup, players: int, policy: str) -> Match:
        lineup = [_lineup_player(setup, policy, name) for name in setup.lineup]
        seating = Seating[self.file.seating.upper()]
        others, seed, build = setup.player(policy), self.file.seed, self.source.build
        match = Match(self.game, players, setup.rules, others, lineup, seating, seed, build=build)
        try:
            _ = match.values  # No code of the game's runs for these, so none can be blamed.
            with explain_exception(self.game, "while preparing the rules", expected=RuleError):
                match.check()
        except RuleError as error:
            problem = error
        else:
            return match
        origin = setup.table_files.get(problem.key)
        if origin:
            key = AtKey(problem.key, problem.row, problem.column, quiet=True)
            raise StudyError(problem.problem, key, origin.place(problem.row, problem.column))
        if problem.row is not None:
            card = setup.value_of(problem.key)[problem.row]["name"]
            cell = ".".join(filter(None, (problem.key, card, problem.column)))
            raise StudyError(problem.problem, AtKey(cell))
        raise StudyError.of(problem)

    def deals(self, match: Match, games: int | None = None) -> int:
        return -(-(games or self.cards.baseline_games or self.file.games) // match.games_per_deal)

    @property
    def title(self) -> str:
        return self.file.title or f"A study of {self.declaration['title']}"
