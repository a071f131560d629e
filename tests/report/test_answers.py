"""The answer follows the shape of the study. The toy game's true answers are known."""

import re

import pytest

import analysis
from analysis.report import glance
from analysis.report.sentences.trust import trust
from tests.helpers import DIAL, dial

pytestmark = pytest.mark.xdist_group("dial")
STAR = [{"name": "star"}]
KNACK = "lineup.star.traits.knack"


def named(**variants):
    return [{"name": name, "rules": rules} for name, rules in variants.items()]


def rows(run):
    table = glance.table(run._results)
    return [table.header] + [[getattr(c, "verdict", str(c)) for c in line] for line in table.lines]


def test_a_steady_sweep_is_told_by_the_step(tmp_path):
    run = dial(tmp_path, players=[2, 3], sweep={"rounds": "2..8"})
    assert run.findings == ["Each round adds 2 to 3 turns to the game."]
    header, *lines = rows(run)
    assert header[:2] == ["Version", "Length, turns"]
    assert [line[0] for line in lines][2:5] == ["4 rounds", "5 rounds (baseline)", "6 rounds"]
    assert len(lines) == 7


def test_a_sweep_that_levels_off_says_where(tmp_path):
    # A die of 100 sides can't make up for a knack of 100.
    sweep = {KNACK: [0, 100, 200, 300, 400]}
    run = dial(tmp_path, rules={"die": 100}, lineup=STAR, sweep=sweep)
    assert run.findings[0] == (
        "Up to 100, each step of 100 in the star’s knack gains the star about 50 points of win"
        " share, and then it levels off."
    )


def test_a_sweep_with_a_turning_point_names_it(tmp_path):
    run = dial(tmp_path, rules={"edge": 100}, sweep={"tilt": "-2..2"}, focus=["seat_gap"])
    assert re.match(
        r"The gap .* falls to a low of \d\.\d% with a tilt of 0, and then", run.findings[0]
    )


def test_two_numbers_that_multiply_interact(tmp_path):
    sweep = {"tilt": [0, 2], "edge": [0, 50, 100]}
    first = dial(tmp_path, sweep=sweep, focus=["seat_gap"]).findings[0]
    # The gap is 1 − (1 − 0.2)², or 36 points.
    assert re.search(r"interact: .* by about 3[3-7] percentage points with .*, but hardly", first)


def test_two_numbers_that_add_up_do_not(tmp_path):
    sweep = {"rounds": [2, 4, 6], "mood": [0, 3]}
    run = dial(tmp_path, sweep=sweep, focus=["length"])
    assert run.findings[0].startswith("Rounds and mood don’t interact")
    assert run.findings[1].startswith("On average, going from 2 to 6 rounds adds 8 turns")


def test_named_variants_are_ranked_from_harmless_to_drastic(tmp_path):
    variants = named(long={"rounds": 15}, cosmetic={"wage": 1}, longer={"rounds": 7})
    run = dial(tmp_path, variants=variants, games=20_000)
    assert run.findings[:2] == [
        "The game changes least with “cosmetic”, and most with “long”.",
        "With “long”, a game takes 30.0 turns (up from 10.0).",
    ]
    assert [line[0] for line in rows(run)[1:]] == ["baseline", "cosmetic", "longer", "long"]


def test_a_version_that_is_the_baseline_is_not_the_one_that_changes_least(tmp_path):
    variants = named(same={"rounds": 5}, long={"rounds": 15}, longer={"rounds": 7})
    first = dial(tmp_path, variants=variants).findings[0]
    assert first == "The game changes least with “longer”, and most with “long”."


def test_versions_that_cannot_be_told_apart_are_not(tmp_path):
    variants = named(a={"wage": 1}, b={"wage": 2}, long={"rounds": 15})
    first = dial(tmp_path, variants=variants).findings[0]
    assert re.match(r"The game changes least with “[ab]” \(or perhaps “[ab]”\), and most", first)


def test_a_change_in_every_seat_s_score_is_everyone_s(tmp_path):
    study = {"rules": {"die": 10, "mood": 3}, "players": 3}
    assert dial(tmp_path, **study, sweep={"mood": [0]}).findings == [
        "With a mood of 0, everyone scores 3 less."
    ]
    one_seat = dial(tmp_path, **study, sweep={"edge": [20]}, focus=["score"]).findings[0]
    assert "the mean score is" in one_seat


def test_focus_steers_the_answer(tmp_path):
    variants = named(long={"rounds": 9}, unfair={"edge": 100})
    by_focus = {
        focus: dial(tmp_path, variants=variants, focus=[focus]) for focus in ("length", "seat_gap")
    }
    assert by_focus["length"].findings[0].endswith("least with “unfair”, and most with “long”.")
    assert by_focus["seat_gap"].findings[0].endswith("least with “long”, and most with “unfair”.")
    assert rows(by_focus["seat_gap"])[0][1] == "Gap between seats"


