"""The conformance suite must fail what is planted, and say where."""

from dataclasses import replace

import pytest

from simcore.compiler.builds import Build
from simcore.conformance import builds, play
from simcore.conformance.settings import check_rules_matter
from simcore.engine.faults import GameError
from simcore.engine.loading import load_game
from simcore.engine.match import Match
from tests.helpers import IDLING, PECK, PIG, birdsim, edited_copy

pytestmark = pytest.mark.slow

PEEK = "    takes_the_lead ="
PEEK_AT_DECK = "state.deck.cards[0] == 1"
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
    "idle rule": (
        PIG,
        ("= rules.head_start", "= 0"),
        ["no game changes with head_start (tried 1, 100"],
    ),
    "idle column": (
        PECK,
        (
            "    points = column",
            '    colour = column(int, "Unused", 0, 3, default=0)\n    points = column',
        ),
        ["no game changes with birds.colour (tried 1 in every row"],
    ),
    "fault under another value": (
        PIG,
        (
            "state.banked[1] = rules.head_start",
            "state.banked[1] = rules.head_start // (7 - rules.sides)",
        ),
        ["With sides = 7", "ZeroDivisionError", "(7 - rules.sides)"],
    ),
    "fault in prepare under another value": (
        PECK,
        ("    if not needed <=", "    1 / (rules.hand_size - 4)\n    if not needed <="),
        ["With hand_size = 4", "ZeroDivisionError", "1 / (rules.hand_size - 4)"],
    ),
    "resample changes what is known": (
        PECK,
        ("sim.redeal(state.deck, state.hands, viewer,", "sim.redeal(state.deck, state.hands, 9,"),
        ["resample changes state.hands.cards, which observe says is known"],
    ),
    "peeking legal": (
        PECK,
        (
            "    return state.hands[state.actor].size",
            f"    if {PEEK_AT_DECK}:\n        return 1\n    return state.hands[state.actor].size",
        ),
        ["legal peeks", "state.deck.cards"],
    ),
    "policy that writes in a rare game": (
        PIG,
        ("    turn_total: int", "    turn_total: int\n    mood: int"),
        (
            "    return action == wanted",
            "    state.mood += state.turn_total == state.length == 11\n    return action == wanted",
        ),
        ["the policy writes to the state: state.mood"],
    ),
    "counter that is read": (
        PECK,
        ("points_in(state.taken[seat], rules)", "state.counters.tricks[seat]"),
        ["reads a counter"],
    ),
    "points that don't add up": (
        PECK,
        ('"Tricks taken"', '"Tricks taken", role="points"'),
        ["don't add up to the scores"],
    ),
    "share above one": (
        PECK,
        ('"Tricks taken"', '"Tricks taken", role="share"'),
        ["tricks is a share, but not 0 or 1"],
    ),
    "action offered twice": (
        PECK,
        ("actions[index] = index", "actions[index] = index // 2"),
        ["legal offers an action twice"],
    ),
    "forcing that makes a card": (
        PECK,
        (
            "sim.swap_into_hand(state.deck, state.hands, seat, card, stream)",
            "state.hands[seat].cards[0] = card",
        ),
        ["not conserved by dealing card"],
    ),
    "resample that loses a card": (
        PECK,
        ("viewer, stream)\n", "viewer, stream)\n    state.hands[0].cards[0] = 0\n"),
        ["not conserved by resample"],
    ),
    "record assigned with =": (
        PECK,
        ("    best_seat: int", "    last = sim.pile(np.int8, MAX_PLAYERS)\n    best_seat: int"),
        ("    sim.tell(", "    state.last = state.trick\n    sim.tell("),
        ("points_in(state.taken[seat], rules)", "points_in(state.last, rules)"),
        ["when compiled", "in Python", "copy_record"],
    ),
    "fault in standing": (
        PIG,
        (
            "GAME = ",
            "def standing(state, rules, seat):\n    return state.banked[seat + 1]\n\n\nGAME = ",
        ),
        ("    rate=rate,", "    rate=rate,\n    standing=standing,"),
        ["FAILED  search and the deeper analyses run", "state.banked[seat + 1]"],
    ),
    "idling script": (
        PIG,
        IDLING,
        ["policy skilled", "stops and banks 0", "6 turns in a row that change nothing", "def rate"],
    ),
    "script that differs in Python": (
        PIG,
        (
            "    return action == wanted",
            "    return (action == wanted) == ((rules.goal << 62) // 2**62 == 0)",
        ),
        ["FAILED  the build that studies use", "other moves when compiled than in Python"],
    ),
    "write to another module's array": (
        PIG,
        ("class Move", "import tolls\nclass Move"),
        ("    state.length += 1", "    state.length += 1\n    tolls.TOLLS[0] += 1"),
        ["an array outside the state is a constant", "tolls.TOLLS[0] += 1"],
    ),
    "length as an index": (
        PIG,
        ("state.turn_total = 0", "state.turn_total = 0 * state.banked[state.length % 2]"),
        ["state.length is a float", "state.banked[state.length % 2]"],
    ),
    "die with fewer than no sides": (
        PIG,
        ("below(chance.dice, rules.sides)", "below(chance.dice, 5 - 4 * state.turn_total)"),
        ["below takes a count", "5 - 4 * state.turn_total"],
    ),
    "byte view": (
        PIG,
        ("class Move", "import numpy as np\nclass Move"),
        ("= rules.head_start", "= rules.head_start + state.banked.view(np.int8)[0]"),
        ["can't read an array as another type", "state.banked.view(np.int8)"],
    ),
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
}


