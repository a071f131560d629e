import pytest

from simcore import put
from simcore.games.wingspan import GAME
from simcore.games.wingspan.goals import goal_count, goal_points
from simcore.games.wingspan.scoring import bonus_points
from simcore.games.wingspan.terms import POWER_NAMES
from tests.games.positions import Position

from .table import FOREST, GRASSLAND, WETLAND, Table, bird

pytestmark = pytest.mark.xdist_group("wingspan")

BONUS_CARDS = [row["name"] for row in GAME.rule_settings["bonus_cards"].default_rows]
GOALS = [row["name"] for row in GAME.rule_settings["goals"].default_rows]
EVERYWHERE = {"habitats": ["forest", "grassland", "wetland"]}
TWO_EACH = list(range(0, 20, 2))


def tiers(low_count, low_points, high_count, high_points):
    between = [low_points] * (high_count - low_count)
    return ([0] * low_count + between + [high_points] * 10)[:10]


def eats(food):
    either = f"{food} / invertebrate"
    return [{"cost": f"{food} + wild"}, {"cost": either}], {"cost": "wild + invertebrate"}


def nests(nest):
    return [{"nest": nest}, {"nest": "star"}], {"nest": "none"}


def lives(habitat):
    return [{"habitats": [habitat]}], EVERYWHERE


FLOCKS = [
    {"power": power, "power_food": ["seed"], "power_habitat": "forest"}
    for power in POWER_NAMES
    if "tuck" in power
]
HUNTS = [{"power": "hunt_card", "prey_under": 50}, {"power": "hunt_dice", "power_food": ["fish"]}]

# Birds that count, one that just fails to, and the points for 0 to 9 of the former.
CASES = {
    "Anatomist": ([{"name_has": ["body_part"]}], {"name_has": ["place"]}, tiers(2, 3, 4, 7)),
    "Backyard Birder": ([{"points": 3}, {"points": 0}], {"points": 4}, tiers(5, 3, 7, 6)),
    "Bird Counter": (FLOCKS, HUNTS[0], TWO_EACH),
    "Bird Feeder": (*eats("seed"), tiers(5, 3, 8, 7)),
    "Breeding Manager": ([{"eggs": 4}, {"eggs": 5}], {"eggs": 3}, list(range(10))),
    "Cartographer": ([{"name_has": ["place"]}], {"name_has": ["colour"]}, tiers(2, 3, 4, 7)),
    "Enclosure Builder": (*nests("ground"), tiers(4, 4, 6, 7)),
    "Falconer": (HUNTS, {"power": "repeat_predator"}, TWO_EACH),
    "Fishery Manager": (*eats("fish"), tiers(2, 3, 4, 8)),
    "Food Web Expert": ([{"cost": "2 invertebrate"}], {"cost": "invertebrate + wild"}, TWO_EACH),
    "Forester": (*lives("forest"), tiers(3, 4, 5, 8)),
    "Historian": ([{"name": "Ada's Tit"}, {"name": "Bo’s Jay"}], {"name": "Ross"}, TWO_EACH),
    "Large Bird Specialist": ([{"wingspan": 66}], {"wingspan": 65}, tiers(4, 3, 6, 6)),
    "Nest Box Builder": (*nests("cavity"), tiers(4, 4, 6, 7)),
    "Omnivore Expert": ([{"cost": "seed + wild"}], {"cost": "seed / fish"}, TWO_EACH),
    "Oologist": ([{"eggs": 1}, {"eggs": 2}], {"eggs": 0}, tiers(7, 3, 9, 6)),
    "Passerine Specialist": ([{"wingspan": 30}], {"wingspan": 31}, tiers(4, 3, 6, 6)),
    "Photographer": ([{"name_has": ["colour"]}], {"name_has": []}, tiers(4, 3, 6, 6)),
    "Platform Builder": (*nests("platform"), tiers(4, 4, 6, 7)),
    "Prairie Manager": (*lives("grassland"), tiers(2, 3, 4, 8)),
    "Rodentologist": (*eats("rodent"), TWO_EACH),
    "Viticulturalist": (*eats("fruit"), tiers(2, 3, 4, 7)),
    "Wetland Scientist": (*lives("wetland"), tiers(3, 3, 5, 7)),
    "Wildlife Gardener": (*nests("bowl"), tiers(4, 4, 6, 7)),
}


def holding_bonus(name, *birds):
    table = Table(*birds)
    put(table.state.bonus_cards[0], BONUS_CARDS.index(name))
    return table


def bonus(table):
    return bonus_points(table.state, table.rules, 0)


