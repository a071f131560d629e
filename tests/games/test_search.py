import pytest

from simcore.engine.batch import play
from simcore.engine.loading import load_game
from simcore.engine.loop import Seating
from simcore.engine.match import Match, Player
from tests.games.exact_pig import (
    BEST_REPLY,
    ROLL,
    chances_at_hold_at_20,
    edges_over_hold_at_20,
    greedy_for,
    holding_at,
    share_against_hold_at_20,
    solve,
)
from tests.helpers import PIG
from tests.toys import doors

pytestmark = pytest.mark.slow

FIELDS = [
    ("piepmatz", "casual", 20),
    ("wingspan", "casual", 6),
    ("birdy_call", "random", 30),
    ("angry_birds", "random", 120),
    ("e_lele", "random", 2),
]


@pytest.mark.parametrize(
    ("name", "field", "deals"),
    [pytest.param(*case, marks=pytest.mark.xdist_group(case[0])) for case in FIELDS],
)
def test_search_beats_a_weak_field_at_its_default_budget(name, field, deals):
    lone = [Player("search", "lone")]
    match = Match(load_game(name).game, 3, others=Player(field), lineup=lone)
    assert play(match, deals).group_win_shares().mean() > 1 / 3 + 0.6 / deals**0.5


@pytest.mark.xdist_group("piepmatz")
def test_search_beats_its_own_script_at_piepmatz():
    lone, game = [Player("search", "lone")], load_game("piepmatz").game
    match = Match(game, 3, others=Player("skilled"), lineup=lone)
    assert play(match, 80).group_win_shares().mean() > 0.39


def at_pig(player):
    return Match(load_game(str(PIG)).game, 2, others=Player("skilled"), lineup=[player])


def pig_searcher(budget):
    return at_pig(Player("search", "lone", {"budget": budget, "rollout": "skilled"}))


@pytest.mark.xdist_group("pig")
class TestPig:
    def test_the_solution_has_the_known_values(self):
        perfect = solve(BEST_REPLY, BEST_REPLY)
        assert perfect[0, 0, 0, 0, ROLL] == pytest.approx(0.5306, abs=0.00005)
        assert share_against_hold_at_20(greedy_for(perfect)) == pytest.approx(0.540, abs=0.0005)

    def test_priced_moves_add_up_to_the_win_share(self):
        timid = at_pig(Player("timid", "lone"))
        exact = share_against_hold_at_20(holding_at(10))
        assert play(timid, 50_000).group_win_shares().mean() == pytest.approx(exact, abs=0.005)
        assert 0.5 + edges_over_hold_at_20(timid, 400).mean() == pytest.approx(exact, abs=0.015)

    @pytest.mark.parametrize("budget", [1, 4, 12, 32, 96, 200])
    def test_search_is_no_worse_than_its_script(self, budget):
        assert edges_over_hold_at_20(pig_searcher(budget), 200).mean() > -0.002

    def test_search_is_better_than_its_script_given_a_large_budget(self):
        # Rollouts price one move and then the script, so they can't find all of perfect play's 4%.
        best_possible = share_against_hold_at_20(greedy_for(chances_at_hold_at_20())) - 0.5
        assert 0.002 < edges_over_hold_at_20(pig_searcher(1500), 120).mean() < best_possible

    def test_random_rollouts_are_not_drowned_by_the_dice(self):
        assert play(at_pig(Player("search", "lone")), 150).group_win_shares().mean() > 0.3


def wins_at_doors(budget, rollout="skilled", **rules):
    lone = [Player("search", "lone", {"budget": budget, "rollout": rollout})]
    match = Match(doors.GAME, 2, rules, lineup=lone, seating=Seating.FIXED)
    return play(match, 4000).group_win_shares().mean()


@pytest.mark.xdist_group("doors")
class TestDoors:
    @pytest.mark.parametrize("rollout", ["skilled", "random"])
    @pytest.mark.parametrize(("count", "budget"), [(3, 6), (5, 16), (8, 24), (32, 96)])
    def test_a_small_budget_finds_a_sure_win_wherever_it_is_ranked(self, count, budget, rollout):
        for best in (0, 1, 2, count - 1):
            assert wins_at_doors(budget, rollout, doors=count, best_door=best) == 1

    @pytest.mark.parametrize(("budget", "drawn_from"), [(12, 37), (200, 9)])
    def test_no_move_is_ruled_out_when_they_are_too_many_to_judge(self, budget, drawn_from):
        found = wins_at_doors(budget, doors=40, best_door=39)
        assert found == pytest.approx(1 / drawn_from, rel=0.3)

    def test_a_likelier_win_is_found_through_noise_more_often_as_the_budget_grows(self):
        noisy = {"best_door": 4, "best_chance": 0.8, "other_chance": 0.3}
        small, middling, large = (wins_at_doors(budget, **noisy) for budget in (24, 64, 400))
        assert 0.35 < small < middling < large == pytest.approx(0.8, abs=0.02)

    @pytest.mark.parametrize("budget", [2, 8, 32, 128])
    def test_luck_does_not_lure_it_from_a_script_that_is_right(self, budget):
        assert wins_at_doors(budget, best_chance=0.6, other_chance=0.4) > 0.58
