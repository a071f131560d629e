"""What can be said of an order, given the noise in each of its figures."""

import math
from collections.abc import Sequence

from analysis.measures.figures import Figure
from analysis.measures.intervals import ALPHA, critical


def joint_bounds(figures: Sequence[Figure]) -> tuple[list[float], list[float]]:
    """Lows and highs that hold for all of the figures at once."""
    looks = max(1, min(len(figures), math.comb(len(figures), 2)))
    lows, highs = [], []
    for figure in figures:
        if figure.diff == figure.estimate:
            # An effect, whose interval as a difference allows for the number of figures already.
            low, high = figure.diff_low, figure.diff_high
        else:
            stretch = critical(ALPHA / looks, figure.n - 1) / critical(ALPHA, figure.n - 1)
            low, high = (
                figure.estimate + stretch * (x - figure.estimate) for x in (figure.low, figure.high)
            )
        lows.append(-math.inf if math.isnan(low) else low)
        highs.append(math.inf if math.isnan(high) else high)
    return lows, highs


def highest_first(figures: Sequence[Figure]) -> list[Figure]:
    return sorted(figures, key=lambda figure: -figure.estimate)


def possible_ranks(figures: Sequence[Figure]) -> dict[str, tuple[int, int]]:
    """The best and the worst place that each group could truly have. The highest is 1."""
    lows, highs = joint_bounds(figures)
    return {
        figure.group: (1 + sum(x > high for x in lows), len(figures) - sum(x < low for x in highs))
        for figure, low, high in zip(figures, lows, highs, strict=True)
    }


def contenders(figures: Sequence[Figure]) -> tuple[list[Figure], list[Figure]]:
    """Those that could be the highest, and those that could be the lowest; likeliest first."""
    ranks, ordered = possible_ranks(figures), highest_first(figures)
    return (
        [figure for figure in ordered if ranks[figure.group][0] == 1],
        [figure for figure in reversed(ordered) if ranks[figure.group][1] == len(figures)],
    )


def tiers(figures: Sequence[Figure]) -> list[list[Figure]]:
    """Highest first. Every figure of a tier is shown to be above all of the later tiers."""
    ordered = highest_first(figures)
    lows, highs = joint_bounds(ordered)
    groups: list[list[Figure]] = []
    for at, figure in enumerate(ordered):
        if at == 0 or min(lows[:at]) > max(highs[at:]):
            groups.append([])
        groups[-1].append(figure)
    return groups
