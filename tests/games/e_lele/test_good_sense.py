"""No script does what no person would."""

import pytest

from simcore.compiler.builds import Build
from simcore.engine.batch import play
from simcore.engine.match import Match, Player
from simcore.games.e_lele import GAME
from simcore.games.e_lele.state import Phase, Stage
from tests.games.e_lele.table import Table

pytestmark = pytest.mark.xdist_group("e_lele")
every_script = pytest.mark.parametrize("policy", GAME.policies)


def known(table, holder, title):
    table.state.notes[holder, table.names[title], 0] = 1
    return table.start()


@pytest.mark.parametrize("policy", [name for name in GAME.policies if name != "forgetful"])
@pytest.mark.parametrize("card", ["Cats", "Fence", "Decoys"])
@pytest.mark.parametrize("bird", ["Tern♀", "Mōlī♀"], ids=["a mate to seek", "nothing to seek"])
def test_a_known_card_that_cannot_be_played_is_left_where_it_is(policy, card, bird):
    table = Table(bird, card, "Tern♂", halas=0)
    table.colony(0, "Islet3", "Tern")
    table.colony(2, "Islet1", "Tern")
    assert f"asks Player 2 for {card}" not in known(table, 1, card).choices(policy)


@pytest.mark.parametrize(
    ("owner", "is_cancelled", "is_wanted"), [(2, False, True), (2, True, False), (0, False, False)]
)
def test_a_threat_is_wanted_only_to_take_an_opponents_points(owner, is_cancelled, is_wanted):
    table = Table("Tern♀", "Cats", "Tern♂")
    site, _ = table.colony(owner, "Dune2", "Mōlī")
    if is_cancelled:
        table.threaten("Flood", site)
    assert ("asks Player 2 for Cats" in known(table, 1, "Cats").choices("skilled")) == is_wanted


@pytest.mark.parametrize(("hand", "is_wanted"), [("Tern♀", False), ("Tern♀ Tern♂", True)])
def test_a_known_habitat_is_fetched_once_there_is_a_pair_for_it(hand, is_wanted):
    table = known(Table(hand, "Dune2", "Tern♂"), 1, "Dune")
    assert ("asks Player 2 for Dune" in table.choices("skilled")) == is_wanted


@every_script
def test_nobody_asks_again_for_a_species_that_was_just_handed_over(policy):
    table = Table("Tern♀", "Tern♀" + " Islet1" * 5, "Tern♂", memory=0).start()
    table.do("asks Player 2 for Tern")
    assert "asks Player 2 for Tern" not in table.choices(policy)


def test_a_tie_between_opponents_goes_to_either():
    table = known(known(Table("Tern♀", "Tern♂", "Tern♂"), 1, "Tern"), 2, "Tern")
    assert table.choices("skilled") == {"asks Player 2 for Tern", "asks Player 3 for Tern"}


@every_script
@pytest.mark.parametrize(("held", "laid", "target"), [("Cats", "Flood", 0), ("Flood", "Cats", 1)])
def test_no_threat_is_spent_on_a_pair_that_is_already_cancelled(policy, held, laid, target):
    table = Table(f"Petrel♂ {held}")
    table.threaten(laid, table.colony(1, "Dune2", "Mōlī")[target])
    assert table.start(Stage.PLAYING).options("plays")
    assert table.choices(policy) == {"says “Ua pau”"}


@every_script
def test_a_compulsory_threat_goes_where_it_takes_points(policy):
    table = Table("Petrel♂ Cats")
    table.threaten("Flood", table.colony(1, "Dune2", "Mōlī")[0])
    table.colony(1, "Islet3", "Tern", "Tern", "Tern")
    table.colony(2, "Dune2", "Tern")
    table.state.stage, table.state.phase, table.state.actor = Stage.LAST_THREATS, Phase.PLAY, 0
    assert table.choices(policy) == {"plays Cats on a pair of Tern on Player 3's habitat 1 (Dune)"}


def test_a_threat_is_not_held_back_because_its_victim_is_far_ahead():
    table = Table("Petrel♂ Cats")
    table.colony(1, "Dune2", "Tern")
    for _ in range(2):
        table.colony(1, "Islet3", "Petrel", "Petrel", "Petrel")
    (move,) = table.start(Stage.PLAYING).choices("skilled")
    assert move.startswith("plays Cats")


@every_script
def test_a_protection_that_can_win_points_back_is_not_stood_elsewhere(policy):
    table = Table("Petrel♂ Fence", "Cats")
    table.colony(0, "Cliff2", "Petrel", "Petrel")
    table.threaten("Cats", table.colony(0, "Dune2", "Mōlī")[1])
    (move,) = table.start(Stage.PLAYING).choices(policy)
    assert move.startswith("cures")


@every_script
def test_a_pair_under_two_threats_is_freed_by_a_player_with_both_cures(policy):
    table = Table("Petrel♂ Fence Refuge")
    site, pair = table.colony(0, "Islet1", "Petrel")
    table.threaten("Cats", pair)
    table.threaten("Flood", site)
    table.start(Stage.PLAYING)
    assert table.choices(policy) <= {
        "cures a pair of Petrel on their habitat 1 (Islet) with Fence",
        "cures their habitat 1 (Islet) with Refuge",
    }


@every_script
@pytest.mark.parametrize("stage", [Stage.FIRST_ASK, Stage.PLAYING])
def test_a_script_keeps_to_the_moves_that_it_is_offered(policy, stage):
    table = Table("Tern♀ Cats Fence", "Tern♂")
    table.colony(0, "Dune2", "Mōlī")
    table.threaten("Flood", table.colony(1, "Dune2", "Mōlī", "Tern")[0])
    legal = table.start(stage).legal()
    for first in range(len(legal)):
        assert table.choices(policy, legal[first : first + 2]) <= set(table.options())


def test_threats_seldom_change_hands():
    match = Match(GAME, 4, others=Player("skilled"), build=Build.AUDIT)
    slot = [(slot.name, slot.label) for slot in match.slots].index(("asks_granted", "threat"))
    threats = sum(row["copies"] for row in match.values["threats"])
    assert 0 < play(match, 200).totals[..., slot].sum() / 200 < threats


def test_players_who_remember_nothing_do_not_pass_over_a_small_hand_for_ever():
    match = Match(GAME, 4, others=Player("forgetful"), build=Build.AUDIT)
    assert play(match, 1500).lengths.max() < 250
