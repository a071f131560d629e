"""A designer's slip ends in exit 2 with its line, and never in a figure or a hang."""

import numpy as np
import pytest

import simcore as sim
from simcore.compiler import guards
from simcore.compiler.builds import Build
from simcore.compiler.program import CompiledCodeError, Program
from simcore.compiler.slips import Slip
from simcore.kit.memory import bytes_of
from simcore.kit.records import pack
from tests.helpers import PECK, PIG, birdsim, edited_copy, in_new_process

pytestmark = pytest.mark.slow

NUMPY = ("class Move", "import numpy as np\nclass Move")
NEXT_TURN = "state.actor = 1 - state.actor"
COUNT_TURN = "    state.length += 1"
CHOOSE = """def choose(state, rules, weights, actions, stream):
    if state.turn_total >= weights.hold_at:
        return Move.STOP
    return {}


GAME = """

# For each: the game, its edits, what the message says, and the line that it quotes.
SLIPS = {
    "actor of -1": (
        PIG,
        (NEXT_TURN, "state.actor = state.actor - 1"),
        "state.actor is -1",
        "state.actor = state.actor - 1",
    ),
    "actor set after finish": (
        PIG,
        (f"    else:\n        {NEXT_TURN}", f"    {NEXT_TURN}"),
        "set after finish",
        NEXT_TURN,
    ),
    "int8 outgrown": (
        PIG,
        NUMPY,
        ("array(int, 2)", "array(np.int8, 2)"),
        ("rule(100,", "rule(125,"),
        "doesn't fit state.banked, which is int8 and holds -128 to 127",
        "state.banked[state.actor] += state.turn_total",
    ),
    "int8 outgrown inside a helper": (
        PECK,
        ("sim.put(state.trick, card)", "sim.put(state.trick, card + 200)"),
        "doesn't fit state.trick.cards",
        "sim.put(state.trick, card + 200)",
    ),
    "fraction in a whole number": (
        PIG,
        ("state.turn_total += die", "state.turn_total += die / 2"),
        "doesn't fit state.turn_total, which holds whole numbers",
        "state.turn_total += die / 2",
    ),
    "write to rules": (
        PIG,
        (COUNT_TURN, f"{COUNT_TURN}\n    if state.length == 30:\n        rules.goal -= 1"),
        "writes to rules.goal",
        "rules.goal -= 1",
    ),
    "write to a table": (
        PECK,
        (
            "    sim.put(state.trick",
            "    rules.birds.rows[card].points = 1\n    sim.put(state.trick",
        ),
        "writes to rules.birds.rows.points",
        "rules.birds.rows[card].points = 1",
    ),
    "write to weights": (
        PIG,
        ("    return action ==", "    weights.hold_at += 0.01\n    return action =="),
        "writes to weights.hold_at",
        "weights.hold_at += 0.01",
    ),
    "policy that writes to the state": (
        PIG,
        ("    return action ==", "    state.banked[0] += 1\n    return action =="),
        "the policy writes to state.banked",
        "state.banked[0] += 1",
    ),
    "rare endless move": (
        PIG,
        (COUNT_TURN, f"{COUNT_TURN}\n    while state.length == 33:\n        state.turn_total = 1"),
        "a move never finishes",
        "while state.length == 33:",
    ),
    "print": (
        PIG,
        (COUNT_TURN, f'{COUNT_TURN}\n    print("turn", state.length)'),
        "Use tell(",
        'print("turn", state.length)',
    ),
    "print of formatted text": (
        PIG,
        (COUNT_TURN, f'{COUNT_TURN}\n    print(f"turn {{state.actor}}")'),
        "Use tell(",
        'print(f"turn {state.actor}")',
    ),
    "action that is not legal": (
        PIG,
        ("GAME = ", CHOOSE.format(2)),
        ("rate=rate", "choose=choose"),
        "choose returned 2, but was offered [1, 0]",
        "return 2",
    ),
    "action that is banned": (
        PIG,
        ("GAME = ", CHOOSE.format("Move.ROLL")),
        ("rate=rate", "choose=choose"),
        ("return 1 if would_win else 2", "actions[2] = 2\n    return 1 if would_win else 3"),
        ("    STOP = 1", "    STOP = 1\n    STALL = 2"),
        "choose returned 0, but was offered [1, 2]",
        "return Move.ROLL",
    ),
    "winners by seat number": (
        PIG,
        ("= state.banked[seat]", "= state.banked[seat]\n    result.winners = 4"),
        "the winners are not seats",
        "result.winners = 4",
    ),
}


