"""How one `search` player, at its default budget, does against a field of each script."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from analysis.runs.workers import available_cores
from benchmarks.measuring import print_table
from simcore.engine.batch import play, prepare
from simcore.engine.loading import built_in_names, load_game
from simcore.engine.match import Match, Player

_PLAYERS = 3
_SECONDS = {"random": 3, "casual": 6, "skilled": 30}
_FEWEST_DEALS = 6


def _share(match: Match, seconds: float) -> tuple[str, float]:
    prepare(match)
    began, cores = time.perf_counter(), available_cores()
    play(match, 1)
    deal_seconds = time.perf_counter() - began
    deals = max(_FEWEST_DEALS, int(seconds / deal_seconds))
    began = time.perf_counter()
    with ThreadPoolExecutor(cores) as threads:
        batches = list(threads.map(partial(play, match, deals), range(0, deals * cores, deals)))
    game_seconds = (time.perf_counter() - began) / deals / _PLAYERS
    shares = np.concatenate([batch.group_win_shares() for batch in batches])
    error = max(1.96 * shares.std(ddof=1) / len(shares) ** 0.5, 3 / len(shares))
    return f"{100 * shares.mean():.0f} ± {100 * error:.0f}%", game_seconds


def _rows() -> Iterator[tuple[object, ...]]:
    for name in built_in_names():
        game, lone = load_game(name).game, [Player("search", "lone")]
        results = [
            _share(Match(game, _PLAYERS, others=Player(field), lineup=lone), seconds)
            for field, seconds in _SECONDS.items()
        ]
        shares = (share for share, _ in results)
        yield name, game.search.budget, *shares, f"{1000 * results[-1][1]:,.0f} ms"


def strength() -> None:
    header = ("Game", "Budget", *(f"Against {field}" for field in _SECONDS), "A game takes")
    print_table(f"One search player among {_PLAYERS}", header, _rows())
