"""Holds a player of the two smallest examples against what is known of their best play."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from simcore.engine.batch import each_game
from simcore.engine.match import Match
from simcore.kit.records import Array

Strategy = Mapping[tuple[int, str], float]
"""By card and by what was done before (`p` for paying, `-` for not), the chance to pay."""

_PAYING = (1, 3)  # Bet and call
_SHOWDOWNS, _FOLDS = {"--": 1, "pp": 2, "-pp": 2}, {"p-": 1, "-p-": -1}
_DECISIONS = (("", "-p"), ("-", "p"))


def kuhn_strategy(match: Match, games: int) -> Strategy:
    """As it is seen to play. Where it never came, it is taken to toss a coin."""
    seen, paid = Counter[tuple[int, str]](), Counter[tuple[int, str]]()
    for state, moves in each_game(match, games):
        cards, history = state["hands"]["cards"][:, 0].tolist(), ""
        for move in moves:
            place = cards[len(history) % 2], history
            seen[place] += 1
            paid[place] += move in _PAYING
            history += "p" if move in _PAYING else "-"
    places = itertools.product(range(3), itertools.chain(*_DECISIONS))
    return {place: paid[place] / seen[place] if seen[place] else 0.5 for place in places}


def _first_players_chips(strategy: Strategy, cards: tuple[int, ...], history: str = "") -> float:
    if history in _FOLDS:
        return _FOLDS[history]
    if history in _SHOWDOWNS:
        return _SHOWDOWNS[history] * (1 if cards[0] > cards[1] else -1)
    pays = strategy[cards[len(history) % 2], history]
    after = [_first_players_chips(strategy, cards, history + move) for move in "p-"]
    return pays * after[0] + (1 - pays) * after[1]


def _replies(strategy: Strategy, seat: int) -> Iterator[float]:
    """The first player's chips, for each pure strategy in this seat."""
    places, deals = list(itertools.product(range(3), _DECISIONS[seat])), 6
    for choices in itertools.product((0.0, 1.0), repeat=len(places)):
        both = {**strategy, **dict(zip(places, choices, strict=True))}
        hands = itertools.permutations(range(3), 2)
        yield sum(_first_players_chips(both, cards) for cards in hands) / deals


def kuhn_exploitability(strategy: Strategy) -> float:
    """What a best reply wins a hand, on average over the two seats."""
    return (max(_replies(strategy, 0)) - min(_replies(strategy, 1))) / 2


def first_throws(match: Match, games: int) -> Array:
    """The shares of rock, paper and scissors."""
    throws: list[Any] = [moves[:2] for _, moves in each_game(match, games)]
    return np.bincount(np.ravel(throws), minlength=3) / (2 * games)
