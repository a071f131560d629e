"""The conformance suite must fail what is planted, and say where."""

import pytest

from tests.helpers import PECK, PIG, birdsim, edited_copy

PEEK = "    takes_the_lead ="
PLANTS = {
    "peeking policy": (
        PECK,
        (PEEK, f"    if state.hands[1].cards[0] == 5:\n        return action\n{PEEK}"),
        ["the policy peeks", "state.hands.cards", "if state.hands[1].cards[0] == 5:"],
    ),
    "peeking resample": (
        PECK,
        ("sim.redeal(state.deck, state.hands, viewer, stream)", "sim.shuffle(state.deck, stream)"),
        ["resample peeks", "state.deck.cards"],
    ),
    "forgetful resample": (
        PECK,
        ("sim.redeal(state.deck, state.hands, viewer,", "sim.reshuffle(state.deck,"),
        ["observe hides hands.cards, but resample never redraws it"],
    ),
    "lost card": (
        PECK,
        (
            "sim.move_cards(state.deck, state.hands[seat], 1)",
            "sim.put(state.hands[seat], sim.draw(state.deck) // 2)",
        ),
        ["components are not conserved"],
    ),
    "idle rule": (PIG, ("= rules.head_start", "= 0"), ["no game changes with head_start"]),
    "typing error": (
        PIG,
        ("state.turn_total = 0", "state.turn_total = 0 if state.length < 1e9 else state.turn_totl"),
        ["no field 'turn_totl'", "Did you mean 'turn_total'", "line 6"],
    ),
    "allocation": (
        PIG,
        ("    state.length += 1", "    state.length += len([0] * rules.players)"),
        ["can't allocate", "len([0] * rules.players)"],
    ),
    "other randomness": (
        PIG,
        ("class Move", "import random\nclass Move"),
        ("below(chance.dice, rules.sides) + 1", "random.randint(1, rules.sides)"),
        ["random numbers", "def apply"],
    ),
    "no length": (PIG, ("    state.length += 1\n", ""), ["every game has length 0"]),
    "no return": (PIG, ("    return 1 if would_win else 2\n", ""), ["return a number on every"]),
    "endless game": (PIG, ("finish(state)", "pass"), ["had not ended after", "def apply"]),
    "endless move": (
        PIG,
        ("    state.length += 1", "    while state.length >= 0:\n        state.length += 1"),
        ["a move never finishes", "state.length"],
    ),
    "overflow": (
        PIG,
        ("banked = array(int, 2)", "banked = array(__import__('numpy').int8, 2)"),
        ("rule(100,", "rule(125,"),
        ["banked"],
    ),
}


@pytest.mark.parametrize("example", [PIG, PECK], ids=lambda path: path.stem)
def test_the_examples_conform(example):
    verdict = birdsim("verify", example)
    assert verdict.exit_code == 0, verdict.output


@pytest.mark.parametrize("plant", PLANTS)
def test_a_planted_fault_is_explained(plant, tmp_path):
    source, *edits, expected = PLANTS[plant]
    edited_copy(PECK.with_name("peck_birds.csv"), tmp_path / "peck_birds.csv")
    verdict = birdsim("verify", edited_copy(source, tmp_path / "game.py", *edits))
    assert verdict.exit_code == 1
    for words in expected:
        assert words in verdict.output
