"""Settling, asking and halas."""

import pytest

from simcore.games.e_lele import GAME
from simcore.games.e_lele.state import Phase, Stage
from tests.games.e_lele.table import Table
from tests.games.positions import Position

pytestmark = pytest.mark.xdist_group("e_lele")


@pytest.mark.parametrize(
    ("players", "changes", "sizes"),
    [(6, {}, [7, 2]), (7, {}, [6, 1]), (4, {"use_threats": False}, [7, 0])],
)
def test_the_deal(players, changes, sizes):
    state = Position(GAME, players, **changes).state
    assert [list(hand.sizes) for hand in state.hands[:players]] == [sizes] * players
    assert state.piles[0].size == 95 - players * sizes[0]
    assert state.piles[1].size == (28 - players * sizes[1] if sizes[1] else 0)


def test_dealt_pairs_are_laid_seat_by_seat_and_nobody_draws_out_of_turn():
    table = Table("Petrel♂", "Tern♀ Tern♂ Islet3", "Mōlī♀ Mōlī♂ Dune2")
    table.do("opens")
    assert table.state.actor == 1
    table.do("lays Islet", "lays Dune")
    assert (table.state.actor, table.state.phase, table.hand(1)) == (0, Phase.ASK, "")


def test_each_laid_habitat_is_a_home_but_equal_hand_cards_are_one():
    table = Table("Tern♀ Tern♂ Islet1 Islet1 Islet3 Cliff2")
    table.colony(0, "Dune2", "Mōlī")
    table.colony(0, "Dune2", "Mōlī")
    assert table.start().options() == [
        "lays Islet (capacity 1) with a pair of Tern",
        "lays Islet (capacity 3) with a pair of Tern",
        "lays a pair of Tern on their habitat 1 (Dune)",
        "lays a pair of Tern on their habitat 2 (Dune)",
    ]


def test_full_threatened_and_other_players_habitats_are_no_homes():
    table = Table("Tern♀ Tern♂")
    table.colony(1, "Islet3", "Tern")
    table.threaten("Flood", table.colony(0, "Dune2", "Mōlī")[0])
    table.threaten("Cats", table.colony(0, "Dune2", "Mōlī", "Tern")[1])
    assert table.start().state.phase == Phase.ASK


@pytest.mark.parametrize(
    ("hand", "left"), [("Mōlī♀ Mōlī♀ Mōlī♂", "Mōlī♀"), ("Mōlī♀ Mōlī♀ Petrel♂", "Petrel♂")]
)
def test_two_female_moli_pair_but_a_male_is_used_first(hand, left):
    table = Table(f"{hand} Dune2").start()
    table.do("lays Dune")
    assert table.hand(0) == left


def test_two_females_of_other_species_do_not_pair():
    assert Table("Tern♀ Tern♀ Dune2").start().state.phase == Phase.ASK


@pytest.mark.parametrize(
    ("main", "hand"),
    [
        ("Tern♀ Dune2 Mōlī♀", "Tern♀ Dune2"),
        ("Dune2 Dune2 Cliff2 Tern♀ Mōlī♀", "Tern♀ Dune2 Dune2 Cliff2"),
        ("Dune2", "Dune2"),
    ],
)
def test_a_birdless_player_draws_two_and_then_until_a_bird_comes(main, hand):
    assert Table("", main=main).start().hand(0) == hand


def test_the_options_of_an_ask():
    wanted = ("Mōlī", "Dune", "Cats", "Flood", "Fence", "Refuge", "Decoys")
    asks = [f"asks Player {player} for {name}" for player in (2, 3) for name in wanted]
    assert Table("Mōlī♀ Islet3").start().options("asks") == sorted(asks)
    assert Table("Mōlī♀", use_threats=False).start().options("asks") == sorted(asks[:2] + asks[7:9])


def test_the_stand_in_deck_can_offer_353_options():
    position = Position(GAME, 8)
    position.state.phase, position.state.stage = Phase.ASK, Stage.FIRST_ASK
    position.state.hands[0].kinds[0] = 2**20 - 1
    assert len(set(position.legal())) == 353


def test_all_birds_are_handed_over_but_only_one_other_card_and_the_smallest():
    table = Table("Petrel♂ Tern♀", "Tern♀ Tern♀ Islet3 Islet1 Cats Cats").start()
    table.do("asks Player 2 for Tern", "asks Player 2 for Islet", "asks Player 2 for Cats")
    assert table.hand(0) == "Tern♀ Tern♀ Tern♀ Petrel♂ Islet1 Cats"
    assert table.hand(1) == "Islet3 Cats"
    assert list(table.state.counters.asks_granted[0]) == [1, 1, 1, 0]


def test_a_refusal_draws_from_both_piles_and_ends_the_asking():
    table = Table("Tern♀", side="Fence Cats").start()
    table.do("asks Player 2 for Tern")
    assert (table.hand(0), table.options()) == ("Tern♀ Petrel♀ Fence", ["says “Ua pau”"])


def test_drawing_the_card_asked_for_goes_on_even_if_it_is_laid():
    table = Table("Tern♀ Dune2 Petrel♂", main="Tern♂ Mōlī♀").start()
    table.do("asks Player 2 for Tern", "lays Dune")
    assert (table.state.actor, table.state.phase) == (0, Phase.ASK)


def test_a_card_drawn_for_want_of_a_bird_is_not_the_card_asked_for():
    table = Table("Tern♀ Dune2", main="Tern♂ Islet3 Mōlī♀ Petrel♀").start()
    table.do("asks Player 2 for Islet", "lays Dune")
    assert (table.hand(0), table.state.actor) == ("Mōlī♀ Islet3", 1)


@pytest.mark.parametrize(
    ("main", "side", "halas"),
    [
        ("Dune2 Dune2", "", ["two from the main pile"]),
        ("Dune2", "Cats", ["one from each pile"]),
        ("", "Cats Cats", ["two from the side pile"]),
        ("Dune2", "", []),
    ],
)
def test_a_hala_needs_its_cards(main, side, halas):
    offered = Table("Tern♀", main=main, side=side).start().options("takes")
    assert offered == [f"takes a hala: {hala}" for hala in halas]


def test_a_hala_is_only_the_first_choice_though_laying_may_come_before():
    table = Table("Tern♀ Tern♂ Dune2 Petrel♂", "Petrel♂").start()
    table.do("lays")
    assert table.options("takes")
    table.do("asks Player 2 for Petrel")
    assert not table.options("takes")


def test_a_hala_ends_the_asking_and_is_spent():
    table = Table("Tern♀", "Mōlī♀", "Mōlī♀", main="Islet1 " * 8).start()
    table.do("takes", "asks Player 1 for Mōlī", "asks Player 1 for Mōlī")
    assert (table.state.actor, table.hand(0)) == (0, "Tern♀ Islet1 Islet1")
    assert not table.options("takes")
    assert table.state.counters.hala_rounds[0] == 1
