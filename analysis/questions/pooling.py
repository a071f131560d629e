"""Blocks of deals that are independent of one another, for a jackknife."""

import numpy as np

from simcore.engine.loop import BLOCKS
from simcore.engine.match import Match
from simcore.kit.records import Array
from simcore.players.learned import DEALS_IN_A_ROW
from simcore.players.learned.trained import TRAININGS

assert BLOCKS == DEALS_IN_A_ROW * TRAININGS


def by_training(blocks: Array, deals: int) -> Array:
    """The sums of the blocks that one training played, whose spread has the luck of training."""
    played = blocks[:deals]
    return np.add.reduceat(played, np.arange(0, len(played), DEALS_IN_A_ROW), axis=0)


def independent_blocks(match: Match, blocks: Array, deals: int) -> Array:
    return by_training(blocks, deals) if match.has_learners else blocks[:deals]
