"""Intervals for learned players, on made-up games in which the luck of training is known."""

from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from analysis.measures.deals import Deals
from analysis.measures.intervals import Moments, jackknife, mean_of_blocks
from analysis.measures.ratios import Ratio, ratio_figure
from analysis.measures.registry import counter_measure
from analysis.measures.tally import Tally
from analysis.measures.training_luck import FOUNDATION_LUCK
from simcore.engine.match import Match, Player
from simcore.kit.counters import Part
from simcore.players.learned.trained import Trained
from tests.toys.tug import CLANS, Rules, tug

pytestmark = pytest.mark.xdist_group("made-up trainings")
GAME = tug(factions=Rules.clans)
SCRIPTED = Match(GAME, 2, {"clans": CLANS[:2]}, Player("skilled"))
REPEATS = 120
# Each figure is this at a skill of 0, and rises by so much with each unit of skill.
TRUTHS = {
    ("win_share.seat_1", ""): (0.7, 0.03),
    ("seat_gap", ""): (0.4, 0.06),
    ("score.seat_1", ""): (20, 1),
    ("length", ""): (100, 4),
    ("length_p50", ""): (100, 4),
    ("slacked.all", ""): (0.7, 0.03),
    ("mighty_pull.all", ""): (20, 1),
    ("faction_win_share.Owls", ""): (0.7, 0.03),
    ("matchup.Owls", "Wrens"): (0.7, 0.03),
}


def learned(name):
    return replace(SCRIPTED, others=Player("learned", trained=Trained(name.encode())))


