"""Results against targets."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis.measures.rows import FEWEST_DEALS, UNDECIDED, Row
from analysis.study.goals import Target

MET, MISSED = "met", "missed"
STATUSES = (MET, UNDECIDED, MISSED)


@dataclass(frozen=True)
class Mark:
    target: Target
    row: Row

    @property
    def _bounds(self) -> tuple[float, float]:
        least, most = self.target.min, self.target.max
        return -math.inf if least is None else least, math.inf if most is None else most

    @property
    def status(self) -> str:
        """Met when the whole interval complies, and missed when none of it does."""
        (least, most), row = self._bounds, self.row
        if row.n < FEWEST_DEALS:
            return UNDECIDED
        if row.high < least or row.low > most:
            return MISSED
        inside = (least == -math.inf or row.low >= least) and (most == math.inf or row.high <= most)
        return MET if inside else UNDECIDED

    @property
    def excess(self) -> float:
        """How far the estimate lies outside the target; below zero, how far inside."""
        least, most = self._bounds
        return max(least - self.row.estimate, self.row.estimate - most)

    @property
    def excess_range(self) -> tuple[float, float]:
        """The least and the most that the interval leaves the true value outside the target."""
        (least, most), row = self._bounds, self.row
        low, high = (row.low, row.high) if row.low <= row.high else (-1e18, 1e18)
        return max(0, least - high, low - most), max(0, least - low, high - most)


def marks_of(targets: Sequence[Target], rows: Iterable[Row]) -> list[Mark]:
    return [
        Mark(target, row)
        for row in (rows if targets else ())
        for target in targets
        if row.measure == target.measure and target.group in ("", row.group)
    ]


def overall(marks: Iterable[Mark]) -> str:
    statuses = {mark.status for mark in marks}
    return next((status for status in (MISSED, UNDECIDED) if status in statuses), MET)
