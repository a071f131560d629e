"""Invent Wingspan's stand-in deck: python scripts/wingspan_stand_in.py > birds.csv

The published cards are not ours to ship. These 180 birds share the published deck's totals: how
many have each power, cost, nest, habitat, egg limit, wingspan and number of points. Which bird has
what is drawn at random, but points rise with cost and fall with the strength of the power.
"""

import csv
import io
import itertools
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

SEED = 2019
T = TypeVar("T")
Bird = dict[str, Any]

COLUMNS = (
    "name", "points", "cost", "habitats", "nest", "egg_limit", "wingspan", "power", "power_amount",
    "power_food", "power_nest", "power_habitat", "prey_under", "name_has",
)  # fmt: skip
FOODS = ("invertebrate", "seed", "fish", "fruit", "rodent")
EVERYWHERE = "forest|grassland|wetland"

# For each power: a model-written guess at its strength in points, and its birds' parameters.
BROWN = {
    "gain_food": (1.2, {"fruit": 1, "invertebrate": 3, "seed": 1}),
    "take_die": (1.2, {"": 1}),
    "take_food_die": (0.4, {"invertebrate": 1, "invertebrate|fruit": 2, "seed|fruit": 1}),
    "take_or_cache": (0.8, {"seed": 6}),
    "cache": (1.3, {"": 5}),
    "egg_for_food": (0.6, {"1": 3, "2": 2}),
    "swap_food": (-1.0, {"": 1}),
    "all_gain_food": (-0.6, {"fish": 1, "fruit": 2, "invertebrate": 2, "seed": 1}),
    "all_take_die": (-0.6, {"": 2}),
    "fewest_take_die": (-1.2, {"forest": 1}),
    "lay_here": (1.3, {"": 4}),
    "lay_anywhere": (1.6, {"": 4}),
    "all_lay": (0.2, {"bowl": 1, "cavity": 1, "ground": 1}),
    "draw": (1.3, {"1": 1}),
    "draw_then_discard": (0.2, {"1": 3, "2": 5}),
    "egg_for_cards": (0.8, {"2": 2}),
    "all_draw": (-0.8, {"": 5}),
    "fewest_draw": (-1.2, {"wetland": 2}),
    "tuck_for_card": (1.2, {"": 9}),
    "tuck_for_food": (1.0, {"fruit": 1, "invertebrate": 1, "invertebrate|seed": 1, "seed": 2}),
    "tuck_for_egg_here": (1.2, {"": 6}),
    "tuck_for_egg": (1.4, {"": 1}),
    "food_for_tucks": (0.6, {"fish": 2, "seed": 3}),
    "hunt_card": (0.3, {"100": 3, "50": 1, "75": 6}),
    "hunt_dice": (-0.8, {"fish": 6, "rodent": 7}),
    "move": (0.2, {"": 8}),
    "repeat_brown": (0.8, {"": 2}),
    "repeat_predator": (-1.0, {"": 1}),
}
WHITE = {
    "played_bonus_card": (0.0, {"": 15}),
    "played_another_bird": (0.0, {"forest": 4, "grassland": 3, "this": 1, "wetland": 2}),
    "played_lay_on_each": (0.0, {"bowl": 1, "cavity": 1, "ground": 1, "platform": 1}),
    "played_draw": (-0.3, {"2": 2}),
    "played_draft": (-1.0, {"": 1}),
    "played_take_tray": (0.3, {"": 1}),
    "played_gain_food": (0.5, {"fish": 1, "seed": 1}),
    "played_take_dice": (-1.0, {"fish": 1, "invertebrate": 1}),
}
PINK = {
    "on_eggs_lay": (1.0, {"bowl": 3, "cavity": 1, "ground": 1}),
    "on_bird_gain_food": (0.0, {"forest invertebrate": 1, "wetland fish": 1}),
    "on_bird_tuck": (-0.5, {"grassland": 1}),
    "on_food_cache": (-0.5, {"rodent": 1}),
    "on_hunt_take_die": (0.0, {"": 3}),
}
PLAIN = {"none": (0.0, {"": 6})}

