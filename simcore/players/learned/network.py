"""A small network over sparse features: their rows summed, two layers of 32, and one number out.

Its weights are one flat table of rows. The first `FIXED_ROWS` are the second layer and the output.
The rest are a power of two in number, and a feature's key, wrapped round, picks one of them.
"""

from simcore.kit.marks import inlined, unchecked
from simcore.kit.records import Array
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

SECOND_BIAS, FROM_SECOND, FROM_FIRST, FLOORS = range(WIDTH, WIDTH + 4)
"""`FLOORS` is not learned. It is 0 for a rectified unit, and far below for a linear one."""
REACHES = WIDTH + 4
"""Two rows that have, for each kind of move, the greatest shortfall that is still considered."""
PRODUCTS = WIDTH + 6
"""Not learned: the weight of each unit's product of a move's sum and the view's."""
FIXED_ROWS = WIDTH + 8


@inlined
def row_mask(weights: Array) -> int:
    return len(weights) // WIDTH - FIXED_ROWS - 1


@unchecked
@inlined
def sum_rows(
    weights: Array, keys: Array, values: Array, first: int, stop: int, out: Array, row: int
) -> None:
    mask, total = row_mask(weights), filled_with(0.0)
    for at in range(first, stop):
        weight = load_row(weights, FIXED_ROWS + (keys[at] & mask))
        total = plus(total, times(weight, filled_with(values[at])))
    store_row(out, row, total)


@unchecked
@inlined
def output(weights: Array, sums: Array, row: int, layers: Array) -> float:
    """For one row of `sums`. It leaves the two layers' values in the two rows of `layers`."""
    summed, zero = load_row(sums, row), filled_with(0.0)
    first = where_above(summed, load_row(weights, FLOORS), summed)
    store_row(layers, 0, first)
    # Two sums, so that each addition need not wait for the last.
    even, odd = load_row(weights, SECOND_BIAS), zero
    for unit in range(0, WIDTH, 2):
        even = plus(even, times(load_row(weights, unit), filled_with(layers[unit])))
        odd = plus(odd, times(load_row(weights, unit + 1), filled_with(layers[unit + 1])))
    second = plus(even, odd)
    second = where_above(second, zero, second)
    store_row(layers, 1, second)
    direct = times(first, load_row(weights, FROM_FIRST))
    return sum_of(plus(direct, times(second, load_row(weights, FROM_SECOND))))


@unchecked
@inlined
def products(weights: Array, sums: Array, row: int, view_row: int) -> float:
    """How well a move suits the view. Rectified sums are slow to learn that.

    `row` has the move's sum with the view's added."""
    view = load_row(sums, view_row)
    own = plus(load_row(sums, row), times(view, filled_with(-1.0)))
    return sum_of(times(times(own, view), load_row(weights, PRODUCTS)))
