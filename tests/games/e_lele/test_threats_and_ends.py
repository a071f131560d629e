import pytest

from simcore.games.e_lele.state import Ending, Phase, Stage
from tests.games.e_lele.table import Table

pytestmark = pytest.mark.xdist_group("e_lele")


def test_a_threat_needs_an_opponents_free_target_of_its_level_and_type():
    table = Table("Petrel♂ Cats Flood")
    table.colony(0, "Dune2", "Tern")
    table.colony(1, "Islet3", "Tern")
    table.threaten("Flood", table.colony(1, "Dune2", "Mōlī", "Mōlī")[0])
    table.threaten("Cats", table.colony(2, "Cliff2", "Petrel")[1])
    assert table.start(Stage.PLAYING).options("plays") == [
        *["plays Cats on a pair of Mōlī on Player 2's habitat 2 (Dune)"] * 2,
        "plays Flood on Player 2's habitat 1 (Islet)",
    ]


@pytest.mark.parametrize(
    ("answer", "score", "left"), [("counters with Fence", 4, "Fence Refuge"), ("does", 0, None)]
)
def test_the_victim_may_counter(answer, score, left):
    table = Table("Petrel♂ Cats", "Fence Fence Refuge")
    table.colony(1, "Dune2", "Mōlī")
    table.start(Stage.PLAYING).do("plays Cats")
    assert table.state.actor == 1
    assert table.options() == ["counters with Fence", "counters with Refuge", "does not counter"]
    table.do(answer)
    assert (table.state.actor, table.scores()[1]) == (0, score)
    assert table.hand(1) == (left or "Fence Fence Refuge")
    assert table.state.discards.size == (2 if left else 0)


def test_a_protection_stands_once_where_it_could_help():
    table = Table("Petrel♂ Fence Fence Decoys")
    table.colony(0, "Islet3", "Tern")
    table.colony(0, "Dune2", "Tern")
    table.start(Stage.PLAYING).do("stands Fence on their habitat 2")
    assert table.options("stands") == [
        "stands Decoys on their habitat 1 (Islet)",
        "stands Decoys on their habitat 2 (Dune)",
    ]


def test_a_standing_protection_wards_off_the_threats_that_it_counters():
    table = Table("Petrel♂ Fence", "Petrel♂ Cats Flood")
    table.colony(0, "Dune2", "Mōlī", "Tern")
    table.start(Stage.PLAYING).do("stands Fence", "says", "asks Player 1 for Cats")
    assert table.options("plays") == ["plays Flood on Player 1's habitat 1 (Dune)"]


@pytest.mark.parametrize(
    ("threat", "target", "standing"), [("Cats", 2, ["Decoys"]), ("Flood", 0, ["Decoys", "Fence"])]
)
def test_a_protection_may_not_stand_beside_a_threat_that_it_counters(threat, target, standing):
    table = Table("Petrel♂ Fence Refuge Decoys")
    table.threaten(threat, table.colony(0, "Dune2", "Mōlī", "Tern")[target])
    table.colony(0, "Cliff2", "Petrel")
    stands = table.start(Stage.PLAYING).options("stands")
    assert [move.split()[1] for move in stands if "Dune" in move] == standing
    assert [move.split()[1] for move in stands if "Cliff" in move] == ["Decoys", "Fence", "Refuge"]


def test_a_protection_may_stand_once_the_threat_is_cured():
    table = Table("Petrel♂ Fence Fence")
    table.threaten("Cats", table.colony(0, "Dune2", "Mōlī")[1])
    table.start(Stage.PLAYING).do("cures")
    assert table.options("stands") == ["stands Fence on their habitat 1 (Dune)"]


@pytest.mark.parametrize(("card", "move"), [("Decoys", "stands"), ("Refuge", "cures")])
def test_a_home_opened_by_a_protection_is_filled_only_after_stopping(card, move):
    table = Table(f"Tern♀ Tern♂ {card}")
    site, _ = table.colony(0, "Islet1" if card == "Decoys" else "Islet3", "Tern")
    if card == "Refuge":
        table.threaten("Flood", site)
    table.start(Stage.PLAYING).do(move)
    assert table.state.phase == Phase.PLAY
    table.do("says", "lays a pair of Tern")
    assert (table.scores()[0], table.hand(0), table.state.length) == (4, "Petrel♀ Petrel♀", 1)


def finished(table):
    """End the first player's turn. Returns the reason if that ends the game."""
    table.start(Stage.TURN_OVER)
    return table.state.ending if table.state.stage >= Stage.LAST_THREATS else None


