"""Room for what a few games have yet to show.

A change may leave most deals as they were and alter a few by much. Student's t then misses far more
often than it says, and most of all in a small sample. So an interval gains a term that fades as
1/n, as in Bernstein's inequality, with a multiple of the spread of one game for the range.
"""

import math

from analysis.measures.figures import Figure
from analysis.measures.intervals import critical
from analysis.measures.measure import Average, Counted
from analysis.measures.registry import Measures

_SPREADS_IN_A_RANGE = 2


def widen_for_skew(
    figures: list[Figure], measures: Measures, alpha: float, plain_alpha: float
) -> None:
    """Of averages. A share has such a floor already, and a quantile needs none."""
    for figure in figures:
        measure, n = measures[figure.measure], figure.n
        if measure.is_share or not isinstance(measure.method, Average | Counted) or n < 2:
            continue
        spread = (figure.high - figure.estimate) / critical(plain_alpha, n - 1) * math.sqrt(n)
        room, plain_room = (
            _SPREADS_IN_A_RANGE * spread * math.log(2 / each) / n for each in (alpha, plain_alpha)
        )
        floor = 0.0 if figure.low >= 0 and isinstance(measure.method, Counted) else -math.inf
        figure.low, figure.high = max(figure.low - plain_room, floor), figure.high + plain_room
        figure.diff_low, figure.diff_high = figure.diff_low - room, figure.diff_high + room
