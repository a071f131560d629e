"""The games that a report asks for are played, and have to do what it promised."""

import itertools
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from analysis.measures.power import deals_to_settle
from analysis.measures.registry import Measures
from analysis.questions.stored import Baseline
from analysis.report.sections import SECTIONS
from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.runs.workers import Threads
from simcore.engine.match import Player
from tests.helpers import dial
from tests.measures.test_statistics import SOURCE, match

pytestmark = [pytest.mark.xdist_group("dial"), pytest.mark.slow]
MEASURES = Measures({"counters": {}})
SEEDS, FIRST_DEALS, DOUBLINGS = 20, 200, 6


def ever_longer_runs(folder, players, changes, lineup=()):
    """For each seed, the variant's rows by key after the first deals and after each doubling."""
    runner, usual = Runner(Store(folder), SOURCE, Threads(1), Progress()), {"linger": 0.5}
    matches = [match(players, changes=usual | c, lineup=lineup) for c in ({}, changes)]

    def rows(seed, deals):
        jobs = [runner.job(replace(each, seed=seed), deals) for each in matches]
        runner.ensure(jobs, "")
        tally = Baseline(runner, jobs[0]).compared_with(jobs[1])
        return {row.key: row for row in tally.figures() if not row.versus}

    sizes = [FIRST_DEALS << doublings for doublings in range(DOUBLINGS, -1, -1)]
    return [[rows(seed, deals) for deals in sizes][::-1] for seed in range(SEEDS)]


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    changes = {"linger": 0.8, "edge": 100, "stall": 0.1}
    return ever_longer_runs(tmp_path_factory.mktemp("plain"), 4, changes)


@pytest.fixture(scope="module")
def rotated(tmp_path_factory):
    """The star gains, and the seats stay level."""
    star = [Player(name="star", traits={"knack": 80})]
    changes = {"linger": 0.7, "die": 300}
    return ever_longer_runs(tmp_path_factory.mktemp("rotated"), 3, changes, star)


def share_settled(runs, key, tolerances):
    """Of the first runs that end undecided, those that a run of about the size named settles."""
    settled = []
    for (first, *longer), tolerance in itertools.product(runs, tolerances):
        first[key].judge(tolerance)
        if first[key].verdict == "undecided":
            doublings = np.log2(
                deals_to_settle(first[key], MEASURES[first[key].measure], tolerance) / FIRST_DEALS
            )
            second = longer[int(np.clip(np.rint(doublings), 1, DOUBLINGS)) - 1][key]
            second.judge(tolerance)
            settled.append(second.verdict != "undecided")
    assert len(settled) >= SEEDS
    return np.mean(settled)


@pytest.mark.parametrize(
    ("runs", "key", "largest_tolerance", "most"),
    [
        ("plain", "length", 24, 0.9),
        ("plain", "worked.all", 2, 0.9),
        ("plain", "win_share.seat_1", 0.4, 0.9),
        ("plain", "end.stalled", 0.2, 0.9),
        ("plain", "length_p90", 60, 0.99),
        ("plain", "seat_gap", 0.6, 0.9),
        ("rotated", "player_win_share.star", 0.4, 0.9),
    ],
)
def test_the_games_to_settle_a_change_settle_it(runs, key, largest_tolerance, most, request):
    tolerances = np.linspace(0.05, 1, 100) * largest_tolerance
    assert 0.76 <= share_settled(request.getfixturevalue(runs), key, tolerances) <= most


@pytest.mark.parametrize("key", ["win_share.seat_1", "seat_gap"])
def test_they_also_settle_that_nothing_changed(key, rotated):
    assert share_settled(rotated, key, np.linspace(0.03, 0.06, 10)) >= 0.8


def real_games(run, topic):
    advice = list(SECTIONS["next_playtest"](run._results))[1].text
    return int(re.search(rf"note {topic}[^<]*some ([\d,]+) real", advice)[1].replace(",", ""))


def shares(run, variant, measure="win_share", **fields):
    return run.summary.filter(measure=measure, variant=variant, **fields)["estimate"].to_numpy()


@pytest.mark.parametrize(("players", "before", "after"), [(2, 37, 12), (4, 0, 40), (3, 60, -20)])
def test_the_real_games_show_a_change_in_the_seat_gap(players, before, after, tmp_path):
    study = {"rules": {"edge": before}, "sweep": {"edge": [abs(after)]}}
    if after < 0:
        study["sweep"]["tilt"] = [-2]
    run = dial(tmp_path, games=60_000, players=players, **study)
    games, rng = real_games(run, "the gap"), np.random.default_rng(0)
    gaps, variances = [], []
    for variant in run._results.variants:
        truth = shares(run, variant)
        wins = rng.multinomial(games, truth / truth.sum(), 4000) / games
        best, worst = wins[:, truth.argmax()], wins[:, truth.argmin()]
        gaps.append(best - worst)
        variances.append((best + worst - (best - worst) ** 2) / games)
    seen = np.mean(np.abs(gaps[1] - gaps[0]) > 1.96 * np.sqrt(sum(variances)))
    assert 0.78 <= seen <= 0.88


@pytest.mark.parametrize(
    ("study", "topic", "measure", "group"),
    [
        ({"sweep": {"stall": [0.05]}}, "the share of games", "end", "stalled"),
        (
            {"players": 3, "lineup": [{"name": "a"}], "sweep": {"lineup.a.traits.knack": [150]}},
            "a’s win share",
            "player_win_share",
            "a",
        ),
    ],
    ids=["rare", "lineup"],
)
def test_the_real_games_show_a_change_in_a_share(study, topic, measure, group, tmp_path):
    run = dial(tmp_path, games=30_000, **study)
    games, rng = real_games(run, topic), np.random.default_rng(0)
    old, new = (
        rng.binomial(games, shares(run, variant, measure, group=group)[0], 4000)
        for variant in run._results.variants
    )
    # Fisher's exact test.
    seen = np.mean(stats.hypergeom.sf(new - 1, 2 * games, old + new, games) < 0.025)
    assert 0.78 <= seen <= 0.93
