"""Compiled forms that are written apart from their Python must give the same bits."""

import numpy as np
import pytest

import simcore as sim
from simcore.compiler.builds import Build
from simcore.compiler.program import Program
from simcore.compiler.references import Fingerprint
from simcore.kit import vectors
from simcore.kit.chance import start
from simcore.kit.memory import copy_record
from simcore.kit.records import dtype_of, pack
from simcore.kit.vectors import LINE, WIDTH

pytestmark = pytest.mark.xdist_group("vectors")
every_build = pytest.mark.parametrize("build", [Build.AUDIT, Build.FAST])
ODD_FLOATS = [0.0, -0.0, 1e-42, -1e-42, 3e38, -3e38, np.inf, -np.inf, np.nan]
ROWS, SIZE = 300, 2 * LINE + 24


def reckon(table, fills, rows, sums):
    for row in range(ROWS):
        first, second = vectors.load_row(table, row), vectors.load_row(table, row + 1)
        filled = vectors.filled_with(fills[row])
        vectors.store_row(rows, 5 * row, filled)
        vectors.store_row(rows, 5 * row + 1, vectors.plus(first, second))
        vectors.store_row(rows, 5 * row + 2, vectors.times(first, second))
        # A processor that fused these two would round once, and not twice.
        vectors.store_row(rows, 5 * row + 3, vectors.plus(vectors.times(first, filled), second))
        vectors.store_row(rows, 5 * row + 4, vectors.where_above(first, second, filled))
        sums[row] = vectors.sum_of(first)


def bits(floats):
    """Which bits stand for "not a number" is the processor's choice."""
    return np.where(np.isnan(floats), np.nan, floats).tobytes()


@every_build
def test_arithmetic_gives_the_same_bits(build):
    random = np.random.default_rng(1)
    table = random.normal(size=(ROWS + 1, WIDTH)) * 10.0 ** random.integers(
        -3, 4, (ROWS + 1, WIDTH)
    )
    table[:50] = random.choice([*ODD_FLOATS, 1.0], (50, WIDTH))
    table, fills = table.astype(np.float32).ravel(), random.normal(size=ROWS)
    fills[: len(ODD_FLOATS)] = ODD_FLOATS

    def results(run):
        rows, sums = np.zeros(5 * ROWS * WIDTH, np.float32), np.zeros(ROWS)
        with np.errstate(all="ignore"):
            run(table, fills, rows, sums)
        return bits(rows), bits(sums)

    parameters = [(np.float32, 1), (np.float64, 1)] * 2
    assert results(Program(reckon, parameters, build)) == results(reckon)


class Block(sim.Record):
    """Its last line is a short one."""

    cells = sim.array(np.int8, SIZE)


class Pair(sim.Record):
    """NumPy's records have a `size` of their own."""

    size: int
    value: float


def read(first, second, addresses, wholes, fractions):
    one, other = vectors.scratch(Block), vectors.scratch(Block)
    copy_record(one, first)
    copy_record(other, second)
    before, after = vectors.memory_of(one), vectors.memory_of(other)
    for at in range(SIZE):
        for power in range(4):
            wholes[power, at] = vectors.whole_at(before, at, 1 << power)
        fractions[0, at] = vectors.fraction_at(before, at, 4)
        fractions[1, at] = vectors.fraction_at(before, at, 8)
        changed = vectors.changed_bytes(before, after, at)
        wholes[4, at], wholes[5, at] = changed & 0xFFFFFFFF, changed >> 32 & 0xFFFFFFFF
        wholes[6, at] = vectors.array_at(np.int32, addresses[0], SIZE)[at]
        pair = vectors.array_at(Pair, addresses[1], SIZE)[at]
        wholes[7, at], fractions[2, at] = pair.size, pair.value


def copy_lines(first, second, stop):
    one, other = vectors.scratch(Block), vectors.scratch(Block)
    copy_record(one, first)
    copy_record(other, second)
    for line in range(0, stop, LINE):
        vectors.copy_line(vectors.memory_of(other), vectors.memory_of(one), line)
    copy_record(second, other)


def two_blocks(random):
    first, second = Block(), Block()
    first.cells[:] = random.integers(-128, 128, SIZE)
    second.cells[:] = np.where(random.random(SIZE) < 0.5, first.cells, ~first.cells)
    return first, second


@every_build
def test_memory_reads_the_same(build):
    random = np.random.default_rng(2)
    blocks, pairs = two_blocks(random), np.zeros(SIZE, dtype_of(Pair))
    numbers = random.integers(-(2**31), 2**31, SIZE, np.int32)
    pairs["size"], pairs["value"] = random.integers(-(2**62), 2**62, SIZE), random.normal(size=SIZE)

    def results(run, first, second):
        wholes, fractions = np.zeros((8, SIZE), np.int64), np.zeros((3, SIZE))
        run(first, second, np.array([numbers.ctypes.data, pairs.ctypes.data]), wholes, fractions)
        return wholes.tolist(), bits(fractions)

    program = Program(read, [Block, Block, (np.int64, 1), (np.int64, 2), (np.float64, 2)], build)
    assert results(program, *map(pack, blocks)) == results(read, *blocks)


@every_build
@pytest.mark.parametrize("stop", [LINE, SIZE])
def test_lines_are_copied_as_python_copies_a_record(build, stop):
    first, second = two_blocks(np.random.default_rng(3))
    packed = pack(second)
    Program(copy_lines, [Block, Block, int], build)(pack(first), packed, stop)
    assert packed["cells"].tolist() == [*first.cells[:stop], *second.cells[stop:]]


def test_no_function_is_left_out():
    tried = Fingerprint.of(reckon, read, copy_lines).bodies
    used = {name for function in tried for name in function.__code__.co_names}
    assert {name for name, f in vars(vectors).items() if getattr(f, "intrinsic", False)} <= used


class Table(sim.Record):
    pile = sim.pile(np.int16, 700)


def write(address, source):
    table = vectors.array_at(Table, address, 3)[1:][1]
    copy_record(table, source)
    sim.put(table.pile, table.pile.cards[0] * 1000 // 500)


def test_records_at_an_address_are_written_in_place():
    source, tables = Table(), np.zeros((2, 3), dtype_of(Table))
    sim.put(source.pile, 300)
    write(tables[0].ctypes.data, source)
    Program(write, [int, Table], Build.AUDIT)(tables[1].ctypes.data, pack(source))
    assert tables["pile"]["cards"][0, 2, :3].tolist() == [300, 600, 0]
    assert tables[0].tobytes() == tables[1].tobytes()


def reshuffled(table, key):
    stream = sim.local(sim.Stream)
    start(stream, key)
    sim.reshuffle(table.pile, stream)


@every_build
@pytest.mark.parametrize(
    ("low", "high"), [(0, 0), (0, 3), (30, 33), (0, 511), (510, 512), (-1, 40), (-32768, 32767)]
)
def test_reshuffle_gives_the_same_order(build, low, high):
    program, random = Program(reshuffled, [Table, int], build), np.random.default_rng(4)
    for size in (0, 1, 9, 10, 11, 64, 700):
        cards = [low, high, *random.integers(low, high + 1, size)][:size]
        table, packed = Table(), pack(Table())
        table.pile.size = packed["pile"]["size"] = size
        table.pile.cards[:size], packed["pile"]["cards"][:size] = cards, random.permutation(cards)
        reshuffled(table, size)
        program(packed, size)
        assert packed.tobytes() == pack(table).tobytes()