@pytest.mark.parametrize(
    ("hands", "main", "ending"),
    [
        (("Tern♀ Dune2", "Tern♂", ""), "", Ending.BIRDLESS),
        (("Tern♀ Dune2", "Tern♂", ""), "Islet1", None),
        (("Tern♀", "Tern♂", "Petrel♀ Dune2"), "", None),
        (("Tern♀", "Tern♂", "Petrel♀ Cliff2"), "", Ending.STRANDED),
        (("Tern♀", "Tern♀", "Tern♀ Dune2"), "", Ending.STRANDED),
        (("Mōlī♀", "Mōlī♀", "Tern♀ Dune2"), "", None),
    ],
)
def test_the_ends(hands, main, ending):
    assert finished(Table(*hands, main=main)) == ending


@pytest.mark.parametrize(("owner", "ending"), [(0, None), (2, Ending.STRANDED)])
def test_a_laid_home_keeps_the_game_going_only_if_its_owner_holds_the_bird(owner, ending):
    table = Table("Tern♀", "Tern♂", "Petrel♀", main="")
    table.colony(owner, "Dune2", "Mōlī")
    assert finished(table) == ending


@pytest.mark.parametrize(
    ("changes", "ending"),
    [({"round_limit": 2, "max_rounds": 2}, Ending.ROUND_LIMIT), ({"max_rounds": 2}, Ending.CAPPED)],
)
def test_limits_count_full_rounds(changes, ending):
    table = Table("Tern♀", "Mōlī♀", "Petrel♀", main="Islet1 " * 9, **changes).start()
    for player in (2, 3, 1) * 2:
        table.do(f"asks Player {player} for Cats")
    assert (table.state.actor, table.state.end, table.state.length) == (-1, ending, 6)


def last_turn(**changes):
    """Ends the first round, with a threat in a hand and a pair that it could take."""
    table = Table("Tern♀ Cats", "Mōlī♀", "Petrel♀", **changes)
    table.colony(1, "Dune2", "Mōlī")
    table.state.turns = table.state.active = 2
    table.state.stage, table.state.phase, table.state.actor = Stage.PLAYING, Phase.PLAY, 2
    table.do("says")
    return table


@pytest.mark.parametrize("limit", ["round_limit", "max_rounds"])
def test_a_game_cut_short_has_no_closing_rounds(limit):
    table = last_turn(**{limit: 1})
    assert (table.state.actor, table.scores()) == (-1, [0, 4, 0])
    assert table.state.counters.species_points[1, 1] == 4


@pytest.mark.parametrize("limit", ["round_limit", "max_rounds"])
def test_a_game_cut_short_can_be_given_the_closing_rounds(limit):
    table = last_turn(**{limit: 1}, short_game_closes=True)
    table.do("plays Cats")
    assert (table.state.stage, table.scores()) == (Stage.LAST_THREATS, [0, 0, 0])


def test_a_game_that_ends_by_itself_in_its_last_round_has_the_closing_rounds():
    table = last_turn(round_limit=1, main="")
    assert (table.state.ending, table.state.stage) == (Ending.STRANDED, Stage.LAST_THREATS)


def test_the_closing_rounds_compel_threats_then_cures_from_the_next_player_on():
    table = Table("Cats", "Tern♀ Tern♂ Flood Refuge", "Cats Decoys", main="")
    table.colony(0, "Islet3", "Tern")
    table.threaten("Flood", table.colony(1, "Islet3", "Tern")[0])
    table.colony(1, "Cliff2", "Petrel", "Petrel")
    table.state.stage, table.state.phase, table.state.actor = Stage.PLAYING, Phase.PLAY, 0
    table.do("says")
    assert table.options() == ["plays Flood on Player 1's habitat 1 (Islet)"]
    table.do("plays", "has no threat", "plays Cats", "does not", "has no threat")
    assert table.state.actor == 0
    table.do("plays Cats", "does not", "has no threat")
    assert len(table.options()) == len(table.options("cures")) == 3
    table.do("cures their habitat 1", "has no cure", "has no cure")
    counters = table.state.counters
    assert (table.state.actor, table.state.length, table.scores()) == (-1, 1, [0, 2, 0])
    assert (table.hand(1), counters.pairs_stranded[0]) == ("Tern♀ Tern♂", 1)
    assert list(counters.points_lost_to[:2]) == [12, 2]
    assert list(counters.points_lost[:3]) == [2, 12, 0]
    assert list(counters.unused_capacity[:3]) == [2, 2, 0]


def test_ties_are_shared():
    table = Table()
    table.colony(0, "Dune2", "Mōlī")
    table.colony(2, "Islet3", "Tern", "Tern")
    assert (table.scores(), table.result().winners) == ([4, 0, 4], 0b101)
