import numpy as np
import pytest

import simcore as sim
from simcore.kit.records import pack, unpack


class Inner(sim.Record):
    count: int


class Outer(sim.Record):
    clock: float
    done: bool
    note: str
    cells = sim.array(np.int8, 2, 3)
    parts = sim.array(Inner, 2)
    part: Inner


def test_a_record_survives_packing():
    record = Outer()
    record.clock, record.done, record.cells[1, 2], record.parts[1].count = 1.5, True, -7, 2**40
    again = unpack(Outer, pack(record))
    assert (again.clock, again.done, again.cells[1, 2]) == (1.5, True, -7)
    assert again.parts[1].count == 2**40


@pytest.mark.parametrize("value", [200, 1.5])
def test_a_value_that_does_not_fit_is_refused(value):
    record = Outer()
    record.cells[0, 0] = value
    with pytest.raises(OverflowError, match=r"Outer\.cells"):
        pack(record)


def test_small_integers_do_not_wrap_in_python():
    record = Outer()
    record.cells[0, :2] = 100
    assert record.cells[0, 0] + record.cells[0, 1] == 200


def test_copies_share_nothing():
    record, target = Outer(), Outer()
    twin = record.copy()
    sim.copy_record(target, record)
    record.parts[0].count = record.part.count = record.cells[0, 0] = 5
    assert pack(twin).tobytes() == pack(target).tobytes() == pack(Outer()).tobytes()


def test_a_field_with_a_starting_value_is_refused():
    class Eager(sim.Record):
        lives: int = 3

    with pytest.raises(TypeError, match="starts at zero"):
        Eager()
