"""Is the game decided early?"""

from dataclasses import replace

import polars as pl

from analysis.measures.figures import Figure
from analysis.questions.experiment import Experiment, figure_of
from simcore.engine.match import Probe
from simcore.engine.probes import TENTHS


def _share_won_by(leaders: str) -> pl.Expr:
    winners = pl.col("winners")
    return (winners & pl.col(leaders)).bitwise_count_ones() / winners.bitwise_count_ones()


def measure(experiment: Experiment) -> list[Figure]:
    job = experiment.job(
        replace(experiment.cell.match, probe=Probe(tracks_lead=True)), experiment.games
    )
    experiment.play([job])
    shares = {
        ("leader_win_share", f"{tenth}0%"): _share_won_by(f"leaders_{tenth}")
        / pl.col(f"leaders_{tenth}").bitwise_count_ones()
        for tenth in range(1, TENTHS + 1)
    }
    shares["comeback_rate", ""] = 1 - _share_won_by("leaders_5")
    means = experiment.mean(job, [*shares.values(), pl.col("lead_changes")])
    figures = [
        figure_of(means[at], means[at].share_interval(), measure=name, group=group)
        for at, (name, group) in enumerate(shares)
    ]
    low, high = means[-1].interval(counted=True)
    return [*figures, figure_of(means[-1], (low.clip(0), high), measure="lead_changes")]
