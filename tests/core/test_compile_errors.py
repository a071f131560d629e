"""Mistakes that a designer would make are all told at once, by line, and in plain words."""

import re

import pytest

from simcore.engine.batch import play, prepare
from simcore.engine.faults import GameError, GameSlipError
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player
from tests.helpers import PIG, ROOT, edited_copy

MISTAKEN = ROOT / "tests" / "toys" / "mistaken.py"
JARGON = re.compile(
    r"numba|nopython|unify|\$|NRT|(?<!np\.)int64|float64|Literal|#|[gs]etitem|getiter|Record\(|phi"
    r"|built-in|<|signature|opcode|reflected|unicode"
)

# For each: the body of a function, whose last line is at fault unless another is marked.
MISTAKES = {
    "cards = []  # here\ncards.append(1)\nstate.end = len(cards) + cards[0]": "allocate a list",
    "cards = [card for card in hand]  # here\nstate.end = cards[0]": "allocate a list",
    "state.end = len(list(hand))": "allocate a list",
    "state.end = len(sim.cards_in(hand))": "for card in pile",
    "worth = {1: 2}  # here\nstate.end = worth[1]": "no dicts",
    "state.end = len(set(hand))": "no sets",
    "state.end = len({card for card in hand})": "no sets",
    "state.end = COSTS[state.actor]": "Make it a tuple",
    "state.end = WORTH[state.actor]": "no dicts",
    "sim.tell(f'seat {state.actor}')": "no text",
    "state.end = len(str(state.actor))": "no text",
    "state.end = 'won'": "no text",
    "word = 'a' if state.actor else 'b'\nstate.end = len(word + 'c')": "strings",
    "state.end = sorted(hand)[0]": "sort(pile)",
    "cards = (card for card in hand)  # here\nstate.end = sum(cards)": "straight to sum",
    "state.end = next(card for card in hand)": "straight to sum",
    "try:  # here\n    sim.draw(hand)\nexcept IndexError:\n    pass": "can't catch",
    "with open('log') as log:  # here\n    pass": "no with",
    "import math": "top of the file",
    "global TOTAL  # here\nTOTAL += 1": "Keep whatever changes in the state",
    "state.end = ITSELF(state, rules)": "calls itself",
    "state.end = Plain().size": "local(TheClass)",
    "trial = State()": "local(State)",
    "trial = state.copy()": "copy_record",
    "state.end = state.total()": "Move total out of the class",
    "state.end = twice(lambda card: card + state.actor)": "top level",
    "state.end = twice(lambda card: card + 1)": "top level",
    "state.end = hand.cards.max()": "Write max(",
    "state.end = rules.birds.rows[0].name == 'Owl'": "'name' is text",
    "state.end = state.dekc.size": "Did you mean 'deck'",
    "state.bonus = 1": "Declare it in the class",
    "state.end = rules.birds.rows[0].rnak": "Did you mean 'rank'",
    "state.end = twcie(1)": "Did you mean 'twice'",
    "sim.shufle(hand)": "Did you mean 'shuffle'",
    "state.end = Power.PEAK": "Did you mean 'PEEK'",
    "state.end = Move.PLYA": "Did you mean 'PLAY'",
    "state.end = Power(state.actor)": "just its number",
    "state.end = Power.PEEK.value": "just its number",
    "hand.append(1)": "put(pile, card)",
    "hand[0] = 1": "pile.cards[place] = card",
    "state.end = hand[:2][0]": "can't be sliced",
    "state.end = state.hands.size()": "can't be called",
    "state.end = state.hands.top": "Pick one first",
    "state.deck = 0": "clear to empty",
    "sim.put(hand)": "put(pile, card) is given the wrong number",
    "sim.put(3, hand)": "put(pile, card) can't be given a whole number and a hidden zone",
    "sim.shuffle(hand, rules)": "shuffle(pile, stream) can't be given",
    "sim.copy_record(hand, state.deck)": "one class and size",
    "pile = hand if state.actor else state.deck  # here\nsim.draw(pile)": "up to 40 cards",
    "for pile in (hand, state.deck):  # here\n    sim.draw(pile)": "items of one kind and size",
    "best = 0\nif state.actor:\n    best = hand  # here\nstate.end = best": "best is ",
    "if state.actor:\n    return 1\nreturn hand": "one kind of thing",
    "state.end = hand == state.hands[1]": "Compare their fields",
    "state.end = hand + 1": "+ can't be used between",
    "if rules.birds.rows[0]:  # here\n    state.end = 1": "neither true nor false",
    "state.end = 1 + nothing(state)": "without a return",
    "first, second = state.actor": "split into 2",
    "for seat in rules.players:  # here\n    state.end = seat": "range(...)",
    "state.end = hand.cards[hand.size / 2]": "index must be a whole number",
    "state.end = hand[state.length]": "index must be a whole number",
    "state.end = state.actor[0]": "no items",
    "state.end = (1, 2.5)[state.actor]": "one kind of thing",
    "state.end = random.randint(1, 6)": "below(chance.dice, 6)",
    "state.end = np.random.randint(6)": "below(chance.dice, 6)",
    "state.end = np.zeros(3)[0]": "can't allocate",
    "state.end = np.argsort(hand.cards)[0]": "can't allocate",
    "state.end = (hand.cards * 2)[0]": "can't allocate",
    "state.end = hand.cards.copy()[0]": "can't allocate",
    "state.end = sim.local_array(np.int64, rules.players)[0]": "constant size",
    "return hand.cards[:1]": "can't return an array",
    "TOLLS[0] = 1": "is a constant",
    "Move.offer(state, Move.PLAY, crad=1)": "Did you mean 'card'",
    "Move.offer(Move.PLAY, card=1)": "offer(options, kind, card",
}


