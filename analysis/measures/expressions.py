"""polars expressions over the stored games, which measures are made of."""

import itertools

import polars as pl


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
