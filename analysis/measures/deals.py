"""The polars pipeline from stored games to one value for each deal and measure."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from analysis.runs.store import WINDOW, Job, Store
from analysis.study.errors import StudyError
from simcore.engine.match import Match
from simcore.kit.records import Array

Label = tuple[str, str]


@dataclass(frozen=True)
class Deals:
    """`values[measure, deal]`, each the mean over that deal's rotations."""

    values: Array
    games: pl.DataFrame
    totals: Array | int


def win_share(seat: int) -> pl.Expr:
    """A k-way tie is 1/k of a win."""
    winners = pl.col("winners")
    return (winners & (1 << seat)).sign() / winners.bitwise_count_ones()


def score(seat: int) -> pl.Expr:
    return pl.col(f"score_{seat + 1}")


def margin(players: int) -> pl.Expr:
    scores = [score(seat) for seat in range(players)]
    lower_of_two = [pl.min_horizontal(pair) for pair in itertools.combinations(scores, 2)]
    return pl.max_horizontal(scores) - pl.max_horizontal(lower_of_two)


def of_player(name: str, by_seat: list[pl.Expr], seats_taken: int = 1) -> pl.Expr:
    own = (value * (pl.col(f"player_{seat + 1}") == name) for seat, value in enumerate(by_seat))
    return pl.sum_horizontal(own) / seats_taken


def standard_measures(match: Match) -> dict[Label, pl.Expr]:
    """Each seat's win share comes first."""
    groups = [member.name for member in match.members] if match.lineup else []
    ends = tuple(end.name for end in match.game.all_ends)
    return _standard_measures(match.players, tuple(groups), ends)


@functools.lru_cache(64)
def _standard_measures(
    players: int, members: tuple[str, ...], ends: tuple[str, ...]
) -> dict[Label, pl.Expr]:
    by_seat = {
        "win_share": [win_share(seat) for seat in range(players)],
        "score": [score(seat) for seat in range(players)],
    }
    measures: dict[Label, pl.Expr] = {}
    for measure, values in by_seat.items():
        measures |= {(measure, f"seat_{seat + 1}"): value for seat, value in enumerate(values)}
    for (measure, values), name in itertools.product(by_seat.items(), dict.fromkeys(members)):
        measures[f"player_{measure}", name] = of_player(name, values, members.count(name))
    measures["length", ""] = pl.col("length")
    measures["tie_rate", ""] = pl.col("winners").bitwise_count_ones() > 1
    measures["margin", ""] = margin(players)
    return measures | {("end", end): pl.col("end") == end for end in ends}


def by_deal(store: Store, job: Job, measures: list[pl.Expr]) -> Iterator[Deals]:
    """Column `i` of the nth window is deal `n * WINDOW + i` in every job, so jobs pair by deal."""
    per_deal = job.match.games_per_deal
    named = [measure.alias(str(index)) for index, measure in enumerate(measures)]
    needed = {name for measure in measures for name in measure.meta.root_names()}
    for number, window in enumerate(store.windows(job, sorted(needed | {"game", "deal"}))):
        games = _in_order(window.games, number * WINDOW * per_deal, job)
        values = np.empty((len(measures), len(games) // per_deal))
        for row, column in zip(values, games.select(named), strict=True):
            rotations = column.to_numpy()
            row[:] = rotations[::per_deal]
            for rotation in range(1, per_deal):
                row += rotations[rotation::per_deal]
        yield Deals(values / per_deal if per_deal > 1 else values, games, window.totals)


def _in_order(games: pl.DataFrame, first_game: int, job: Job) -> pl.DataFrame:
    expected = np.arange(first_game, first_game + len(games)) // job.match.games_per_deal
    if np.array_equal(games["deal"].to_numpy(), expected):
        return games
    games = games.sort("game")
    if not np.array_equal(games["deal"].to_numpy(), expected):
        raise StudyError(f"the games under {job.key} are not the deals that they should be.")
    return games
