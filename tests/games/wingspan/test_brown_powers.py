"""A test for each brown power, in the order of `Power`."""

import pytest

from simcore import cards_in
from simcore.games.wingspan.state import FROM_DECK, PASS, REROLL, YES, Step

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


def is_not_offered(table):
    return table.begin().do(FOREST).turn_is_over


def test_gain_food():
    table = with_power("gain_food", power_food=["fruit"]).activate().do(FRUIT)
    assert table.turn_is_over and table.tokens() == {"fruit": 1} and table.state.dice_inside == 5


def test_take_die():
    table = with_power("take_die").activate()
    assert len(table.legal()) == 5
    assert table.do(die(RODENT)).tokens() == {"rodent": 1} and table.state.dice_inside == 4


def test_take_food_die():
    table = with_power("take_food_die", power_food=["seed", "fruit"])
    table.feeder(FISH, RODENT)
    assert is_not_offered(table)
    table.feeder(FISH, FISH)
    assert table.activate().legal() == [REROLL, PASS]
    table.feeder(FISH, FRUIT, SPLIT)
    assert table.activate().legal() == [die(FRUIT), die(SPLIT, second=True)]


@pytest.mark.parametrize(("choice", "tokens", "cached"), [(YES, {}, 1), (PASS, {"seed": 1}, 0)])
def test_take_or_cache(choice, tokens, cached):
    table = with_power("take_or_cache", power_food=["seed"]).activate().do(die(SEED), choice)
    assert (table.tokens(), table.mats[0].cached, table.state.dice_inside) == (tokens, cached, 4)


def test_cache():
    table = with_power("cache").activate()
    assert table.turn_is_over and table.mats[0].cached == 1


def test_egg_for_food():
    table = Table(bird("Hero", "egg_for_food", power_amount=2), **NO_YIELDS)
    table.place(FOREST, "Hero", eggs=1)
    assert is_not_offered(table)
    other = table.place(WETLAND, eggs=1)
    assert table.activate().legal() == [other]
    assert table.do(other, FISH, SEED).tokens() == {"fish": 1, "seed": 1}
    assert table.mats[0].egg_total == 1


def test_swap_food():
    table = with_power("swap_food")
    assert is_not_offered(table)
    table.food(fish=1)
    assert table.activate().legal() == [5 * FISH + food for food in range(5) if food != FISH]
    assert table.do(5 * FISH + SEED).tokens() == {"seed": 1}


def test_all_gain_food():
    table = with_power("all_gain_food", power_food=["fish"], players=3).activate()
    assert table.do(FISH, FISH, FISH).turn_is_over
    assert [table.tokens(seat) for seat in range(3)] == [{"fish": 1}] * 3


def test_all_take_die():
    table = with_power("all_take_die", players=3)
    table.feeder(FISH, SEED, FRUIT)
    table.activate().do(2, die(FISH), die(SEED))
    assert table.asked == (1, Step.TAKE_DIE) and REROLL in table.legal()
    table.do(die(FRUIT))
    assert [table.tokens(seat) for seat in range(3)] == [{"seed": 1}, {"fruit": 1}, {"fish": 1}]


def test_fewest_take_die():
    table = with_power("fewest_take_die", power_habitat="forest", players=3)
    for seat in (1, 1, 2):
        table.place(FOREST, seat=seat)
    assert table.activate().legal() == [0, 2]
    assert table.do(2, die(FISH), die(SEED)).turn_is_over
    assert [table.tokens(seat) for seat in range(3)] == [{"seed": 1}, {}, {"fish": 1}]


def test_lay_here():
    table = with_power("lay_here", egg_limit=1)
    table.place(WETLAND)
    assert table.activate().legal() == [HERO]
    assert table.do(HERO).mats[0].eggs[HERO] == 1 and is_not_offered(table)


def test_lay_anywhere():
    table = with_power("lay_anywhere")
    other, _ = table.place(WETLAND), table.place(WETLAND, eggs=3)
    assert table.activate().legal() == [HERO, other]
    assert table.do(other).turn_is_over and table.mats[0].eggs[other] == 1


def test_all_lay():
    table = with_power("all_lay", *NESTS, power_nest="cavity")
    cavity, star, _, _ = (table.place(WETLAND, row["name"]) for row in NESTS)
    theirs = [table.place(FOREST, name, seat=1) for name in ("cavity", "star")]
    assert table.activate().legal() == [cavity, star, PASS]
    assert table.do(cavity).legal() == [star, PASS]
    assert table.do(star, theirs[1]).turn_is_over
    assert (table.mats[0].egg_total, table.mats[1].egg_total) == (2, 1)


def test_draw():
    table = with_power("draw").activate()
    assert table.legal() == [0, 1, 2, FROM_DECK]
    assert table.do(1).turn_is_over and len(table.hand()) == 1


def test_draw_then_discard():
    table = with_power("draw_then_discard", bird("Twin", "draw_then_discard"), power_amount=2)
    table.place(FOREST, "Twin")
    table.activate().do(FROM_DECK, YES, FROM_DECK, FROM_DECK)
    first, second, third = table.hand()
    assert table.do(first, third).turn_is_over and table.hand() == [second]


def test_a_discard_owed_by_an_empty_hand_lapses():
    table = with_power("tuck_for_egg_here", bird("Diver", "draw_then_discard"))
    table.place(FOREST, "Diver")
    table.activate().do(FROM_DECK, YES)
    assert table.do(*table.hand(), HERO).turn_is_over
    table.hold()
    assert table.begin().do(WETLAND).turn_is_over and len(table.hand()) == 1


