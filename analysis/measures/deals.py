"""From games to one value for each deal and expression. The deal is the independent unit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from simcore.kit.records import Array


@dataclass(frozen=True)
class Deals:
    """Whole deals, in order. `values[expression, deal]` is the mean over a deal's rotations.

    `totals` are the counters', and need only add up over all the deals of a match."""

    values: Array
    games: pl.DataFrame
    totals: Array | int

    @classmethod
    def of(
        cls, games: pl.DataFrame, totals: Array | int, expressions: Sequence[pl.Expr], per_deal: int
    ) -> "Deals":
        named = [expression.alias(str(index)) for index, expression in enumerate(expressions)]
        values = np.empty((len(named), len(games) // per_deal))
        for sums, column in zip(values, games.select(named), strict=True):
            rotations = column.to_numpy()
            sums[:] = rotations[::per_deal]
            for rotation in range(1, per_deal):
                sums += rotations[rotation::per_deal]
        return cls(values / per_deal if per_deal > 1 else values, games, totals)
