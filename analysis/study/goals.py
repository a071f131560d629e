"""Targets and tolerances: what the designer wants of each measure."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.study.declaration import Declaration
from analysis.study.errors import StudyError, located
from analysis.study.setup import known
from analysis.study.toml_file import flattened, shown
from simcore.engine.match import OTHERS

SHARE_TOLERANCE = 0.01
RELATIVE_TOLERANCE = 0.05

UNGROUPED = ("length", "length_p10", "length_p50", "length_p90", "seat_gap", "tie_rate", "margin")
EXTRA_MEASURES = {
    "skill": ("skill_ladder", "deviator_win_share"),
    "luck": ("luck_share",),
    "tension": ("leader_win_share", "lead_changes", "comeback_rate"),
    "cards": ("card_effect", "card_score_effect", "card_play_rate"),
    "choices": ("choice_cost",),
    "assumptions": (),
}
_SHARES = frozenset(
    {"win_share", "player_win_share", "seat_gap", "tie_rate", "end", "luck_share", "choice_cost"}
    | {"skill_ladder", "deviator_win_share", "leader_win_share", "comeback_rate"}
    | {"card_effect", "card_play_rate"}
)

Groups = Mapping[str, Sequence[str] | None]
"""Each measure's groups, or None where they are not known before the games are played."""


def is_share(measure: str, game: Declaration) -> bool:
    return measure in _SHARES or game["counters"].get(measure, {}).get("role") == "share"


def measure_groups(
    game: Declaration,
    players: int,
    lineup: Sequence[str],
    analyses: Sequence[str],
    cards: Sequence[str],
) -> Groups:
    seats = [f"seat_{seat + 1}" for seat in range(players)]
    groups: dict[str, Sequence[str] | None] = {"win_share": seats, "score": seats}
    if lineup:
        named = [*lineup, *[OTHERS] * (len(lineup) < players)]
        groups |= {"player_win_share": named, "player_score": named}
    groups |= {measure: [] for measure in UNGROUPED}
    groups["end"] = list(game["ends"])
    for name, counter in game["counters"].items():
        groups[name] = ["all", *(named if lineup and counter["per_seat"] else ())]
    of_extras: Groups = {
        "skill_ladder": None,
        "deviator_win_share": None,
        "luck_share": ("all_chance", "opening_deal"),
        "leader_win_share": [f"{tenth}0%" for tenth in range(1, 10)],
        "choice_cost": game["action_kinds"],
        **dict.fromkeys(EXTRA_MEASURES["cards"], cards),
    }
    return groups | {m: of_extras.get(m, ()) for extra in analyses for m in EXTRA_MEASURES[extra]}


def _measure_and_group(key: str, groups: Groups) -> tuple[str, str]:
    measure, _, group = key.partition(".")
    measure = known("measure", measure, groups)
    allowed = groups[measure]
    return measure, known("group", group, allowed) if group and allowed is not None else group


def _is_number(value: Any) -> bool:
    is_real = isinstance(value, int | float) and not isinstance(value, bool)
    return is_real and abs(value) < 1e18 and math.isfinite(value)


@dataclass(frozen=True)
class Target:
    """With no group, every group of the measure must comply."""

    measure: str
    group: str
    min: float | None = None
    max: float | None = None

    @property
    def key(self) -> str:
        return f"{self.measure}.{self.group}" if self.group else self.measure


def read_targets(section: Mapping[str, Any], groups: Groups, game: Declaration) -> list[Target]:
    bounds: dict[tuple[str, str], dict[str, float]] = {}
    for key, value in flattened(section):
        with located(key):
            name, _, side = key.rpartition(".")
            if not name or not _is_number(value):
                raise StudyError(f"{shown(value)} is not allowed. Allowed: {{ min = 1, max = 2 }}.")
            measure, group = _measure_and_group(name, groups)
            if is_share(measure, game) and abs(value) > 1:
                raise StudyError(f"{value} is not allowed. Allowed: a share, such as 0.15 for 15%.")
            sides = bounds.setdefault((measure, group), {})
            sides[known("bound", side, ("min", "max"))] = value
            if sides.get("min", -math.inf) > sides.get("max", math.inf):
                raise StudyError("min is above max.")
    return [Target(*place, ends.get("min"), ends.get("max")) for place, ends in bounds.items()]


def read_tolerance(section: Mapping[str, Any], groups: Groups) -> dict[str, float | str]:
    tolerance = {}
    for key, value in flattened(section):
        with located(key):
            percentage = isinstance(value, str) and re.fullmatch(r"\d+(\.\d+)? ?%", value)
            if not percentage and not (_is_number(value) and value > 0):
                allowed = 'a number above 0, or a share of the baseline such as "5%"'
                raise StudyError(f"{shown(value)} is not allowed. Allowed: {allowed}.")
            tolerance[".".join(filter(None, _measure_and_group(key, groups)))] = value
    return tolerance


@dataclass(frozen=True)
class Tolerances:
    given: Mapping[str, float | str]
    game: Declaration

    def of(self, measure: str, group: str, baseline: float) -> float:
        """The smallest difference that matters."""
        value = self.given.get(f"{measure}.{group}", self.given.get(measure))
        if value is None and is_share(measure, self.game):
            return SHARE_TOLERANCE
        if isinstance(value, int | float):
            return value
        share = RELATIVE_TOLERANCE if value is None else float(value.rstrip("%")) / 100
        # Nothing could ever be shown to lie inside a tolerance of zero.
        return share * abs(baseline) or SHARE_TOLERANCE
