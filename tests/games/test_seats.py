"""A person in a seat: the game is the engine's own, and they are told no secret."""

import random
import re

import pytest

from analysis.study.declaration import usual_player_count
from simcore.engine.batch import moves_of, play
from simcore.engine.loading import built_in_names, load_game
from simcore.engine.match import Match, Player
from simcore.engine.seat.sitting import Sitting
from simcore.engine.seat.worlds import agreed_table, agreed_words
from simcore.games.piepmatz.state import BIRDS
from simcore.kit.cards import who_knows
from simcore.kit.chance import Stream, start
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import copy_record
from tests.helpers import EXAMPLES, PECK, ROOT

BUILT_IN = [pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in built_in_names()]
SPIES = ROOT / "tests" / "toys" / "spies.py"


def match_of(name, policy=None, **parameters):
    source = load_game(str(name))
    game = source.game
    bots = Player(policy or game.default_policy, parameters=parameters)
    return Match(game, usual_player_count(game), others=bots, build=source.build)


def turns_of(sitting, seed=0):
    """Plays at random, and yields the table and the moves before each choice."""
    choices = random.Random(seed)
    while not sitting.is_over:
        if sitting.must_choose:
            table, moves = sitting.view()
            yield table, moves
            sitting.play(choices.choice(list(moves)))
        else:
            sitting.go_on()


def lines_of(sitting):
    moves = (move for turn in sitting.turns for move in turn.moves)
    return [*sitting.opening, *(line for move in moves for line in (move.text, *move.events))]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_person_who_moves_as_the_bot_would_gets_the_engines_own_game(name):
    match = match_of(name)
    moves, sitting = moves_of(match, 3), Sitting(match, 3, 1)
    while not sitting.is_over:
        sitting.play(moves[len(sitting.moves)]) if sitting.must_choose else sitting.go_on()
    assert sitting.moves == moves
    scores = [score.points for score in sitting.result()[1].scores]
    assert scores == play(match, 1, 3).scores[:, 0].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BUILT_IN, EXAMPLES / "whisper.py", PECK])
def test_the_view_is_the_same_whatever_the_secrets_are(name):
    match, stream, compared, differing = match_of(name), Stream(), 0, 0
    sitting = Sitting(match, 1, 1)
    start(stream, 99)
    for number, view in enumerate(turns_of(sitting)):
        if number % 4 == 0:
            state, rules = sitting._replay.state, sitting._replay.rules
            real, everything = state.copy(), sitting._replay.table()
            mechanics_of(match.game).resample(state, rules, 1, stream)
            compared, differing = compared + 1, differing + (sitting._replay.table() != everything)
            assert sitting.view() == view
            copy_record(state, real)
    assert differing > compared / 3


@pytest.mark.xdist_group("birdy_call")
def test_a_good_guess_at_a_hand_is_not_confirmed():
    """Nine imagined games in ten give Player 1 that bird, and so does the real one."""
    sitting = Sitting(Match(load_game("birdy_call").game, 3, others=Player("random")), 21, 1)
    table, _ = next(view for view in turns_of(sitting, 21) if len(sitting.moves) == 43)
    assert "bird 8" in dict(dict(sitting._replay.table())["Player 1"])["hand"]
    assert dict(dict(table)["Player 1"])["hand"] == "5 unseen"


def hidden_in_piepmatz(state, rules):
    piles = (state.deck, *state.hands, *state.kept)
    hidden = (p[at] for p in piles for at in range(len(p)) if not who_knows(p, at) >> 1 & 1)
    return {BIRDS.name(rules, bird) for bird in hidden}


def hidden_in_wingspan(state, rules):
    birds = [card for seat in (0, 2) for card in list(state.hands[seat])[state.shown[seat] :]]
    birds += [c for at, c in enumerate(state.tucked) if state.tucked_seen_by[at] in (0, 2)]
    bonuses = [
        card for seat in (0, 2) for card in (*state.bonus_cards[seat], *state.bonus_offers[seat])
    ]
    names = {rules.birds[card].name for card in (*birds, *state.deck)}
    return names | {rules.bonus_cards[card].name for card in (*bonuses, *state.bonus_deck)}


