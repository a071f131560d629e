"""What does a player lose by never taking one kind of action?"""

from dataclasses import replace

from analysis.measures.extras.bench import FOCUS, Bench, effect_row
from analysis.measures.intervals import ALPHA
from analysis.measures.rows import Row


def measure(bench: Bench) -> list[Row]:
    jobs = {}
    for kind in bench.study.game.action_kinds or ():
        restricted = replace(bench.player(name=FOCUS), banned_kinds=[int(kind)])
        jobs[kind.name.lower()] = bench.job(bench.match(lineup=[restricted]), bench.games)
    bench.play(jobs.values())
    # Unrestricted, the player would win exactly an equal share of each deal's rotations.
    cost = [1 / bench.players - bench.focus_share]
    return [
        effect_row(
            bench.mean(job, cost)[0],
            ALPHA,
            ALPHA / len(jobs),
            measure="choice_cost",
            group=kind,
        )
        for kind, job in jobs.items()
    ]
