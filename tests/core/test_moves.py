"""Declared moves, and steps in which all choose at once, tried in plain Python."""

import itertools
from dataclasses import replace

import pytest

import simcore as sim
from simcore.kit.mechanics import mechanics_of
from simcore.kit.records import pack
from simcore.kit.telling import move_in_words

CARDS = sim.Deck("card", ["Ace", "Two", "Three"])


class State(sim.GameState):
    hands = sim.zone(CARDS, 3, seen_by="owner", seats=3)
    revealed = sim.array(int, 3)
    revealed_by: int


class Move(sim.Moves):
    WAIT = sim.move("waits")
    GIVE = sim.move("gives {card} to {target}", card=State.hands, target=sim.SEAT)
    SHIFT = sim.move("moves lane {lane+1} by {step}", lane=range(4), step=range(-2, 3))
    VOTE = sim.move("votes for {card}", card=CARDS, together=True)


def legal(state, rules, options):
    for card in (0, 1, 1, 2):
        Move.offer(options, Move.VOTE, card=card)


def reveal(state, rules, picks, chance):
    state.revealed[:] = [pick.card for pick in picks]
    state.revealed_by = state.actor


def nothing(*arguments):
    pass


GAME = sim.Game(
    "Votes",
    players=(3, 3),
    rules=sim.GameRules,
    state=State,
    moves=Move,
    reset=nothing,
    legal=legal,
    apply=nothing,
    reveal=reveal,
    outcome=nothing,
)
MECHANICS, RULES = mechanics_of(GAME), sim.GameRules()
RULES.players = 3


def action(kind, **arguments):
    Move.offer(options := MECHANICS.options(), kind, **arguments)
    return options.actions[0]


def voted(*cards, first=1):
    MECHANICS.reset(state := State(), RULES, None)
    state.actor = first
    for card in cards:
        MECHANICS.move(state, RULES, action(Move.VOTE, card=card), None)
    return state


def test_every_move_comes_back_as_it_was_offered():
    moves = [(Move.WAIT, {})]
    moves += [(Move.GIVE, {"card": c, "target": t}) for c in range(3) for t in range(12)]
    moves += [(Move.SHIFT, {"lane": n, "step": s}) for n in range(4) for s in range(-2, 3)]
    for kind, arguments in moves:
        blank = {"kind": kind, "card": 0, "target": 0, "lane": 0, "step": 0}
        assert vars(GAME.packing.unpacked(action(kind, **arguments))) == blank | arguments


def test_a_move_is_told_in_its_own_words():
    state = voted()
    sim.put_copies(state.hands[1], 2, 2)
    told = [action(Move.GIVE, card=1, target=2), action(Move.SHIFT, lane=0, step=-2)]
    assert [move_in_words(GAME, state, RULES, each) for each in told] == [
        "gives Three to Player 3",
        "moves lane 1 by -2",
    ]
    assert [kind.name for kind in GAME.action_kinds] == ["WAIT", "GIVE", "SHIFT", "VOTE"]


def test_a_move_that_is_offered_twice_counts_once():
    assert MECHANICS.find_options(voted(), RULES, MECHANICS.options()) == 3


@pytest.mark.parametrize(
    ("kind", "arguments", "complaint"),
    [
        (Move.VOTE, {"card": 3}, "VOTE is offered with a card that is not 0 to 2"),
        (Move.SHIFT, {"step": -3}, "not -2 to 2"),
        (Move.WAIT, {"lane": 1}, "WAIT has no lane"),
        (7, {}, "one of the declared moves"),
    ],
)
def test_an_argument_that_does_not_fit_is_refused(kind, arguments, complaint):
    with pytest.raises(AssertionError, match=complaint):
        action(kind, **arguments)


def test_picks_are_revealed_only_when_all_have_chosen():
    assert [voted(*[2] * count).actor for count in range(4)] == [1, 2, 0, 1]
    assert not voted(2, 1).revealed.any()
    state = voted(2, 1, 0)
    assert (list(state.revealed), state.revealed_by) == ([0, 2, 1], 1)


def test_a_player_can_learn_nothing_of_the_earlier_picks():
    def seen(state, hide):
        hide(state)
        return pack(state).tobytes()

    for hide in (
        lambda state: MECHANICS.observe(state, RULES, 0),
        lambda state: MECHANICS.resample(state, RULES, 0, sim.Stream()),
    ):
        assert len({seen(voted(*two), hide) for two in itertools.product(range(3), repeat=2)}) == 1


def test_in_an_imagined_world_the_others_pick_again():
    state = voted(2, 2)
    MECHANICS.resample(state, RULES, 0, sim.Stream())
    for card in (0, 1, 0):
        MECHANICS.move(state, RULES, action(Move.VOTE, card=card), None)
    assert (list(state.revealed), state.revealed_by) == ([0, 1, 0], 1)


def test_an_ordinary_move_cannot_break_into_the_picking():
    with pytest.raises(AssertionError, match="must pick together"):
        MECHANICS.move(voted(1), RULES, action(Move.WAIT), None)


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda: sim.move("plays {crad}", card=CARDS), "Did you mean 'card'"),
        (lambda: sim.move("bids {n}", n=5), r"range\(1, 7\)"),
        (lambda: sim.move("x", kind=CARDS), "can't be called 'kind'"),
        (lambda: type("M", (sim.Moves,), {}), "declares 1 to 63 moves"),
        (lambda: type("M", (sim.Moves,), {"A": sim.move("", a=range(2**32))}), "need 32 bits"),
        (lambda: replace(GAME, reveal=None), "needs reveal"),
        (lambda: replace(GAME, apply=None), "apply is missing"),
        (lambda: replace(GAME, players=(2, 4)), "seats=3, but up to 4 can play"),
        (lambda: replace(GAME, state=sim.GameState), "which the state lacks"),
    ],
)
def test_a_declaration_that_cannot_be_meant_is_refused(declare, complaint):
    with pytest.raises(TypeError, match=complaint):
        declare()
