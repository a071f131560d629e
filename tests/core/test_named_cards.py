"""Cards named in code, and weights for each card, follow the table that is played."""

import argparse
import dataclasses
import tomllib

import pytest

import analysis
import simcore as sim
from analysis.study.errors import StudyError
from analysis.study.reading import read_study
from scripts import self_play
from simcore.conformance.settings import check_rules_matter
from simcore.engine.batch import play
from simcore.engine.faults import GameError
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player
from simcore.kit.settings import RuleError
from tests.helpers import ROOT, birdsim, row

MARKET = (ROOT / "tests" / "toys" / "market.py").as_posix()
HEADER = "name,copies,points,priority,rush\n"


@pytest.fixture(scope="module")
def game():
    return load_game(MARKET).game


@pytest.fixture
def rows(game):
    return game.rule_settings["cards"].default_rows


def wants(match):
    return list(match.packed[0]["members"][0]["script"]["weights"]["wants"][:4])


def baseline(**study):
    return read_study({"game": MARKET} | study, {}).cells[0].match


def mine(**weights):
    return {"policy": "mine", "policies": {"mine": {"base": "skilled"} | weights}}


def test_a_named_card_is_its_row_in_the_table_played(game, rows):
    usual = Match(game, 2).rules
    assert (usual.gold, usual.curse) == (0, -1)
    other = [rows[1] | {"name": " CURSE"}, rows[2], rows[0]]
    changed = Match(game, 2, {"cards": other}).rules
    assert (changed.gold, changed.curse) == (2, 0)


def test_prepare_can_read_a_named_card(game, rows):
    telling = dataclasses.replace(game, prepare=lambda rules: [f"gold is {rules.gold}"])
    assert Match(telling, 2, {"cards": rows[::-1]}).warnings == ["gold is 2"]


def test_a_name_in_two_rows_is_refused(game):
    class Rules(sim.GameRules):
        cards = sim.table(sim.Row, [{"name": "Gold"}] * 2, "Cards", lengths=(1, 5), unique=False)
        gold = sim.card(cards, "Gold")

    twice = dataclasses.replace(
        game, rules=Rules, weights=sim.PolicyWeights, policies={}, search=sim.Search()
    )
    with pytest.raises(RuleError, match="'Gold' is in 2 rows"):
        _ = Match(twice, 2).rules


@pytest.mark.parametrize(
    ("study", "expected"),
    [
        ({}, [3, 2, 1, 0]),
        ({"policy": "hasty"}, [1, 2, 3, 0]),
        ({"policy": "modest"}, [-1, 2, 1, 0]),
        ({"policy": "search"}, [1, 2, 3, 0]),
        ({"policy": "search", "rules": {"cards.Silver.rush": 7}}, [1, 7, 3, 0]),
        ({"rules": {"cards.Gold.priority": 0.5}}, [0.5, 2, 1, 0]),
        (mine(wants="Rush"), [1, 2, 3, 0]),
        (mine(wants=4), [4, 4, 4, 0]),
        (mine(wants={"st. copper": 9}), [3, 2, 9, 0]),
        (mine(base="modest", wants="rush", **{"wants.Silver": 5}), [-1, 5, 3, 0]),
        (mine(base="modest", wants={"GOLD": 6}), [6, 2, 1, 0]),
    ],
)
def test_where_each_card_gets_its_weight(study, expected):
    assert wants(baseline(**study)) == expected


def test_another_table_brings_its_weights(tmp_path):
    table = tmp_path / "new.csv"
    table.write_text(HEADER + "Gem,2,1,7,0\nSilver,2,1,6,0\nGold,2,1,5,0\nTin,2,1,4,0\n")
    study = mine(base="modest", wants={"Tin": 8})
    assert wants(baseline(rules={"cards": str(table)}, **study)) == [7, 6, -1, 8]


def test_stored_games_are_told_apart_by_their_weights():
    studies = [{}, mine(wants="rush"), mine(wants={"Gold": 0}), mine(wants={"Silver": 0})]
    assert len({baseline(**study).digest for study in studies}) == len(studies)
    assert baseline(**mine(wants={"Gold": 3})).digest == baseline().digest


