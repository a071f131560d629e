"""`[cards] price`, on a toy game whose fair values are known."""

import html
import re

import pytest
import tomli_w
from scipy import stats

import analysis
from analysis.questions.analyses.cards.searching import Search
from analysis.study.cards import blanks_in
from simcore.engine.loading import load_game
from simcore.engine.match import Match
from tests.cards.decks import AVERAGE, near, price, run, study_of
from tests.helpers import birdsim, covers, dial, row

STAR = {"name": "Star", "points": 7, "bonus": 3}


def fair(done, card, **fields):
    return row(done, "fair_value", group=card, **fields)


def test_each_new_card_gets_a_verdict_and_a_line_on_the_first_screen(tmp_path):
    name = "Just <b>$x$"
    cards = [STAR, {"name": "Dowdy", "points": 1, "bonus": -4}, {"name": name, "points": 5}]
    section = {"only": ["star", "Dowdy", name], "price": "Points"}
    study = study_of(tmp_path, cards, {"least_played": 0}, cards=section, games=30_000)
    path = tmp_path / "study.toml"
    path.write_text(tomli_w.dumps(study), encoding="utf-8")
    printed = " ".join(birdsim("run", path).output.split())
    done = analysis.load(tmp_path / "runs" / "study")
    # The new cards don't move the average that they are held against.
    for card, truth in (("Star", 2), ("Dowdy", 9), (name, AVERAGE)):
        assert near(fair(done, card), truth)
    star, dowdy, just = done.findings
    assert star.startswith("Star is too strong at 7 points; print 2 (fair is between")
    assert dowdy.startswith("Dowdy is too weak at 1 point; print 9 (")
    assert dowdy.endswith("As printed it is almost never played.")
    assert just.startswith(f"{name} is fine as it is, at 5 points")
    assert re.search(r"Star 7 [12]\.\d \(.*?\) too strong plain 5 \(7\), plain [46]", printed)
    page = (done.folder / "report.html").read_text(encoding="utf-8")
    first_screen = page[: page.index("How far to trust it")]
    assert "Printed and fair points" in first_screen
    assert f"<td>{html.escape(name)}</td>" in first_screen
    assert name not in page
    assert "of which 0 are yet to be played" in birdsim("run", path, "--dry-run").output
    assert "Played 0 new games" in birdsim("run", path, "--no-report").output
    assert birdsim("replay", done.folder, 0).exit_code == 0


def test_a_dry_run_counts_the_games_of_the_prices(tmp_path):
    study = study_of(tmp_path, [STAR], cards={"only": "Star", "price": "points"})
    del study["games"]
    (tmp_path / "study.toml").write_text(tomli_w.dumps(study), encoding="utf-8")
    foreseen = birdsim("run", tmp_path / "study.toml", "--dry-run").output
    assert "About 120,000 games" in foreseen
    assert "not in this estimate" not in foreseen
    played = birdsim("run", tmp_path / "study.toml", "--no-report").output
    games = int(re.search(r"Played ([\d,]+) new", played)[1].replace(",", ""))
    assert games == pytest.approx(120_000, rel=0.4)


def test_more_cost_is_weaker_even_from_a_cost_that_nobody_can_pay(tmp_path):
    cards = [STAR, {"name": "Dear", "points": 12, "cost": 14}, {"name": "Ogre", "points": 30}]
    done = price(tmp_path, cards, "cost", rules={"way": "market", "purse": 10}, games=30_000)
    star, dear, ogre = done.findings
    assert star.startswith("Star is too strong at cost 0; print 5 (")
    assert dear.startswith("Dear is too weak at cost 14; print 7 (")
    assert dear.endswith("As printed, players can hardly ever get it.")
    assert ogre.startswith("Ogre is too strong even at cost 10, the most that it can be played")


def test_it_says_when_no_allowed_value_is_fair(tmp_path):
    cards = [{"name": "Ogre", "points": 7, "bonus": 20}, {"name": "Dud", "bonus": -40}]
    done = price(tmp_path, cards)
    assert done.findings[0].startswith("Ogre is too strong even at 0 points, the least")
    assert done.findings[1].startswith("Dud is too weak even at 30 points, the most")
    assert all("no allowed value is fair" in sentence for sentence in done.findings[:2])
    ogre, dud = fair(done, "Ogre"), fair(done, "Dud")
    assert (ogre["estimate"], ogre["low"], ogre["high"]) == (None, None, 0)
    assert (dud["estimate"], dud["low"], dud["verdict"]) == (None, 30, "too weak")


def test_a_value_that_the_game_refuses_is_the_end_of_the_range(tmp_path):
    done = price(tmp_path, [{"name": "Ogre", "points": 30}], "cost", rules={"way": "market"})
    assert fair(done, "Ogre")["low"] == 15


def test_it_says_when_the_column_makes_no_difference(tmp_path):
    done = price(tmp_path, [STAR], "size")
    assert done.findings[0] == (
        "Changing the size of Star from 0 to 100 makes no difference, and it is too strong either"
        " way: price another column."
    )
    assert fair(done, "Star")["estimate"] is None


