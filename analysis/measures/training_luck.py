"""How far a figure could move if its learned players were trained again.

The deals are shared among several trainings, so the spread between those shows their luck. A part's
*pull* is how far its deals move the figure: its share of them, times its distance from the figure.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simcore.engine.loop import BLOCKS
from simcore.kit.records import Array
from simcore.players.learned import DEALS_IN_A_ROW
from simcore.players.learned.trained import TRAININGS

FOUNDATION_LUCK = 2.0
"""The variance that the trainings' common start adds, as a multiple of that between them.

They can't show it, so it comes from `scripts/training_luck.py`. It is in differences too, since
what a change does depends on the style of play that it meets."""
# Eight trainings can't show that there is no luck, only that sampling noise would hide it.
_LEAST_SHARE_OF_LUCK = 0.15

assert BLOCKS == DEALS_IN_A_ROW * TRAININGS, "each block of deals must belong to one training"


@dataclass(frozen=True)
class Luck:
    """`error` is the standard error with the luck of training, and `sampling` that without."""

    error: Any
    sampling: Any
    freedom: int

    def __getitem__(self, index: Any) -> "Luck":
        return replace(self, error=self.error[index], sampling=self.sampling[index])


def trainings_of(deals: Array) -> Array:
    return deals // DEALS_IN_A_ROW % TRAININGS


def by_training(blocks: Array) -> Array:
    """Sums `blocks[block, ...]`, of which a short run may have only the first few."""
    sums = np.zeros((TRAININGS, *blocks.shape[1:]))
    np.add.at(sums, trainings_of(np.arange(len(blocks))), blocks)
    return sums


def trainings_worth(sizes: Array) -> float:
    """How many trainings with equal shares of the deals would tell as much (Kish)."""
    return float(sizes.sum() ** 2 / np.square(sizes, dtype=float).sum())


def luck_of(pulls: Array, sizes: Array, sampling: Any) -> Luck | None:
    """From each training's pull and number of deals. One training alone shows no luck."""
    if np.count_nonzero(sizes) < 2:
        return None
    worth = trainings_worth(sizes)
    seen = np.square(pulls).sum(axis=0) * worth / (worth - 1)
    # The fewer the trainings, the likelier that they agree by chance, so the less is taken off.
    noise = np.square(sampling) * (worth - 1) / (TRAININGS - 1)
    between_trainings = worth * np.maximum(_LEAST_SHARE_OF_LUCK * seen, seen - noise)
    error = np.sqrt(seen + FOUNDATION_LUCK * between_trainings)
    return Luck(error, sampling, max(1, math.floor(worth - 0.5)))


def luck_of_blocks(pulls: Array, sizes: Array) -> Luck | None:
    """From each block's pull and size. Blocks of one training differ by sampling alone."""
    used, trainings = sizes > 0, trainings_of(np.arange(len(sizes)))
    totals, blocks = by_training(pulls), by_training(used)
    usual = (totals.T / np.maximum(1, blocks)).T
    squares = np.square(pulls - usual[trainings])[used].sum(axis=0)
    sampling = np.sqrt(squares * blocks.sum() / max(1, blocks.sum() - np.count_nonzero(blocks)))
    return luck_of(totals, by_training(sizes), sampling)
