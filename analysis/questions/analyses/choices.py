"""What does a player lose by never taking one kind of action?"""

from dataclasses import dataclass, replace

from analysis.measures import ordering
from analysis.measures.figures import MATTERS, NEGLIGIBLE, Figure, Party
from analysis.measures.intervals import ALPHA
from analysis.measures.measure import ByAnalysis, Measure, Unit
from analysis.measures.summary import Summary
from analysis.questions.analysis import (
    AboutParty,
    Analysis,
    for_each_party,
    played_by_each_party,
)
from analysis.questions.experiment import FOCUS, Experiment, effect_figure
from simcore.engine.match import Match


def _play(experiment: Experiment) -> list[Figure]:
    jobs = {}
    for kind in experiment.study.game.action_kinds or ():
        restricted = replace(experiment.player(name=FOCUS), banned_kinds=[int(kind)])
        jobs[kind.name.lower()] = experiment.job(
            experiment.match(lineup=[restricted]), experiment.games
        )
    experiment.play(jobs.values())
    # Unrestricted, the player would win exactly an equal share of each deal's rotations.
    cost = [1 / experiment.players - experiment.focus_share]
    return [
        effect_figure(
            experiment.mean(job, cost)[0],
            ALPHA,
            ALPHA / len(jobs),
            measure="choice_cost",
            group=kind,
        )
        for kind, job in jobs.items()
    ]


@dataclass(frozen=True)
class Choices(AboutParty):
    """`dearest` is the option that costs most to give up, and `rivals` may cost as much."""

    dearest: Figure | None
    rivals: list[str]
    needless: list[str]
    harmful: list[str]


def _conclude(summary: Summary, party: Party) -> Choices:
    costs = ordering.highest_first(summary.select("choice_cost", party))
    dearest = next((cost for cost in costs if cost.verdict == MATTERS and cost.diff > 0), None)
    rivals = [c.group for c in ordering.contenders(costs)[0] if dearest and c is not dearest]
    needless = [cost.group for cost in costs if cost.verdict == NEGLIGIBLE]
    harmful = [cost.group for cost in costs if cost.verdict == MATTERS and cost.diff < 0]
    return Choices(party, dearest, rivals, needless, harmful)


def _kinds(match: Match) -> list[str]:
    return [kind.name.lower() for kind in match.game.action_kinds or ()]


ANALYSIS = Analysis(
    "choices",
    position=5,
    measures=[Measure("choice_cost", Unit.SHARE, ByAnalysis(_kinds))],
    play=played_by_each_party("choices", _play),
    finding=Choices,
    conclude=for_each_party(_conclude),
    needs="action_kinds",
)
