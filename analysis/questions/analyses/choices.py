"""What does a player lose by never taking one kind of action?"""

from dataclasses import replace

from analysis.measures.figures import Figure
from analysis.measures.intervals import ALPHA
from analysis.questions.experiment import FOCUS, Experiment, effect_figure


def measure(experiment: Experiment) -> list[Figure]:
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