def planted(name, folder):
    source, *edits, problem, line = SLIPS[name]
    edited_copy(PECK.with_name("peck_birds.csv"), folder / "peck_birds.csv")
    game = edited_copy(source, folder / "game.py", *edits)
    lines = [text.strip() for text in game.read_text(encoding="utf-8").splitlines()]
    analyses = ["choices"] if "banned" in name else []
    (folder / "study.toml").write_text(f'game = "game.py"\ngames = 2000\nanalyses = {analyses}')
    return game, [problem, f"game.py, line {lines.index(line) + 1}:\n    {line}"]


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_stops_run_and_verify_at_its_line(name, tmp_path, monkeypatch):
    monkeypatch.setattr(guards, "SECONDS_FOR_A_LOOP", 2)
    game, expected = planted(name, tmp_path)
    for command in (["run", tmp_path / "study.toml", "--no-report"], ["verify", game]):
        result = birdsim(*command)
        assert result.exit_code == 2, result.output
        for words in expected:
            assert words in result.output
    assert not list(tmp_path.rglob("summary.csv"))


@pytest.mark.parametrize("name", ["actor of -1", "int8 outgrown", "write to rules"])
def test_a_slip_is_caught_with_the_compiler_off(name, tmp_path):
    _, expected = planted(name, tmp_path)
    result = in_new_process("run", tmp_path / "study.toml", "--no-report", NUMBA_DISABLE_JIT=1)
    assert result.returncode == 2
    for words in expected:
        assert words in result.stderr


def test_a_cached_program_names_the_line_where_the_slip_now_stands(tmp_path):
    game, _ = planted("print", tmp_path)
    before = birdsim("run", tmp_path / "study.toml").output
    edited_copy(game, game, ("class Move", "\n" * 100 + "class Move"))
    line = int(before.split("game.py, line ")[1].split(":")[0])
    assert f"line {line + 100}:\n    print(" in birdsim("run", tmp_path / "study.toml").output


def test_what_only_looks_like_a_slip_is_played(tmp_path, study):
    edits = [
        (NEXT_TURN, "state.actor += 1\n        state.actor %= 2"),
        ("state.turn_total += die", "state.turn_total += die * 2 / 2"),
        (COUNT_TURN, f'{COUNT_TURN}\n    if rules.goal < 0:\n        print("never")'),
        (
            "= rules.head_start",
            "= rules.head_start\n    for _ in range(5000):\n        below(chance.deck, 2)",
        ),
    ]
    summaries = []
    for game in (edited_copy(PIG, tmp_path / "odd.py", *edits), PIG):
        path = study(f'game = "{game.as_posix()}"\ngames = 500')
        assert birdsim("run", path, "--no-report").exit_code == 0
        summaries.append((tmp_path / "runs/study/summary.csv").read_bytes())
    assert summaries[0] == summaries[1]


class Cells(sim.Record):
    narrow = sim.array(np.int8, 3)
    wide: int


def by_slice(cells):
    cells.narrow[:] = cells.wide


def by_tuple(cells):
    cells.narrow[:2] = (1, cells.wide)


def by_fill(cells):
    cells.narrow.fill(cells.wide)


def by_update(cells):
    cells.narrow += cells.wide


def by_ufunc(cells):
    np.add(cells.narrow, cells.wide, cells.narrow)


def by_local_array(cells):
    spare = sim.local_array(np.int8, 1)
    spare[0] = cells.wide
    cells.narrow[1] = spare[0]


@pytest.mark.parametrize(
    "store", [by_slice, by_tuple, by_fill, by_update, by_ufunc, by_local_array]
)
def test_no_way_of_storing_wraps(store):
    program = Program(store, [Cells], Build.GUARDED)
    for value in (127, -128, 128, -129):
        cells = pack(Cells())
        cells["wide"] = value
        if -128 <= value <= 127:
            program(cells)
            assert cells["narrow"][1] == value
        else:
            with pytest.raises(CompiledCodeError) as raised:
                program(cells)
            assert raised.value.caught.slip is Slip.OVERFLOW


def test_taking_a_card_that_is_not_there_is_refused():
    class Hand(sim.Record):
        cards = sim.pile(np.int8, 5)

    def take_missing(hand):
        sim.put(hand.cards, 1)
        sim.take(hand.cards, sim.find(hand.cards, 2))

    with pytest.raises(CompiledCodeError):
        Program(take_missing, [Hand], Build.GUARDED)(pack(Hand()))


@pytest.mark.parametrize("build", Build)
def test_the_bytes_of_records_that_differ_are_different(build):
    def compare_before_and_after(first, second, at):
        before = bytes_of(first)[at] == bytes_of(second)[at]
        second.wide += 1
        # An optimiser that takes bytes and words to lie apart reuses the answer above.
        after = bytes_of(first)[at] == bytes_of(second)[at]
        first.narrow[0], first.narrow[1] = before, after

    first, second = pack(Cells()), pack(Cells())
    Program(compare_before_and_after, [Cells, Cells, int], build)(first, second, 0)
    assert first["narrow"][:2].tolist() == [1, 0]
