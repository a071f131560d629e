"""Does skill pay, and does one style dominate?"""

from dataclasses import replace

from analysis.measures.extras.bench import FOCUS, Bench
from analysis.measures.intervals import ALPHA
from analysis.measures.rows import Row
from analysis.runs.store import Job
from simcore.engine.match import Player

_FEWEST_GAMES = 1000
_FEWEST_SEARCH_GAMES = 60


def measure(bench: Bench) -> list[Row]:
    game, setup = bench.study.game, bench.study.baseline
    scripts = [name for name in setup.policy_names if setup.player(name).policy != "search"]
    games = max(bench.games // len(scripts), min(bench.games, _FEWEST_GAMES))
    usual = bench.cell.policy if bench.cell.policy in scripts else game.default_policy

    def job(lone: Player, field: str, games: int) -> Job:
        return bench.job(bench.match(others=bench.player(field), lineup=[lone]), games)

    matrix = {
        (lone, field): job(bench.player(lone, FOCUS), field, games)
        for lone in scripts
        for field in scripts
        if lone != field
    }
    rungs = dict.fromkeys(
        name for name in ("random", "casual", "skilled", usual) if name in scripts
    )
    ladder = {(lone, usual): job(bench.player(lone, FOCUS), usual, games) for lone in rungs}
    searcher = bench.player("search", FOCUS)
    budget = searcher.budget or game.search.budget
    fewest = min(bench.games, _FEWEST_SEARCH_GAMES)
    search_games = bench.study.file.search_games or max(bench.games // 100, fewest)
    for rung in sorted({max(2, budget >> halvings) for halvings in range(4)}):
        ladder[f"search {rung}", usual] = job(replace(searcher, budget=rung), usual, search_games)
    bench.play([*ladder.values(), *matrix.values()])
    return [
        bench.against_fair_share(job, ALPHA / len(jobs), measure=name, group=lone, versus=field)
        for name, jobs in (("skill_ladder", ladder), ("deviator_win_share", matrix))
        for (lone, field), job in jobs.items()
    ]
