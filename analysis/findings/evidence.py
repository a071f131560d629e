"""All that findings are chosen from: a run's summary, and its manifest."""

import functools
from collections.abc import Callable
from typing import Any

from analysis.measures.figures import BASELINE, Figure, Party
from analysis.measures.goals import Target, Tolerances
from analysis.measures.playtest_fit import Comparison
from analysis.measures.registry import Measures
from analysis.measures.summary import Summary
from analysis.questions.analyses import ANALYSES


class Evidence(Summary):
    def __init__(self, manifest: dict[str, Any], load: Callable[[], list[Figure]]) -> None:
        self.manifest, self.game = manifest, manifest["game"]
        self.lineup: list[str] = list(manifest["baseline"]["lineup"])
        # A folder from a later release may have asked for an analysis that this one lacks.
        self.analyses = [ANALYSES[name] for name in manifest["analyses"] if name in ANALYSES]
        measures = Measures(self.game, (m for each in self.analyses for m in each.measures))
        super().__init__(
            load,
            manifest["players"],
            manifest["policies"],
            [variant["name"] for variant in manifest["variants"]],
            [Target(**target) for target in manifest["targets"]],
            Tolerances(manifest["tolerance"], measures),
            [name for name, end in self.game["ends"].items() if end["abnormal"]],
        )

    def cell(self, party: Party, variant: str = BASELINE) -> dict[str, Any]:
        cells = self.manifest["cells"]
        return next(
            c for c in cells if (c["players"], c["policy"], c["variant"]) == (*party, variant)
        )

    def games_per_deal(self, party: Party) -> int:
        cell = self.cell(party)
        return cell["games"] // cell["deals"]

    @property
    def own_policies(self) -> list[str]:
        """Of the lineup's players who don't play the study's."""
        return [e["policy"] for e in self.manifest["baseline"]["lineup"].values() if e["policy"]]

    @property
    def usual_policy_plays(self) -> bool:
        """A lineup may fill every seat with policies of its own."""
        return max(self.player_counts) > len(self.own_policies)

    @property
    def has_fixed_seats(self) -> bool:
        return bool(self.lineup) and self.manifest["study"].get("seating") == "fixed"

    @functools.cached_property
    def playtest_comparisons(self) -> list[Comparison] | None:
        """None if they can't be had."""
        return list(map(Comparison.from_record, self.manifest.get("playtest_comparisons", ())))
