"""Generators and loops over piles give, compiled, what they give in Python."""

import enum
import importlib.util
import random

import numpy as np
import pytest

import simcore as sim
from simcore.compiler.builds import Build, CompileError
from simcore.compiler.program import CompiledCodeError, Program
from simcore.compiler.slips import Slip
from simcore.kit.generated import generated
from simcore.kit.records import pack


class Power(enum.IntEnum):
    PEEK = 0
    SWAP = 1
    DUEL = 4


class Bird(sim.Row):
    points = sim.column(int, "What it scores", 0, 9)


class Rules(sim.GameRules):
    birds = sim.table(Bird, [], "The deck", lengths=(0, 6))
    prizes = sim.rule([5, 3], "For each place", 0, 9, lengths=(0, 4))


class Mat(sim.Record):
    hand = sim.pile(np.int8, 8)
    rows = sim.piles(np.int16, 5, 3)
    cells = sim.array(np.int8, 6)
    limit: int
    calls: int
    out = sim.array(float, 60)


def noted(mat, card):
    mat.calls = mat.calls * 3 % 1000 + card
    return card > 4


def last_digit(card):
    return card % 3


FORMS = [
    "len(hand) + 10 * bool(hand) + 100 * (not hand) + (1000 if mat.rows[0] else 0)",
    "(limit in hand) + 2 * (3 not in mat.rows[1]) + 4 * (300 in hand) + 8 * (2.5 in hand)",
    "hand[0] + 10 * hand[-1] + 100 * hand[len(hand) // 2] + hand[Power.PEEK] if hand else -1",
    "hand[1] + 10 * hand[-2] + 100 * hand[Power.SWAP] if len(hand) > 1 else -1",
    "sum(place * card for place, card in enumerate(hand))",
    "sum(a * b for a, b in zip(hand, mat.rows[0]))",
    "sum(place * card for place, card in enumerate(reversed(hand)))",
    "sum(place * n for place, n in enumerate(reversed(range(1, limit, 2))))",
    "sum(place * n for place, n in enumerate(reversed(mat.cells[1:limit])))",
    "sum(hand) + sum(range(limit)) + sum(mat.cells[1:4], 7) + sum(mat.cells, start=limit)",
    "sum(100 * card for card in hand if card > limit if card % 2)",
    "sum(card > limit for card in hand) + sum(card / 4 for card in hand)",
    "sum(card * seat for seat in range(3) for card in mat.rows[seat] if card in hand)",
    "sum(max((card + limit for card in row), default=-1) for row in mat.rows)",
    "sum(sum(a < b for a in hand if a != limit) for b in hand)",
    "sum((limit for limit in hand), 1 if limit > 3 else 2) + limit",
    "any(hand) + 2 * all(hand) + 4 * any(mat.rows) + 8 * all(mat.cells[:2])",
    "any(noted(mat, card) for card in hand) + 2 * all(noted(mat, card) for card in hand)",
    "any([noted(mat, card) for card in hand]) + 2 * all([noted(mat, card) for card in hand])",
    "limit > 3 and any(noted(mat, card) for card in hand) or not all(c < 8 for c in hand)",
    "max(hand) - min(card * 2 for card in hand) if hand else 0",
    "max(hand, default=-1) + min(mat.cells[2:]) + max(range(limit), default=0.5)",
    "max(hand, key=lambda card: card % 3, default=-1) + 10 * min(hand, key=last_digit, default=0)",
    "min(range(3), key=lambda at: (len(mat.rows[at]), -sum(c + limit for c in mat.rows[at])))",
    "len(max(mat.rows, key=len)) + max(limit, 4, mat.cells[0], key=lambda n: n % 4)",
    "max((card % 2, card) for card in hand)[1] if hand else 0",
    "sum([card for card in hand if card > limit], 3) + sum([limit, mat.cells[0]])",
    "max([a - b for a in hand for b in mat.rows[0]], key=lambda n: n % 5 - limit, default=limit)",
    "sum([sum([a * b for a in hand]) for b in range(limit)], limit)",
    "(lambda least: sum(card for card in hand if card > least + limit))(1)",
    "max((limit, 2.5, mat.cells[0])) + max(limit, 3)",
    "len(Power) + sum(power * limit for power in Power) + max(Power)",
]


def all_forms():
    lines = [f"mat.out[{place}] = {form}" for place, form in enumerate(FORMS)]
    names = {"Power": Power, "noted": noted, "last_digit": last_digit}
    # One function for each, since numba takes much longer over one long function.
    parts = {
        f"form_{place}": generated(
            "form(mat)", ["hand, limit = mat.hand, mat.limit", line], **names
        )
        for place, line in enumerate(lines)
    }
    return generated("forms(mat)", [f"{name}(mat)" for name in parts], **parts)


