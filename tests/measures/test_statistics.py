"""The statistics, by simulation of a game whose true values are known."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy import stats

from analysis.measures.figures import Figure
from analysis.measures.histogram import Histogram
from analysis.questions.precision import deals_for_precision, planned_looks
from analysis.questions.stored import Baseline
from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.runs.workers import Threads
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player
from tests.helpers import DIAL, dial, row

pytestmark = [pytest.mark.xdist_group("dial"), pytest.mark.slow]
SOURCE = load_game(DIAL)
REPEATS = 400


@pytest.fixture
def runner(tmp_path):
    return Runner(Store(tmp_path), SOURCE, Threads(1), Progress())


def match(players=4, **fields):
    return Match(SOURCE.game, players, build=SOURCE.build, **fields)


def repeated(runner, baseline, variant, deals):
    """For each of many seeds, the variant's rows by key."""
    results = []
    for seed in range(REPEATS):
        jobs = [runner.job(replace(each, seed=seed), deals) for each in (baseline, variant)]
        runner.ensure(jobs, "")
        rows = Baseline(runner, jobs[0]).compared_with(jobs[1]).figures()
        results.append({row.key: row for row in rows if not row.versus})
    return results


def first_seats_share(lead, players=4):
    """When it has `lead` points on a die of 1,000 sides."""
    rolls = np.arange(1000) + lead
    below, level = np.clip(rolls, 0, 1000) / 1000, (rolls < 1000) / 1000
    ties = np.arange(players)[:, None]
    ways = stats.binom.pmf(ties, players - 1, 0.5) * 2 ** (players - 1)
    return (ways * level**ties * below ** (players - 1 - ties) / (ties + 1)).sum(axis=0).mean()


def test_intervals_cover_about_95_percent(runner):
    changes = {"linger": 0.85, "edge": 40, "stall": 0.004}
    results = repeated(runner, match(changes={"linger": 0.8}), match(changes=changes), 1000)
    share = first_seats_share(80)
    gap = share - (1 - share) / 3

    def length(linger, quantile=None):
        further = stats.geom(1 - linger)
        return 4 * (4 + (further.ppf(quantile) if quantile else further.mean()))

    # Each measure's value, its difference, and whether its interval is built to be conservative.
    truths = {
        "win_share.seat_1": (share, share - 0.25, False),
        "score.seat_1": (579.5, 80, False),
        "length": (length(0.85), length(0.85) - length(0.8), False),
        "worked.all": (length(0.85) / 12, (length(0.85) - length(0.8)) / 12, False),
        "length_p50": (length(0.85, 0.5), length(0.85, 0.5) - length(0.8, 0.5), True),
        "length_p90": (length(0.85, 0.9), length(0.85, 0.9) - length(0.8, 0.9), True),
        "end.stalled": (0.004, 0.004, True),
        "stalled.all": (0.004, 0.004, True),
        "seat_gap": (gap, gap, True),
    }
    for key, (value, change, conservative) in truths.items():
        plain = np.mean([r[key].low <= value <= r[key].high for r in results])
        paired = np.mean([r[key].diff_low <= change <= r[key].diff_high for r in results])
        for coverage in (plain, paired):
            assert 0.92 <= coverage <= (1 if conservative else 0.98), (key, plain, paired)


def test_rotations_of_one_deal_count_as_one(runner):
    lineup = [Player(name="star", traits={"knack": 80})]
    results = repeated(
        runner, match(lineup=lineup), match(changes={"linger": 0.5}, lineup=lineup), 1500
    )
    for key, truth in (("player_win_share.star", first_seats_share(80)), ("length", 24)):
        assert 0.92 <= np.mean([r[key].low <= truth <= r[key].high for r in results]) <= 0.985
    assert results[0]["length"].n == 1500


def test_variants_that_differ_only_in_luck_are_not_said_to_differ(runner):
    # Lingering shifts the dice, and changes nothing else about who wins.
    results = repeated(runner, match(), match(changes={"linger": 0.7}), 1000)
    for key in ("win_share.seat_1", "score.seat_2", "margin", "seat_gap"):
        assert np.mean([not r[key].diff_low <= 0 <= r[key].diff_high for r in results]) < 0.08
    assert np.mean([r["seat_gap"].estimate for r in results]) == pytest.approx(0.032, abs=0.004)
    assert np.mean([r["seat_gap"].low == 0 for r in results]) > 0.93


def test_an_identical_variant_is_negligible_in_everything(tmp_path):
    same = dial(tmp_path, variants=[{"name": "same"}]).summary.filter(variant="same")
    assert same["verdict"].unique().to_list() == ["negligible"]
    assert same["diff"].abs().max() == 0


def test_differences_are_adjusted_for_the_number_of_variants(tmp_path):
    def half_width(values):
        found = row(dial(tmp_path, sweep={"linger": values}), "length", "linger=0.5")
        return found["diff_high"] - found["diff"]

    expected = stats.t.ppf(1 - 0.025 / 5, 3999) / stats.t.ppf(0.975, 3999)
    assert half_width("0.1..0.5 by 0.1") / half_width([0.5]) == pytest.approx(expected)


def test_what_is_never_seen_has_an_exact_bound(tmp_path):
    never = row(dial(tmp_path), "end", group="stalled")
    assert (never["estimate"], never["low"]) == (0, 0)
    assert never["high"] == pytest.approx(3.689 / 4000, rel=0.001)


