from dataclasses import replace

import numpy as np
import pytest

from simcore.engine.batch import play
from simcore.engine.faults import GameError
from simcore.engine.loading import load_game
from simcore.engine.loop import Seating
from simcore.engine.match import Match, Player
from tests.helpers import DIAL

pytestmark = pytest.mark.xdist_group("dial")
GAME = load_game(DIAL).game
STAR = Player(name="star", traits={"knack": 5000})


def test_each_deal_is_played_from_every_seat_with_the_same_luck():
    batch = play(Match(GAME, 3, lineup=[STAR]), 100)
    seats = batch.groups.argmin(axis=0).reshape(100, 3)
    assert (np.sort(seats) == [0, 1, 2]).all()
    assert (batch.winners == 1 << seats.ravel()).all()
    luck = (batch.scores - 5000 * (batch.groups == 0)).reshape(3, 100, 3)
    assert (luck == luck[..., :1]).all()


def test_neighbours_are_drawn_afresh_for_each_deal():
    lineup = [STAR, Player(name="second")]
    groups = play(Match(GAME, 3, lineup=lineup), 2000).groups
    follows = groups[(groups.argmin(axis=0) + 1) % 3, np.arange(6000)] == 1
    assert follows.mean() == pytest.approx(0.5, abs=0.04)


def test_fixed_seating_keeps_the_first_seats():
    batch = play(Match(GAME, 3, lineup=[STAR], seating=Seating.FIXED), 50)
    assert len(batch.winners) == 50
    assert (batch.winners == 1).all()


def test_a_tie_is_shared():
    assert (play(Match(GAME, 4, {"die": 1}), 10).win_shares == 0.25).all()


def test_seeds_share_no_games():
    first, second = (play(Match(GAME, 4, seed=seed), 500).scores.T.tolist() for seed in (1, 2))
    assert not set(map(tuple, first)) & set(map(tuple, second))


def test_the_step_limit_is_an_end_of_its_own():
    game = replace(GAME, max_steps=7)
    batch = play(Match(game, 2), 5)
    assert [game.all_ends[end].name for end in batch.ends] == ["step_limit"] * 5
    assert (batch.lengths == 7).all()


def test_a_fractional_score_is_never_rounded_unseen():
    def outcome(state, rules, result):
        result.scores[0] = 0.5

    with pytest.raises(GameError, match="whole_scores=False"):
        play(Match(replace(GAME, outcome=outcome), 2), 1)


def test_search_finds_the_winning_move_with_no_script():
    searcher = Player("search", "searcher")
    match = Match(GAME, 2, {"first_move": 5000}, lineup=[searcher], seating=Seating.FIXED)
    assert (play(match, 200).winners == 1).all()
