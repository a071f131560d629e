"""The `bonus_cards` table: its columns, and which birds each card counts."""

from collections.abc import Callable, Sequence

from simcore import Row, RuleError, column

from .birds import Bird, spelled
from .terms import FOOD_NAMES, HABITAT_NAMES, NAME_TAGS, NEST_NAMES, Condition, Power

PREDATORS = (Power.HUNT_CARD, Power.HUNT_DICE)
FLOCKING = (
    Power.TUCK_FOR_CARD,
    Power.TUCK_FOR_FOOD,
    Power.TUCK_FOR_EGG_HERE,
    Power.TUCK_FOR_EGG,
    Power.FOOD_FOR_TUCKS,
    Power.ON_BIRD_TUCK,
)


class BonusCard(Row):
    counts = column(Condition, "What the card counts")
    word = column(str, "The food, habitat, nest, kind of word or text that it names", default="")
    number = column(int, "The points, wingspan or eggs that it names", 0, 1000, default=0)
    points_each = column(int, "Points for each one counted", 0, 20, default=0)
    low_count = column(int, "Count that reaches the lower tier; blank for none", 0, 50, default=0)
    low_points = column(int, "Points of the lower tier", 0, 50, default=0)
    high_count = column(int, "Count that reaches the higher tier; blank for none", 0, 50, default=0)
    high_points = column(int, "Points of the higher tier, in place of the lower", 0, 50, default=0)

    share_of_deck: float


_ICONS = (*FOOD_NAMES, "wild")
_WORDS = {
    Condition.NAME_HAS: NAME_TAGS,
    Condition.EATS: _ICONS,
    Condition.EATS_ONLY: _ICONS,
    Condition.LIVES_ONLY_IN: HABITAT_NAMES,
    Condition.NESTS_IN: NEST_NAMES,
}
_NEED_A_NUMBER = (Condition.WINGSPAN_AT_MOST, Condition.WINGSPAN_OVER, Condition.EGGS_AT_LEAST)


def read_bonus_cards(cards: Sequence[BonusCard], birds: Sequence[Bird]) -> list[str]:
    """Mark each bird with the cards that count it, or could once it has eggs. Returns warnings."""
    icons = [_icons_of(bird) for bird in birds]
    for row, card in enumerate(cards):
        _check(card, row)
        test = _test_of(card)
        counted = [bird for bird, shown in zip(birds, icons, strict=True) if test(bird, shown)]
        card.share_of_deck = len(counted) / len(birds)
        for bird in counted:
            bird.bonus_cards |= 1 << row
    dead = [c.name for c in cards if not c.share_of_deck and c.counts < Condition.SHORTEST_ROW]
    return [f"bonus_cards: no bird in the deck counts for {', '.join(dead)}."] if dead else []


def _check(card: BonusCard, row: int) -> None:
    def refuse(cell: str, allowed: str) -> RuleError:
        problem = f"{getattr(card, cell)!r} does not suit {card.name}. Allowed: {allowed}."
        return RuleError("bonus_cards", problem, row, cell)

    condition = Condition(card.counts)
    if condition in _WORDS and spelled(card.word) not in _WORDS[condition]:
        raise refuse("word", ", ".join(_WORDS[condition]))
    if condition == Condition.NAME_CONTAINS and not card.word:
        raise refuse("word", "the text to look for in a bird's name")
    if condition in _NEED_A_NUMBER and not card.number:
        raise refuse("number", "1 or more")
    if card.low_points and not card.low_count:
        raise refuse("low_count", "1 or more, since the tier has points")
    if (card.high_points or card.high_count) and card.high_count <= card.low_count:
        raise refuse("high_count", f"more than low_count, which is {card.low_count}")


def _icons_of(bird: Bird) -> set[str]:
    price = bird.price
    shown = {name for i, name in enumerate(FOOD_NAMES) if price.icons[i] or price.either >> i & 1}
    return shown | {"wild"} if price.wild else shown


def _plain(text: str) -> str:
    return text.casefold().replace("’", "'")


def _test_of(card: BonusCard) -> Callable[[Bird, set[str]], bool]:
    word, number = spelled(card.word), card.number
    tests: dict[int, Callable[[Bird, set[str]], bool]] = {
        Condition.NAME_HAS: lambda bird, _: word in bird.name_has,
        Condition.NAME_CONTAINS: lambda bird, _: _plain(card.word) in _plain(bird.name),
        Condition.POINTS_AT_MOST: lambda bird, _: bird.points <= number,
        Condition.WINGSPAN_AT_MOST: lambda bird, _: bird.wingspan <= number,
        Condition.WINGSPAN_OVER: lambda bird, _: bird.wingspan > number,
        Condition.EATS: lambda _, icons: word in icons,
        Condition.EATS_ONLY: lambda _, icons: icons == {word},
        Condition.LIVES_ONLY_IN: lambda bird, _: bird.rows == 1 << HABITAT_NAMES.index(word),
        Condition.NESTS_IN: lambda bird, _: bool(bird.nests >> NEST_NAMES.index(word) & 1),
        Condition.FLOCKING: lambda bird, _: bird.ability in FLOCKING,
        Condition.PREDATOR: lambda bird, _: bird.ability in PREDATORS,
        Condition.EGGS_AT_LEAST: lambda bird, _: bird.egg_limit >= number,
    }
    return tests.get(card.counts, lambda bird, _: False)
