"""What to print on each card that the study prices."""

import difflib
import itertools
import math
import statistics
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.findings.edits import is_number
from analysis.findings.evidence import Evidence
from analysis.measures.figures import UNDECIDED, Figure, Party
from analysis.questions.analyses.cards.concluding import rarely_played
from analysis.questions.analyses.cards.pricing import (
    BOTH_WAYS,
    CURVES,
    FAIR,
    NO_DIFFERENCE,
    NOT_MEASURED,
    TOO_STRONG,
    TOO_WEAK,
)
from analysis.study.cards import filled_in

DEPENDS = "depends on the players"
_MOST_TOLD_APART, _LIKE_CARDS = 3, 2


class LikeCard(NamedTuple):
    name: str
    value: float


@dataclass(frozen=True)
class CardPrice:
    """By the ablest policy.

    Attributes:
        verdict: Over all the player counts.
        value: The fair value for all of them. NaN if there is none.
        figures: The fair value at each player count.
        dissent: That of another policy, if it is surely another.
        alike: The existing cards most like it, with what they have in the column.
        usual: The least and the most that any existing card has there.
        blurred_by: A card in the deck that is too strong at any value, and so adds much luck.
    """

    card: str
    printed: float
    verdict: str
    value: float
    figures: list[Figure]
    dissent: Figure | None
    alike: list[LikeCard]
    usual: tuple[float, float]
    is_unplayed: bool
    is_unplayed_when_fair: bool
    blurred_by: str


@dataclass(frozen=True)
class Prices:
    """Of more cards than the answer has sentences for, the furthest from fair first."""

    prices: list[CardPrice]


def _unlikeness(one: Any, other: Any) -> float:
    if is_number(one) and is_number(other):
        return abs(one - other)
    if isinstance(one, list):
        return len(set(one) ^ set(other)) / max(1, len({*one, *other}))
    return 1 - difflib.SequenceMatcher(None, str(one).split(), str(other).split()).ratio()


def _alike(card: Mapping[str, Any], others: list[Mapping[str, Any]], column: str) -> list[LikeCard]:
    """By the other columns, each against how much it usually differs (after Gower)."""
    distances = [0.0] * len(others)
    for key in sorted(card.keys() - {"name", "copies", column}):
        gaps = [_unlikeness(card[key], other[key]) for other in others]
        if any(gaps):
            usual = statistics.fmean(gaps)
            distances = [sum_ + gap / usual for sum_, gap in zip(distances, gaps, strict=True)]
    # Where nothing else tells the cards apart, the nearest in the column itself.
    nearness = [abs(other[column] - card[column]) for other in others]
    order = sorted(range(len(others)), key=lambda at: (distances[at], nearness[at]))
    return [LikeCard(others[at]["name"], others[at][column]) for at in order[:_LIKE_CARDS]]


def curve_of(evidence: Evidence, card: str, party: Party) -> list[Figure]:
    """The card's effect at each value that was tried, which is the figure's `versus`."""
    points = (p for name in CURVES.values() for p in evidence.select(name, party, group=card))
    return sorted(points, key=lambda point: float(point.versus))


def bounds_of(figure: Figure) -> tuple[float, float]:
    """A bound that can't be given is an open end."""
    low = -math.inf if math.isnan(figure.low) else figure.low
    return low, math.inf if math.isnan(figure.high) else figure.high


def are_apart(one: Figure, other: Figure) -> bool:
    (low, high), (other_low, other_high) = bounds_of(one), bounds_of(other)
    return high < other_low or other_high < low


def _one_value(figures: list[Figure]) -> float:
    """Where the player counts may agree, the surer figures count for more."""
    valued = [figure for figure in figures if not math.isnan(figure.estimate)]
    if not valued:
        return math.nan
    differ = any(itertools.starmap(are_apart, itertools.combinations(valued, 2)))
    weights = [1 if differ else 1 / max(1e-9, each.high - each.low) ** 2 for each in valued]
    return statistics.fmean([figure.estimate for figure in valued], weights)


def _verdict(figures: list[Figure]) -> str:
    verdicts = {figure.verdict for figure in figures}
    if {TOO_STRONG, TOO_WEAK} <= verdicts:
        return DEPENDS
    first = (TOO_STRONG, TOO_WEAK, BOTH_WAYS, UNDECIDED, FAIR, NO_DIFFERENCE, NOT_MEASURED)
    return next(verdict for verdict in first if verdict in verdicts)


def _is_unplayed(evidence: Evidence, measure: str, card: str) -> bool:
    rates = evidence.select(measure, policy=evidence.ablest_policy, group=card)
    return bool(rates) and len(rarely_played(rates)) == len(rates)


def prices_of(evidence: Evidence) -> list[CardPrice]:
    """In the order in which the study names them."""
    request = evidence.manifest.get("cards")
    if not request or not request["priced"]:
        return []
    column, rows = request["column"], evidence.manifest["baseline"]["rules"][request["table"]]
    rows = filled_in(rows, column, request.get("blanks", {}))
    by_name = {row["name"]: row for row in rows}
    in_play = [row for row in by_name.values() if row.get("copies", 1)] or rows
    existing = [row for row in in_play if row["name"] not in request["priced"]] or in_play
    every = evidence.select("fair_value", policy=evidence.ablest_policy)
    overwhelming = [f.group for f in every if f.verdict == TOO_STRONG and math.isnan(f.estimate)]
    prices = []
    for card in request["priced"]:
        every = evidence.select("fair_value", group=card)
        if not (figures := [each for each in every if each.policy == evidence.ablest_policy]):
            continue
        least_gap = 1 if isinstance(by_name[card][column], int) else 0
        dissents = (
            other
            for figure in figures
            for other in every
            if other.players == figure.players and not math.isnan(other.estimate)
            if are_apart(figure, other) and not abs(other.estimate - figure.estimate) < least_gap
        )
        prices.append(
            CardPrice(
                card,
                by_name[card][column],
                _verdict(figures),
                _one_value(figures),
                figures,
                next(dissents, None),
                _alike(by_name[card], [row for row in existing if row["name"] != card], column),
                (min(row[column] for row in existing), max(row[column] for row in existing)),
                _is_unplayed(evidence, "card_play_rate", card),
                _is_unplayed(evidence, "fair_play_rate", card),
                next((other for other in overwhelming if other != card), ""),
            )
        )
    return prices


def worst_first(prices: list[CardPrice]) -> list[CardPrice]:
    def how_far_off(price: CardPrice) -> tuple[bool, float]:
        is_off = price.verdict in (TOO_STRONG, TOO_WEAK, DEPENDS)
        if math.isnan(price.value):
            return is_off, math.inf if is_off else 0
        return is_off, abs(price.value - price.printed)

    return sorted(prices, key=how_far_off, reverse=True)


def card_prices(evidence: Evidence) -> Iterator[CardPrice | Prices]:
    """With variants, they leave room for what those do."""
    prices = prices_of(evidence)
    if len(prices) <= (1 if evidence.has_variants else _MOST_TOLD_APART):
        yield from prices
    else:
        yield Prices(worst_first(prices))
        yield from worst_first(prices)[: 0 if evidence.has_variants else _MOST_TOLD_APART - 1]
