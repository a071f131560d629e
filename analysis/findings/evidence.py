"""All that findings are chosen from: a run's summary, and its manifest."""

import functools
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import polars as pl

from analysis.findings.edits import NAMED_VARIANTS, Edit, edit_of
from analysis.measures.figures import BASELINE, FEWEST_DEALS, Figure, Party, figures_of
from analysis.measures.goals import Target, Tolerances
from analysis.measures.playtest_fit import Comparison
from analysis.measures.registry import Measures
from analysis.measures.summary import Summary
from analysis.questions.analyses import ANALYSES
from analysis.study.declaration import contest_in
from simcore.kit.seat_keys import seat_key

_ABLEST_FIRST = {"learned": 0, "search": 1, "skilled": 2, "casual": 4, "random": 5}
_OTHER_SCRIPTS = 3


def ablest_of(policies: list[str], defined: Mapping[str, Mapping[str, Any]]) -> str:
    def rank(policy: str) -> int:
        return _ABLEST_FIRST.get(defined.get(policy, {}).get("base", policy), _OTHER_SCRIPTS)

    return min(policies, key=rank)


class Evidence(Summary):
    def __init__(self, manifest: dict[str, Any], summary: pl.DataFrame) -> None:
        self.manifest, self.summary, self.game = manifest, summary, manifest["game"]
        self.lineup: list[str] = list(manifest["baseline"]["lineup"])
        # A folder from a later release may have asked for an analysis that this one lacks.
        self.analyses = [ANALYSES[name] for name in manifest["analyses"] if name in ANALYSES]
        measures = Measures(self.game, (m for each in self.analyses for m in each.measures))
        super().__init__(
            self._read_figures,
            manifest["players"],
            manifest["policies"],
            [variant["name"] for variant in manifest["variants"]],
            [Target(**target) for target in manifest["targets"]],
            Tolerances(manifest["tolerance"], measures),
            [name for name, end in self.game["ends"].items() if end["abnormal"]],
            {count: contest_in(self.game, count) for count in manifest["players"]},
            manifest.get("focus", []),
        )
        self._changes = {variant["name"]: variant["changes"] for variant in manifest["variants"]}

    def _read_figures(self) -> list[Figure]:
        figures = figures_of(self.summary)
        for figure in figures:
            # Folders from 0.1.0 hold intervals that so few deals can't support.
            if figure.n < FEWEST_DEALS:
                self.measures[figure.measure].withhold_if_too_few(figure)
        return figures

    @functools.cached_property
    def _cells(self) -> dict[tuple[Party, str], dict[str, Any]]:
        return {(Party(c["players"], c["policy"]), c["variant"]): c for c in self.manifest["cells"]}

    def cell(self, party: Party, variant: str = BASELINE) -> dict[str, Any]:
        return self._cells[party, variant]

    def edit(self, key: str, value: Any) -> Edit:
        return edit_of(self.manifest, key, value)

    def changes(self, variant: str) -> dict[str, Any]:
        return self._changes[variant]

    def edits(self, variant: str) -> list[Edit]:
        return [self.edit(key, value) for key, value in self._changes[variant].items()]

    @functools.cached_property
    def sweep(self) -> dict[str, list[Any]]:
        """Each axis with its values. Named variants that are crossed with it are the first."""
        crossed = [v["crossed"] for v in self.manifest["variants"] if "crossed" in v]
        named = {NAMED_VARIANTS: list(dict.fromkeys(crossed))} if crossed else {}
        return named | self.manifest["sweep"]

    @functools.cached_property
    def swept(self) -> dict[str, dict[str, Any]]:
        """Each swept variant's value on each axis."""
        return {
            variant["name"]: {
                key: variant["crossed"] if key == NAMED_VARIANTS else variant["changes"][key]
                for key in self.sweep
            }
            for variant in self.manifest["variants"]
            if variant["swept"]
        }

    @functools.cached_property
    def games_by_key(self) -> dict[str, int]:
        """Variants that are the very same share their games."""
        cells = sorted(self.manifest["cells"], key=lambda cell: cell["games"])
        return {cell["key"]: cell["games"] for cell in cells}

    @functools.cached_property
    def twins_of_the_baseline(self) -> set[str]:
        keys = defaultdict(list)
        for cell in self.manifest["cells"]:
            keys[cell["variant"]].append(cell["key"])
        return {name for name, own in keys.items() if own == keys[BASELINE]} - {BASELINE}

    def games_per_deal(self, party: Party) -> int:
        cell = self.cell(party)
        return cell["games"] // cell["deals"]

    @property
    def ablest_policy(self) -> str:
        """The one whose games the answer is about."""
        return ablest_of(self.policies, self.manifest["baseline"]["policies"])

    @property
    def own_policies(self) -> list[str]:
        """Of the lineup's players who don't play the study's."""
        return [e["policy"] for e in self.manifest["baseline"]["lineup"].values() if e["policy"]]

    @property
    def usual_policy_plays(self) -> bool:
        """A lineup may fill every seat with policies of its own."""
        return max(self.player_counts) > len(self.own_policies)

    @property
    def has_factions(self) -> bool:
        return "factions" in self.game

    @property
    def has_rivals(self) -> bool:
        return not all(contest.is_common for contest in self.contests.values())

    def standard(self, measure: str, party: Party | None = None, **fields: Any) -> list[Figure]:
        """As `select`, but nothing where an older game has a counter of that name."""
        return [] if measure in self.game["counters"] else self.select(measure, party, **fields)

    @property
    def lineup_differs(self) -> bool:
        """Whether any player of the lineup is unlike the others."""
        entries = self.manifest["baseline"]["lineup"].values()
        has_own_policy = any([policy] != self.policies for policy in self.own_policies)
        return has_own_policy or any(entry["traits"] or "faction" in entry for entry in entries)

    @property
    def has_fixed_seats(self) -> bool:
        return bool(self.lineup) and self.manifest["study"].get("seating") == "fixed"

    @property
    def seats_are_alike(self) -> bool:
        is_tied_to_a_seat = self.has_fixed_seats and self.lineup_differs
        return bool(self.game.get("seats_alike")) and not is_tied_to_a_seat and not self._by_seat

    @functools.cached_property
    def _by_seat(self) -> bool:
        """Whether any version gives a seat a rule of its own."""
        keys = {key for changes in self._changes.values() for key in changes}
        keys |= set(self.manifest["baseline"]["rules"])
        return any(seat_key(key.removeprefix("rules.")) for key in keys)

    @functools.cached_property
    def length_is_fixed(self) -> bool:
        """Whether all the games of a player count are as long, whatever the version."""
        lengths = defaultdict(set)
        for measure in ("length", "length_p10", "length_p90"):
            for figure in self.standard(measure):
                lengths[figure.players].add(round(figure.estimate, 9))
        return all(len(each) == 1 for each in lengths.values())

    @functools.cached_property
    def playtest_comparisons(self) -> list[Comparison] | None:
        """None if they can't be had."""
        return list(map(Comparison.from_record, self.manifest.get("playtest_comparisons", ())))