@pytest.mark.parametrize("example", [PIG, PECK], ids=lambda path: path.stem)
def test_the_examples_conform(example):
    verdict = birdsim("verify", example)
    assert verdict.exit_code == 0, verdict.output
    assert "warning" not in verdict.output


@pytest.mark.parametrize("plant", PLANTS)
def test_a_planted_fault_is_explained(plant, tmp_path):
    source, *edits, expected = PLANTS[plant]
    edited_copy(PECK.with_name("peck_birds.csv"), tmp_path / "peck_birds.csv")
    (tmp_path / "tolls.py").write_text("import numpy\nTOLLS = numpy.zeros(2, int)")
    verdict = birdsim("verify", edited_copy(source, tmp_path / "game.py", *edits))
    assert verdict.exit_code == 1
    for words in expected:
        assert words in verdict.output


def test_a_fault_at_a_rules_limit_is_a_warning(tmp_path):
    fault = ("= rules.head_start", "= rules.head_start + 1 // (20 - rules.sides)")
    verdict = birdsim("verify", edited_copy(PIG, tmp_path / "game.py", fault))
    assert verdict.exit_code == 0
    assert "warning With sides = 20" in verdict.output
    assert "1 // (20 - rules.sides)" in verdict.output


READ_BY = {
    "resample": (("    sim.redeal(", "    sim.below(stream, rules.doubt)\n    sim.redeal("),),
    "resample, by way of prepare": (
        ("    hand_size = rule", "    sides: int\n    hand_size = rule"),
        ("    if not needed <=", "    rules.sides = rules.doubt\n    if not needed <="),
        (
            "    sim.redeal(",
            "    for _ in range(rules.sides):\n        sim.below(stream, 2)\n    sim.redeal(",
        ),
    ),
    "the script of rollouts": (
        ("    return gain -", "    return gain + weights.script * rules.doubt * bird.strength -"),
        (
            'policies={"skilled"',
            'search=sim.Search(rollout="rash"),\n'
            'policies={"rash": sim.Policy("Rash", 1), "skilled"',
        ),
    ),
}


@pytest.mark.parametrize("reader", READ_BY)
def test_a_rule_that_only_a_search_reads_is_not_idle(reader, tmp_path):
    declared = ("    hand_size = rule", '    doubt = rule(1, "Doubt", 0, 9)\n    hand_size = rule')
    edited_copy(PECK.with_name("peck_birds.csv"), tmp_path / "peck_birds.csv")
    game = edited_copy(PECK, tmp_path / "game.py", declared, *READ_BY[reader])
    check_rules_matter(load_game(str(game)).game)


# No game can reach these two checks unless the engine or the compiler is at fault.


def test_games_that_depend_on_their_chunk_are_caught(monkeypatch):
    played = play.play
    monkeypatch.setattr(play, "play", lambda match, deals, first=0: played(match, deals))
    with pytest.raises(GameError, match="depend on earlier games"):
        play.check_repeatability(Match(load_game(str(PIG)).game, 2, build=Build.AUDIT), 30)


def test_a_fault_of_the_optimised_build_alone_is_caught(monkeypatch):
    played = builds.play

    def miscompiled(match, deals):
        return played(replace(match, seed=2) if match.build.optimised else match, deals)

    monkeypatch.setattr(builds, "play", miscompiled)
    match = Match(load_game(str(PIG)).game, 2, build=Build.AUDIT)
    with pytest.raises(GameError, match="differ once the game is fully optimised"):
        builds.check_real_build(match, 30, Build.GUARDED)
