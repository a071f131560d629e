"""A function that is lowered once and kept must serve only while it is still right."""

import pytest

from simcore.compiler import backend
from simcore.compiler.builds import Build, CompileError
from simcore.compiler.program import CompiledCodeError, Program
from simcore.kit.records import pack

SOURCE = """
import simcore as sim
class Pot(sim.Record):
    total: float
    coins: int
STAKE = 3
def left(a, b=1):
    return a - b
def right(a, b=1):
    return a * b
def spare(a):
    return a
def entry(pot):
    pot.total = left(a=10, b=STAKE) + 100 * left(5) + 1000 * right(2) + spare(0)
    pot.coins = spare(1)
"""


@pytest.fixture
def lowered(tmp_path, monkeypatch):
    """The names of the functions that numba is asked to lower, with an empty cache."""
    monkeypatch.setenv("BIRDSIM_CACHE", str(tmp_path))
    monkeypatch.setattr("simcore.compiler.program._loaded", {})
    names, compile_extra = [], backend.compiler.compile_extra

    def noting(typing, target, function, *others, **named):
        if function.__module__ == backend.__name__:
            names.append(function.__name__)
        return compile_extra(typing, target, function, *others, **named)

    monkeypatch.setattr(backend.compiler, "compile_extra", noting)
    return names


def run(text, build=Build.AUDIT):
    """Compiled, and in Python."""
    names = {"__name__": "pots"}
    exec(compile(text, "pots.py", "exec"), names)
    packed, plain = pack(names["Pot"]()), names["Pot"]()
    Program(names["entry"], [names["Pot"]], build)(packed)
    names["entry"](plain)
    return packed["total"], plain.total


@pytest.mark.parametrize(
    ("old", "new", "again"),
    [
        ("a - b", "a - 2 * b", {"left"}),
        ("STAKE = 3", "STAKE = 4", {"entry"}),
        ("a - b", "a / 4 - b", {"left", "entry"}),
        ("left(a, b=1)", "left(a, b=2)", {"left", "entry"}),
        ("left(a, b=1)", "left(b, a=1)", {"left", "entry"}),
        ("def spare", "left, right = right, left\ndef spare", {"entry"}),
        ("def spare", "right = left\ndef spare", {"entry"}),
        ("    total: float", "    other: int\n    total: float", {"entry"}),
    ],
)
def test_an_edit_lowers_only_what_it_changes(old, new, again, lowered):
    run(SOURCE)
    lowered.clear()
    compiled, in_python = run(SOURCE.replace(old, new))
    assert compiled == in_python
    assert set(lowered) == again


def test_an_unchecked_function_never_serves_a_checked_program(lowered):
    halves = SOURCE.replace("spare(1)", "spare(0.5)")
    run(halves, Build.QUICK)
    with pytest.raises(CompiledCodeError):
        run(halves)


def test_a_fault_under_a_kept_function_is_told(lowered):
    run(SOURCE)
    with pytest.raises(CompileError, match="nothing is called 'c'"):
        run(SOURCE.replace("a * b", "a * c"))
