"""What can be said of an order, given the noise in each of its figures."""

import math
from collections.abc import Sequence

from analysis.measures.intervals import ALPHA, critical
from analysis.measures.rows import Row


def _bounds(rows: Sequence[Row]) -> tuple[list[float], list[float]]:
    """Lows and highs that hold for all of the rows at once."""
    looks = max(1, min(len(rows), math.comb(len(rows), 2)))
    lows, highs = [], []
    for row in rows:
        if row.diff == row.estimate:
            # An effect, whose interval as a difference allows for the number of rows already.
            low, high = row.diff_low, row.diff_high
        else:
            stretch = critical(ALPHA / looks, row.n - 1) / critical(ALPHA, row.n - 1)
            low, high = (row.estimate + stretch * (x - row.estimate) for x in (row.low, row.high))
        lows.append(-math.inf if math.isnan(low) else low)
        highs.append(math.inf if math.isnan(high) else high)
    return lows, highs


def highest_first(rows: Sequence[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: -row.estimate)


def possible_ranks(rows: Sequence[Row]) -> dict[str, tuple[int, int]]:
    """The best and the worst place that each row's group could truly have. The highest is 1."""
    lows, highs = _bounds(rows)
    return {
        row.group: (1 + sum(x > high for x in lows), len(rows) - sum(x < low for x in highs))
        for row, low, high in zip(rows, lows, highs, strict=True)
    }


def contenders(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows that could be the highest, and those that could be the lowest; likeliest first."""
    ranks, ordered = possible_ranks(rows), highest_first(rows)
    return (
        [row for row in ordered if ranks[row.group][0] == 1],
        [row for row in reversed(ordered) if ranks[row.group][1] == len(rows)],
    )


def tiers(rows: Sequence[Row]) -> list[list[Row]]:
    """Highest first. Every row of a tier is shown to be above every row of the later tiers."""
    ordered = highest_first(rows)
    lows, highs = _bounds(ordered)
    groups: list[list[Row]] = []
    for at, row in enumerate(ordered):
        if at == 0 or min(lows[:at]) > max(highs[at:]):
            groups.append([])
        groups[-1].append(row)
    return groups
