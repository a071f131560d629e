"""How many games it takes to answer a question four times in five."""

import math
from typing import Any

import numpy as np
from scipy import special

from analysis.measures.figures import Figure
from analysis.measures.intervals import ALPHA
from analysis.measures.measure import LengthQuantile, Measure

POWER = 0.8

_GROWTHS = np.geomspace(1.5, 1e9, 800)


def _real_games(variance: float, change: float, step: float) -> float:
    """For each of two arms, whose games' variances add up to `variance`.

    Counts move in steps, which Fleiss's correction for continuity allows for."""
    games = variance * ((special.ndtri(POWER) - special.ndtri(ALPHA / 2)) / change) ** 2
    return float(math.sqrt(games) + math.sqrt(games + 4 * step / abs(change))) ** 2 / 4


def real_games_for_share(before: float, after: float, seats: int = 1) -> float:
    """A win share that is the mean of several `seats` is at most 1/seats in any game."""
    pooled = (before + after) / 2
    return _real_games(2 * pooled * max(0, 1 / seats - pooled), after - before, 1 / seats)


def real_games_for_gap(before: list[float], after: list[float]) -> float:
    """From each seat's win share. A game counts +1 for the best seat and −1 for the worst."""
    old, new = (max(shares) - min(shares) for shares in (before, after))
    variance = sum(max(shares) + min(shares) for shares in (before, after)) - old**2 - new**2
    return _real_games(max(0, variance), new - old, 1)


def deals_to_settle(
    figure: Figure, measure: Measure, tolerance: float, alpha: float = ALPHA
) -> float:
    """How many deals give a change a verdict, four times in five. `alpha` is its interval's."""
    if not figure.diff_high > figure.diff_low:
        return math.inf
    even = not isinstance(measure.method, LengthQuantile)
    return figure.n * _growth_to_settle(figure.diff_low, figure.diff_high, tolerance, alpha, even)


def _growth_to_settle(low: float, high: float, tolerance: float, alpha: float, even: bool) -> float:
    """How many times the deals would settle a change whose interval is from `low` to `high`.

    The true change is not the one seen so far, but anywhere that the interval allows. No change
    at all is a common truth, so where the interval allows that, it has to be settled too.
    An interval that is not `even` shrinks by jumps, so its place says nothing of when it will."""
    reach = -special.ndtri(alpha / 2)
    seen, error = (low + high) / 2, (high - low) / 2 / reach
    old = 1 / _GROWTHS
    half_width = reach * error * np.sqrt(old)
    centre = seen if even else tolerance
    chance = _chance_of_a_verdict(centre, error * np.sqrt(1 - old), half_width, tolerance)
    if low <= 0 <= high:
        spread = error * np.sqrt(old * (1 - old))
        chance = np.minimum(chance, _chance_of_a_verdict(seen * old, spread, half_width, tolerance))
    enough = _GROWTHS[chance >= POWER]
    return float(enough[0]) if len(enough) else math.inf


def _chance_of_a_verdict(centre: Any, spread: Any, half_width: Any, tolerance: float) -> Any:
    """When the later estimate is normal about `centre`."""

    def within(limit: Any) -> Any:
        return special.ndtr((limit - centre) / spread) - special.ndtr((-limit - centre) / spread)

    return 1 - within(tolerance + half_width) + within(np.maximum(0, tolerance - half_width))
