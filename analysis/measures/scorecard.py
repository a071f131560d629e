"""Results against targets."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analysis.measures.figures import FEWEST_DEALS, UNDECIDED, Figure
from analysis.measures.goals import Target, Tolerances

MET, MISSED = "met", "missed"
STATUSES = (MET, UNDECIDED, MISSED)


@dataclass(frozen=True)
class Mark:
    target: Target
    figure: Figure

    @property
    def _bounds(self) -> tuple[float, float]:
        least, most = self.target.min, self.target.max
        return -math.inf if least is None else least, math.inf if most is None else most

    @property
    def status(self) -> str:
        """Met when the whole interval complies, and missed when none of it does."""
        (least, most), figure = self._bounds, self.figure
        if figure.n < FEWEST_DEALS:
            return UNDECIDED
        if figure.high < least or figure.low > most:
            return MISSED
        is_high_enough = least == -math.inf or figure.low >= least
        is_low_enough = most == math.inf or figure.high <= most
        return MET if is_high_enough and is_low_enough else UNDECIDED

    def tolerance(self, tolerances: Tolerances) -> float:
        """The unit in which misses of different targets are added up."""
        bound = self.target.max or self.target.min or 0
        return tolerances.of(self.figure.measure, self.figure.group, bound)

    @property
    def excess(self) -> float:
        """How far the estimate lies outside the target; below zero, how far inside."""
        least, most = self._bounds
        if math.isnan(self.figure.estimate):
            return 0.0
        return max(least - self.figure.estimate, self.figure.estimate - most)

    @property
    def excess_range(self) -> tuple[float, float]:
        """The least and the most that the interval leaves the true value outside the target."""
        (least, most), figure = self._bounds, self.figure
        low, high = (figure.low, figure.high) if figure.low <= figure.high else (-1e18, 1e18)
        return max(0, least - high, low - most), max(0, least - low, high - most)


def marks_of(targets: Sequence[Target], figures: Iterable[Figure]) -> list[Mark]:
    return [
        Mark(target, figure)
        for figure in (figures if targets else ())
        for target in targets
        if target.covers(figure)
    ]


def overall(marks: Iterable[Mark]) -> str:
    statuses = {mark.status for mark in marks}
    return next((status for status in (MISSED, UNDECIDED) if status in statuses), MET)


def worst_mark(marks: Sequence[Mark]) -> Mark:
    status = overall(marks)
    return max((mark for mark in marks if mark.status == status), key=lambda mark: mark.excess)
