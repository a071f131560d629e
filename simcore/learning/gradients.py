"""Steps a network's weights along a gradient, one example at a time.

Each row's step shrinks with the squares of its past gradients, as in AdaGrad (Duchi, Hazan and
Singer, 2011), so rare and common features learn at one pace. The caller lets those sums fade.
"""

import math

import numpy as np

from simcore.kit.marks import inlined, unchecked
from simcore.kit.records import Array, Record, array
from simcore.kit.vectors import (
    WIDTH,
    filled_with,
    load_row,
    plus,
    store_row,
    sum_of,
    times,
    where_above,
)
from simcore.players.learned.network import (
    FIXED_ROWS,
    FLOORS,
    FROM_FIRST,
    FROM_SECOND,
    PRODUCTS,
    SECOND_BIAS,
    output,
    row_mask,
)

ALL_EXAMPLES = FLOORS
"""That row never moves, so its place holds the squares of a feature that is always there."""
_TINY = 1e-20


class Pace(Record):
    """A feature in less than the share `rare` of the examples learns more slowly than the rest."""

    rate: float
    inner_rate: float
    rare: float


class Workings(Record):
    layers = array(np.float32, 2 * WIDTH)
    slopes = array(np.float32, 3 * WIDTH)


OWN, SUMMED, _SPARE = range(3)
"""The rows of `slopes`."""


@inlined
def _step(squares: Array, row: int, square: float, rate: float) -> float:
    squares[row] += square
    return rate / math.sqrt(squares[row] + _TINY)


@inlined
def _move_row(
    weights: Array, squares: Array, row: int, source: Array, at: int, slope: float, rate: float
) -> None:
    along = load_row(source, at)
    step = _step(squares, row, slope * slope * sum_of(times(along, along)) / WIDTH, rate)
    store_row(weights, row, plus(load_row(weights, row), times(along, filled_with(slope * step))))


@unchecked
def raise_output(
    weights: Array, squares: Array, pace: Pace, sums: Array, row: int, slope: float, work: Workings
) -> None:
    """Moves the upper layers, and leaves the slope by the summed rows in `slopes[OWN]`."""
    layers, slopes, zero, scaled = work.layers, work.slopes, filled_with(0.0), filled_with(slope)
    output(weights, sums, row, layers)
    first = load_row(layers, 0)
    second = where_above(load_row(layers, 1), zero, times(load_row(weights, FROM_SECOND), scaled))
    direct = times(load_row(weights, FROM_FIRST), scaled)
    square = sum_of(times(first, first)) * sum_of(times(second, second)) / (WIDTH * WIDTH)
    step = times(second, filled_with(_step(squares, 0, square, pace.inner_rate)))
    for unit in range(WIDTH):
        links = load_row(weights, unit)
        slopes[unit] = sum_of(times(links, second))
        store_row(weights, unit, plus(links, times(step, filled_with(layers[unit]))))
    own = plus(load_row(slopes, OWN), direct)
    own = where_above(load_row(sums, row), load_row(weights, FLOORS), own)
    store_row(slopes, OWN, own)
    store_row(slopes, SUMMED, plus(load_row(slopes, SUMMED), own))
    store_row(slopes, _SPARE, second)
    squares[ALL_EXAMPLES] += sum_of(times(own, own)) / WIDTH
    _move_row(weights, squares, SECOND_BIAS, slopes, _SPARE, 1.0, pace.inner_rate)
    _move_row(weights, squares, FROM_FIRST, layers, 0, slope, pace.inner_rate)
    _move_row(weights, squares, FROM_SECOND, layers, 1, slope, pace.inner_rate)


@unchecked
def raise_products(
    weights: Array, sums: Array, row: int, view_row: int, slope: float, work: Workings
) -> None:
    """After `raise_output`, whose slopes it adds to."""
    view, slopes = load_row(sums, view_row), work.slopes
    own = plus(load_row(sums, row), times(view, filled_with(-1.0)))
    scaled = times(load_row(weights, PRODUCTS), filled_with(slope))
    store_row(slopes, OWN, plus(load_row(slopes, OWN), times(scaled, view)))
    store_row(slopes, SUMMED, plus(load_row(slopes, SUMMED), times(scaled, own)))


@unchecked
def move_features(
    weights: Array,
    squares: Array,
    pace: Pace,
    keys: Array,
    values: Array,
    work: Workings,
    which: int,
) -> None:
    """Along one row of the slopes."""
    slope, mask = load_row(work.slopes, which), row_mask(weights)
    square, rate = sum_of(times(slope, slope)) / WIDTH, pace.rate
    floor = pace.rare * squares[ALL_EXAMPLES] + _TINY
    for at in range(len(keys)):
        row, value = FIXED_ROWS + (keys[at] & mask), values[at]
        seen = squares[row] + value * value * square
        squares[row] = seen
        step = filled_with(rate * value / math.sqrt(seen + floor))
        store_row(weights, row, plus(load_row(weights, row), times(slope, step)))