@pytest.mark.parametrize(
    ("study", "words"),
    [
        (mine(wants="rsh"), "unknown column of cards 'rsh'. Did you mean 'rush'"),
        (mine(wants="name"), "the column 'name' holds no numbers"),
        (mine(wants={"Gld": 1}), "Did you mean 'Gold'"),
        (mine(wants={"Gold": "rush"}), "Allowed: a number from -1000 to 1000"),
        (mine(greed={"Gold": 1}), "greed is one value"),
        ({"rules": {"gold": 1}}, "unknown rule 'gold'"),
    ],
)
def test_a_slip_in_a_study_is_named(study, words):
    with pytest.raises(StudyError, match=words):
        baseline(**study)


def test_a_table_that_lacks_a_named_card_is_refused(tmp_path):
    table = tmp_path / "poor.csv"
    table.write_text(HEADER + "Silver,9,1,1,1\n")
    with pytest.raises(StudyError, match=r"poor.csv.*no row is named 'gold'.*0 copies"):
        baseline(rules={"cards": str(table)})
    table.write_text(HEADER + "Gold,9,1,1,1\n")
    variants = [{"name": "poor", "rules": {"cards": str(table)}}]
    with pytest.raises(StudyError, match=r"poor.csv.*'Silver', and a policy's wants"):
        baseline(variants=variants, **mine(wants={"Silver": 1}))


def test_a_slip_in_a_declaration_is_named(game):
    with pytest.raises(TypeError, match="Did you mean 'priority'"):
        sim.card_weights(game.rules.cards, "Wants", column="prority")
    with pytest.raises(TypeError, match="policy 'hasty': wants: unknown column"):
        dataclasses.replace(game, policies={"hasty": sim.Policy("Hasty", wants="rsh")})


@pytest.mark.slow
@pytest.mark.parametrize(("policy", "points"), [("skilled", 30), ("hasty", 6), ("modest", 10)])
def test_the_order_of_the_rows_changes_no_figure(game, rows, policy, points):
    usual, reversed_ = (
        play(Match(game, 2, {"cards": table}, Player(policy)), 50) for table in (rows, rows[::-1])
    )
    assert (usual.scores == reversed_.scores).all()
    assert (usual.scores.sum(axis=0) == points).all()


@pytest.mark.slow
def test_a_tuned_card_weight_runs_and_replays(tmp_path):
    study = mine(wants="rush") | {
        "game": MARKET,
        "games": 1000,
        "tune": {"policies.mine.wants.gold": "0..6 by 2"},
        "targets": {"golds": {"min": 1}},
    }
    analysis.tune(study, out=tmp_path / "tuned", report=False)
    best = tmp_path / "tuned" / "best.toml"
    own = tomllib.loads(best.read_text())["policies"]["mine"]
    assert own == {"base": "skilled", "wants": "rush", "wants.Gold": 4}
    run = analysis.run(best, out=tmp_path / "best", report=False)
    assert row(run, "golds", group="all")["estimate"] == pytest.approx(1.5)
    assert birdsim("replay", tmp_path / "best", 0).output.count("takes Gold") == 3


@pytest.mark.slow
def test_verify_finds_a_column_of_weights_through_its_policy(game):
    check_rules_matter(game)
    unused = dataclasses.replace(
        game, policies={"skilled": game.policies["skilled"]}, search=sim.Search()
    )
    with pytest.raises(GameError, match=r'cards.rush .* a Policy with wants="rush"'):
        check_rules_matter(unused)


@pytest.mark.slow
def test_self_play_finds_a_weight_for_each_card(game):
    options = argparse.Namespace(
        policy="hasty",
        players=[2],
        objective="margin",
        games=40,
        population=12,
        generations=8,
        step=1.0,
        cooling=0.98,
        fixed=["greed", "wants.Silver"],
        workers=1,
        seed=1,
    )
    found = self_play.as_in_a_policy(self_play.evolve(game, options))
    assert list(found) == ["wants"]
    assert found["wants"]["Gold"] > max(2, found["wants"]["St. Copper"])
