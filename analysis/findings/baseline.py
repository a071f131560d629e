"""How the game plays under the study's own rules: its length, its seats and its lineup."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.findings.evidence import Evidence
from analysis.measures import ordering
from analysis.measures.figures import Figure
from analysis.measures.intervals import ALPHA, critical
from analysis.questions.analysis import Finding


@dataclass(frozen=True)
class NoSeatEdge:
    gaps: list[Figure]


@dataclass(frozen=True)
class SeatEdge:
    """The clearest gap among the parties. `is_widest` means that it is shown to exceed the rest."""

    gap: Figure
    best: Figure
    worst: Figure
    could_be_best: list[str]
    could_be_worst: list[str]
    is_widest: bool
    is_too_small_to_matter: bool


@dataclass(frozen=True)
class AtBaseline:
    """`lengths` are at the first and the last player count."""

    lengths: list[Figure]
    seats: SeatEdge | NoSeatEdge


@dataclass(frozen=True)
class LineupOrder:
    """Highest first. `is_ranked` means that somebody is shown to beat somebody."""

    shares: list[Figure]
    is_ranked: bool
    unsettled: list[str]


def about_baseline(evidence: Evidence) -> Iterator[Finding]:
    first, *more = evidence.at_baseline("length", policy=evidence.policies[0])
    yield AtBaseline([first, *more[-1:]], _seats(evidence))
    if evidence.lineup and not evidence.has_variants:
        yield _lineup_order(evidence)


def _lineup_order(evidence: Evidence) -> LineupOrder:
    shares = ordering.highest_first(evidence.at_baseline("player_win_share", evidence.parties[0]))
    ranks = ordering.possible_ranks(shares)
    unsettled = [name for name, (best, worst) in ranks.items() if best != worst]
    return LineupOrder(shares, set(ranks.values()) != {(1, len(shares))}, unsettled)


def _is_clear(gap: Figure, looks: int) -> bool:
    """Whether a gap is above zero even when it is the largest of several parties'."""
    alpha, freedom = ALPHA / math.comb(gap.players, 2), gap.n - 1
    stretch = critical(alpha / looks, freedom) / critical(alpha, freedom)
    return gap.low > 0 and gap.estimate > stretch * (gap.estimate - gap.low)


def _seats(evidence: Evidence) -> SeatEdge | NoSeatEdge:
    gaps = evidence.at_baseline("seat_gap")
    clear = [gap for gap in gaps if _is_clear(gap, len(gaps))]
    if not clear:
        return NoSeatEdge(gaps)
    gap = max(clear, key=lambda figure: figure.low)
    high, low = ordering.contenders(evidence.at_baseline("win_share", gap.party))
    # The gap is shown, so the seat at one end is not the one at the other.
    ends = (high[0], low[0])
    return SeatEdge(
        gap,
        *ends,
        could_be_best=[seat.group for seat in high if seat not in ends],
        could_be_worst=[seat.group for seat in low if seat not in ends],
        is_widest=all(other.high < gap.low for other in gaps if other is not gap),
        is_too_small_to_matter=all(
            each.high <= evidence.tolerances.of(each.measure, "", each.estimate) for each in gaps
        ),
    )
