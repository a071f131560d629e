"""Whether real games look like draws from the simulated ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import special

from analysis.measures.intervals import ALPHA

_DRAWS = 20_000


@dataclass(frozen=True)
class Fit:
    """`low` and `high` bound the mean that this many simulated games show 95% of the time."""

    games: int
    real_mean: float
    low: float
    high: float
    outside: int
    too_many_outside: bool

    @property
    def fits(self) -> bool:
        return self.low - 1e-9 <= self.real_mean <= self.high + 1e-9 and not self.too_many_outside


def fit_of(real: Sequence[Sequence[float]], bins: pl.DataFrame, mean: float) -> Fit:
    """`real` has each game's values. Those of one game may be related, so a game counts once."""
    centres = (bins["low"] + bins["width"] / 2).to_numpy()
    shares, games = (bins["count"] / bins["count"].sum()).to_numpy(), len(real)
    means = np.random.default_rng(0).multinomial(games, shares, _DRAWS) @ centres / games
    # The bins give the spread. Their centres only approximate the simulation's own mean.
    low, high = np.quantile(means, [ALPHA / 2, 1 - ALPHA / 2]) - shares @ centres + mean
    blur, cumulative = bins["width"][0] / 2, shares.cumsum()
    least, most = centres[np.searchsorted(cumulative, [0.005, 0.995]).clip(max=len(centres) - 1)]
    outside = sum(not least - blur <= min(game) <= max(game) <= most + blur for game in real)
    chance_outside = min(1.0, 0.01 * max(map(len, real)))
    too_many = outside > 0 and special.bdtrc(outside - 1, games, chance_outside) < 0.01
    real_mean = float(np.mean([np.mean(game) for game in real]))
    return Fit(games, real_mean, float(low), float(high), outside, bool(too_many))
