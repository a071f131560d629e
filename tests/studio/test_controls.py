"""The controls, and what the page shows when they move."""

import pytest

from analysis.studio.editing.ranges import setting_at, suggested_values
from analysis.studio.editing.typed import number_in, values_in
from analysis.study.errors import StudyError
from simcore.engine.loading import built_in_names, load_game
from tests.helpers import dial, edited_copy, row
from tests.studio.clients import DIAL, STUDY

pytestmark = pytest.mark.xdist_group("studio")


@pytest.mark.parametrize("name", built_in_names())
def test_every_rule_trait_and_player_has_a_control_that_takes_its_own_value(name, opened):
    designer, game = opened(f'game = "{name}"\n[[lineup]]\nname = "kid"'), load_game(name).game
    controls, grids = designer.controls(), [grid["key"] for grid in designer["grids"]]
    assert {key.partition(".")[0] for key in controls} | {*grids} >= game.rule_settings.keys()
    for trait in game.trait_settings:
        assert {f"traits.{trait}", f"lineup.kid.traits.{trait}"} <= controls.keys()
    bench = designer.desk.bench()
    for key, control in controls.items():
        assert not control["is_changed"] and (control["doc"] or "seat_" in key)
        if slider := control.get("slider"):
            setting = setting_at(bench.baseline, key)
            assert setting.low <= slider["low"] <= float(control["value"]) <= slider["high"]
            assert slider["low"] < slider["high"] <= setting.high
    for key, control in list(controls.items())[:: 1 if name == "piepmatz" else 6]:
        designer.set(key, control["value"])
        assert designer["unsaved"] == [], key


def test_the_figures_are_those_of_the_same_study_run_in_full(opened, tmp_path):
    designer = opened()
    designer.set("lineup.star.traits.knack", 200)
    shown = designer.row("player_win_share.star")
    lineup, sweep = [{"name": "star"}], {"lineup.star.traits.knack": [200]}
    run = dial(tmp_path / "run", games=2000, lineup=lineup, sweep=sweep)
    found = row(run, "player_win_share", "lineup.star.traits.knack=200", group="star")
    assert shown["value"][0] == f"{100 * found['estimate']:.1f}%"
    assert (shown["baseline"], shown["verdict"]) == ("50.0%", "matters")
    assert "the star wins" in designer.latest()["answer"][0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("13", "Wage: 13 can't be dealt."), ("5000", "from 0 to 1000"), ("lots", "'lots' is not")],
)
def test_a_set_up_that_cannot_be_dealt_says_why_and_keeps_the_last_result(typed, reason, opened):
    designer = opened()
    designer.set("rounds", 7)
    good = designer.latest()
    designer.set("wage", typed)
    assert reason in designer["fault"]["text"] and "wage" in designer["fault"]["beside"]
    assert designer["figures"] == {
        "latest": good,
        "is_old": True,
        "problem": designer["fault"]["text"],
    }
    assert designer.controls()["wage"]["value"] == typed
    for action, arguments in (("save", {}), ("pin", {"name": "x"})):
        with pytest.raises(StudyError):
            designer.do(action, **arguments)
    designer.do("reset_value", key="wage")
    assert designer.latest() == good and designer["fault"] is None
    assert designer.text == STUDY


def test_a_fault_at_another_player_count_of_the_study_is_told_at_once(opened):
    designer = opened('game = "birdy_call"\nplayers = [3, 6]')
    designer.set("species", 6)
    assert designer["fault"]["text"].startswith("At 6 players")
    assert "species" in designer["fault"]["beside"]


def test_a_bad_cell_is_named(opened):
    designer = opened()
    designer.set_cell("B", "points", "many")
    assert designer["fault"]["text"].startswith("B, points: 'many' is not allowed")
    designer.set_cell("B", "points", "2")
    for name, reason in (("a", "is listed twice"), ("# spare", "a remark")):
        designer.set_cell("C", "name", name)
        assert reason in designer["fault"]["text"] and designer["fault"]["cell"]["card"] == "C"


def test_a_player_can_keep_the_old_value_of_a_trait_that_all_others_change(opened):
    designer = opened()
    designer.set("traits.knack", 100)
    assert designer.controls()["lineup.star.traits.knack"]["value"] == "100"
    designer.set("lineup.star.traits.knack", 0)
    assert designer.row("player_win_share.star")["change"][0].startswith("−")


def test_targets_are_judged_at_every_player_count_and_no_advice_rests_on_one(opened):
    designer = opened(STUDY.replace("players = 2", "players = [2, 4]"))
    designer.do("set_target", key="length", name="the length", least="", most="15", scale=1.0)
    designer.set("rounds", 4)
    shown = designer.latest()
    assert [(each["players"], each["status"]) for each in shown["by_count"]] == [
        (2, "met"),
        (4, "missed"),
    ]
    assert not any("target" in sentence for sentence in shown["answer"])
    designer.do("pin", name="short")
    assert "No version" in designer.latest("versions")["answer"][0]