@pytest.mark.parametrize(
    ("most", "expected"),
    [
        (7, "Print 3 rounds (or anything from 1 to 3) to keep the mean game length at or below 7"),
        (5, "Print 2 rounds or 1 to keep"),
        (11, "The baseline meets every target already, so nothing needs to change, and so does"),
        (1, "No version meets every target: the nearest is 1 round, and even there the mean game"),
    ],
)
def test_targets_give_the_smallest_change_that_meets_them(most, expected, tmp_path):
    run = dial(tmp_path, sweep={"rounds": "1..6"}, targets={"length": {"max": most}})
    assert run.findings[0 if most == 1 else 1].startswith(expected)
    assert [line[-1] for line in rows(run)[1:]].count("met") == most // 2


def test_other_players_are_not_a_version_to_print(tmp_path):
    targets = {"player_win_share.star": {"min": 0.6}}
    run = dial(tmp_path, lineup=STAR, sweep={KNACK: [300]}, targets=targets)
    assert run.findings[0].startswith("No change to the game itself is shown to keep the star’s")
    assert "the star wins" in run.findings[1] and "everyone" not in run.findings[1]


@pytest.mark.parametrize(("turns", "verdict"), [(30, "doesn’t fit"), (10, "fits")])
def test_playtests_come_before_anything_else(turns, verdict, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("players,turns\n" + f"2,{turns}\n" * 3)
    run = dial(tmp_path / "run", playtests=str(log), sweep={"rounds": [8]})
    assert run.findings[0].startswith(
        f"The simulation {verdict} your playtests: your 3 games took {turns} turns on average, and"
        " the simulation takes 10 turns"
    )
    assert "a game takes 16.0 turns" in run.findings[1]


def test_policies_that_disagree_are_told_first(tmp_path):
    study = {"policy": ["lazy", "skilled"], "focus": ["win_share.seat_1"]}
    run = dial(tmp_path, **study, sweep={"first_move": [200]})
    assert run.findings[0].startswith("The bots disagree about a first move of 200: it ")
    assert re.search("raises seat 1’s win share by about 1[789] .* skilled play", run.findings[0])
    assert re.search("lowers seat 1’s win share by about 1[789] .* lazy play", run.findings[0])


def test_the_lineup_s_player_comes_before_a_larger_change(tmp_path):
    sweep = {"rounds": [5, 50], KNACK: [0, 100]}
    findings = dial(tmp_path, lineup=STAR, sweep=sweep, games=20_000).findings
    assert "knack from 0 to 100 gains the star" in findings[1]


def test_the_table_says_how_far_chance_moves_each_column(tmp_path):
    run = dial(tmp_path, sweep={"rounds": [8]}, focus=["length", "win_share.seat_1"], games=2500)
    name, length, share, *_ = map(str, glance.table(run._results).footer)
    # 1.96 × ½ ÷ √2500
    assert (name, length) == ("give or take", "±0.0") and share in ("±1.9%", "±2.0%")


def test_policies_that_agree_are_told_by_the_ablest(tmp_path):
    run = dial(tmp_path, policy=["random", "skilled"], sweep={"rounds": [8]})
    assert run.findings == [
        "With 8 rounds, a game takes 16.0 turns (up from 10.0) with skilled play."
    ]


def test_a_swapped_table_is_told_card_by_card_and_then_by_its_effect(tmp_path):
    table = tmp_path / "v2.csv"
    table.write_text("name,points\nA,900\nB,0\nC,0\nE,0\n")
    run = dial(tmp_path / "run", variants=named(v2={"cards": str(table)}))
    assert run.findings[0] == (
        "Against the baseline’s cards, v2.csv adds E, removes D, and changes A’s points from 0 to"
        " 900."
    )
    assert re.match(r"With “v2”, everyone scores about 2[23]0 more", run.findings[1])
    assert '[cards] with only = ["E"] and price = "points"' in run.findings[2]


@pytest.mark.parametrize(
    ("study", "why", "instead"),
    [
        (
            {"sweep": {"cards.A.points": [5, 50]}},
            "whether A is too strong",
            'only = ["A"] and price',
        ),
        ({"sweep": {"wage": [5]}, "policy": "lazy"}, "never came into play", "larger change"),
        ({"sweep": {"rounds": [5]}}, "the same as the baseline", "a value that the baseline"),
        ({"sweep": {"mood": [5]}, "focus": ["length"]}, "exactly as long", "another measure"),
        (
            {"sweep": {"policies.skilled.zeal": [-1]}, "policy": "skilled"},
            "which way of playing is better",
            "[[lineup]]",
        ),
    ],
)
def test_a_study_that_cannot_answer_says_so_and_what_to_run(study, why, instead, tmp_path):
    first, second, *_ = dial(tmp_path, **study).findings
    assert first.startswith("This study can’t") and why in first
    assert instead in second


def tuned(out, **study):
    usual = {"game": DIAL, "games": 2000, "players": 2, "policy": "random"}
    return analysis.tune(usual | study, out=out, report=False).findings


def test_a_fix_outside_the_plausible_range_is_warned_of(tmp_path):
    study = {"rules": {"edge": 50, "tilt": -1}, "targets": {"win_share.seat_1": {"min": 0.58}}}
    findings = tuned(tmp_path, **study, tune={"tilt": [-1, 0, 3]})
    assert findings[0].startswith("Print the game with a tilt of 3")
    assert findings[1] == "But beware: that version puts tilt at 3, where −2 to 0 is plausible."


def test_a_fix_that_leaves_a_card_unplayed_is_warned_of(tmp_path):
    study = {"tune": {"cards.A.played": [True, False]}, "targets": {"played": {"max": 0.1}}}
    table = tmp_path / "cards.csv"
    table.write_text("name,played\nA,true\nB,false\n")
    findings = tuned(tmp_path / "run", **study, rules={"cards": str(table)})
    assert findings[1] == "But beware: that version leaves A never played, or almost never."


def test_a_card_that_the_fix_takes_out_is_not_called_unplayed(tmp_path):
    study = {"game": "birdy_call", "games": 1000, "players": 4, "tune": {"hawkwards": [0, 3]}}
    run = analysis.tune(study | {"targets": {"length": {"max": 110}}}, out=tmp_path, report=False)
    assert run.findings[0].startswith("Print no hawkwards")
    assert "never played" not in " ".join(run.findings)


def test_a_small_run_of_many_comparisons_headlines_no_luck(tmp_path):
    """Lingering changes everybody's dice, and nobody's chances."""
    study = {"players": [2, 3, 4], "games": 500, "sweep": {"linger": [0.9]}, "focus": ["win_share"]}
    runs = [dial(tmp_path, **study, tolerance={"win_share": 1e-4}, seed=seed) for seed in range(30)]
    lucky = [run for run in runs if "matters" in run.summary.filter(measure="win_share")["verdict"]]
    headlined = [run for run in runs if not run.findings[0].startswith("No difference")]
    assert len(lucky) >= 6 and len(headlined) <= 2


def test_the_line_on_trust_puts_a_fault_of_the_run_first(tmp_path):
    sound = trust(dial(tmp_path, policy="skilled")._results)
    assert sound.startswith("How far to trust it: skilled bots played, not people")
    stalling = trust(dial(tmp_path, policy="skilled", rules={"stall": 0.5})._results)
    assert re.match(r"Take care: up to [45]\d\.\d% of games end “stalled”", stalling)
    assert "random" not in sound + stalling


def test_a_smaller_fix_that_does_harm_gives_way(tmp_path):
    variants = named(lopsided={"rounds": 4, "edge": 100}, far={"rounds": 1, "mood": 9, "wage": 9})
    study = {"targets": {"length": {"max": 9}}}
    first = dial(tmp_path, variants=variants, **study).findings[0]
    assert re.match(r"Print “far” .*; “lopsided” would do that too, but raises the gap", first)


def test_the_only_fix_is_advised_with_its_harm(tmp_path):
    variants = named(short={"rounds": 4, "edge": 100})
    first, second, *_ = dial(tmp_path, variants=variants, targets={"length": {"max": 9}}).findings
    assert first.startswith("Print “short”")
    assert re.match(r"But beware: that version raises the gap .* from \d\.\d% to 3\d\.\d%", second)


def test_a_fix_that_misses_says_where_it_works(tmp_path):
    study = {"players": [2, 3], "targets": {"length": {"max": 9}}}
    first = dial(tmp_path, variants=named(short={"rounds": 4}), **study).findings[0]
    assert "“short”, which does at 2 players, but the mean game length is 12" in first


def test_a_target_on_a_length_that_misfits_is_not_trusted(tmp_path):
    (tmp_path / "real.csv").write_text("length\n40\n42\n44\n")
    study = {"playtests": tmp_path / "real.csv", "targets": {"length": {"max": 20}}}
    second = dial(tmp_path / "run", **study).findings[1]
    assert second.endswith("but that is in games unlike yours, so run birdsim calibrate first.")
