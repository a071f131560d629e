"""The measures of every study, each declared once. An analysis declares its own."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import polars as pl

from analysis.measures.expressions import margin, of_player, score, win_share
from analysis.measures.measure import (
    Average,
    ByAnalysis,
    Counted,
    Layout,
    LengthQuantile,
    Measure,
    RealGames,
    ShareOfGames,
    Unit,
    WidestSeatGap,
)
from simcore.engine.match import OTHERS

OfSeat = Callable[[int], pl.Expr]


def _by_seat(value: OfSeat) -> Callable[[Layout], dict[str, pl.Expr]]:
    return lambda layout: {f"seat_{seat + 1}": value(seat) for seat in range(layout.players)}


def _by_player(value: OfSeat) -> Callable[[Layout], dict[str, pl.Expr]]:
    def values(layout: Layout) -> dict[str, pl.Expr]:
        seats = [value(seat) for seat in range(layout.players)]
        return {name: of_player(name, seats, layout.members.count(name)) for name in layout.members}

    return values


def _of_seat(noun: str) -> Callable[[str], str]:
    return lambda seat: f"{seat.replace('_', ' ') or 'each seat'}’s {noun}"


def _of_player(noun: str) -> Callable[[str], str]:
    owners = {OTHERS: "each other player", "": "each player"}
    return lambda name: f"{owners.get(name, name)}’s {noun}"


def _ending(end: str) -> str:
    return f"the share of games that end “{end.replace('_', ' ')}”" if end else "each way of ending"


def _quantile(name: str, share: float, label: str, caption: str) -> Measure:
    method = LengthQuantile(share)
    return Measure(name, Unit.LENGTH, method, label, caption, interest=0.3, topic="length")


# Interest follows what a designer asks first. Scores explain a change more than they are one.
STANDARD = (
    Measure(
        "win_share",
        Unit.SHARE,
        ShareOfGames(_by_seat(win_share)),
        _of_seat("win share"),
        interest=0.2,
        topic="seat_gap",
        is_win_share=True,
    ),
    Measure(
        "score",
        Unit.POINTS,
        Average(_by_seat(score)),
        _of_seat("score"),
        interest=0.3,
        topic="score",
    ),
    Measure(
        "player_win_share",
        Unit.SHARE,
        ShareOfGames(_by_player(win_share)),
        _of_player("win share"),
        interest=2.5,
        is_win_share=True,
    ),
    Measure(
        "player_score",
        Unit.POINTS,
        Average(_by_player(score)),
        _of_player("score"),
        interest=0.3,
        topic="score",
    ),
    Measure(
        "length",
        Unit.LENGTH,
        Average(lambda layout: pl.col("length")),
        "the mean game length",
        "Mean",
        interest=1.5,
    ),
    _quantile("length_p10", 0.1, "the length of a short game (10th percentile)", "Short (1 in 10)"),
    _quantile("length_p50", 0.5, "the median game length", "Median"),
    _quantile("length_p90", 0.9, "the length of a long game (90th percentile)", "Long (1 in 10)"),
    Measure(
        "seat_gap",
        Unit.SHARE,
        WidestSeatGap(),
        "the gap between the best and worst seat",
        interest=1.0,
        counts_events=False,
    ),
    Measure(
        "tie_rate",
        Unit.SHARE,
        ShareOfGames(lambda layout: pl.col("winners").bitwise_count_ones() > 1),
        "the share of tied games",
        "Games with a shared win",
        interest=0.5,
    ),
    Measure(
        "margin",
        Unit.POINTS,
        Average(lambda layout: margin(layout.players)),
        "the winning margin",
        "Winning margin",
        interest=0.4,
    ),
    Measure(
        "end",
        Unit.SHARE,
        ShareOfGames(lambda layout: {end: pl.col("end") == end for end in layout.ends}),
        _ending,
        interest=0.5,
        topic="end",
    ),
    Measure("playtest_length", Unit.LENGTH, RealGames("length")),
    Measure("playtest_score", Unit.POINTS, RealGames("score")),
)


def standard_measures(counters: Iterable[str]) -> list[Measure]:
    """A game may be older than a measure, so a counter of the same name goes first."""
    taken = set(counters)
    return [measure for measure in STANDARD if measure.name not in taken]


def counter_measure(name: str, role: str, per_seat: bool) -> Measure:
    unit = {"share": Unit.SHARE, "points": Unit.POINTS}.get(role, Unit.COUNT)
    return Measure(name, unit, Counted(per_seat))


@functools.lru_cache(64)
def averages_of(layout: Layout) -> dict[tuple[Measure, str], pl.Expr]:
    """The expression for each measure and group that is a mean over the stored games."""
    return {
        (measure, group): value
        for measure in standard_measures(layout.counters)
        if isinstance(measure.method, Average)
        for group, value in measure.method.by_group(layout).items()
    }


class Measures:
    """Those of one study, by name: the standard ones, the game's counters and its analyses'."""

    def __init__(self, game: Mapping[str, Any], of_analyses: Iterable[Measure] = ()) -> None:
        counters = [
            counter_measure(name, counter["role"], counter["per_seat"])
            for name, counter in game["counters"].items()
        ]
        every = (*standard_measures(game["counters"]), *counters, *of_analyses)
        self._by_name = {measure.name: measure for measure in every}

    def __getitem__(self, name: str) -> Measure:
        """A folder from a later release may have one that this release doesn't know."""
        return self._by_name.get(name) or Measure(name, Unit.COUNT, ByAnalysis())

    def __iter__(self) -> Iterator[Measure]:
        return iter(self._by_name.values())