def mistaken(folder, bodies, *edits):
    """The toy game with a function for each body, and the line at fault in each."""
    text, lines = MISTAKEN.read_text(encoding="utf-8"), []
    for number, body in enumerate(bodies):
        text += f"\n\ndef mistake_{number}(state, rules):\n    hand = state.hands[0]\n"
        steps = body.replace("ITSELF", f"mistake_{number}").splitlines()
        marked = next((at for at, step in enumerate(steps) if "# here" in step), len(steps) - 1)
        lines.append(text.count("\n") + 1 + marked)
        text += "".join(f"    {step}\n" for step in steps)
    calls = "".join(f"mistake_{number}(state, rules); " for number in range(len(bodies)))
    (folder / "game.py").write_text(text.replace("pass  # the mistakes", f"{calls}pass"), "utf-8")
    return edited_copy(folder / "game.py", folder / "game.py", *edits), lines


def complaint(path, step=prepare):
    loaded = load_game(str(path))
    with pytest.raises(GameError) as raised:
        step(Match(loaded.game, 2, {}, Player(loaded.game.default_policy), build=loaded.build))
    return raised.value


def by_line(error):
    found = re.findall(r"(.*)\n.*game\.py, line (\d+):\n", str(error))
    return {int(line): problem for problem, line in found}


@pytest.mark.slow
def test_every_mistake_is_told_at_once_in_order_and_plainly(tmp_path):
    path, lines = mistaken(tmp_path, MISTAKES)
    error = complaint(path)
    told = by_line(error)
    for line, (body, words) in zip(lines, MISTAKES.items(), strict=True):
        assert words in told.get(line, ""), body
        assert not JARGON.search(told[line].replace("1 << card", "")), body
    assert list(told) == lines
    assert error.headline == f"Mistaken can't be compiled, for {len(lines)} reasons."


def test_one_function_has_all_its_faults_told_and_none_twice(tmp_path):
    body = "size = state.dekc.size\nstate.end = size + 1\nhand.pop()\nstate.end = twcie(size)"
    path, (last,) = mistaken(
        tmp_path, [body], ("card=card)", "crad=card)"), ("= move.card", "= move.cadr")
    )
    told = by_line(complaint(path))
    assert list(told)[2:] == [last - 3, last - 1, last]
    assert ["Did you mean 'card'" in problem for problem in told.values()][:2] == [True, True]


def test_forms_that_compile_are_not_blamed_for_a_fault_beside_them(tmp_path):
    sound = (
        "state.end = sum([card for card in hand]) + (state.actor in [1, 2])\n"
        "for step in [1, 2]:\n    [state.end, _] = step, max(card for card in hand)\n"
        "state.end = state.dekc"
    )
    path, lines = mistaken(tmp_path, [sound, "if not TOTAL:\n    return\nstate.end = len([1])"])
    assert list(by_line(complaint(path))) == lines[:1]


@pytest.mark.parametrize(
    ("edit", "words", "line"),
    [
        (("rate=rate", "rate=rate, notes=Weights"), "action, notes), since the game has", "rate"),
        (("action: int, chance: Chance", "action: int"), "(state, rules, action, chance)", "apply"),
        (("    return 1 if would_win else 2\n", ""), "how many actions it wrote", "legal"),
        (("return action == wanted", "if action:\n        return 1"), "on every path", "rate"),
    ],
)
def test_a_function_that_the_engine_cannot_call_is_named(edit, words, line, tmp_path):
    error = complaint(edited_copy(PIG, tmp_path / "game.py", edit), lambda match: play(match, 9))
    assert words in str(error)
    assert f"\n    def {line}(" in str(error)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sim.clear(state.deck)\nsim.copy_record(hand, hand)\nsim.clear(hand)", "who sees this"),
        ("sim.copy_record(hand, state.hands[1])", "who sees this"),
        ("state.end = min(card for card in state.deck)", "default=0"),
    ],
)
def test_a_slip_with_a_pile_names_its_line(body, words, tmp_path):
    path, (line,) = mistaken(tmp_path, [body])
    error = complaint(path, lambda match: play(match, 1))
    assert isinstance(error, GameSlipError)
    assert words in by_line(error)[line]
