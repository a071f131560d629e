"""A game's own counters, from their totals over blocks of deals."""

import numpy as np

from simcore.engine.loop import BLOCKS
from simcore.engine.match import Match
from simcore.kit.records import Array

CounterLabel = tuple[str, str, str]


def block_sizes(deals: int) -> Array:
    return (deals - np.arange(BLOCKS) + BLOCKS - 1) // BLOCKS


def counter_blocks(match: Match, totals: Array) -> tuple[list[CounterLabel], Array]:
    """For each (counter, group, label), the blocks' sums of its mean over a deal.

    A counter that is kept for each seat is a mean for one player."""
    slots = match.slots
    totals = totals.reshape(BLOCKS, len(match.groups), len(slots)) / match.games_per_deal
    per_seat = np.array([slot.stride > 0 for slot in slots], dtype=bool)
    labels = [(slot.name, "all", slot.label) for slot in slots]
    columns = [totals.sum(axis=1) / np.where(per_seat, match.players, 1)]
    for index, group in enumerate(match.groups if match.lineup else ()):
        labels += [(slot.name, group, slot.label) for slot in slots if slot.stride]
        seats = sum(member.name == group for member in match.members)
        columns.append(totals[:, index, per_seat] / seats)
    return labels, np.concatenate(columns, axis=1)
