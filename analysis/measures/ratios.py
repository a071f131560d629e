"""Means among only some games or players: a ratio of two totals over blocks of deals."""

from dataclasses import dataclass

import numpy as np

from analysis.measures.figures import FEWEST_DEALS, Figure
from analysis.measures.intervals import Mean
from analysis.measures.measure import Measure
from analysis.measures.training_luck import by_training, luck_of_blocks, trainings_worth
from simcore.kit.records import Array

Label = tuple[Measure, str, str]


@dataclass(frozen=True)
class Ratio:
    """Each block's sum of the values, and its number of cases. A deal has at most `most` cases."""

    sums: Array
    cases: Array
    most: float
    has_learners: bool = False

    @property
    def deals(self) -> int:
        """At least this many deals had a case. Only deals are independent of each other."""
        by_block = np.ceil(self.cases / self.most - 1e-9)
        return int(by_block.sum())

    @property
    def value(self) -> float:
        return float(self.sums.sum() / self.cases.sum())

    @property
    def pulls(self) -> Array:
        """How far each block moves the ratio, to first order (Cochran 1977, chapter 6)."""
        return (self.sums - self.value * self.cases) / self.cases.sum()

    @property
    def blocks(self) -> int:
        return int(np.count_nonzero(self.cases))

    @property
    def trainings(self) -> float:
        return trainings_worth(by_training(self.cases))

    def mean(self) -> Mean:
        return _mean(self.value, self.pulls, [self])


def _mean(value: float, pulls: Array, ratios: list[Ratio]) -> Mean:
    """Of one ratio, or of a difference, which is only as sure as the thinner of its two."""
    deals, blocks = min(each.deals for each in ratios), min(each.blocks for each in ratios)
    error = np.sqrt(np.square(pulls).sum() * blocks / max(1, blocks - 1))
    learned = [each for each in ratios if each.has_learners]
    if not learned:
        return Mean(value, error, deals, blocks - 1)
    luck = luck_of_blocks(pulls, min(learned, key=lambda each: each.trainings).cases)
    # Cases that one training alone brings about say nothing of what another would do.
    return Mean(value, error if luck else np.nan, deals, blocks - 1, luck)


def ratio_figure(
    label: Label, ratio: Ratio, baseline: Ratio | None, alpha: float, plain_alpha: float
) -> Figure:
    """With no case at all, there is no estimate. `alpha` is for the difference."""
    measure, group, versus = label
    nan = float("nan")
    figure = Figure(
        measure=measure.name, group=group, versus=versus, estimate=nan, low=nan, high=nan, n=0
    )
    if not ratio.deals:
        return figure
    mean = ratio.mean()
    if np.isnan(mean.error):
        low = high = nan
    elif measure.is_share:
        low, high = mean.share_interval(plain_alpha)
    else:
        low, high = mean.interval(plain_alpha, counted=True)
    figure.estimate, figure.n = mean.value, mean.n
    figure.low, figure.high = float(low), float(high)
    if baseline and baseline.deals:
        figure.diff = ratio.value - baseline.value
        change = _mean(figure.diff, ratio.pulls - baseline.pulls, [ratio, baseline])
        if change.n >= FEWEST_DEALS:
            bounds = np.array(change.interval(alpha, counted=True))
            limit = 1 if measure.is_share else np.inf
            figure.diff_low, figure.diff_high = bounds.clip(-limit, limit).tolist()
    return figure
