import errno
import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import analysis
from analysis.runs import runner
from analysis.runs.folder import RunFolder
from tests.helpers import DIAL, PECK, PIG, ROOT, birdsim, edited_copy

pytestmark = pytest.mark.xdist_group("dial")
STUDY = f"""
game = "{DIAL}"
games = 3000
players = [2, 3]
policy = "random"
[rules]
linger = 0.5
[[lineup]]
name = "star"
traits = {{ knack = 100 }}
[sweep]
edge = [0, 50]
"""


def run(path, *options):
    """How many games were played, and the summary."""
    result = birdsim("run", path, "--no-report", *options)
    assert result.exit_code == 0, result.output
    played = int(result.output.split("Played ")[1].split()[0].replace(",", ""))
    return played, Path(result.output.split("Summary: ")[1].strip()).read_bytes()


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(runner, "_MOST_GAMES_IN_A_CHUNK", 400)


def test_only_what_is_new_is_played(study, tmp_path):
    assert run(study(STUDY))[0] == 12_000
    assert run(study('title = "Reworded"' + STUDY))[0] == 0
    assert run(study(STUDY.replace("0, 50", "0, 50, 60")))[0] == 6_000
    assert run(study(STUDY), "--games", 4200) == (
        4_800,
        run(study(STUDY), "--games", 4200, "--out", tmp_path / "fresh")[1],
    )


def test_fewer_games_lose_none(study, tmp_path, small_chunks):
    path = study(STUDY)
    whole = run(path)[1]
    played, fewer = run(path, "--games", 1003)
    assert played <= 4 * 400
    assert fewer == run(path, "--games", 1003, "--out", tmp_path / "fresh")[1]
    assert len(analysis.load(tmp_path / "runs" / "study").games(players=3)) == 1005
    assert run(path) == (0, whole)


def test_results_do_not_depend_on_workers_or_chunks(study, tmp_path, monkeypatch):
    path = study(STUDY.replace("3000", "150_000").replace("[2, 3]", "2"))
    usual = run(path, "--workers", 1)[1]
    monkeypatch.setattr(runner, "_MOST_GAMES_IN_A_CHUNK", 7777)
    assert run(path, "--workers", 3, "--out", tmp_path / "other")[1] == usual


@pytest.mark.parametrize(
    "change",
    ["seed=2", "die=999", "cards.A.points=1", "traits.knack=1", "policy=skilled", "seating=fixed"],
)
def test_whatever_decides_a_game_is_in_its_key(change, study):
    run(study(STUDY))
    assert run(study(STUDY), "--set", change)[0] == 12_000


def test_games_of_other_source_are_not_reused_or_replayed(study, tmp_path):
    edited_copy(PIG, tmp_path / "pig.py")
    path = study('game = "pig.py"\ngames = 500')
    before = run(path)[1]
    edited_copy(PIG, tmp_path / "pig.py", ("die > 1", "die > 2"))
    refused = birdsim("replay", tmp_path / "runs" / "study", 0)
    needed = json.loads((tmp_path / "runs/study/manifest.json").read_text())["source"]["hash"]
    assert (refused.exit_code, needed in refused.stderr) == (2, True)
    played, after = run(path)
    assert (played, after != before) == (500, True)


@pytest.mark.parametrize("damage", ["cut short", "emptied", "one bit", "another's games"])
def test_a_damaged_chunk_is_played_again(damage, study, tmp_path, small_chunks):
    summary = run(study(STUDY))[1]
    victim, other = sorted(tmp_path.glob("runs/study/games/*/0.parquet"))[:2]
    content = victim.read_bytes()
    flipped = content[:900] + bytes([content[900] ^ 1]) + content[901:]
    forms = {"cut short": content[:-9], "emptied": b"", "one bit": flipped}
    victim.write_bytes(forms.get(damage, other.read_bytes()))
    played, again = run(study(STUDY))
    assert (0 < played <= 400, again) == (True, summary)