def test_egg_for_cards():
    assert is_not_offered(with_power("egg_for_cards"))
    table = Table(bird("Hero", "egg_for_cards"), **NO_YIELDS)
    table.place(FOREST, "Hero", eggs=1)
    assert table.activate().do(HERO, 0, FROM_DECK).turn_is_over
    assert (len(table.hand()), table.mats[0].egg_total) == (2, 0)


def test_all_draw():
    table = with_power("all_draw", players=3)
    top = cards_in(table.state.deck)[:-4:-1]
    assert table.activate().legal() == [FROM_DECK, PASS]
    table.do(FROM_DECK, FROM_DECK, FROM_DECK)
    assert [table.hand(seat) for seat in range(3)] == [[card] for card in top]


def test_fewest_draw():
    table = with_power("fewest_draw", power_habitat="wetland", players=3)
    table.place(WETLAND, seat=1)
    assert table.activate().do(0, FROM_DECK).turn_is_over
    assert [len(table.hand(seat)) for seat in range(3)] == [1, 0, 1]


def tucking(power, **cells):
    table = with_power(power, **cells)
    assert is_not_offered(table)
    card = table.hold()
    table.activate().do(card)
    assert (table.hand(), table.mats[0].tucked, cards_in(table.state.tucked)) == ([], 1, [card])
    return table


def test_tuck_for_card():
    table = tucking("tuck_for_card").do(0)
    assert table.turn_is_over and len(table.hand()) == 1


def test_tuck_for_food():
    table = tucking("tuck_for_food", power_food=["invertebrate", "seed"])
    assert table.legal() == [INVERTEBRATE, SEED, PASS]
    assert table.do(SEED).tokens() == {"seed": 1}


def test_tuck_for_egg_here():
    table = with_power("tuck_for_egg_here")
    table.place(WETLAND)
    card = table.hold()
    assert table.activate().do(card).legal() == [HERO, PASS]
    assert table.do(HERO).mats[0].eggs[HERO] == 1
    assert tucking("tuck_for_egg_here", egg_limit=0).turn_is_over


def test_tuck_for_egg():
    table = with_power("tuck_for_egg")
    other, card = table.place(WETLAND), table.hold()
    assert table.activate().do(card, other).mats[0].eggs[other] == 1


def test_food_for_tucks():
    table = with_power("food_for_tucks", power_food=["fish"])
    table.food(seed=2)
    assert is_not_offered(table)
    table.food(fish=2)
    top = cards_in(table.state.deck)[:-3:-1]
    assert table.activate().do(FISH).tokens() == {"fish": 1}
    assert cards_in(table.state.tucked) == top and table.mats[0].tucked == 2


@pytest.mark.parametrize(("wingspan", "caught"), [(74, 1), (75, 0)])
def test_hunt_card(wingspan, caught):
    table = with_power("hunt_card", bird("Prey", wingspan=wingspan), prey_under=75)
    table.stack("Prey")
    table.activate()
    assert (table.mats[0].tucked, table.state.discards.size) == (caught, 1 - caught)


@pytest.mark.parametrize("outside", [1, 4])
def test_hunt_dice(outside):
    table = with_power("hunt_dice", power_food=["fish"])
    assert is_not_offered(table)
    table.feeder(*[FISH] * (5 - outside))
    for _ in range(1000):
        table.mats[1].cubes = 1
        table.activate()
    assert table.mats[0].cached / 1000 == pytest.approx(1 - (5 / 6) ** outside, abs=0.045)
    assert table.state.dice_inside == table.state.feeder[FISH] == 5 - outside


def test_move():
    table = with_power("cache", bird("Mover", "move", nest="star"))
    table.place(FOREST, "Mover", eggs=2)
    for row in (GRASSLAND, *[WETLAND] * 5):
        table.place(row)
    assert table.activate().legal() == [GRASSLAND]
    mat = table.do(GRASSLAND, YES).mats[0]
    assert (list(mat.sizes), mat.birds[6], mat.cached) == ([1, 2, 5], table.card("Mover"), 1)
    assert (mat.eggs[6], mat.with_eggs, mat.egg_total, mat.nests[1]) == (2, 1 << 6, 2, 1 << 6)


def test_only_the_last_bird_of_a_row_moves():
    table = with_power("move")
    table.place(FOREST)
    assert is_not_offered(table)


def test_repeat_brown():
    others = bird("Copy", "repeat_brown"), bird("Layer", "lay_here"), bird("White", "played_draw")
    table = with_power("repeat_brown", *others)
    table.place(FOREST, "Copy")
    assert is_not_offered(table)
    layer, _ = table.place(FOREST, "Layer"), table.place(FOREST, "White")
    table.activate().do(layer)
    for _ in ("Copy", "Hero"):
        assert table.do(YES).legal() == [layer]
        table.do(layer, layer)
    assert table.turn_is_over and table.mats[0].eggs[layer] == 3


def test_a_repeat_pays_the_cost_again():
    table = with_power("food_for_tucks", bird("Copy", "repeat_brown"), power_food=["fish"])
    table.place(FOREST, "Copy")
    table.food(fish=1)
    assert table.activate().do(HERO, FISH).turn_is_over and table.mats[0].tucked == 2


def test_repeat_predator():
    others = bird("Hoarder", "cache"), bird("Hawk", "hunt_card", prey_under=99)
    table = with_power("repeat_predator", *others, bird("Copy", "repeat_brown"))
    hoarder, hawk, _ = (table.place(FOREST, name) for name in ("Hoarder", "Hawk", "Copy"))
    assert table.activate().legal() == [HERO, hoarder, hawk]
    assert table.do(HERO).legal() == [hawk]
    assert table.do(hawk, PASS, PASS, YES).legal() == [hawk]
    assert table.do(hawk).turn_is_over and table.mats[0].tucked == 2
