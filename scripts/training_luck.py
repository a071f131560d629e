"""How often the intervals of learned players cover the mean over many seeds.

    python scripts/training_luck.py GOAL [TRAINING_GAMES]

It plays Pig with six and with eight sides. `FOUNDATION_LUCK` is chosen by it.
"""

import sys
import tempfile
from pathlib import Path

import polars as pl

import analysis

PIG = Path(__file__).parents[1] / "examples" / "pig.py"
SEEDS, GAMES = 24, 32_768
MEASURES = ["win_share", "seat_gap", "score", "margin", "length", "length_p50"]


def summary(seed: int, goal: int, training_games: int) -> pl.DataFrame:
    study = {
        "game": str(PIG),
        "games": GAMES,
        "seed": seed,
        "policy": "learned",
        "policies": {"learned": {"training_games": training_games}},
        "rules": {"goal": goal},
        "variants": [{"name": "eight sides", "rules": {"sides": 8}}],
    }
    with tempfile.TemporaryDirectory() as folder:
        return analysis.run(study, out=folder, report=False, workers=1).summary


def coverage(value: str, low: str, high: str) -> pl.Expr:
    return pl.col(value).mean().is_between(pl.col(low), pl.col(high)).mean().round(2).alias(value)


def main(goal: int, training_games: int = 8000) -> None:
    figures = pl.concat(summary(seed + 1, goal, training_games) for seed in range(SEEDS))
    covered = (
        figures.filter(pl.col("measure").is_in(MEASURES))
        .group_by("variant", "measure", "group", maintain_order=True)
        .agg(coverage("estimate", "low", "high"), coverage("diff", "diff_low", "diff_high"))
    )
    print(covered.write_csv())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
