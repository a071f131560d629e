"""The two networks that are being trained, with what their steps are scaled by."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from simcore.kit.records import Array
from simcore.kit.vectors import WIDTH
from simcore.learning.classroom import Session
from simcore.learning.tape import Pupil
from simcore.players.learned.features import KINDS
from simcore.players.learned.network import (
    FIXED_ROWS,
    FLOORS,
    FROM_FIRST,
    FROM_SECOND,
    PRODUCTS,
    REACHES,
    SECOND_BIAS,
)
from simcore.players.learned.thinking import ALWAYS
from simcore.players.learned.trained import aligned

ACTOR, CRITIC = range(2)
FADING = 0.75
"""What is left of the squared gradients after a round."""
_LINEAR_UNITS = 2
_RARELY = 0.005
_OUTPUT, _PRODUCT = 0.1, 0.05
_FAR_BELOW = -60_000  # It must fit half precision.


def blank_network(rows: int) -> Array:
    network = aligned(np.zeros((FIXED_ROWS + rows) * WIDTH))
    reaches_in(network)[:] = 1
    return network


def reaches_in(network: Array) -> Array:
    return network[REACHES * WIDTH :][:KINDS]


def fresh_network(rows: int, random: np.random.Generator, output: float = _OUTPUT) -> Array:
    network = blank_network(rows)
    table = network.reshape(-1, WIDTH)
    table[:WIDTH] = random.normal(0, WIDTH**-0.5, (WIDTH, WIDTH))
    table[SECOND_BIAS] = table[FIXED_ROWS + ALWAYS] = 0.1
    table[[FROM_FIRST, FROM_SECOND]] = random.choice([-output, output], (2, WIDTH))
    table[PRODUCTS] = _PRODUCT
    table[FLOORS, :_LINEAR_UNITS] = _FAR_BELOW
    table[FROM_FIRST, :_LINEAR_UNITS] = 0.5
    table[FIXED_ROWS + ALWAYS, :_LINEAR_UNITS] = 0
    return network


@dataclass
class Student:
    """`weights[network]` is flat, and `squares[network]` has a number for each of its rows.

    `surprise` is the typical size of an advantage."""

    weights: Array
    squares: Array
    surprise: float = 0.0

    @classmethod
    def fresh(cls, rows: int, random: np.random.Generator) -> Self:
        weights = np.stack([fresh_network(rows, random) for _ in (ACTOR, CRITIC)])
        return cls(weights, np.zeros((2, FIXED_ROWS + rows))).copy()

    def copy(self) -> Self:
        weights = aligned(self.weights).reshape(self.weights.shape)
        return type(self)(weights, self.squares.copy(), self.surprise)

    def scatter_common_rows(self, random: np.random.Generator, spread: float) -> None:
        """Units must differ to learn different things. A rare feature would keep the noise."""
        for network, squares in zip(self.weights, self.squares, strict=True):
            table, used = network.reshape(-1, WIDTH)[FIXED_ROWS:], squares[FIXED_ROWS:]
            common = np.flatnonzero(used > 0.03 * squares[FIXED_ROWS + ALWAYS])
            shape = (len(common), WIDTH - _LINEAR_UNITS)
            table[common, _LINEAR_UNITS:] += random.normal(0, spread, shape).astype(np.float32)

    def fade(self) -> None:
        self.squares *= FADING

    def note(self, sessions: list[Session]) -> None:
        decisions = sum(int(session.sums["decisions_made"]) for session in sessions)
        squares = sum(float(session.sums["squared_advantages"]) for session in sessions)
        self.surprise = math.sqrt(squares / max(1, decisions))

    def loosen(self, share: float) -> None:
        """Keeps this share of how strongly it prefers one move to another."""
        self.weights[ACTOR].reshape(-1, WIDTH)[[FROM_FIRST, FROM_SECOND, PRODUCTS]] *= share

    def narrow(self, preferences: Array) -> None:
        """From now on it skips the moves that the script rates lower than nearly any it prefers."""
        seen = preferences.cumsum(axis=1)
        is_enough = seen >= (1 - _RARELY) * seen[:, -1:]
        reaches = (is_enough.argmax(axis=1) + 1) / preferences.shape[1]
        reaches_in(self.weights[ACTOR])[:] = np.where(seen[:, -1] * _RARELY >= 3, reaches, 1)

    def point_at(self, pupil: Pupil) -> None:
        pupil.actor, pupil.critic = (network.ctypes.data for network in self.weights)
        pupil.actor_squares, pupil.critic_squares = (each.ctypes.data for each in self.squares)
        pupil.rows = self.squares.shape[1]