# For each colour's powers, and each total cost: the number of birds and the sum of their points.
GROUPS = (
    (BROWN, {1: (46, 110), 2: (49, 185), 3: (30, 173)}),
    (WHITE, {0: (1, 1), 1: (8, 16), 2: (15, 58), 3: (13, 74)}),
    (PINK, {0: (2, 3), 1: (2, 5), 2: (5, 20), 3: (3, 16)}),
    (PLAIN, {2: (2, 15), 3: (4, 34)}),
)
POINTS = {0: 7, 1: 13, 2: 22, 3: 35, 4: 37, 5: 34, 6: 12, 7: 7, 8: 8, 9: 5}
EGG_LIMITS = {1: 12, 2: 69, 3: 46, 4: 33, 5: 13, 6: 5}
NESTS = {"bowl": 40, "cavity": 40, "ground": 42, "platform": 39, "star": 17}
NESTLESS = 2
HABITATS = {
    "forest": 44, "forest|grassland": 14, EVERYWHERE: 28, "forest|wetland": 2, "grassland": 33,
    "grassland|wetland": 11, "wetland": 48,
}  # fmt: skip
WINGSPANS = {
    (8, 8): 1, (12, 27): 44, (28, 30): 18, (31, 40): 26, (41, 41): 2, (42, 49): 12, (50, 65): 16,
    (66, 74): 6, (75, 82): 10, (83, 99): 7, (100, 130): 20, (131, 210): 15, (211, 250): 2,
    (277, 277): 1,
}  # fmt: skip
EITHER_COSTS = {
    "invertebrate / seed": 11, "invertebrate / seed / fruit": 7, "invertebrate / fish": 6,
    "invertebrate / fruit": 5, "invertebrate / rodent": 2,
}  # fmt: skip
# In the other costs, for each icon: how often it appears, and on how many birds.
ICONS = {
    "invertebrate": (99, 80), "seed": (84, 60), "fish": (33, 25), "fruit": (31, 26),
    "rodent": (33, 24), "wild": (37, 31),
}  # fmt: skip
ONLY_INVERTEBRATES = 19
NAME_WORDS = {"body_part": 45, "place": 38, "colour": 63, "person": 20}

TRADES = ("Angler", "Baker", "Cobbler", "Drover", "Ferryman", "Forager", "Gleaner", "Hedger")
PLACES = ("Fenland", "Harbour", "Canyon", "Moorland", "Delta", "Tundra", "Island", "Mesa")
COLOURS = ("Amber", "Cobalt", "Russet", "Jade", "Ivory", "Ochre", "Slate", "Crimson", "Teal")
PARTS = ("Billed", "Crested", "Tailed", "Winged", "Throated", "Legged", "Naped")
SHAPES = ("Long", "Short", "Broad", "Fine", "Curl")
MANNERS = ("Lesser", "Greater", "Shy", "Bold", "Dapper", "Drowsy", "Nimble", "Noisy", "Solemn")
KINDS = (
    "Pipwit", "Tootle", "Dabbet", "Skirl", "Fennick", "Churrel", "Wimble", "Quillet", "Tarrow",
    "Hoolet", "Plim", "Snipkin", "Gannock", "Twitchet", "Burrel", "Loomer",
)  # fmt: skip


class Dealer:
    """Draws only through `random()`, whose sequence Python keeps from version to version."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed).random

    def below(self, count: int) -> int:
        return int(self.random() * count)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())

    def deck(self, counts: Mapping[T, int]) -> list[T]:
        return self.shuffled([item for item, count in counts.items() for _ in range(count)])

    def settle(self, items: list[T], misfit: Callable[[], int]) -> None:
        """Swap pairs, undoing any swap that makes things worse, until nothing misfits."""
        present = misfit()
        while present:
            a, b = self.below(len(items)), self.below(len(items))
            items[a], items[b] = items[b], items[a]
            if (after := misfit()) <= present:
                present = after
            else:
                items[a], items[b] = items[b], items[a]


def deal_powers(dealer: Dealer) -> list[Bird]:
    birds = []
    for powers, costs in GROUPS:
        totals = dealer.deck({total: count for total, (count, _) in costs.items()})
        for power, (strength, variants) in powers.items():
            for parameters in dealer.deck(variants):
                total = totals.pop()
                bird = {"power": power, "strength": strength, "total": total}
                bird["group"] = (next(iter(powers)), total, *costs[total])
                birds.append(bird | power_cells(power, parameters))
    return birds


def power_cells(power: str, parameters: str) -> Bird:
    cells = {}
    for word in parameters.split():
        if word.isdigit():
            cells["prey_under" if power == "hunt_card" else "power_amount"] = word
        elif word.startswith(FOODS):
            cells["power_food"] = word
        else:
            cells["power_nest" if word in NESTS else "power_habitat"] = word
    return cells


def deal_points(birds: list[Bird], dealer: Dealer) -> None:
    """Rank the birds by the points that they deserve, and then make each group's sum exact."""

    def deserved(bird: Bird) -> float:
        *_, count, points = bird["group"]
        return points / count - bird["strength"] + 2.5 * (dealer.random() - 0.5)

    ranked = sorted(birds, key=deserved)
    for bird, points in zip(ranked, sorted(dealer.deck(POINTS)), strict=True):
        bird["points"] = points
    excess = {bird["group"]: -bird["group"][-1] for bird in birds}
    for bird in birds:
        excess[bird["group"]] += bird["points"]
    while any(excess.values()):
        giver, taker = dealer.pick(birds), dealer.pick(birds)
        gap = excess[giver["group"]] - excess[taker["group"]]
        if giver["points"] == taker["points"] + 1 and (gap > 1 or dealer.random() < 0.02 * gap):
            giver["points"], taker["points"] = taker["points"], giver["points"]
            excess[giver["group"]] -= 1
            excess[taker["group"]] += 1


