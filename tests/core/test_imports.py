"""A game's helpers and data are read anew, and a key describes the code that really ran."""

import importlib
import sys

import pytest

import analysis
from simcore.engine.batch import play
from simcore.engine.loading import load_game
from simcore.engine.match import Match
from tests.helpers import PIG, birdsim, edited_copy, in_new_process

pytestmark = pytest.mark.slow

WITH_HELPER = (
    ("class Move", "import helper\nclass Move"),
    ("= rules.head_start", "= helper.start()"),
)
HELPER = "POINTS = {}\n\n\ndef start():\n    return POINTS + {}\n"


def stored_start(folder, game="pig.py"):
    """The second player's head start, as the games in the run folder have it."""
    study = {"game": str(folder / game), "games": 50, "rules": {"goal": 1}, "policy": "random"}
    return analysis.run(study, out=folder / "run", report=False).games()["score_2"].min()


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def folder(tmp_path):
    edited_copy(PIG, tmp_path / "pig.py", *WITH_HELPER)
    write(tmp_path / "helper.py", HELPER.format(10, 1))
    return tmp_path


@pytest.fixture
def callers_helper(folder, monkeypatch):
    """The helper as a notebook has it, after importing it for itself."""
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield importlib.import_module("helper")
    del sys.modules["helper"]


def test_an_edit_to_a_helper_is_played_in_the_same_process(folder):
    assert stored_start(folder) == 11
    write(folder / "helper.py", HELPER.format(10, 2))
    assert stored_start(folder) == 12
    write(folder / "helper.py", HELPER.format(20, 2))
    assert stored_start(folder) == 22
    assert "helper" not in sys.modules


def test_an_edit_to_a_data_file_is_played_in_the_same_process(folder):
    read = "int(__import__('pathlib').Path(__file__).with_name('start.txt').read_text())"
    write(folder / "helper.py", HELPER.format(read, 0))
    for points in (3, 4):
        write(folder / "start.txt", str(points))
        assert stored_start(folder) == points


def test_two_games_each_have_their_own_helper(folder):
    other = edited_copy(PIG, folder / "other" / "pig.py", *WITH_HELPER).parent
    write(other / "helper.py", HELPER.format(30, 1))
    assert [stored_start(place) for place in (folder, other, folder)] == [11, 31, 11]


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("from parts.more import helper", "parts/more/helper.py"),
        ("import parts.helper as helper", "parts/helper.py"),
        ("from middle import helper", "helper.py"),
    ],
)
def test_helpers_may_be_in_folders_and_import_each_other(statement, file, tmp_path):
    edited_copy(PIG, tmp_path / "pig.py", *WITH_HELPER, ("import helper", statement))
    write(tmp_path / "middle.py", "import helper")
    for points in (5, 6):
        write(tmp_path / file, HELPER.format(points, 0))
        assert stored_start(tmp_path) == points


def test_a_file_beside_the_game_does_not_stand_in_for_a_library(folder):
    write(folder / "enum.py", "raise SystemExit")
    assert stored_start(folder) == 11


def test_a_value_set_by_the_caller_is_played_and_poisons_nothing(folder, callers_helper):
    assert stored_start(folder) == 11
    callers_helper.POINTS = 40
    assert stored_start(folder) == 41
    callers_helper.POINTS = 10
    assert stored_start(folder) == 11
    write(folder / "helper.py", HELPER.format(10, 3))
    assert stored_start(folder) == 13


def test_the_callers_copy_gives_way_when_its_data_is_edited(folder, callers_helper):
    write(folder / "start.txt", "3")
    write(
        folder / "helper.py", HELPER.format(f"int(open({str(folder / 'start.txt')!r}).read())", 0)
    )
    importlib.reload(callers_helper)
    assert stored_start(folder) == 3
    write(folder / "start.txt", "4")
    assert stored_start(folder) == 4


def test_code_that_is_older_than_its_file_has_a_key_of_its_own(folder, callers_helper):
    write(folder / "helper.py", HELPER.format(10, 7))
    stale = load_game(str(folder / "pig.py"))
    assert play(Match(stale.game, 2, {"goal": 1}), 50).scores[1].min() == 11
    stale_hash = stale.source_hash
    importlib.reload(callers_helper)
    assert load_game(str(folder / "pig.py")).source_hash != stale_hash
    assert stored_start(folder) == 17


def test_a_helper_beside_the_game_is_found_from_any_folder(folder, study):
    path = study('game = "pig.py"\ngames = 50\npolicy = "random"\n[rules]\ngoal = 1')
    finished = in_new_process("run", path, "--no-report")
    assert finished.returncode == 0, finished.stderr
    assert analysis.load(folder / "runs" / "study").games()["score_2"].min() == 11


def test_a_replay_does_not_run_a_helper_that_the_user_never_chose_to(folder):
    stored_start(folder)
    write(folder / "helper.py", f"open({str(folder / 'ran')!r}, 'w')\n{HELPER.format(10, 1)}")
    refusal = birdsim("replay", folder / "run", 0)
    assert refusal.exit_code == 2
    assert not (folder / "ran").exists()


def test_a_fault_in_a_helper_names_its_line(folder):
    write(folder / "helper.py", "POINTS = 1\nOTHER = POINTS / 0")
    with pytest.raises(analysis.StudyError, match=r"helper\.py, line 2:\n    OTHER = POINTS / 0"):
        stored_start(folder)
