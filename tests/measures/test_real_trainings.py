"""The luck of real trainings, in Pig with a rule that only changes which dice are drawn."""

import json

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import analysis
from analysis.commands import studies
from analysis.findings.evidence import Evidence
from analysis.findings.games_needed import to_settle
from analysis.measures.figures import frame_of
from analysis.questions.measuring import measure_study
from analysis.questions.running import RunningSummary
from analysis.questions.stored import Baseline, paired_mean
from analysis.questions.tuning import play_alike
from analysis.runs.progress import Progress
from analysis.runs.resources import Resources
from analysis.runs.store import Store
from tests.helpers import EXAMPLES, edited_copy

pytestmark = [pytest.mark.xdist_group("burning pig"), pytest.mark.slow]
BURNING = (
    ("\n\n\nclass State", '\n    burn = sim.rule(0, "Rolls thrown away", 0, 999)\n\n\nclass State'),
    (
        "    state.banked[1] = rules.head_start",
        "    for _ in range(rules.burn):\n        sim.below(chance.dice, 6)",
    ),
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("burning")
    edited_copy(EXAMPLES / "pig.py", folder / "pig.py", *BURNING)
    return folder


def document(folder, **changes):
    return {
        "game": str(folder / "pig.py"),
        "games": 8192,
        "policy": "learned",
        "policies": {"learned": {"training_games": 4000}},
        "rules": {"goal": 60},
    } | changes


def manifest_in(out):
    return json.loads((out / "manifest.json").read_text(encoding="utf-8"))


def opened(folder, progress=None, **changes):
    study = studies.read_study(document(folder, **changes), {})
    resources = Resources(workers=1, progress=progress or Progress())
    with resources.runner(study, Store(folder / "run" / "games")) as runner:
        return study, runner


@pytest.mark.long
def test_variants_that_play_alike_are_not_said_to_differ(folder):
    means = {"length": pl.col("length"), "score.seat_1": pl.col("score_1")}
    means["score.seat_2"] = pl.col("score_2")
    alarms, plain_alarms = [], []
    for seed in range(1, 6):
        study, runner = opened(folder, seed=seed, sweep={"burn": [100, 200, 300]})
        usual, *jobs = [runner.job(cell.match, 8192) for cell in study.cells]
        runner.ensure([usual, *jobs], "")
        assert len({job.match.others.trained for job in (usual, *jobs)}) == 4
        for job in jobs:
            found = Baseline(runner, usual).compared_with(job).figures()
            alarms += [not f.diff_low <= 0 <= f.diff_high for f in found if f.key in means]
            change = paired_mean(runner, job, usual, list(means.values()))
            plain_alarms += list(abs(change.value) > change.without_luck().half_width(0.05))
    # The three figures of a variant go together, so one unlucky variant in the 15 is allowed.
    assert np.mean(alarms) <= 1 / 15
    assert np.mean(plain_alarms) >= 3 / 15


def test_figures_while_playing_are_those_of_the_trained_players(folder):
    variants = [
        {"name": "same"},
        {"name": "hasty", "policies": {"learned": {"training_games": 1000}}},
    ]
    study, runner = opened(folder, games=700, variants=variants)
    running = RunningSummary(study, study.cells)
    while not running.is_done:
        running.take_a_look(runner)
    found, whole = (
        frame_of(running.measured.figures),
        frame_of(measure_study(study, runner).figures),
    )
    # The intervals are wider, since they allow for the watching.
    columns = ("variant", "measure", "group", "versus", "estimate", "n", "diff")
    told = pl.col("measure") != "seat_compensation", pl.col("group").ne_missing("step_limit")
    assert_frame_equal(*(f.filter(*told).select(columns) for f in (found, whole)), abs_tol=1e-9)
    assert found.filter(variant="same")["diff_high"].abs().max() == 0
    assert found.filter(variant="hasty", measure="length")["diff"].item() != 0
    assert not play_alike(study, {"policies.learned.training_games": 1000}, {})
    assert play_alike(study, {"policies.learned.adapts": True}, {})


def test_precision_stops_when_only_the_luck_of_training_is_left(folder):
    notes, progress = [], Progress()
    progress.note = notes.append
    study, runner = opened(folder, progress, games=200_000, precision=0.01, sweep={"sides": [8]})
    measured = measure_study(study, runner)
    assert 9000 < measured.cells[0]["deals"] < 12_000
    assert max(f.high - f.low for f in measured.figures if f.measure == "win_share") > 0.02
    assert any("luck of training" in note for note in notes)


def test_no_number_of_games_is_promised(folder):
    study = document(folder, games=700, sweep={"burn": [100]})
    run = analysis.run(study, out=folder / "run", report=False, workers=1)
    evidence = Evidence(manifest_in(folder / "run"), run.summary)
    (figure,) = evidence.select("win_share", group="seat_1", verdict="undecided")
    assert to_settle(evidence, figure) is None
    for cell in evidence.manifest["cells"]:
        del cell["has_learners"]
    assert to_settle(evidence, figure) > 700


def test_the_tuner_trains_its_candidates(folder):
    study = document(
        folder,
        games=2000,
        policies={"learned": {"training_games": 1000}},
        tune={"goal": [10, 20, 60]},
        targets={"length": {"max": 4}},
    )
    analysis.tune(study, out=folder / "tuned", report=False, workers=1)
    best = manifest_in(folder / "tuned")["tuning"]["ranking"][0]
    assert best["status"] == "met"
    assert "60" not in best["name"]