def deal_costs(birds: list[Bird], dealer: Dealer) -> None:
    cheapest = dealer.shuffled([bird for bird in birds if bird["total"] == 1])
    for bird, cost in zip(cheapest, dealer.deck(EITHER_COSTS), strict=False):
        bird["cost"] = cost
    plain = [bird for bird in birds if "cost" not in bird]
    ends = [0, *itertools.accumulate(bird["total"] for bird in plain)]
    icons = dealer.deck({icon: count for icon, (count, _) in ICONS.items()})

    def misfit() -> int:
        costs = [set(icons[start:end]) for start, end in itertools.pairwise(ends)]
        shown = [icon for cost in costs for icon in cost]
        wrong = sum(abs(shown.count(icon) - count) for icon, (_, count) in ICONS.items())
        return wrong + abs(costs.count({"invertebrate"}) - ONLY_INVERTEBRATES)

    dealer.settle(icons, misfit)
    for bird, (start, end) in zip(plain, itertools.pairwise(ends), strict=True):
        bird["cost"] = " + ".join(sorted(icons[start:end], key=list(ICONS).index))


def suits(bird: Bird, habitats: str) -> bool:
    """Whether the power makes sense in these rows. Cards come from the wetland, as in the game."""
    power = bird["power"]
    if power == "move" or bird.get("power_habitat") == "this":
        return "|" in habitats if power != "move" else habitats == EVERYWHERE
    if power in ("played_another_bird", "fewest_take_die", "fewest_draw"):
        return bird["power_habitat"] in habitats
    if power in ("draw", "draw_then_discard", "all_draw"):
        return habitats == "wetland"
    if power in ("gain_food", "take_die", "take_food_die", "take_or_cache", "cache"):
        return "forest" in habitats
    return "grassland" in habitats if power.startswith("lay_") else True


def deal_homes(birds: list[Bird], dealer: Dealer) -> None:
    habitats = dealer.deck(HABITATS)
    dealer.settle(habitats, lambda: len(birds) - sum(map(suits, birds, habitats)))
    spans = [low + dealer.below(high - low + 1) for low, high in dealer.deck(WINGSPANS)]
    for bird, rows, span in zip(birds, habitats, spans, strict=True):
        bird |= {"habitats": rows, "wingspan": span}
    # Some birds that lay in others' nests have none, and those that lay in their own have room.
    for bird in [bird for bird in birds if bird["power"] == "on_eggs_lay"][:NESTLESS]:
        bird |= {"nest": "none", "egg_limit": 0}
    nesting = [bird for bird in birds if "nest" not in bird]
    layers = [place for place, bird in enumerate(nesting) if bird["power"].endswith("_here")]
    limits = dealer.deck(EGG_LIMITS)
    dealer.settle(limits, lambda: sum(limits[place] < 3 for place in layers))
    for bird, nest, limit in zip(nesting, dealer.deck(NESTS), limits, strict=True):
        bird |= {"nest": nest, "egg_limit": limit}


def deal_names(birds: list[Bird], dealer: Dealer) -> None:
    marks = {kind: dealer.deck({True: n, False: len(birds) - n}) for kind, n in NAME_WORDS.items()}
    taken = {""}
    for place, bird in enumerate(birds):
        kinds, name = [kind for kind in NAME_WORDS if marks[kind][place]], ""
        while name in taken:
            name = invent_name(kinds, dealer)
        taken.add(name)
        bird |= {"name": name, "name_has": "|".join(kind for kind in kinds if kind != "person")}


def invent_name(kinds: list[str], dealer: Dealer) -> str:
    words = [f"{dealer.pick(TRADES)}'s"] if "person" in kinds else []
    if "body_part" in kinds:
        words.append(
            f"{dealer.pick(COLOURS if 'colour' in kinds else SHAPES)}-{dealer.pick(PARTS)}"
        )
    elif "colour" in kinds:
        words.append(dealer.pick(COLOURS))
    if "place" in kinds:
        words.append(dealer.pick(PLACES))
    return " ".join([*(words or [dealer.pick(MANNERS)]), dealer.pick(KINDS)])


def stand_in_csv(seed: int = SEED) -> str:
    dealer = Dealer(seed)
    birds = deal_powers(dealer)
    for deal in (deal_points, deal_costs, deal_homes, deal_names):
        deal(birds, dealer)
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(sorted(birds, key=lambda bird: bird["name"]))
    return text.getvalue()


if __name__ == "__main__":
    sys.stdout.write(stand_in_csv())