@pytest.mark.parametrize("name", sorted({*BONUS_CARDS} - {"Ecologist", "Visionary Leader"}))
def test_a_bonus_card_counts_its_birds(name):
    counted, missed, expected = CASES[name]
    kinds = [missed, *(counted * 9)[:9]]
    rows = [bird(egg_limit=6) | kind for kind in kinds]
    rows = [row | {"name": f"{row['name']} no. {n}"} for n, row in enumerate(rows)]
    eggs = [row.pop("eggs", 0) for row in rows]
    table, paid = holding_bonus(name, *rows), []
    for number, row in enumerate(rows):
        table.place(number % 3, row["name"], eggs=eggs[number])
        paid.append(bonus(table))
    assert paid == expected


def test_ecologist_pays_for_the_shortest_row():
    table, paid = holding_bonus("Ecologist"), []
    for row in (FOREST, FOREST, GRASSLAND, WETLAND, WETLAND, GRASSLAND):
        table.place(row)
        paid.append(bonus(table))
    assert paid == [0, 0, 0, 2, 2, 4]


def test_visionary_leader_pays_for_the_hand():
    table, paid = holding_bonus("Visionary Leader"), []
    for _ in range(10):
        paid.append(bonus(table))
        table.hold()
    assert paid == tiers(5, 4, 8, 7)


def test_each_goal_counts_its_own():
    kinds = ("bowl", "cavity", "ground", "platform", "star", "none")
    table = Table(*(bird(nest, nest=nest, egg_limit=9) for nest in kinds))
    rows = {
        FOREST: [("bowl", 1), ("bowl", 2), ("bowl", 0), ("star", 4)],
        GRASSLAND: [("cavity", 5), ("none", 0)],
        WETLAND: [("platform", 9), ("ground", 0), ("platform", 1)],
    }
    for row, birds in rows.items():
        for name, eggs in birds:
            table.place(row, name, eggs=eggs)
    counts = [goal_count(table.mats[0], goal) for goal in table.rules.goals.rows]
    assert counts == [4, 7, 2, 5, 3, 10, 3, 7, 2, 9, 1, 4, 3, 14, 9, 5]


def points_for(round_, counts, **changes):
    table = Table(bird("Roomy", egg_limit=9), players=len(counts), **changes)
    table.state.round = round_ - 1
    table.state.goals[round_ - 1] = GOALS.index("Eggs in the forest")
    for seat, count in enumerate(counts):
        table.place(FOREST, "Roomy", seat, eggs=count)
    return [goal_points(table.state, table.rules, seat) for seat in range(len(counts))]


@pytest.mark.parametrize(
    ("round_", "counts", "points"),
    [
        (1, [4, 4], [2, 2]),
        (2, [3, 3, 1], [3, 3, 1]),
        (3, [6, 2], [6, 3]),
        (4, [1, 0, 0], [7, 0, 0]),
        (4, [5, 4, 3, 2, 1], [7, 4, 3, 0, 0]),
        (4, [2, 1, 1, 1], [7, 2, 2, 2]),
    ],
)
def test_green_goals_rank_the_players(round_, counts, points):
    assert points_for(round_, counts) == points


def test_blue_goals_pay_the_count_up_to_five():
    assert points_for(1, [0, 3, 3, 8], goal_side="blue") == [0, 3, 3, 5]


def test_the_goals_come_from_four_tiles_and_any_face():
    goals = [
        row | {"name": f"{n}"} for n, row in enumerate(GAME.rule_settings["goals"].default_rows)
    ]
    game, seen = Position(GAME, 2, goals=goals), set()
    for _ in range(40):
        state = GAME.state()
        GAME.reset(state, game.rules, game.chance)
        assert len({goals[goal]["tile"] for goal in state.goals[:4]}) == 4
        seen |= {*state.goals[:4]}
    assert len(seen) == 16


def test_the_score_adds_up_and_food_breaks_ties():
    table = holding_bonus("Oologist", bird("Prize", points=9, cost="rodent"))
    put(table.state.bonus_cards[0], BONUS_CARDS.index("Rodentologist"))
    table.place(FOREST, "Prize", eggs=3)
    table.hold()
    table.mats[0].cached, table.mats[0].tucked, table.mats[0].goal_points = 4, 5, 6
    table.mats[1].goal_points = 9 + 2 + 3 + 4 + 5 + 6
    assert list(table.result().scores[:2]) == [29, 29] and table.result().winners == 0b11
    table.food(1, fish=1)
    assert table.result().winners == 0b10
