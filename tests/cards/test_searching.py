"""The search for a fair value, on made-up curves whose crossings are known."""

import math

import numpy as np
import pytest
from scipy import stats

from analysis.measures.intervals import Mean
from analysis.questions.analyses.cards.searching import Scale, Search

DEALS, TRIES = 4000, 150


def searched(curve, scale, noise, shared, seed):
    """`shared` is how much of the noise all values have in common, as they share their deals."""
    random = np.random.default_rng(seed)
    common, own = random.normal(size=DEALS), {}

    def look(value, deals):
        if value not in own:
            own[value] = random.normal(size=DEALS)
        luck = math.sqrt(shared) * common[:deals] + math.sqrt(1 - shared) * own[value][:deals]
        effects = curve(value) + noise * luck[None]
        return Mean(
            effects.mean(axis=1), effects.std(axis=1, ddof=1) / deals**0.5, deals, deals - 1
        )

    return Search(scale, look, [0], DEALS).run()


@pytest.mark.parametrize(
    ("curve", "scale", "truth", "noise", "shared"),
    [
        (lambda x: 0.55 * (x - 5.3), Scale(7, 0, 50, 1, 2), 5.3, 7, 0.75),
        (lambda x: max(-1.2, 0.55 * (x - 11.5)), Scale(1, 0, 50, 1, 2), 11.5, 7, 0.75),
        (lambda x: 6 / (1 + x) - 1, Scale(2, 0, 20, 1, 2), 5, 3, 0),
        (lambda x: x * x - 2, Scale(9, 0, 100, 0.01, 2), math.sqrt(2), 5, 0.5),
        (lambda x: x - 217.3, Scale(900, -10_000, 10_000, 1, 3), 217.3, 400, 1),
    ],
    ids=["straight", "dead when poor", "a cost", "bent", "far away"],
)
def test_the_interval_holds_the_truth_as_often_as_it_says(curve, scale, truth, noise, shared):
    searches = [searched(curve, scale, noise, shared, seed) for seed in range(TRIES)]
    values, lows, highs = np.transpose([search.crossing() for search in searches])
    covered = int(np.sum((lows <= truth) & (truth <= highs)))
    assert stats.binomtest(covered, TRIES, 0.95, alternative="less").pvalue > 0.01
    assert np.median(highs - lows) < 1.3 * 2 * 1.96 * values.std()
    spent = [sum(effect.n for effect in search.effects.values()) for search in searches]
    assert 0.8 * DEALS < np.mean(spent) < 1.5 * DEALS


def test_noise_alone_is_seldom_taken_for_an_effect_of_the_column():
    searches = (searched(lambda x: 1, Scale(5, 0, 100, 1, 2), 10, 0, seed) for seed in range(TRIES))
    assert sum(search.direction != 0 for search in searches) <= 0.03 * TRIES


@pytest.mark.parametrize("lowest", [-4, 2, 9])
def test_a_curve_that_turns_back_is_never_called_too_strong_at_every_value(lowest):
    def dips(x):
        return 0.5 * abs(x - lowest) - 4

    for seed in range(30):
        search = searched(dips, Scale(2, -20, 20, 1, 2), 4, 0.5, seed)
        assert search.turns_back or abs(dips(search.crossing().value)) < 0.5


@pytest.mark.parametrize(
    "curve", [lambda x: 0.55 * (x - 7), lambda x: 1 + 0.3 * x, lambda x: min(-1, 0.5 * x - 6)]
)
def test_a_steady_curve_is_seldom_said_to_turn_back(curve):
    searches = (searched(curve, Scale(7, 0, 50, 1, 2), 7, 0.5, seed) for seed in range(TRIES))
    assert sum(search.turns_back for search in searches) <= 0.02 * TRIES


def test_a_dip_between_two_like_ends_is_not_taken_for_no_effect():
    def dips(x):
        return 0.1 * abs(x) - 1

    searches = [searched(dips, Scale(0, -20, 20, 1, 2), 7, 0, seed) for seed in range(30)]
    assert all(search.direction for search in searches)