def test_the_summary_agrees_with_the_stored_games(tmp_path):
    lineup = [{"name": "star", "traits": {"knack": 1}}]
    run = dial(tmp_path, games=210_000, players=3, rules={"die": 6, "linger": 0.6}, lineup=lineup)
    games = run.games()
    scores = games.select("^score_.$").to_numpy()
    won = scores == scores.max(axis=1, keepdims=True)
    is_star = games.select(pl.col("^player_.$") == "star").to_numpy()
    star = (won / won.sum(axis=1, keepdims=True))[is_star].reshape(-1, 3).mean(axis=1)
    found = row(run, "player_win_share", group="star")
    interval = stats.t.interval(0.95, len(star) - 1, star.mean(), stats.sem(star))
    assert (found["low"], found["high"]) == pytest.approx(interval, abs=2e-6)
    expected = {
        ("tie_rate", None): (won.sum(axis=1) > 1).mean(),
        ("margin", None): np.diff(np.sort(scores)[:, 1:]).mean(),
        ("length_p90", None): np.quantile(games["length"], 0.9, method="inverted_cdf"),
        ("player_score", "others"): scores[~is_star].mean(),
        ("worked", "star"): games.select("^worked_.$").to_numpy()[is_star].mean(),
    }
    for (measure, group), value in expected.items():
        assert row(run, measure, **{"group": group} if group else {})["estimate"] == pytest.approx(
            value
        )


def test_quantiles_of_fractions_are_within_the_stated_resolution():
    values, histogram = np.random.default_rng(0).lognormal(4, 1, 50_000), Histogram()
    for part in np.split(values, 5):
        histogram.add(part)
    exact = np.quantile(values, 0.9, method="inverted_cdf")
    assert histogram.quantile(0.9) == pytest.approx(exact, rel=0.00025)


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.011, 0.03, "matters"),
        (-0.03, -0.011, "matters"),
        (0.001, 0.009, "negligible"),
        (0.005, 0.015, "undecided"),
        (-0.02, 0.02, "undecided"),
        (np.nan, np.nan, "undecided"),
    ],
)
def test_verdicts(low, high, verdict):
    judged = Figure(measure="m", estimate=0, low=0, high=0, n=1, diff_low=low, diff_high=high)
    judged.judge(0.01)
    assert judged.verdict == verdict


def test_a_tolerance_decides_the_verdict(tmp_path):
    def verdict(**tolerance):
        return row(
            dial(tmp_path, sweep={"rounds": [6]}, tolerance=tolerance), "length", "rounds=6"
        )["verdict"]

    assert [verdict(), verdict(length=3), verdict(length="25%")] == ["matters", *["negligible"] * 2]


@pytest.mark.parametrize("games", [1, 2, 11])
def test_very_few_games_give_no_interval_but_the_exact_ones(games, tmp_path):
    run = dial(tmp_path, games=games, sweep={"rounds": [6]}, targets={"length": {"min": 11}})
    share = row(run, "win_share", group="seat_1")
    assert share["high"] - share["low"] > 0.5
    assert row(run, "length")["low"] is None
    assert run.summary["verdict"].drop_nulls().unique().to_list() == ["undecided"]
    assert run.scorecard["status"].unique().to_list() == ["undecided"]


def test_games_that_happen_to_be_identical_leave_room_for_others(runner):
    # One game in 25 lasts longer, so a third of these runs see no such game.
    unvaried = []
    for seed in range(30):
        jobs = [runner.job(match(2, changes={"linger": p}, seed=seed), 25) for p in (0, 0.04)]
        runner.ensure(jobs, "")
        rows = Baseline(runner, jobs[0]).compared_with(jobs[1]).figures()
        unvaried += [each for each in rows if each.measure == "length" and each.estimate == 10]
        assert np.isnan(next(each for each in rows if each.measure == "length_p90").diff_high)
    assert len(unvaried) > 3
    further = 2 * 0.04 / 0.96
    assert all(each.high > 10 + further and each.diff_high > further for each in unvaried)


def test_precision_stops_at_the_first_planned_look_that_is_narrow_enough(tmp_path):
    share = row(dial(tmp_path / "a", games=10**6, precision=0.005), "win_share", group="seat_1")
    assert share["n"] in planned_looks(10**6)
    assert 0.005 / 1.2 < (share["high"] - share["low"]) / 2 <= 0.005
    assert row(dial(tmp_path / "b", games=5000, precision=0.005), "length")["n"] == 5000


def test_intervals_stay_valid_under_precision(runner):
    truth, covered = first_seats_share(500, players=2), []
    for seed in range(REPEATS):
        lopsided = match(2, changes={"edge": 250}, seed=seed)
        job = runner.job(lopsided, deals_for_precision(runner, [lopsided], 0.0155, 10**6))
        share = Baseline(runner, job).tally.figures()[0]
        covered.append(share.low <= truth <= share.high)
    assert 0.92 <= np.mean(covered) <= 0.98


def test_a_change_in_a_share_is_never_beyond_all_or_nothing(tmp_path):
    change = row(dial(tmp_path, games=100, sweep={"stall": [1]}), "end", "stall=1", group="stalled")
    assert change["diff_low"] < change["diff"] == change["diff_high"] == 1
