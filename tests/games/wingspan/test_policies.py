from pathlib import Path

import pytest

from simcore import Stream, cards_in
from simcore.batch import play
from simcore.games.wingspan import GAME, importer
from simcore.games.wingspan.state import PASS, REROLL, Step, current_task, play_action
from simcore.match import Match, Player
from simcore.replay import Replay
from simcore.rules import filled
from tests.games.positions import Position, fill, lone_win_share

from .table import (
    FISH,
    FOREST,
    GRASSLAND,
    RODENT,
    SEED,
    WETLAND,
    Table,
    bird,
    die,
    needs_real_cards,
    real_sheets,
    with_power,
)

pytestmark = pytest.mark.xdist_group("wingspan")

SKILLED = filled(GAME.weights, GAME.policies["skilled"].weights, "weight")


def choice(game):
    return GAME.choose(game.state, game.rules, SKILLED, game.legal(), Stream())


def on_the_last_turn(table):
    table.state.round = 3
    for mat in table.mats:
        mat.cubes = 1
    return table


def test_skilled_takes_the_die_that_its_bird_needs():
    table = Table(bird("Owl", cost="rodent", points=8))
    table.hold("Owl")
    assert choice(table.begin().do(FOREST)) == die(RODENT)
    table.feeder(FISH, FISH)
    assert choice(table.begin().do(FOREST)) == REROLL


@pytest.mark.parametrize(("is_last_turn", "name"), [(False, "Engine"), (True, "Trophy")])
def test_skilled_values_a_power_by_the_turns_left(is_last_turn, name):
    home = {"habitats": ["grassland"]}
    table = Table(bird("Engine", "cache", power_amount=3, **home), bird("Trophy", points=6, **home))
    table.hold("Engine"), table.hold("Trophy")
    table = on_the_last_turn(table) if is_last_turn else table
    assert choice(table.begin()) == play_action(table.card(name), GRASSLAND)


def test_skilled_spends_no_egg_on_cards_that_it_has_no_time_to_play():
    table = on_the_last_turn(with_power("egg_for_cards"))
    table.place(WETLAND, eggs=2)
    assert choice(table.begin().do(FOREST)) == PASS


def test_skilled_lays_where_the_goal_counts():
    table = Table(bird("Ground", nest="ground"))
    table.state.goals[:4] = [goal.name for goal in table.rules.goals.rows].index(
        "Eggs in ground nests"
    )
    slots = [table.place(FOREST), table.place(FOREST, "Ground"), table.place(WETLAND)]
    assert choice(table.begin().do(GRASSLAND)) == slots[1]


def test_skilled_gives_up_the_food_that_it_does_not_need():
    table = Table(bird("Finch", cost="2 seed", points=7))
    slot, _ = table.place(GRASSLAND), table.hold("Finch")
    table.food(seed=2, fish=1)
    table.begin().do(GRASSLAND, slot, slot, 0)
    assert table.legal() == [SEED, FISH] and choice(table) == FISH


@pytest.mark.parametrize("deal", range(4))
def test_the_opening_choice_is_the_same_in_every_seat(deal):
    game, choices = Position(GAME, 4, deal=deal), [[] for _ in range(4)]
    state = game.state
    for seat in range(1, 4):
        fill(state.hands[seat], cards_in(state.hands[0]))
        fill(state.bonus_offers[seat], cards_in(state.bonus_offers[0]))
    while current_task(state).step != Step.TURN:
        choices[state.actor].append(choice(game))
        game.apply(choices[state.actor][-1])
    assert len(choices[0]) > 2 and choices == choices[:1] * 4


def test_names_mean_nothing_to_skilled():
    birds = GAME.rule_settings["birds"].default_rows
    # The Historian does read names.
    names = [f"No. {n}" + "'s" * ("'s" in row["name"]) for n, row in enumerate(birds)]
    renamed = [row | {"name": name} for row, name in zip(birds, names, strict=True)]
    first, second = (
        Match(GAME, 3, {"birds": rows}, Player("skilled")) for rows in (birds, renamed)
    )
    assert (play(first, 50).scores == play(second, 50).scores).all()


def test_the_ladder():
    assert lone_win_share(GAME, 3, "casual", "random", 600) > 0.9
    assert lone_win_share(GAME, 3, "skilled", "casual", 600) > 0.6


@pytest.mark.parametrize(
    ("style", "counter"),
    [
        ("egg_layer", "egg_points"),
        ("tucking_engine", "tuck_points"),
        ("big_birds", "bird_points"),
        ("goal_chaser", "goal_points"),
    ],
)
def test_each_style_scores_more_of_its_own_kind(style, counter):
    match = Match(GAME, 3, others=Player("skilled"), lineup=[Player(style, "lone")])
    slot = [slot.name for slot in match.slots].index(counter)
    lone, others = play(match, 300).totals.sum(axis=0)[:, slot]
    assert lone > 1.05 * others / 2


@needs_real_cards
def test_skilled_scores_as_people_do_with_the_published_cards():
    birds, _ = importer.convert(real_sheets())
    assert play(Match(GAME, 3, {"birds": birds}, Player("skilled")), 500).scores.mean() > 75


def test_golden_playthrough():
    match = Match(GAME, 2, {"turns": [4, 3]}, Player("skilled"))
    golden = Path(__file__).parents[1] / "golden" / "wingspan.txt"
    assert list(Replay(match, 0).lines()) == golden.read_text(encoding="utf-8").splitlines()
