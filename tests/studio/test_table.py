"""The game on the table: stepping through it, and playing it across restarts."""

import pytest

from analysis.study.errors import StudyError
from tests.helpers import birdsim

pytestmark = pytest.mark.xdist_group("piepmatz")
STUDY = 'game = "piepmatz"\ngames = 200\nplayers = 2\n'


def first_move(designer):
    seen = designer.latest("table")["sitting"]
    designer.do("choose", action=seen["moves"][0][0], after=seen["choices"])
    return seen


def test_a_game_is_the_one_that_replay_tells_with_the_table_after_every_move(opened, tmp_path):
    designer = opened(STUDY)
    designer.set("crows", 2)
    designer.do("deal", version=None, number=17, seat=None)
    moves = [move for turn in designer.latest("table")["story"]["turns"] for move in turn["moves"]]
    birdsim("run", designer.path, "--set", "crows=2", "--no-report")
    told = birdsim("replay", tmp_path / "runs" / "study", 17).output
    assert all(f"{move['number']:>3}. {move['text']}" in told and move["table"] for move in moves)


def test_a_game_in_progress_outlasts_a_change_of_rules_and_a_restart(opened):
    designer = opened(STUDY)
    designer.do("deal", version=None, number=5, seat=1)
    first = first_move(designer)
    designer.do("choose", action=first["moves"][0][0], after=0)  # a double click
    second = designer.latest("table")
    assert second["sitting"]["choices"] == 1
    designer.set("crows", 2)
    designer = opened(None)
    assert designer.latest("table") == second
    with pytest.raises(StudyError, match="not on offer"):
        designer.do("choose", action=-5, after=1)
    designer.do("take_back")
    assert designer.latest("table")["sitting"] == first


def test_a_game_in_progress_is_set_aside_while_others_are_watched(opened):
    designer = opened(STUDY)
    designer.do("deal", version=None, number=5, seat=1)
    first_move(designer)
    mine = designer.latest("table")
    for number in (1, 2):
        designer.do("deal", version=None, number=number, seat=None)
    assert designer.latest("table")["story"] and designer["has_a_game_set_aside"]
    designer.do("go_back")
    assert designer.latest("table") == mine and not designer["has_a_game_set_aside"]


def test_the_cards_are_laid_open_only_at_the_end(opened):
    designer = opened(
        STUDY + "rules = { species = 3, seeds = [3, 4, 3], crows = 2, squirrels = 1 }"
    )
    designer.do("deal", version="baseline", number=0, seat=0)
    while not (seen := designer.latest("table")["sitting"])["ending"]:
        designer.do("lay_open")
        assert "unseen" in str(first_move(designer)["table"])
    designer.do("lay_open")
    scores = designer.latest("table")["story"]["ending"]["scores"]
    assert [s["points"] for s in scores] == [s["points"] for s in seen["ending"]["scores"]]


def test_a_game_whose_rules_are_gone_is_not_played_on_under_others(opened):
    designer = opened(STUDY)
    designer.do("deal", version=None, number=5, seat=1)
    first_move(designer)
    designer = opened(f"{STUDY}rules.crows = 1")
    designer.latest()
    assert "Deal another" in designer["table"]["problem"]
