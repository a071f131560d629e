"""The learned player, held to exact answers on small budgets. The benchmark has the full ones."""

import math
from dataclasses import replace

import numpy as np
import pytest

import analysis
from benchmarks import exact
from simcore.engine.batch import each_game, play
from simcore.engine.match import Player
from tests.helpers import EXAMPLES, PECK, edited_copy, row
from tests.learning.pupils import trained

pytestmark = pytest.mark.slow


def study(game, out, training_games, **more):
    policies = {"learned": {"training_games": training_games}} | more.pop("policies", {})
    keys = {"game": str(game), "policy": "learned", "policies": policies} | more
    return analysis.run(keys, out=out, report=False)


def test_the_measure_of_kuhn_poker_knows_best_play_and_poor_play():
    pays = {"": (0, 0, 0), "-p": (0, 1 / 3, 1), "-": (1 / 3, 0, 1), "p": (0, 1 / 3, 1)}
    best = {(card, done): odds[card] for done, odds in pays.items() for card in range(3)}
    assert exact.kuhn_exploitability(best) == pytest.approx(0, abs=1e-12)
    assert exact.kuhn_exploitability(dict.fromkeys(best, 0.5)) == pytest.approx(11 / 24)


@pytest.mark.long
def test_it_finds_an_equilibrium_of_kuhn_poker_with_no_script(tmp_path):
    text = (EXAMPLES / "kuhn_poker.py").read_text(encoding="utf-8")
    scripts = text[text.index("    policies={") : text.index("    rate=rate,")]
    game = edited_copy(EXAMPLES / "kuhn_poker.py", tmp_path / "kuhn.py", (scripts, ""))
    match = trained(game, 2, tmp_path, objective="margin", training_games=1_500_000)
    assert exact.kuhn_exploitability(exact.kuhn_strategy(match, 100_000)) < 0.02


@pytest.mark.long
def test_it_throws_each_sign_a_third_of_the_time(tmp_path):
    match = trained(EXAMPLES / "rock_paper_scissors.py", 2, tmp_path)
    assert exact.first_throws(match, 10_000) == pytest.approx([1 / 3] * 3, abs=0.03)


@pytest.mark.long
def test_it_beats_holding_at_20_in_solitaire_pig(tmp_path):
    run = study(EXAMPLES / "solitaire_pig.py", tmp_path, 300_000, games=500_000)
    length = row(run, "length")
    assert 12.545 - 0.02 < length["estimate"] < 12.637 - 0.02


@pytest.mark.xdist_group("learned pig")
def test_it_adapts_to_a_ten_sided_die_where_the_script_does_not(tmp_path):
    more = {"games": 60_000, "sweep": {"sides": [10]}, "policy": ["learned", "skilled"]}
    run = study(EXAMPLES / "pig.py", tmp_path, 40_000, **more)
    learned, scripted = (
        row(run, "win_share", "sides=10", group="seat_1", policy=policy)
        for policy in more["policy"]
    )
    assert learned["estimate"] == pytest.approx(0.5454, abs=0.01)
    assert scripted["estimate"] == pytest.approx(0.586, abs=0.01)


@pytest.mark.xdist_group("learned pig")
def test_a_whim_is_the_share_of_slips_and_they_are_mostly_close_calls(tmp_path):
    sure = trained(EXAMPLES / "pig.py", 2, tmp_path, training_games=20_000)
    sure = replace(
        sure, others=replace(sure.others, trained=replace(sure.others.trained.brain, benched=[]))
    )

    def erring(whim):
        return replace(sure.others, name="erring", parameters={"whim": whim})

    def share(player, **changes):
        match = replace(sure, lineup=[player], **changes)
        return play(match, 4000).group_win_shares().mean()

    # With a whim of 1 it tosses a coin, so its first move is a stop in half of the games.
    openings = [moves[0] for _, moves in each_game(replace(sure, others=erring(1)), 2000)]
    assert np.mean(openings) == pytest.approx(0.5, abs=0.05)
    assert 0.5 > share(erring(0.05)) > share(erring(0.2)) > share(erring(1))
    # As many slips at random would be a random move in one decision of five.
    noisy = replace(sure, others=Player("skilled"), probe=replace(sure.probe, noise=0.2))
    careless = play(noisy, 4000).lengths.mean()
    assert play(replace(sure, others=erring(0.1)), 4000).lengths.mean() < careless


def test_it_learns_a_game_of_the_first_release_from_its_state_alone(tmp_path):
    lineup = [{"name": "learner", "policy": "learned"}]
    run = study(PECK, tmp_path, 12_000, games=6000, players=3, policy="skilled", lineup=lineup)
    share = row(run, "player_win_share", group="learner")
    assert share["estimate"] > 0.6 and math.isfinite(share["low"])
