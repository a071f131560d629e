"""A study, checked and expanded: its variants, and a match for each cell."""

import functools
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from analysis.measures.figures import BASELINE
from analysis.measures.goals import Tolerances
from analysis.measures.measure import Layout, Measure
from analysis.measures.registry import Measures
from analysis.study import limits
from analysis.study.declaration import declaration_of
from analysis.study.errors import StudyError, located
from analysis.study.goals import measure_groups, read_targets, read_tolerance
from analysis.study.schema import StudyFile, check_distinct
from analysis.study.setup import Setup, TableReader, known
from analysis.study.sweep import swept_values, variant_name
from analysis.study.toml_file import flattened
from simcore.engine.faults import explain_exception
from simcore.engine.loading import LoadedGame
from simcore.engine.loop import Seating
from simcore.engine.match import OTHERS, Match
from simcore.kit.settings import RuleError


class AnalysisTerms(Protocol):
    """What a study needs to know of an analysis, to check that it can be run."""

    @property
    def measures(self) -> Sequence[Measure]: ...

    @property
    def needs(self) -> str: ...


@dataclass(frozen=True)
class Variant:
    name: str
    changes: Mapping[str, Any]
    setup: Setup
    swept: bool = False


@dataclass(frozen=True)
class Cell:
    """One variant at one player count and policy."""

    players: int
    policy: str
    variant: Variant
    match: Match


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
        with located(self.label):
            self.baseline = self._baseline()
            self.player_counts = self._player_counts()
            with located("policy"):
                given = self.file.policy or [self.game.default_policy]
                self.policies = [known("policy", p, self.baseline.policy_names) for p in given]
                check_distinct(self.policies, "policy")
            self.analyses = list(dict.fromkeys(self.file.analyses))
            self._check_analyses()
            with located("[sweep]"):
                self.sweep = swept_values(self.file.sweep, self.baseline)
            with located("[tune]"):
                self.tune = swept_values(self.file.tune, self.baseline)
            self._read_goals()

    def _baseline(self) -> Setup:
        file, game = self.file, self.game
        with located("[[lineup]]"):
            check_distinct([entry.name for entry in file.lineup], "player", (OTHERS, "all"))
        policies, weights = {}, dict[str, Any]()
        with located("[policies]"):
            check_distinct(list(file.policies), "policy")
            for name, table in file.policies.items():
                with located(name):
                    own = {key.lower(): value for key, value in table.items()}
                    if "base" not in own and name not in game.policy_names:
                        raise StudyError(f"needs a base: one of {', '.join(game.policy_names)}.")
                    policies[name] = {
                        "base": known("policy", own.pop("base", name), game.policy_names)
                    }
                    weights |= {f"policies.{name}.{key}": value for key, value in own.items()}
        lineup: Any = {entry.name: {"policy": None, "traits": {}} for entry in file.lineup}
        setup = Setup(game, self.read_table, lineup=lineup, policies=policies)
        changes = dict(flattened(file.traits, "traits.")) | weights
        for entry in file.lineup:
            changes |= dict(flattened(entry.traits, f"lineup.{entry.name}.traits."))
            changes |= {f"lineup.{entry.name}.policy": entry.policy} if entry.policy else {}
        with located("[rules]"):
            for key in (
                file.rules.keys() & StudyFile.model_fields.keys() - game.rule_settings.keys()
            ):
                raise StudyError(f"{key} is no rule. It goes above the first [section].")
            check_distinct([key for key, _ in flattened(file.rules)], "rule")
            setup = setup.with_changes(file.rules)
        setup = setup.with_changes(changes)
        with located("--set"):
            return setup.with_changes(self.overrides)

    def _player_counts(self) -> list[int]:
        (fewest, most), seats_needed = self.game.players, len(self.file.lineup)
        counts = self.file.players or [min(most, max(fewest, 3, seats_needed))]
        with located("players"):
            check_distinct(list(map(str, counts)), "player count")
            for count in counts:
                if not fewest <= count <= most:
                    raise StudyError(f"{count} is not allowed. Allowed: {fewest} to {most}.")
                if count < seats_needed:
                    raise StudyError(
                        f"the lineup's {seats_needed} players don't fit in {count} seats."
                    )
        return counts

    def _check_analyses(self) -> None:
        for name in self.analyses:
            needed = self.offered[name].needs
            if needed and getattr(self.game, needed) is None:
                raise StudyError(f"analyses: {name!r} needs the game to declare {needed}.")

    def _read_goals(self) -> None:
        of_analyses = (measure for name in self.analyses for measure in self.offered[name].measures)
        self.measures = Measures(self.declaration, of_analyses)
        lineup, most = tuple(self.baseline.lineup), max(self.player_counts)
        members = (*lineup, *[OTHERS] * (most - len(lineup))) if lineup else ()
        layout = Layout(most, members, tuple(self.declaration["ends"]), tuple(self.game.counters))
        baseline = functools.cache(lambda: self.match(self.baseline, most, self.policies[0]))
        groups = measure_groups(self.measures, layout, baseline)
        with located("[targets]"):
            self.targets = read_targets(self.file.targets, groups, self.measures)
        with located("[tolerance]"):
            self.tolerances = Tolerances(read_tolerance(self.file.tolerance, groups), self.measures)

    def _changes_of_variants(self) -> Iterator[tuple[str, dict[str, Any], bool]]:
        yield BASELINE, {}, False
        for values in itertools.product(*self.sweep.values()) if self.sweep else ():
            changes = dict(zip(self.sweep, values, strict=True))
            yield variant_name(changes), changes, True
        for named in self.file.variants:
            sections = named.model_dump(exclude={"name", "rules"})
            others = {name: section for name, section in sections.items() if section}
            yield named.name, dict(flattened({**named.rules, **others})), False

    @functools.cached_property
    def variants(self) -> list[Variant]:
        count = len(self.file.variants) + math.prod(map(len, self.sweep.values())) * bool(
            self.sweep
        )
        cells = (count + 1) * len(self.player_counts) * len(self.policies)
        with located(self.label):
            if count > limits.VARIANTS or cells > limits.CELLS:
                raise StudyError(
                    f"{count:,} variants make {cells:,} combinations with players and policies."
                    f" The limits are {limits.VARIANTS:,} and {limits.CELLS:,}."
                )
            variants = []
            for name, changes, swept in self._changes_of_variants():
                with located(f"variant {name!r}"):
                    variants.append(Variant(name, changes, self._setup_of(changes), swept))
            named = [variant.name for variant in variants if not variant.swept]
            check_distinct(named[1:], "variant", (BASELINE,))
            for name in {variant.name for variant in variants if variant.swept} & set(named):
                raise StudyError(f"the variant {name!r} appears twice.")
        return variants

    def _setup_of(self, changes: Mapping[str, Any]) -> Setup:
        try:
            return self.baseline.with_changes(changes)
        except StudyError as error:
            if " = { file = " not in str(error):
                raise
            advice = (
                "In a sweep or a variant, the part in braces takes the place of the file's name."
            )
            raise StudyError(f"{error}\n{advice}") from None

    @functools.cached_property
    def cells(self) -> list[Cell]:
        """Building these checks that every variant can be dealt."""
        cells = []
        for players, policy in itertools.product(self.player_counts, self.policies):
            for variant in self.variants:
                which = "" if variant.name == BASELINE else f"variant {variant.name!r} "
                with located(f"{self.label}: {which}at {players} players"):
                    cells.append(
                        Cell(players, policy, variant, self.match(variant.setup, players, policy))
                    )
        return cells

    def match(self, setup: Setup, players: int, policy: str) -> Match:
        lineup = [setup.player(policy, name) for name in setup.lineup]
        seating = Seating[self.file.seating.upper()]
        others, seed, build = setup.player(policy), self.file.seed, self.source.build
        match = Match(self.game, players, setup.rules, others, lineup, seating, seed, build=build)
        try:
            with explain_exception(self.game, "while preparing the rules", expected=RuleError):
                match.check()
        except RuleError as error:
            problem = error
        else:
            return match
        origin = setup.table_files.get(problem.key)
        if origin:
            raise StudyError(f"{origin.place(problem.row, problem.column)}: {problem.problem}")
        if problem.row is not None:
            card = setup.value_of(problem.key)[problem.row]["name"]
            cell = ".".join(filter(None, (problem.key, card, problem.column)))
            raise StudyError(f"{cell}: {problem.problem}")
        raise StudyError(str(problem))

    def deals(self, match: Match, games: int | None = None) -> int:
        return -(-(games or self.file.games) // match.games_per_deal)

    @property
    def title(self) -> str:
        return self.file.title or f"A study of {self.declaration['title']}"
