"""The coverage of each interval that the kinds of game bring, against exact values."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from analysis.measures.deals import Deals
from analysis.measures.tally import Tally
from analysis.runs.chunk import frame_of
from simcore.engine.batch import play
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player
from tests.kinds.tugs import MIGHTS, clans_share, reaches, toy, win_share

pytestmark = [pytest.mark.xdist_group("tug"), pytest.mark.slow]
REPEATS = 200
WEAKER_OWLS = MIGHTS | {"Owls": 2}
WEAKER_TABLE = [{"name": name, "might": might} for name, might in WEAKER_OWLS.items()]


def repeated(kind, players, before, after, deals, lineup=()):
    """For each of many stretches of deals, the variant's figures."""
    source = load_game(toy(kind))
    usual = Match(source.game, players, before, Player("skilled"), lineup, build=source.build)
    matches, results = (usual, replace(usual, changes=after)), []
    for repeat in range(REPEATS):
        baseline = Tally(usual)
        tallies, values = (baseline, Tally(matches[1], baseline)), None
        for match, tally in zip(matches, tallies, strict=True):
            batch = play(match, deals, repeat * 64 * deals)
            games = frame_of(batch, match)
            played = Deals.of(games, batch.totals, tally.expressions, match.games_per_deal)
            tally.add(played, values)
            values = played.values
        results.append({(f.key, f.versus): f for f in tallies[1].figures()})
    return results


def check(results, truths, most=0.99):
    for key, (before, after) in truths.items():
        figures = [result[key] for result in results]
        plain = np.mean([f.low <= after <= f.high for f in figures])
        paired = np.mean([f.diff_low <= after - before <= f.diff_high for f in figures])
        assert 0.9 <= plain <= most and 0.9 <= paired <= most, (key, plain, paired)


def test_factions_that_outnumber_the_seats():
    results = repeated("clans", 2, {}, {"clans": WEAKER_TABLE}, 3000)
    truths = {
        ("faction_win_share.Owls", ""): (clans_share("Owls"), clans_share("Owls", WEAKER_OWLS)),
        ("faction_win_share.Jays", ""): (clans_share("Jays"), clans_share("Jays", WEAKER_OWLS)),
        ("matchup.Owls", "Jays"): (win_share(3), win_share(1)),
    }
    check(results, truths, most=0.995)
    check(results, {("faction_score.Owls", ""): (6.5, 4.5)}, most=1)


def test_matchups_among_three():
    def owls_against_jays(mights):
        wins = np.zeros(2)
        for third, dice in itertools.product(("Wrens", "Rooks"), np.ndindex(6, 6, 6)):
            pulls = np.add(dice, [mights[name] for name in ("Owls", "Jays", third)])
            wins += (pulls == pulls.max())[:2] / (pulls == pulls.max()).sum()
        return wins[0] / wins.sum()

    results = repeated("clans", 3, {}, {"clans": WEAKER_TABLE}, 2000)
    check(results, {("matchup.Owls", "Jays"): tuple(map(owls_against_jays, (MIGHTS, WEAKER_OWLS)))})


def test_success():
    def with_owls(goal):
        return np.mean([reaches(2 * goal - 4 - MIGHTS[name], 2) for name in list(MIGHTS)[1:]])

    def in_all(goal):
        pairs = itertools.combinations(MIGHTS.values(), 2)
        return np.mean([reaches(2 * goal - sum(pair), 2) for pair in pairs])

    results = repeated("coop", 2, {"goal": 5}, {"goal": 6}, 2000)
    truths = {
        ("success_rate", ""): (in_all(5), in_all(6)),
        ("faction_success_rate.Owls", ""): (with_owls(5), with_owls(6)),
    }
    check(results, truths)


def test_teams_and_conditional_counters():
    lineup = [Player("skilled", "ann", traits={"knack": 1})]
    results = repeated("teams", 4, {}, {"slope": 2}, 1500, lineup)

    def first_team(slope):
        return (win_share(slope + 1, 2, 2) + win_share(slope - 1, 2, 2)) / 2

    def anns_team(slope):
        return (win_share(1 + slope, 2, 2) + win_share(1 - slope, 2, 2)) / 2

    def anns_pulls(slope):
        return np.add.outer([slope, 0, 0, 0], np.arange(6) + 1)

    pulls = (anns_pulls(0), anns_pulls(2))
    truths = {
        ("team_win_share.ann", ""): (anns_team(0), anns_team(2)),
        ("mighty_pull.ann", ""): tuple(each[each >= 4].mean() for each in pulls),
        ("counted_share.mighty_pull", "ann"): tuple((each >= 4).mean() for each in pulls),
    }
    check(results, truths, most=0.995)
    gaps = {
        ("team_win_share.team_1", ""): (0.5, first_team(2)),
        ("team_gap", ""): (0, 2 * first_team(2) - 1),
    }
    check(results, gaps, most=1)


def test_a_condition_that_is_seldom_met():
    lineup = [Player("skilled", "ann", traits={"knack": 2})]
    results = repeated(
        "teams", 4, {"mighty": 8, "slope": 2}, {"mighty": 8, "slope": 3}, 120, lineup
    )
    # Only in the first seat can ann pull 8, 9 or 10.
    figures = [result["mighty_pull.ann", ""] for result in results]
    judged = [figure for figure in figures if figure.n >= 20]
    assert len(judged) > 0.9 * REPEATS
    assert np.mean([figure.low <= 9 <= figure.high for figure in judged]) >= 0.92
