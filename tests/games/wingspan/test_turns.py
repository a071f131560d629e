import itertools

import pytest

from simcore import TABLE, Stream, cards_in
from simcore.games.wingspan import GAME
from simcore.games.wingspan.feeder import MOST_REROLLS_IN_A_ROW
from simcore.games.wingspan.state import (
    FROM_DECK,
    PASS,
    REROLL,
    TWO_FOR_ONE,
    YES,
    Step,
    current_task,
    play_action,
)
from tests.games.positions import Position, fill

from .table import (
    FISH,
    FOREST,
    FRUIT,
    GRASSLAND,
    INVERTEBRATE,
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


def test_the_opening_trades_a_token_for_each_bird_kept():
    game = Position(GAME, 3)
    state, dealt = game.state, cards_in(game.state.hands[0])
    assert (len(dealt), state.tray.size, state.dice_inside, state.deck.size) == (5, 3, 5, 162)
    assert game.legal() == [0, 1]
    game.apply(1)
    assert (state.bonus_cards[0].size, state.bonus_discards.size) == (1, 1)
    assert game.legal() == list(range(32))
    for action in (0b00101, FISH, RODENT):
        game.apply(action)
    assert cards_in(state.hands[0]) == [dealt[0], dealt[2]]
    assert list(state.mats[0].food) == [1, 1, 0, 1, 0]
    assert (state.actor, state.discards.size) == (1, 3)


def test_one_keeps_no_more_birds_than_one_can_pay_for():
    game = Position(GAME, 2, keep_cost=2, start_bonus_cards=0)
    assert {int(kept).bit_count() for kept in game.legal()} == {0, 1, 2}


def test_rounds_shorten_and_the_lead_moves_clockwise():
    game, turns = Position(GAME, 3, **NO_YIELDS), []
    while game.state.actor >= 0:
        if current_task(game.state).step == Step.TURN:
            turns.append(game.state.actor)
        game.apply(game.legal()[0])
    assert turns == [0, 1, 2] * 8 + [1, 2, 0] * 7 + [2, 0, 1] * 6 + [0, 1, 2] * 5
    assert game.state.length == 78


def test_a_round_ends_with_a_new_tray_and_the_same_feeder():
    table = Table(turns=[1, 1], **NO_YIELDS)
    table.feeder(FISH, SEED)
    tray = cards_in(table.state.tray)
    table.begin().do(FOREST, FOREST)
    assert sorted(cards_in(table.state.discards)) == sorted(tray)
    assert (table.state.round, table.state.tray.size, table.state.dice_inside) == (1, 3, 2)


@pytest.mark.parametrize(
    ("row", "step", "amounts"),
    [
        (FOREST, Step.TAKE_DIE, [1, 1, 2, 2, 3, 3]),
        (GRASSLAND, Step.LAY, [2, 2, 3, 3, 4, 4]),
        (WETLAND, Step.DRAW, [1, 1, 2, 2, 3, 3]),
    ],
)
def test_yields_and_trades_follow_the_birds_in_the_row(row, step, amounts):
    for birds, amount in enumerate(amounts):
        table = Table(bird("Roomy", egg_limit=9))
        table.place((row + 1) % 3, "Roomy", eggs=1)
        for _ in range(birds):
            table.place(row)
        table.hold()
        table.food(fish=1)
        table.begin().do(row)
        for _ in range(amount):
            assert table.asked == (0, step) and PASS not in table.legal()
            table.do(table.legal()[0])
        assert table.asked == ((0, Step.TRADE) if birds % 2 else (1, Step.TURN))


def test_each_trade_takes_its_price_once():
    table = Table()
    slots = [table.place(row) for row in (FOREST, GRASSLAND, WETLAND)]
    card, _ = table.hold(), table.hold()
    table.begin().do(FOREST, die(FISH), YES, card, die(SEED))
    assert table.turn_is_over and table.tokens() == {"fish": 1, "seed": 1}
    assert cards_in(table.state.discards) == [card]
    table.begin().do(GRASSLAND, *slots[:2], YES, FISH, slots[2])
    assert table.turn_is_over and table.tokens() == {"seed": 1} and table.mats[0].egg_total == 3
    table.begin().do(WETLAND, FROM_DECK, YES, slots[0], FROM_DECK)
    assert table.turn_is_over and len(table.hand()) == 3 and table.mats[0].egg_total == 2


def test_eggs_beyond_the_limits_are_lost():
    table = Table()
    slot = table.place(FOREST, eggs=2)
    assert table.begin().do(GRASSLAND, slot).turn_is_over
    assert table.mats[0].egg_total == 3


def test_the_tray_is_refilled_only_when_the_turn_ends():
    table = Table(wetland_cards=[2] * 6)
    first = table.state.tray.cards[0]
    table.begin().do(WETLAND, 0)
    assert table.hand() == [first] and table.legal() == [0, 1, FROM_DECK]
    assert table.do(0).state.tray.size == 3


def test_discards_make_a_new_deck_and_then_draws_fizzle():
    table = Table(wetland_cards=[3] * 6, tray_size=0)
    fill(table.state.discards, [table.card()])
    fill(table.state.deck, [])
    assert table.begin().do(WETLAND, FROM_DECK).turn_is_over
    assert len(table.hand()) == 1


def test_the_split_face_gives_either_food():
    table = Table()
    table.feeder(SPLIT, FISH)
    table.begin().do(FOREST)
    assert table.legal() == [die(FISH), die(SPLIT), die(SPLIT, second=True)]
    assert table.do(die(SPLIT, second=True)).tokens() == {"seed": 1}


@pytest.mark.parametrize(
    ("faces", "allowed"),
    [((FISH,), True), ((SEED, SEED), True), ((SPLIT, SPLIT), True), ((SEED, SPLIT), False)],
)
def test_dice_that_all_match_may_be_rerolled(faces, allowed):
    table = Table()
    table.feeder(*faces)
    assert (REROLL in table.begin().do(FOREST).legal()) == allowed
    if allowed:
        assert table.do(REROLL).state.dice_inside == 5 and table.asked == (0, Step.TAKE_DIE)


def test_an_empty_feeder_is_thrown_again_within_the_action():
    table = Table(forest_dice=[2] * 6)
    table.feeder(FISH)
    assert table.begin().do(FOREST, die(FISH)).state.dice_inside == 5
    assert table.asked == (0, Step.TAKE_DIE)


def test_dice_that_always_match_are_not_rerolled_for_ever():
    table = Table(die_faces=["fish"]).begin().do(FOREST, *[REROLL] * MOST_REROLLS_IN_A_ROW)
    assert table.legal() == [0]


def can_play(cost, **tokens):
    table = Table(bird("Guest", cost=cost))
    card = table.hold("Guest")
    table.food(**tokens)
    return play_action(card, FOREST) in table.begin().legal()


@pytest.mark.parametrize(
    ("cost", "tokens", "playable"),
    [
        ("", {}, True),
        ("seed + fish", {"seed": 1, "fish": 1}, True),
        ("seed + fish", {"seed": 2}, False),
        ("seed + fish", {"seed": 3}, True),
        ("2 seed + wild", {"seed": 2}, False),
        ("2 seed + wild", {"seed": 1, "fish": 2}, False),
        ("2 seed + wild", {"seed": 1, "fish": 2, "fruit": 1}, True),
        ("seed / fish", {"fish": 1}, True),
        ("seed / fish", {"fruit": 1}, False),
        ("seed / fish", {"fruit": 1, "rodent": 1}, True),
    ],
)
def test_food_costs(cost, tokens, playable):
    assert can_play(cost, **tokens) == playable


@pytest.mark.parametrize("cost", ["seed + seed + wild", "seed + fish", "seed / fish"])
def test_every_way_of_paying_pays_in_full(cost):
    table = Table(bird("Guest", cost=cost))
    card, least = table.hold("Guest"), table.rules.birds.rows[0].price.total
    blank, payments = table.state, 0

    def pay_on(state, held, doubled):
        nonlocal payments
        table.state = state
        if table.asked[1] != Step.PAY:
            assert held - sum(state.mats[0].food) == least + doubled
            assert min(state.mats[0].food) >= 0
            payments += 1
            return
        for action in table.legal():
            table.state = state.copy()
            pay_on(table.do(action).state, held, doubled + (action == TWO_FOR_ONE))

    for seeds, fruit in itertools.product(range(3), range(4)):
        table.state = blank.copy()
        table.state.mats[0].food[[SEED, FRUIT]] = seeds, fruit
        if play_action(card, FOREST) in table.begin().legal():
            pay_on(table.play("Guest", FOREST).state, seeds + fruit, 0)
    assert payments > 5


def test_cached_food_pays_for_nothing():
    table = Table(bird("Guest", cost="wild"))
    table.hold("Guest")
    table.mats[0].cached = 3
    assert table.begin().legal() == [FOREST, GRASSLAND, WETLAND]


def test_a_bird_needs_its_habitat_a_free_slot_and_the_columns_eggs():
    for birds, eggs in enumerate([0, 1, 1, 2, 2, None]):
        for held in range(3):
            table = Table(bird("Guest", habitats=["wetland"]))
            nest, card = table.place(FOREST, eggs=held), table.hold("Guest")
            for _ in range(birds):
                table.place(WETLAND)
            playable = eggs is not None and held >= eggs
            assert table.begin().legal()[3:] == [play_action(card, WETLAND)] * playable
            if playable:
                assert table.play("Guest", WETLAND).do(*[nest] * eggs).turn_is_over
                assert table.mats[0].egg_total == held - eggs
                assert table.mats[0].birds[10 + birds] == card


def test_playing_a_bird_runs_no_brown_power():
    table = Table(bird("Guest", "cache"))
    table.hold("Guest")
    assert table.begin().play("Guest", FOREST).turn_is_over


@pytest.mark.parametrize("row", [FOREST, GRASSLAND, WETLAND])
def test_brown_powers_run_from_right_to_left(row):
    table = Table(bird("A", "cache"), bird("B", "cache"), **NO_YIELDS)
    slots = [table.place(row, "A"), table.place(row), table.place(row, "B")]
    table.begin().do(row)
    assert current_task(table.state).slot == slots[2]
    assert current_task(table.do(PASS).state).slot == slots[0]
    assert table.do(YES).turn_is_over and table.mats[0].cached == 1


def test_banning_a_bird_leaves_the_order_of_the_others():
    def order(game):
        piles = (game.state.deck, game.state.tray, *game.state.hands)
        return [game.rules.birds.rows[card].name for card in cards_in(*piles)]

    usual = order(Position(GAME, 2))
    assert order(Position(GAME, 2, banned=[usual[0]])) == usual[1:]


def redrawn(table, viewer):
    worlds, stream = [table.state.copy() for _ in range(8)], Stream()
    for world in worlds:
        GAME.resample(world, table.rules, viewer, stream)
    return worlds


def test_a_card_from_the_tray_is_known_until_one_is_tucked():
    table = with_power("tuck_for_food", power_food=["seed"], rules={"wetland_cards": [1] * 6})
    secret, seen = table.hold(), table.state.tray.cards[0]
    table.begin().do(WETLAND, 0)
    assert all(seen in cards_in(world.hands[0]) for world in redrawn(table, 1))
    assert not all(secret in cards_in(world.hands[0]) for world in redrawn(table, 1))
    table.activate().do(secret, SEED)
    assert not all(seen in cards_in(world.hands[0]) for world in redrawn(table, 1))
    assert all(cards_in(world.tucked) == [secret] for world in redrawn(table, 0))


def test_nobody_knows_who_plays_first_during_the_opening():
    game = Position(GAME, 4)
    assert len({world.leader for world in redrawn(game, 0)}) > 1
    assert {world.leader for world in redrawn(game, TABLE)} == {0}


@pytest.mark.parametrize("where", ["deck", "tray", "own hand", "other hand"])
def test_a_forced_bird_counts_as_dealt(where):
    game = Position(GAME, 2)
    state = game.state
    piles = {"deck": state.deck, "tray": state.tray, "own hand": state.hands[0]}
    card = piles.get(where, state.hands[1]).cards[1]
    GAME.cards.force(state, game.rules, 0, card, Stream())
    assert card in cards_in(state.hands[0])
    for counter in (state.counters.bird_seen, state.counters.bird_dealt):
        counted = [card for card, times in enumerate(counter) for _ in range(times)]
        assert counted == sorted(cards_in(*state.hands))


def test_taking_a_die_leaves_it_outside():
    table = Table().begin().do(FOREST, die(INVERTEBRATE))
    assert (table.state.dice_inside, table.state.feeder[INVERTEBRATE]) == (4, 0)
