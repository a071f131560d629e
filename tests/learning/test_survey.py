"""What the learner finds out about a game before it trains."""

import numpy as np
import pytest

from simcore.learning.card_traits import cards_named, column_scales, traits_of
from simcore.learning.course import Course
from simcore.learning.encoding import encoding_of
from simcore.learning.scouting import survey_of
from simcore.learning.survey import _is_a_mask
from simcore.players.learned.features import TRAITS_OF_A_CARD
from simcore.players.learned.trained import Script
from tests.helpers import PIG
from tests.learning.pupils import untrained

ROLL, STOP = range(2)


@pytest.mark.slow
def test_it_finds_the_seats_and_the_luck_in_a_game_that_declares_neither():
    _, match = untrained(PIG, 2)
    survey = survey_of(Course(match, 1000, "win"), Script("skilled"), lambda _: None)
    banked, total = survey.facts["state.banked"], survey.facts["state.turn_total"]
    assert banked.seat_axes == [0] and total.seat_axes == []
    assert (total.noisy_kinds, total.changed_by) == (1 << ROLL, 1 << STOP)
    assert encoding_of(match, survey).settings["imagined_kinds"] & 3 == 1 << STOP


def test_a_set_of_bits_is_told_from_a_large_amount():
    random = np.random.default_rng(1)
    sets, money = random.integers(0, 1 << 15, 500), random.integers(0, 300, 500) * 100
    assert _is_a_mask(sets, sets, sets ^ 1 << random.integers(0, 15, 500))
    assert not _is_a_mask(money, money, money + 100 * random.integers(1, 9, 500))
    assert not _is_a_mask(money, money, money + 1)


def test_a_card_keeps_its_features_when_the_table_is_reordered():
    cards = [{"name": n, "cost": c, "copies": 4} for n, c in (("Owl", 1), ("Jay", 2), ("Tit", 5))]
    scales = column_scales(cards)
    usual, turned = (
        traits_of(c, scales).reshape(-1, TRAITS_OF_A_CARD) for c in (cards, cards[::-1])
    )
    assert np.array_equal(usual, turned[::-1])
    # A name and a cost. All have as many copies.
    assert np.count_nonzero(usual["value"], axis=1).tolist() == [2, 2, 2]


def test_the_words_of_a_name_stand_in_for_columns():
    cards = cards_named(["red 3", "red 7", "blue 3", "blue 7"])
    keys = traits_of(cards, column_scales(cards)).reshape(-1, TRAITS_OF_A_CARD)["key"]
    shared = [len(set(keys[0]) & set(other) - {0}) for other in keys[1:]]
    # All four have a number. The first shares a word with the second and with the third.
    assert shared == [2, 2, 1]
