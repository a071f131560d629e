"""polars expressions over the stored games, which measures are made of."""

import itertools

import polars as pl

from simcore.kit.contest import Contest


def win_share(seat: int) -> pl.Expr:
    """A k-way tie is 1/k of a win."""
    winners = pl.col("winners")
    return (winners & (1 << seat)).sign() / winners.bitwise_count_ones()


def score(seat: int) -> pl.Expr:
    return pl.col(f"score_{seat + 1}")


def first_seats(contest: Contest) -> list[int]:
    """A seat for each side. Partners have the same stored score, and win together."""
    return [seats[0] for seats in contest.sides]


def winning_sides(contest: Contest) -> pl.Expr:
    """The winners, with a team standing as its first seat alone."""
    if contest.is_free_for_all:
        return pl.col("winners")
    return pl.col("winners") & sum(1 << seat for seat in first_seats(contest))


def side_share(contest: Contest, seat: int) -> pl.Expr:
    """The share of the win that goes to this seat's side. A game won by all is a whole win."""
    won = (pl.col("winners") & (1 << seat)).sign()
    if contest.is_common:
        return won.cast(pl.Float64)
    return won / winning_sides(contest).bitwise_count_ones()


def margin(contest: Contest) -> pl.Expr:
    scores = [score(seat) for seat in first_seats(contest)]
    lower_of_two = [pl.min_horizontal(pair) for pair in itertools.combinations(scores, 2)]
    return pl.max_horizontal(scores) - pl.max_horizontal(lower_of_two)


def of_player(name: str, by_seat: list[pl.Expr], seats_taken: int = 1) -> pl.Expr:
    own = (value * (pl.col(f"player_{seat + 1}") == name) for seat, value in enumerate(by_seat))
    return pl.sum_horizontal(own) / seats_taken