def test_a_target_is_typed_in_the_units_of_the_page(opened):
    designer = opened()
    designer.do("set_target", key="tie_rate", name="ties", least="0,5", most="7%", scale=100.0)
    designer.do("set_target", key="length", name="length", least="2", most="110%", scale=1 / 60)
    designer.do("save")
    assert "tie_rate = { min = 0.005, max = 0.07 }" in designer.text
    assert 'length = { min = 120, max = "110%" }' in designer.text
    with pytest.raises(StudyError, match="min is above max"):
        designer.do("set_target", key="tie_rate", name="ties", least="9", most="7", scale=100.0)
    assert designer["unsaved"] == []


def test_a_sweep_covers_the_values_that_can_be_dealt(opened):
    designer = opened(STUDY.replace("rounds = 5", "wage = 10\nrounds = 5"))
    assert suggested_values(designer.desk.bench(), "rounds") == "1..11"
    assert suggested_values(designer.desk.bench(), "stall") == [n / 10 for n in range(11)]
    designer.set("wage", 11)
    designer.do("save")
    designer.do("set_range", section="sweep", key="wage", typed=None)
    names = [version["name"] for version in designer.latest("versions")["versions"]]
    assert "wage=11" in names and "wage=15" in names and "wage=13" not in names
    designer.do("set_range", section="sweep", key="wage", typed="12 to 14")
    assert "13 can't be dealt" in designer["versions"]["problem"] and designer["versions"]["is_old"]


def test_a_pinned_variant_can_be_tried_again(opened):
    designer = opened()
    designer.set("rounds", 7)
    designer.set_cell("A", "points", "300")
    designer.do("add_card", table="cards")
    before = designer.latest()["rows"]
    designer.do("pin", name="<b>long</b>")
    assert not designer.latest()["has_change"]
    designer.do("load_variant", name="<b>long</b>")
    assert designer.latest()["rows"] == before
    with pytest.raises(StudyError, match="isn't lost"):
        designer.do("load_variant", name="<b>long</b>")


def test_no_action_can_make_the_study_read_another_file(opened, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "cards.csv"
    outside.write_text("name\nSecret\n")
    designer = opened()
    for action, arguments in (
        ("set_value", {"key": "cards", "typed": str(outside)}),
        ("set_range", {"section": "sweep", "key": "cards", "typed": str(outside)}),
        ("set_log", {"name": str(outside)}),
    ):
        with pytest.raises(StudyError):
            designer.do(action, **arguments)
    assert designer["unsaved"] == []


def test_an_edit_to_the_games_code_shows_and_so_does_its_fault(opened, tmp_path):
    game = edited_copy(DIAL, tmp_path / "mine.py")
    designer = opened('game = "mine.py"\ngames = 100\npolicy = "random"')
    source = designer.desk.bench().study.source
    designer.path.write_text(f"{designer.text}\nseed = 2")
    designer.notice_the_disk()
    assert designer.desk.bench().study.source is source
    edited_copy(DIAL, game, ("class Rules(", "clas Rules("))
    designer.notice_the_disk()
    assert "SyntaxError" in designer["study"]["problem"]
    edited_copy(DIAL, game, ("sim.rule(5,", "sim.rule(6,"))
    designer.notice_the_disk()
    assert (designer["study"]["problem"], designer.controls()["rounds"]["value"]) == ("", "6")


def test_what_is_typed_is_read_as_a_person_means_it():
    typed = ("0,5", "20,000", "1 000", "−3", "0,125", "1e9", "inf", "")
    assert list(map(number_in, typed)) == [0.5, 20_000, 1000, -3, 0.125, "1e9", "inf", ""]
    assert values_in("0 to 1 by 0,25") == "0..1 by 0.25"
    assert values_in("1, 2.5, off") == [1, 2.5, False]


@pytest.mark.parametrize(
    "rules",
    [
        '{ "starting_points.seat_2" = 0, starting_points = 3 }',
        '{ "hand_size.seat_2" = 4 }',
    ],
)
def test_trying_a_variant_gives_its_very_set_up_at_every_player_count(rules, opened):
    study = 'game = "piepmatz"\nplayers = [2, 3]\nrules.hand_size = { 2 = 4, 3 = 5, 4 = 5 }\n'
    designer = opened(f'{study}[[variants]]\nname = "v"\nrules = {rules}\n')
    designer.do("load_variant", name="v")
    tasks = designer.desk.work.tasks
    assert [m.digest for m in tasks["figures"].matches] == [
        m.digest for m in tasks["versions"].matches
    ]


@pytest.mark.parametrize(
    ("typed", "values"),
    [("1,2,5", [1, 2, 5]), ("0,5; 1,5", [0.5, 1.5]), ("1,500, 2,600,", [1500, 2600])],
)
def test_a_comma_in_a_sweep_may_be_part_of_a_number(typed, values):
    assert values_in(typed) == values