@pytest.mark.parametrize("room", [3, 33, 36])
def test_a_full_disk_loses_nothing(room, study, tmp_path, monkeypatch, small_chunks):
    write, written = Path.write_bytes, []

    def until_full(path, content):
        written.append(path)
        if len(written) > room:
            write(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    path = study(STUDY)
    unbroken = run(path, "--out", tmp_path / "unbroken")[1]
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", until_full)
        result = birdsim("run", path, "--no-report")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert not list(tmp_path.rglob("*.draft"))
    played, summary = run(path)
    assert (played < 12_000, summary) == (True, unbroken)


@pytest.mark.parametrize(
    "files", [{"thesis.txt": "mine"}, {"manifest.json": '{"name": "web app"}'}]
)
def test_a_folder_that_is_not_a_run_is_left_alone(files, study, tmp_path):
    (tmp_path / "mine").mkdir()
    for name, text in files.items():
        (tmp_path / "mine" / name).write_text(text)
    result = birdsim("run", study(STUDY), "--out", tmp_path / "mine")
    assert (result.exit_code, "not a birdsim run" in result.stderr) == (2, True)
    assert {path.name: path.read_text() for path in (tmp_path / "mine").iterdir()} == files


def test_two_runs_cannot_write_one_folder(study, tmp_path):
    with RunFolder(tmp_path / "busy").claimed():
        result = birdsim("run", study(STUDY), "--out", tmp_path / "busy")
    assert (result.exit_code, "another birdsim" in result.stderr) == (2, True)


def test_prune_drops_only_unused_games(study, tmp_path):
    run(study(STUDY))
    fewer = study(STUDY.replace("0, 50", "0"))
    run(fewer)
    assert "dropped: 2" in birdsim("prune", tmp_path / "runs" / "study").output
    assert len(list(tmp_path.glob("runs/study/games/*"))) == 2
    assert run(fewer)[0] == 0


def test_chunks_are_plain_parquet_with_the_promised_columns(study, tmp_path):
    run(study(STUDY))
    cell = json.loads((tmp_path / "runs/study/manifest.json").read_text())["cells"][0]
    games = pl.read_parquet(tmp_path / "runs/study/games" / cell["key"] / "*.parquet").sort("game")
    per_seat = [f"{name}_{seat}" for name in ("player", "score", "worked") for seat in (1, 2)]
    assert games.columns == ["game", "deal", "rotation", "length", "end", "winners", *per_seat]
    assert games.select("game", "deal", "rotation").row(5) == (5, 2, 1)


def test_dry_run_lists_and_estimates_and_writes_nothing(study, tmp_path):
    output = birdsim("run", study(STUDY), "--dry-run").output
    for words in ("edge=50", "18,000 games, of which 12,000", "second", "MB"):
        assert words in output
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize(
    "fixture", sorted(ROOT.glob("tests/fixtures/format_*")), ids=lambda p: p.name
)
def test_every_released_format_opens_whole(fixture, tmp_path):
    folder = shutil.copytree(fixture, tmp_path / "old")
    old = analysis.load(folder)
    length = old.summary.filter(measure="length", variant="crows=0")["estimate"].item()
    assert old.games("crows=0")["length"].mean() == pytest.approx(length)
    assert old.variants["variant"].to_list() == ["baseline", "crows=0"]
    assert birdsim("report", folder).exit_code == 0
    assert "Do crows matter?" in (folder / "report.html").read_text(encoding="utf-8")


def test_a_newer_format_is_named(tmp_path):
    (tmp_path / "manifest.json").write_text('{"program": "birdsim", "format_version": 99}')
    with pytest.raises(analysis.StudyError, match="format 99, written by a newer birdsim"):
        analysis.load(tmp_path)


def test_a_games_own_table_is_read_afresh_in_one_process(study, tmp_path):
    edited_copy(PECK, tmp_path / "peck.py")
    table = edited_copy(PECK.with_name("peck_birds.csv"), tmp_path / "peck_birds.csv")
    path = study('game = "peck.py"\ngames = 200')
    run(path)
    edited_copy(table, table, ("Wren,8,1,3", "Wren,8,1,90"))
    assert run(path)[0] == 200
    edited_copy(table, table, ("90", "many"))
    assert "row 2, column points: 'many'" in birdsim("run", path).stderr
