"""Confidence intervals. `alpha` is the chance of a miss; a bound that can't be given is NaN."""

import functools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import special  # scipy.stats has the same functions, and takes a second to import

from simcore.kit.records import Array

ALPHA = 0.05
_RARE = 30


@dataclass(frozen=True)
class Mean:
    """Means over `n` deals, with their standard errors and degrees of freedom."""

    value: Any
    error: Any
    n: int
    freedom: int

    def __getitem__(self, index: Any) -> "Mean":
        return Mean(self.value[index], self.error[index], self.n, self.freedom)

    def half_width(self, alpha: float, counted: Any = False) -> Any:
        """Student's t. What is `counted` gets a floor, since it may be rare and so far unseen.

        With no variation the floor is the exact bound, 3.7/n at 95%. It fades as events add up.
        `counted` may be the size of one event, where that is not 1."""
        floor = np.multiply(counted, math.log(2 / alpha) / self.n)
        return np.hypot(critical(alpha, self.freedom) * self.error, floor)

    def interval(self, alpha: float = ALPHA, counted: Any = False) -> tuple[Any, Any]:
        half = self.half_width(alpha, counted)
        return self.value - half, self.value + half

    def share_interval(self, alpha: float = ALPHA) -> tuple[Any, Any]:
        """For values from 0 to 1. Clopper–Pearson where either outcome is rare."""
        hits = np.clip(self.value, 0, 1) * self.n
        misses = self.n - hits
        low, high = np.clip(self.interval(alpha, counted=True), 0, 1)
        rare = np.minimum(hits, misses) < _RARE
        exact_low = np.where(hits > 0, special.betaincinv(hits, misses + 1, alpha / 2), 0.0)
        exact_high = np.where(misses > 0, special.betaincinv(hits + 1, misses, 1 - alpha / 2), 1.0)
        return np.where(rare, exact_low, low), np.where(rare, exact_high, high)


def alpha_for_variants(variants: int) -> float:
    """For each difference, when all but one of the `variants` are compared with that one."""
    return ALPHA / max(1, variants - 1)


@functools.lru_cache(256)
def critical(alpha: float, freedom: int) -> float:
    return float(-special.stdtrit(freedom, alpha / 2)) if freedom > 0 else math.nan


class Moments:
    """Running means and variances of several measures, merged window by window (Chan et al.)."""

    def __init__(self) -> None:
        self.n = 0
        self._mean: Any = 0.0
        self._squares: Any = 0.0

    def add(self, values: Array) -> None:
        """Takes `values[measure, deal]`."""
        count, mean = values.shape[-1], values.mean(axis=-1)
        deviations = values - mean[..., None]
        squares = np.square(deviations, out=deviations).sum(axis=-1)
        shift, total = mean - self._mean, self.n + count
        self._squares = self._squares + squares + shift**2 * (self.n * count / total)
        self._mean = self._mean + shift * (count / total)
        self.n = total

    def mean(self) -> Mean:
        error = np.sqrt(self._squares / max(1, self.n - 1) / self.n)
        return Mean(self._mean, error, self.n, self.n - 1)


def mean_of_blocks(totals: Array, sizes: Array) -> Mean:
    """Batch means. Takes `totals[block, measure]`, and the number of deals in each block."""
    totals, sizes, n = totals[sizes > 0], sizes[sizes > 0], int(sizes.sum())
    value, blocks = totals.sum(axis=0) / n, len(sizes)
    residuals = totals - np.multiply.outer(sizes, value)
    error = np.sqrt(np.square(residuals).sum(axis=0) * blocks / max(1, blocks - 1)) / n
    return Mean(value, error, n, blocks - 1)


def jackknife(statistic: Any, totals: Array, n: int) -> Mean:
    """A smooth statistic of summed blocks, with its error from leaving out each block in turn."""
    whole, blocks = totals.sum(axis=0), len(totals)
    with np.errstate(all="ignore"):
        others = np.array([statistic(whole - block) for block in totals])
        return Mean(statistic(whole), np.sqrt(others.var(axis=0) * (blocks - 1)), n, blocks - 1)