@pytest.mark.parametrize(
    ("name", "hidden_in"),
    [
        pytest.param("piepmatz", hidden_in_piepmatz, marks=pytest.mark.xdist_group("piepmatz")),
        pytest.param("wingspan", hidden_in_wingspan, marks=pytest.mark.xdist_group("wingspan")),
    ],
)
def test_a_card_that_has_always_been_hidden_is_never_named(name, hidden_in):
    sitting = Sitting(match_of(name), 0, 1)
    state, rules = sitting._replay.state, sitting._replay.rules
    secrets, seen = hidden_in(state, rules), ""
    while not sitting.is_over:
        table, moves = sitting.view() if sitting.must_choose else ([], {})
        told = f"{lines_of(sitting)[-20:]} {table} {moves}"
        assert not [
            card for card in secrets if re.search(rf"(?<![\w-])(?<!'s ){card}(?![\w-])", told)
        ]
        sitting.play(max(moves)) if moves else sitting.go_on()
        secrets &= hidden_in(state, rules)
        seen += told
    assert (
        secrets and "unseen" in seen and re.search("keeps a (bonus )?card", str(lines_of(sitting)))
    )


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        pytest.param(name, secret, marks=pytest.mark.xdist_group(name))
        for name, secret in (
            ("angry_birds", r"is dealt|draws a|holds back|plays no power|puts a (?!structure)"),
            ("birdy_call", r"is dealt|draws|could bluff|notices"),
            ("e_lele", r"draws|does not counter"),
            ("piepmatz", r"blind and gets a \d"),
        )
    ],
)
def test_what_only_its_player_may_know_is_told_to_that_player_alone(name, secret):
    lines = []
    for number in range(3):
        sitting = Sitting(match_of(name, "random"), number, 0)
        while not sitting.is_over:
            sitting.go_on()
        lines += lines_of(sitting)
    told = [line for line in lines if re.search(secret, line)]
    assert told and all("(you)" in line for line in told) and "" not in lines


def test_a_game_that_says_nothing_of_who_hears_what_gives_nothing_away():
    lines = set()
    for number in range(12):
        sitting = Sitting(match_of(SPIES, "random"), number, 0)
        tables = [dict(table)["Player 2"] for table, _ in turns_of(sitting, number)]
        assert all(dict(things)["codes"] == "unseen" for things in tables)
        lines |= {line for line in lines_of(sitting) if line.startswith(("Player 2", "The"))}
    assert {re.sub(r"\d$|\d\.$", "N", line) for line in lines} == {
        "Player 2 buries …",
        "Player 2 draws …",
        "Player 2 sets the code to …",
        "Player 2 shouts N",
        "The bell rings N",
    }


def test_picks_that_are_made_together_are_told_only_once_all_are_made():
    sitting = Sitting(match_of(EXAMPLES / "rock_paper_scissors.py", "random"), 0, 1)
    next(turns := turns_of(sitting))
    assert lines_of(sitting) == ["Player 1 has chosen."]
    next(turns, None)
    assert re.fullmatch(r"Player 1 throws (rock|paper|scissors)\.", lines_of(sitting)[0])
    assert sitting.last_choice == 1, "what was turned up is news"


@pytest.mark.slow
def test_a_search_plays_the_same_moves_from_its_own_program():
    match = match_of(EXAMPLES / "peck.py", "search", budget=20)
    moves, sitting = moves_of(match, 0), Sitting(match, 0, 0)
    while not sitting.is_over:
        sitting.play(moves[len(sitting.moves)]) if sitting.must_choose else sitting.go_on()
    assert sitting.moves == moves


def test_only_what_all_worlds_agree_on_is_said():
    assert agreed_words(["bids 5, face down", "bids 7, face down"]) == "bids … face down"
    assert agreed_words(["passes", "bids 7"]) == ""
    worlds = [
        {"a": "x, y, z", "b": "x, y", "c": "x, y", "d": "7", "e": "same"},
        {"a": "w, x, v", "b": "y, x", "c": "x", "e": "same"},
    ]
    ((_, things),) = agreed_table([[("Ann", list(world.items()))] for world in worlds])
    assert dict(things) == {
        "a": "x, 2 unseen",
        "b": "x, y (order unseen)",
        "c": "x, the rest unseen",
        "d": "unseen",
        "e": "same",
    }
