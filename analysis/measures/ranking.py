"""Which comparisons are the headline ones."""

import math
from collections.abc import Iterable, Sequence

from analysis.measures.figures import MATTERS, QUANTILES, Figure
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


def is_standard(figure: Figure) -> bool:
    """Whether it is a variant's change in win shares, length, endings or scores."""
    return figure.measure in _INTEREST and not math.isnan(figure.diff)


def is_headline(figure: Figure, targets: Sequence[Target]) -> bool:
    return _interest(figure, targets) > 0 and not math.isnan(figure.diff)


def _interest(figure: Figure, targets: Sequence[Target]) -> float:
    if figure.versus or figure.variant == "baseline":
        return 0.0
    if any(figure.measure == t.measure and t.group in ("", figure.group) for t in targets):
        return _TARGET_INTEREST
    return 0.0 if figure.group == OTHERS else _INTEREST.get(figure.measure, 0.0)


def topic_of(figure: Figure) -> str:
    """Rows of one topic would tell the same story."""
    if figure.measure == "win_share":
        return "seat_gap"
    if figure.measure in QUANTILES:
        return "length"
    if figure.measure == "player_score":
        return "score"
    return figure.measure if figure.measure in ("score", "end") else figure.key


def headlines(
    figures: Iterable[Figure], tolerances: Tolerances, targets: Sequence[Target]
) -> list[Figure]:
    """The strongest comparison on each topic. Those that matter come first, by how much."""

    def strength(figure: Figure) -> tuple[bool, float, float]:
        tolerance = tolerances.of(figure.measure, figure.group, figure.reference)
        # The end of the interval nearer zero, so that a lucky variant doesn't lead.
        sure = max(0.0, figure.diff_low, -figure.diff_high) / tolerance
        is_stall = figure.measure == "end" and tolerances.game["ends"][figure.group]["abnormal"]
        interest = _interest(figure, targets) * (3 if is_stall else 1)
        if figure.measure in ("score", "player_score", "margin"):
            # Where scores are near zero, a tenth of a point is many tolerances and still nothing.
            interest *= min(1.0, abs(figure.diff))
        size = abs(figure.diff) / tolerance
        return figure.verdict == MATTERS, interest * math.log1p(sure), interest * size

    strongest: dict[str, Figure] = {}
    for figure in sorted(
        (r for r in figures if is_headline(r, targets)), key=strength, reverse=True
    ):
        strongest.setdefault(topic_of(figure), figure)
    return list(strongest.values())
