"""Does skill pay, and does one style dominate?"""

from dataclasses import dataclass, replace
from typing import Literal

from analysis.measures.figures import FEWEST_DEALS, Figure, Party
from analysis.measures.intervals import ALPHA
from analysis.measures.measure import ByAnalysis, Measure, Unit
from analysis.measures.summary import Summary
from analysis.questions.analysis import (
    AboutParty,
    Analysis,
    for_each_party,
    groups_of,
    played_by_each_party,
)
from analysis.questions.experiment import FOCUS, Experiment
from analysis.runs.store import Job
from simcore.engine.match import Player

_FEWEST_GAMES = 1000
_FEWEST_SEARCH_GAMES = 60
_A_LITTLE = 0.1


def _play(experiment: Experiment) -> list[Figure]:
    game, setup = experiment.study.game, experiment.study.baseline
    scripts = [name for name in setup.policy_names if not setup.looks_ahead(name)]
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
    budget = searcher.parameters.get("budget", game.search.budget)
    fewest = min(experiment.games, _FEWEST_SEARCH_GAMES)
    search_games = experiment.study.file.search_games or max(experiment.games // 100, fewest)
    for rung in sorted({max(2, budget >> halvings) for halvings in range(4)}):
        lone = replace(searcher, parameters={**searcher.parameters, "budget": rung})
        ladder[f"search {rung}", usual] = job(lone, usual, search_games)
    experiment.play([*ladder.values(), *matrix.values()])
    return [
        experiment.against_fair_share(
            job, ALPHA / len(jobs), measure=name, group=lone, versus=field
        )
        for name, jobs in (("skill_ladder", ladder), ("deviator_win_share", matrix))
        for (lone, field), job in jobs.items()
    ]


Payoff = Literal["unknown", "not shown", "a little", "much"]


@dataclass(frozen=True)
class Skill(AboutParty):
    """`strongest` is the best rung, unless that is `random` too.

    Of several styles, a `dominant` one beats every other field and loses to none. Nobody is shown
    to beat a field of an `unbeaten` one."""

    payoff: Payoff
    random: Figure
    strongest: Figure | None
    compares_styles: bool
    dominant: str
    unbeaten: list[str]


def _payoff(weakest: Figure, strongest: Figure) -> Payoff:
    if weakest.n < FEWEST_DEALS:
        return "unknown"
    if strongest.diff_low <= weakest.diff_high:
        return "not shown"
    return "a little" if strongest.diff_high - weakest.diff_low <= _A_LITTLE else "much"


def _dominates(style: str, matrix: list[Figure]) -> bool:
    beats_all = all(figure.diff_low > 0 for figure in matrix if figure.group == style)
    return beats_all and all(figure.diff_high < 0 for figure in matrix if figure.versus == style)


def _conclude(summary: Summary, party: Party) -> Skill:
    ladder, matrix = (summary.select(m, party) for m in ("skill_ladder", "deviator_win_share"))
    weakest = next(rung for rung in ladder if rung.group == "random")
    judged = (rung for rung in ladder if rung.n >= FEWEST_DEALS)
    strongest = max(judged, key=lambda rung: rung.diff_low, default=weakest)
    styles = list(dict.fromkeys(groups_of(matrix)))
    beaten = {figure.versus for figure in matrix if figure.diff_low > 0}
    return Skill(
        party,
        _payoff(weakest, strongest),
        weakest,
        None if strongest is weakest else strongest,
        compares_styles=len(styles) > 2,
        dominant=next((style for style in styles if _dominates(style, matrix)), ""),
        unbeaten=[style for style in styles if style not in beaten],
    )


ANALYSIS = Analysis(
    "skill",
    position=1,
    measures=[
        Measure("skill_ladder", Unit.SHARE, ByAnalysis(None, exact=True)),
        Measure("deviator_win_share", Unit.SHARE, ByAnalysis(None, exact=True)),
    ],
    play=played_by_each_party("skill", _play),
    finding=Skill,
    conclude=for_each_party(_conclude),
)
