"""The report, the tuner, prices and calibration, each from a button; and what is kept on disk."""

import gc
import shlex
import tracemalloc

import pytest

import analysis
from analysis.runs.progress import Progress
from analysis.studio.editing.draft import scratch_folder
from analysis.study.errors import StudyError
from tests.helpers import EXAMPLES, ROOT, birdsim, row
from tests.studio.clients import STUDY

pytestmark = [pytest.mark.xdist_group("studio"), pytest.mark.slow]


def test_the_report_has_the_change_as_a_variant_and_its_command_makes_it_again(opened, tmp_path):
    designer = opened()
    designer.set("rounds", 7)
    designer.do("remove_card", table="cards", card="A", is_added=False)
    designer.do("set_key", name="games", typed="")
    designer.do("watch_party", players=3, policy="random")
    assert designer.errand("report")["state"] == "done"
    assert designer.text == STUDY and designer["reports"] == ["report"]
    run = analysis.load(tmp_path / "runs" / "study")
    found = row(run, "length", "7 rounds, the edited cards", players=3)
    assert (found["estimate"], found["n"]) == (21, 33_334)
    designer.do("undo_the_set_up")
    verb, *options = run._results.manifest["command"]
    again = birdsim(verb, designer.path, *options, "--no-report")
    assert "Played 0 new games" in again.output, shlex.join(options)


def test_the_tuners_values_can_be_taken_on(opened):
    designer = opened()
    with pytest.raises(StudyError, match="set a target"):
        designer.errand("tune")
    designer.do("set_target", key="length", name="length", least="15", most="", scale=1.0)
    designer.do("set_range", section="tune", key="rounds", typed=None)
    assert designer.errand("tune")["changes"] == {"rounds": 8}
    designer = opened(None)
    assert designer["outcomes"]["tune"]["answer"] and not designer["outcomes"]["tune"]["glance"]
    designer.do("take_on_outcome", kind="tune")
    assert designer.latest()["by_count"] == [{"players": 2, "status": "met"}]


def test_the_tuners_values_include_those_that_it_started_from(opened):
    designer = opened()
    designer.set("linger", 0.8)
    designer.do("set_target", key="length", name="length", least="20", most="", scale=1.0)
    designer.do("set_range", section="tune", key="rounds", typed=None)
    designer.errand("tune")
    designer.do("undo_the_set_up")
    designer.do("take_on_outcome", kind="tune")
    assert designer.latest()["by_count"] == [{"players": 2, "status": "met"}]


def test_a_share_of_the_baseline_is_never_tuned_against_an_unsaved_change(opened):
    designer = opened()
    designer.do("set_target", key="length", name="length", least="", most="115%", scale=1.0)
    designer.set("rounds", 20)
    designer.do("save")
    designer.do("set_range", section="tune", key="rounds", typed=None)
    assert designer["questions"]["tune"][0]["values"] == "1 to 40"
    designer.set("linger", 0.8)
    with pytest.raises(StudyError, match="Give the target as a number"):
        designer.errand("tune")
    assert "now go by the new one" in designer.do("save")[-1]


def test_a_change_that_a_crossed_sweep_would_undo_is_named(opened):
    more = '[sweep]\nwage = [1, 2]\n[[variants]]\nname = "v"\nrules.rounds = 2\n'
    designer = opened(f"cross_variants = true\n{STUDY}{more}")
    designer.set("wage", 5)
    with pytest.raises(StudyError, match="every value of wage"):
        designer.errand("report")


def test_a_card_that_is_not_saved_yet_can_be_priced(opened):
    designer = opened(STUDY.replace("games = 2000", "games = 20_000") + "[sweep]\nwage = [1]")
    designer.do("add_card", table="cards")
    designer.set_cell("1", "points", "200", is_added=True)
    assert designer["questions"]["pricing"]["tables"][0]["edited"] == ["New card"]
    assert designer.errand("price", ["New card"], "points")["state"] == "done"
    found = row(analysis.load(designer["errand"]["folder"]), "fair_value")
    assert found["low"] <= 0 <= found["high"] < 100


def test_a_calibration_can_be_taken_on_and_saved(opened):
    log = (ROOT / "configs" / "birdy_call_playtests.csv").read_bytes()
    designer = opened('game = "birdy_call"\ngames = 2500\nplayers = 4\n', log=log)
    with pytest.raises(StudyError, match="choose a log"):
        designer.errand("calibrate")
    designer.do("set_log", name="log.csv")
    before = float(designer.row("length")["value"][0])
    assert designer.errand("calibrate")["state"] == "done"
    designer.do("take_on_outcome", kind="calibrate")
    designer.do("save")
    assert float(designer.row("length")["value"][0]) > 3 * before
    assert (
        "calibrated" in designer.latest()["trust"] and "changed" not in designer.latest()["trust"]
    )


def test_a_command_that_fails_says_why_and_a_long_one_can_be_stopped(opened, tmp_path):
    designer = opened()
    assert "unknown card 'Z'" in designer.errand("price", ["Z"], "points")["problem"]
    designer.do("set_key", name="games", typed="900,000,000")
    designer.do("start_errand", kind="report", cards=[], column="")
    with pytest.raises(StudyError, match="One thing at a time"):
        designer.errand("report")
    designer.do("stop_errand")
    assert designer["errand"]["state"] == "stopped"


def test_the_report_borrows_the_studios_training(opened, tmp_path):
    learned = 'policy = "learned"\ngames = 400\npolicies.learned.training_games = 1000'
    designer = opened(f'game = "{(EXAMPLES / "pig.py").as_posix()}"\n{learned}')
    activities = []
    progress = Progress()
    progress.playing = lambda activity, _: activities.append(activity)
    designer.desk.step("figures", progress)
    assert "Training the learned player" in activities
    designer.do("deal", version=None, number=0, seat=1)
    assert designer.latest("table")["sitting"]["moves"]
    (own,) = scratch_folder(designer.path).glob("games/*/player.npz")
    assert designer.errand("report")["state"] == "done"
    (lent,) = tmp_path.glob("runs/study/games/*/player.npz")
    assert lent.stat().st_mtime_ns == own.stat().st_mtime_ns


def test_memory_and_disk_stay_flat(opened):
    designer = opened(STUDY.replace("2000", "400"))
    designer.do("add_card", table="cards")

    def drag(values):
        for value in values:
            designer.set("die", 100 + value)
            designer.set_cell("1", "points", str(value), is_added=True)
            designer.latest()
        gc.collect()
        files = [path for path in designer.path.parent.rglob("*") if path.is_file()]
        return tracemalloc.get_traced_memory()[0], len(files)

    drag(range(15))
    tracemalloc.start()
    try:
        (memory, files), (later_memory, later_files) = drag(range(15, 45)), drag(range(45, 85))
    finally:
        tracemalloc.stop()
    assert later_files <= files + 2 and later_memory - memory < 40 * 3000
