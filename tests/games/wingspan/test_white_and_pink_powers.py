"""A test for each white and pink power, in the order of `Power`, and for their timing."""

import pytest

from simcore import cards_in
from simcore.games.wingspan.state import FROM_DECK, PASS, YES, Step, play_action
from tests.games.positions import fill

from .table import (
    FISH,
    FOREST,
    FRUIT,
    GRASSLAND,
    HERO,
    INVERTEBRATE,
    NESTS,
    NO_YIELDS,
    RODENT,
    SEED,
    SPLIT,
    WETLAND,
    Table,
    bird,
    die,
    with_power,
)

pytestmark = pytest.mark.xdist_group("wingspan")


def holding(power, *others, players=2, **cells):
    table = Table(bird("Hero", power, **cells), *others, players=players)
    table.hold("Hero")
    return table


def when_played(table, row=FOREST):
    table.begin().play("Hero", row)
    assert table.asked == (0, Step.USE_POWER) and PASS in table.legal()
    return table.do(YES)


def test_played_bonus_card():
    assert when_played(holding("played_bonus_card")).legal() == [0, 1]
    table = holding("played_bonus_card")
    fill(table.state.bonus_deck, [7])
    fill(table.state.bonus_discards, [9])
    when_played(table).do(1)
    assert cards_in(table.state.bonus_cards[0], table.state.bonus_discards) == [9, 7]


def test_played_another_bird():
    second = bird("Second", "played_another_bird", power_habitat="wetland", cost="seed")
    table = holding("played_another_bird", second, bird("Third"), power_habitat="this")
    nest, cards = table.place(FOREST, eggs=1), [table.hold("Second"), table.hold("Third")]
    table.food(seed=1)
    assert when_played(table, GRASSLAND).legal() == [play_action(c, GRASSLAND) for c in cards]
    table.play("Second", GRASSLAND).do(nest, SEED, YES).play("Third", WETLAND)
    assert table.turn_is_over and table.state.length == 1
    assert (list(table.mats[0].sizes), table.mats[0].egg_total) == ([1, 2, 1], 0)


def test_played_lay_on_each():
    table = holding("played_lay_on_each", *NESTS, power_nest="cavity", nest="cavity")
    cavity, star, _, _ = (table.place(WETLAND, row["name"]) for row in NESTS)
    assert when_played(table).legal() == [HERO, cavity, star]
    assert table.do(HERO, cavity, star).turn_is_over and table.mats[0].egg_total == 3


def test_played_draw():
    table = when_played(holding("played_draw")).do(2, FROM_DECK)
    assert table.turn_is_over and len(table.hand()) == 2


def test_played_draft():
    table = when_played(holding("played_draft", players=3))
    a, b, c, d = cards_in(table.state.pool)
    assert table.do(3, 0, 1, 0).turn_is_over
    assert [table.hand(seat) for seat in range(3)] == [[d, b], [a], [c]]


def test_played_take_tray():
    table = holding("played_take_tray")
    tray = cards_in(table.state.tray)
    assert sorted(when_played(table).hand()) == sorted(tray) and table.state.tray.size == 3


def test_played_gain_food():
    table = when_played(holding("played_gain_food", power_food=["fish"]))
    assert table.do(FISH, FISH, FISH).turn_is_over and table.tokens() == {"fish": 3}


def test_played_take_dice():
    table = holding("played_take_dice", power_food=["invertebrate"])
    table.feeder(INVERTEBRATE, INVERTEBRATE, SPLIT)
    assert when_played(table).legal() == [1, 2, 3]
    assert table.do(3).turn_is_over
    assert (table.tokens(), table.state.dice_inside) == ({"invertebrate": 3}, 5)


def watched(power, *others, players=2, rules=NO_YIELDS, **cells):
    """A table at which the second player has the pink bird."""
    table = Table(bird("Pink", power, **cells), *others, players=players, **rules)
    table.place(FOREST, "Pink", seat=1)
    return table