def mats():
    chance = random.Random(1)
    for _ in range(200):
        mat = Mat()
        mat.limit = chance.randrange(7)
        mat.cells[:] = [chance.randrange(-3, 100) for _ in mat.cells]
        for pile in (mat.hand, *mat.rows):
            for _ in range(chance.randrange(len(pile.cards) + 1)):
                sim.put(pile, chance.randrange(10))
        yield mat


def assert_as_in_python(function, build=Build.AUDIT):
    program = Program(function, [Mat], build)
    for mat in mats():
        packed = pack(mat)
        program(packed)
        function(mat)
        assert dict(zip(FORMS, packed["out"])) == dict(zip(FORMS, mat.out))  # noqa: B905
        assert packed["calls"] == mat.calls


@pytest.mark.slow
def test_each_form_gives_what_python_gives():
    assert_as_in_python(all_forms(), Build.GUARDED)


def statements(mat):
    limit = mat.limit

    def above(pile):
        return sum(card > limit for card in pile)

    while any(card > limit for card in mat.hand) and not all(row for row in mat.rows):
        limit += 2
        mat.out[0] += above(mat.hand)
    for card in mat.hand:
        if card == max(other for other in mat.hand if other <= card):
            mat.out[1] += min(mat.cells[: card + 1])
    for power in Power:
        mat.out[2] = mat.out[2] * 5 + power
    rank = lambda card: (card + limit) % 4  # noqa: E731
    limit += 1
    mat.out[3] = max(mat.hand, key=rank, default=0) + rank(2)
    mat.out[4] = card if mat.hand else limit


@pytest.mark.parametrize("build", [Build.AUDIT, Build.FAST])
def test_loops_and_closures_see_variables_as_they_now_are(build):
    assert_as_in_python(statements, build)


def test_tables_and_list_rules_read_as_lists():
    def read(rules, mat):
        mat.out[0] = sum(bird.points for bird in rules.birds) + 100 * len(rules.birds)
        mat.out[1] = rules.birds[0].points + 10 * rules.birds[-1].points
        mat.out[2] = sum(rules.prizes) + 100 * rules.prizes[-1] + 1000 * (0 in rules.prizes)
        mat.out[3] = max(rules.birds, key=lambda bird: bird.points % 7).points

    rules, mat = pack(Rules()), pack(Mat())
    rules["birds"]["size"], rules["prizes"]["size"] = 3, 2
    rules["birds"]["rows"]["points"] = [2, 4, 7, 9, 9, 9]
    rules["prizes"]["values"] = [5, 3, 0, 9]
    Program(read, [Rules, Mat], Build.AUDIT)(rules, mat)
    assert mat["out"][:4].tolist() == [313, 72, 308, 4]


def test_a_place_past_the_top_of_a_pile_is_refused():
    def peek(mat, place):
        mat.limit = mat.hand[place]

    program, mat = Program(peek, [Mat, int], Build.AUDIT), pack(Mat())
    mat["hand"]["size"] = 2
    program(mat, -2)
    for place in (2, -3):
        with pytest.raises(CompiledCodeError):
            program(mat, place)


@pytest.mark.parametrize(
    "line",
    [
        "mat.hand[0] = 3",
        "last = 0; mat.limit = any((last := card) > 2 for card in mat.hand) + last",
        "cards = (card for card in mat.hand); mat.limit = sum(cards) + sum(cards)",
    ],
)
def test_what_would_differ_from_python_is_refused(line):
    with pytest.raises(CompileError):
        Program(generated("odd(mat)", [line]), [Mat], Build.AUDIT).prepare()


def test_an_empty_min_names_its_line_though_the_file_has_changed(tmp_path):
    path = tmp_path / "lowest.py"
    path.write_text("def lowest(mat):\n    mat.calls = 1\n    mat.limit = min(c for c in mat.hand)")
    spec = importlib.util.spec_from_file_location("lowest", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    path.write_text("nothing = 0")
    with pytest.raises(CompiledCodeError) as raised:
        Program(module.lowest, [Mat], Build.QUICK)(pack(Mat()))
    assert raised.value.caught.slip is Slip.NOTHING_TO_COMPARE
    assert raised.value.caught.place == (str(path), 3)


def test_an_edit_inside_a_generator_is_another_program():
    for weight in (2, 3):
        mat = pack(Mat())
        weigh = generated("weigh(mat)", [f"mat.limit = sum({weight} for _ in mat.cells)"])
        Program(weigh, [Mat], Build.QUICK)(mat)
        assert mat["limit"] == 6 * weight
