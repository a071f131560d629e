"""Does skill pay, and does one style dominate?"""

from dataclasses import replace

from analysis.measures.figures import Figure
from analysis.measures.intervals import ALPHA
from analysis.questions.experiment import FOCUS, Experiment
from analysis.runs.store import Job
from simcore.engine.match import Player

_FEWEST_GAMES = 1000
_FEWEST_SEARCH_GAMES = 60


def measure(experiment: Experiment) -> list[Figure]:
    game, setup = experiment.study.game, experiment.study.baseline
    scripts = [name for name in setup.policy_names if setup.player(name).policy != "search"]
    games = max(experiment.games // len(scripts), min(experiment.games, _FEWEST_GAMES))
    usual = experiment.cell.policy if experiment.cell.policy in scripts else game.default_policy

    def job(lone: Player, field: str, games: int) -> Job:
        return experiment.job(
            experiment.match(others=experiment.player(field), lineup=[lone]), games
        )

    matrix = {
        (lone, field): job(experiment.player(lone, FOCUS), field, games)
        for lone in scripts
        for field in scripts
        if lone != field
    }
    rungs = dict.fromkeys(
        name for name in ("random", "casual", "skilled", usual) if name in scripts
    )
    ladder = {(lone, usual): job(experiment.player(lone, FOCUS), usual, games) for lone in rungs}
    searcher = experiment.player("search", FOCUS)
    budget = searcher.budget or game.search.budget
    fewest = min(experiment.games, _FEWEST_SEARCH_GAMES)
    search_games = experiment.study.file.search_games or max(experiment.games // 100, fewest)
    for rung in sorted({max(2, budget >> halvings) for halvings in range(4)}):
        ladder[f"search {rung}", usual] = job(replace(searcher, budget=rung), usual, search_games)
    experiment.play([*ladder.values(), *matrix.values()])
    return [
        experiment.against_fair_share(
            job, ALPHA / len(jobs), measure=name, group=lone, versus=field
        )
        for name, jobs in (("skill_ladder", ladder), ("deviator_win_share", matrix))
        for (lone, field), job in jobs.items()
    ]