def test_on_eggs_lay():
    table = watched("on_eggs_lay", *NESTS, power_nest="ground", nest="ground")
    _, star, ground, _ = (table.place(WETLAND, row["name"], seat=1) for row in NESTS)
    assert table.begin().do(FOREST).turn_is_over
    assert table.begin().do(GRASSLAND, YES).legal() == [star, ground]
    assert table.do(ground).turn_is_over and table.mats[1].egg_total == 1


def test_on_bird_gain_food():
    guests = bird("Guest", "played_draw"), bird("Stray")
    table = watched("on_bird_gain_food", *guests, power_food=["fish"], power_habitat="wetland")
    table.hold("Guest"), table.hold("Stray")
    assert table.begin().play("Stray", FOREST).turn_is_over
    assert table.begin().play("Guest", WETLAND).asked == (1, Step.USE_POWER)
    assert table.do(YES, FISH).asked == (0, Step.USE_POWER) and table.tokens(1) == {"fish": 1}


def test_on_bird_tuck():
    table = watched("on_bird_tuck", bird("Guest"), bird("Mover", "move"), power_habitat="grassland")
    card, _ = table.hold(seat=1), table.hold("Guest")
    table.place(FOREST, "Mover", eggs=1)
    assert table.activate().do(GRASSLAND).turn_is_over
    table.begin().play("Guest", GRASSLAND).do(5, YES, card)
    assert table.turn_is_over and (table.mats[1].tucked, table.hand(1)) == (1, [])


def test_on_food_cache():
    table = watched("on_food_cache", bird("Taker", "take_die"), power_food=["rodent"], rules={})
    table.place(FOREST, "Taker")
    table.feeder(FISH, RODENT, RODENT, SEED, FRUIT)
    assert table.begin().do(FOREST, die(FISH), YES, die(RODENT)).turn_is_over
    card = table.hold()
    table.begin().do(FOREST, die(SEED), YES, card, die(RODENT))
    assert table.asked == (1, Step.USE_POWER) and table.do(YES).mats[1].cached == 1


@pytest.mark.parametrize("limit", [50, 51])
def test_on_hunt_take_die(limit):
    table = watched("on_hunt_take_die", bird("Hawk", "hunt_card", prey_under=limit))
    table.place(FOREST, "Hawk")
    assert table.activate().turn_is_over == (limit == 50)
    if limit == 51:
        assert table.do(YES, die(FISH)).tokens(1) == {"fish": 1}


def test_a_pink_power_fires_once_between_its_owners_turns():
    table = watched("on_eggs_lay", power_nest="bowl", players=3)
    nest = table.place(WETLAND, seat=1)

    def offered(seat):
        return table.begin(seat).do(GRASSLAND).asked == (1, Step.USE_POWER)

    assert offered(2) and table.do(PASS)
    assert offered(2) and table.do(YES, nest)
    assert not offered(0)
    assert not offered(1)
    assert offered(2)


def test_pink_powers_go_clockwise_between_the_yield_and_the_brown_powers():
    pink = bird("Pink", "on_eggs_lay", power_nest="bowl")
    table = Table(pink, bird("Brown", "cache"), players=3)
    brown = table.place(GRASSLAND, "Brown", seat=1)
    for seat in (0, 2):
        table.place(FOREST, "Pink", seat), table.place(FOREST, seat=seat)
    table.begin(1).do(GRASSLAND, brown, brown)
    for seat in (2, 0, 1):
        assert table.asked == (seat, Step.USE_POWER)
        table.do(PASS)


def test_the_deepest_stack_of_tasks_fits():
    others = bird("Pink", "on_hunt_take_die"), bird("Copy", "repeat_brown")
    table = with_power("hunt_card", *others, prey_under=99, players=5)
    for _ in range(4):
        table.place(FOREST, "Copy")
    for seat in range(1, 5):
        for slot in range(15):
            table.place(slot // 5, "Pink", seat)
    table.activate().do(HERO)
    while not table.turn_is_over:
        table.do(table.legal()[0])
    assert [sum(mat.food) for mat in table.mats] == [0, 15, 15, 15, 15]
    assert table.mats[0].tucked == 5
