"""What a run would cost, without making it."""

import time
from dataclasses import dataclass

from analysis.runs import chunk
from analysis.runs.runner import Runner
from analysis.runs.workers import available_cores
from analysis.study.study import Study
from simcore.batch import play

_TRIAL_SECONDS = 0.1


@dataclass(frozen=True)
class Forecast:
    games: int
    new_games: int
    seconds: float
    disk_bytes: float


def forecast(study: Study, runner: Runner) -> Forecast:
    """Counts the study's own games. Each player count and policy is timed on its baseline."""
    games = new_games = 0
    seconds = disk_bytes = 0.0
    costs: dict[tuple[int, str], tuple[float, float, float]] = {}
    seen = set()
    for cell in study.cells:
        job = runner.job(cell.match, study.deals(cell.match))
        per_deal = cell.match.games_per_deal
        games += job.deals * per_deal
        deals = sum(gap.stop - gap.first for gap in runner.missing(job)) * (job.key not in seen)
        seen.add(job.key)
        if not deals:
            continue
        table = (cell.players, cell.policy)
        if table not in costs:
            trial = max(1, int(_TRIAL_SECONDS / runner.game_seconds(cell.match) / per_deal))
            began = time.perf_counter()
            size = len(chunk.encode(play(cell.match, trial), cell.match, job.key))
            elapsed = time.perf_counter() - began
            empty = len(chunk.encode(play(cell.match, 1), cell.match, job.key))
            costs[table] = (elapsed / trial, (size - empty) / trial, empty)
        new_games += deals * per_deal
        seconds += deals * costs[table][0]
        disk_bytes += deals * costs[table][1] + costs[table][2]
    return Forecast(
        games, new_games, seconds / min(runner.workers.count, available_cores()), disk_bytes
    )