def skills(random, deals, luck=1.0):
    """Of whoever plays each deal: the foundation's luck and one training's."""
    trainings = random.normal(0, FOUNDATION_LUCK**0.5) + random.normal(size=8)
    return luck * trainings[np.arange(deals) // 8 % 8]


def made_up(random, match, skill, expressions):
    deal = np.repeat(np.arange(len(skill)), 2)
    skill, count = skill[deal], len(deal)
    won = random.random(count) < 0.7 + 0.03 * skill
    score = random.normal(20 + skill, 3)
    ends = [end.name for end in GAME.all_ends]
    columns = {
        "game": np.arange(count),
        "deal": deal,
        "length": random.normal(100 + 4 * skill, 12).round().astype(np.int32),
        "end": pl.Series([ends[0]] * count, dtype=pl.Enum(ends)),
        "winners": np.where(won, 1, 2).astype(np.uint8),
        "score_1": score,
        "score_2": random.normal(15, 3, count),
        "faction_1": np.zeros(count, np.uint8),
        "faction_2": np.ones(count, np.uint8),
    }
    totals, counted = np.zeros((64, len(match.slots))), random.random(count) < 0.5
    for at, slot in enumerate(match.slots):
        if slot.part is Part.WHOLE:
            totals[:, at] = np.bincount(deal % 64, 2 * won, 64)
        elif slot.part is Part.VALUES:
            totals[:, at] = np.bincount(deal % 64, score * counted, 64)
            totals[:, at + 1] = np.bincount(deal % 64, counted, 64)
    return Deals.of(pl.DataFrame(columns), totals, expressions, 2)


def figures(random, before, after, deals, luck):
    """Of a variant whose players are better by 1."""
    baseline = Tally(before)
    variant = Tally(after, baseline)
    usual = made_up(random, before, skills(random, deals, luck[0]), baseline.expressions)
    own = made_up(random, after, 1 + skills(random, deals, luck[1]), baseline.expressions)
    baseline.add(usual)
    variant.add(own, usual.values)
    return {(figure.key, figure.versus): figure for figure in variant.figures()}


def coverages(before, after, deals, luck=(1, 1), repeats=REPEATS):
    """For each figure, of its level and of its difference. An empty bound claims nothing."""
    random = np.random.default_rng(deals)
    results = [figures(random, before, after, deals, luck) for _ in range(repeats)]
    missed = {
        key: [
            (f.low > start + step or f.high < start + step, f.diff_low > step or f.diff_high < step)
            for f in (result[key] for result in results)
        ]
        for key, (start, step) in TRUTHS.items()
    }
    return {key: 1 - np.mean(misses, axis=0) for key, misses in missed.items()}


@pytest.mark.slow
def test_levels_and_differences_are_covered_where_plain_intervals_fail():
    found = coverages(learned("a"), learned("b"), 12_000)
    assert all(min(each) >= 0.89 for each in found.values()), found
    assert 0.93 <= np.mean(list(found.values())) <= 0.975
    plain = coverages(SCRIPTED, replace(SCRIPTED, seed=2), 12_000, repeats=30)
    assert all(max(each) < 0.65 for each in plain.values()), plain


def test_luck_that_the_noise_half_hides_is_covered_as_often_as_the_docs_say():
    random, covered = np.random.default_rng(1), []
    for luck in (0, 0.05, 0.1, 0.15, 0.3):
        moments = Moments(has_learners=True)
        moments.add(random.normal([skills(random, 512, luck) for _ in range(2000)]))
        low, high = moments.mean().interval()
        covered.append(np.mean((low <= 0) & (high >= 0)))
    assert covered[0] >= 0.95
    assert min(covered) == pytest.approx(0.90, abs=0.025)


@pytest.mark.parametrize("learns", [(1, 0), (0, 1)])
def test_a_difference_has_the_luck_of_the_one_side_that_has_learners(learns):
    matches = [learned("a") if each else SCRIPTED for each in learns]
    found = coverages(*matches, 8000, luck=learns, repeats=40)
    assert all(min(each) >= 0.82 for each in found.values()), found
    once = figures(np.random.default_rng(1), *matches, 8000, learns)
    gap, share = once["seat_gap", ""], once["win_share.seat_1", ""]
    assert gap.diff_high - gap.diff == pytest.approx(2 * (share.diff_high - share.diff), rel=0.02)


@pytest.mark.slow
def test_a_run_that_reaches_only_three_trainings_is_covered():
    found = coverages(learned("a"), learned("b"), 21, repeats=60)
    assert all(min(each) >= 0.85 for each in found.values()), found


@pytest.mark.parametrize("deals", [1, 8, 9, 19])
def test_a_handful_of_deals_has_intervals_for_shares_alone(deals):
    found = figures(np.random.default_rng(1), learned("a"), learned("b"), deals, (1, 1))
    share = found["win_share.seat_1", ""]
    assert 0 <= share.low <= share.estimate <= share.high <= 1
    assert np.isnan(found["length", ""].low)


def test_only_the_same_trained_players_play_the_baselines_games():
    for name, is_same in (("a", True), ("b", False)):
        found = figures(np.random.default_rng(1), learned("a"), learned(name), 100, (1, 1))
        assert (found["length", ""].diff_high == 0) == is_same


def test_cases_that_one_training_alone_brings_about_have_no_interval():
    cases = np.where(np.arange(64) // 8 == 3, 50, 0)
    label = (counter_measure("bought", "count", False, "games with one"), "all", "")
    for has_learners in (True, False):
        ratio = Ratio(cases * np.arange(64), cases, 1, has_learners)
        figure = ratio_figure(label, ratio, ratio, 0.05, 0.05)
        assert np.isnan([figure.low, figure.diff_low]).tolist() == [has_learners] * 2


def test_deals_blocks_and_the_jackknife_agree_on_luck_and_on_sampling():
    random, deals = np.random.default_rng(1), 6400
    values = random.normal(skills(random, deals), 3)
    moments = Moments(has_learners=True)
    for piece in np.split(values, [5, 1003]):
        moments.add(piece[None])
    sums, sizes = np.bincount(np.arange(deals) % 64, values), np.full(64, 100)
    by_blocks = mean_of_blocks(sums[:, None], sizes, has_learners=True)[0]
    left_out = jackknife(lambda x: x[0] / x[1], np.transpose([sums, sizes]), deals, True)
    for mean in (by_blocks, left_out):
        assert mean.interval() == pytest.approx(moments.mean()[0].interval(), abs=0.02)
        assert mean.without_luck().error == pytest.approx(3 / 80, rel=0.25)