def test_it_says_when_a_card_is_not_played_even_at_its_fair_value(tmp_path):
    # Among cards that are left in the hand, a fair one is left there too.
    done = price(tmp_path, [{"name": "Star", "points": 20}], rules={"least_played": 8})
    assert near(fair(done, "Star"), 7 + 1 / 7)
    assert "almost never played, even at its fair value" in done.findings[0]


def test_a_price_that_depends_on_the_player_count_is_given_for_each(tmp_path):
    crowd = {"name": "Crowd", "points": 4, "bonus": -7, "crowd": 3}
    study = {"players": [2, 4], "policy": ["random", "skilled"], "rules": {"way": "draft"}}
    done = price(tmp_path, [crowd], **study)
    assert near(fair(done, "Crowd", players=2, policy="skilled"), 6)
    assert near(fair(done, "Crowd", players=4, policy="random"), 0)
    assert re.search(
        r"No one value suits Crowd .*at 2 players and .* at 4 players\); 3 comes nearest",
        " ".join(done.findings),
    )


def test_price_alone_prices_every_card_and_leaves_room_for_the_variants(tmp_path):
    done = run(tmp_path, [], cards={"price": "bonus"}, sweep={"least_played": [6]}, games=14_000)
    for worth in range(2, 9):
        others = (7 * AVERAGE - worth) / 6
        assert near(fair(done, f"plain {worth}"), others - worth - 2)
    assert done.findings[0].startswith("Of the 7 cards priced by bonus, 3 are too strong, 3 are")
    assert "least played" in done.findings[1]


def test_a_game_with_its_own_force_and_a_table_called_cards_is_priced_too(tmp_path):
    rules = {"cards": {"A.points": 900, "B.points": 100, "C.points": 200, "D.points": 300}}
    done = dial(tmp_path, rules=rules, cards={"only": "A", "price": "points"}, games=20_000)
    assert near(fair(done, "A"), 200)
    assert fair(done, "A")["high"] - fair(done, "A")["low"] < 20


def test_set_reaches_both_the_section_and_a_table_of_that_name(tmp_path):
    changes = {"cards.only": "Star", "cards.price": "points", "cards.Star.bonus": 1}
    done = analysis.run(study_of(tmp_path, [STAR]), set=changes, out=tmp_path / "run", report=False)
    assert near(fair(done, "Star"), 4)


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ({"only": ["Stra"]}, "only: unknown card 'Stra'. Did you mean 'Star'"),
        ({"only": ["Star", "star"]}, "'Star' appears twice"),
        ({"only": ["Gone"]}, "'Gone' has no copies"),
        ({"only": []}, "Allowed: a card's name in quotes"),
        ({"price": "pionts"}, "price: unknown column 'pionts'. Did you mean 'points'"),
        ({"price": "late"}, "late is not a column of numbers"),
        ({"price": "copies"}, "copies says how many there are"),
        ({"prize": "points"}, "Did you mean 'price'"),
        ("cards.csv", "A card table goes under"),
    ],
)
def test_a_slip_in_the_section_is_named_before_any_game_is_played(section, message, tmp_path):
    with pytest.raises(analysis.StudyError, match=message):
        run(tmp_path, [STAR, {"name": "Gone", "copies": 0}], cards=section)
    assert not (tmp_path / "run").exists()


@pytest.mark.long
@pytest.mark.parametrize("way", ["hand", "market"])
def test_the_interval_holds_the_true_fair_value_in_played_games(way, tmp_path):
    card, seeds = {"name": "Star", "points": 7, "bonus": 2.6}, range(60)
    runs = (price(tmp_path, [card], rules={"way": way}, games=3000, seed=seed) for seed in seeds)
    covered = sum(covers(fair(done, "Star"), AVERAGE - 2.6) for done in runs)
    assert stats.binomtest(covered, len(seeds), 0.95, alternative="less").pvalue > 0.01


def test_a_blank_is_priced_as_the_number_that_it_stands_for():
    match = Match(load_game("wingspan").game, 3)
    rows = {row["name"]: row for row in match.values["birds"]}
    blanks = blanks_in(match, "birds", "power_amount")
    assert all(rows[name]["power_amount"] == 0 for name in blanks)
    assert {n for name, n in blanks.items() if rows[name]["power"] == "played_gain_food"} == {3}
    assert not any(rows[name]["power"] == "none" for name in blanks)
    assert blanks_in(match, "birds", "prey_under") == {}


def test_a_column_that_works_both_ways_gets_no_price(tmp_path, monkeypatch):
    monkeypatch.setattr(Search, "turns_back", True)
    done = price(tmp_path, [STAR], report=True)
    assert fair(done, "Star")["verdict"] == "works both ways"
    assert done.findings[0].startswith(
        "Star could not be priced: raising its points helps it over some values and hurts it over"
        " others. As printed it is too strong."
    )
