"""Which comparisons are the headline ones."""

import math
from collections.abc import Iterable, Sequence

from analysis.measures.rows import MATTERS, QUANTILES, Row
from analysis.study.goals import Target, Tolerances
from simcore.engine.match import OTHERS

# What a designer asks first. Scores and counters explain a change more than they are one.
_INTEREST = {
    "player_win_share": 2.5,
    "length": 1.5,
    "seat_gap": 1.0,
    "end": 0.5,
    "tie_rate": 0.5,
    "margin": 0.4,
    "score": 0.3,
    "player_score": 0.3,
    **dict.fromkeys(QUANTILES, 0.3),
    "win_share": 0.2,
}
_TARGET_INTEREST = 2.5


def is_standard(row: Row) -> bool:
    """Whether it is a variant's change in win shares, length, endings or scores."""
    return row.measure in _INTEREST and not math.isnan(row.diff)


def is_headline(row: Row, targets: Sequence[Target]) -> bool:
    return _interest(row, targets) > 0 and not math.isnan(row.diff)


def _interest(row: Row, targets: Sequence[Target]) -> float:
    if row.versus or row.variant == "baseline":
        return 0.0
    if any(row.measure == t.measure and t.group in ("", row.group) for t in targets):
        return _TARGET_INTEREST
    return 0.0 if row.group == OTHERS else _INTEREST.get(row.measure, 0.0)


def topic_of(row: Row) -> str:
    """Rows of one topic would tell the same story."""
    if row.measure == "win_share":
        return "seat_gap"
    if row.measure in QUANTILES:
        return "length"
    if row.measure == "player_score":
        return "score"
    return row.measure if row.measure in ("score", "end") else row.key


def headlines(rows: Iterable[Row], tolerances: Tolerances, targets: Sequence[Target]) -> list[Row]:
    """The strongest comparison on each topic. Those that matter come first, by how much."""

    def strength(row: Row) -> tuple[bool, float, float]:
        tolerance = tolerances.of(row.measure, row.group, row.reference)
        # The end of the interval nearer zero, so that a lucky variant doesn't lead.
        sure = max(0.0, row.diff_low, -row.diff_high) / tolerance
        is_stall = row.measure == "end" and tolerances.game["ends"][row.group]["abnormal"]
        interest = _interest(row, targets) * (3 if is_stall else 1)
        if row.measure in ("score", "player_score", "margin"):
            # Where scores are near zero, a tenth of a point is many tolerances and still nothing.
            interest *= min(1.0, abs(row.diff))
        size = abs(row.diff) / tolerance
        return row.verdict == MATTERS, interest * math.log1p(sure), interest * size

    strongest: dict[str, Row] = {}
    for row in sorted((r for r in rows if is_headline(r, targets)), key=strength, reverse=True):
        strongest.setdefault(topic_of(row), row)
    return list(strongest.values())
