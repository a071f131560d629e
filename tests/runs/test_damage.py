import shutil

import polars as pl
import pytest

import analysis
from tests.helpers import DIAL, ROOT, birdsim

pytestmark = pytest.mark.xdist_group("dial")
STUDY = f'game = "{DIAL}"\ngames = 300\nplayers = 2\npolicy = "random"\n[sweep]\nrounds = [6]'
FILES = ("summary.csv", "variants.csv", "distributions.parquet", "manifest.json")


def cut_short(path):
    content = path.read_bytes()
    path.write_bytes(content[: content.rfind(b"\n", 0, len(content) * 3 // 4) + 1])


def edit(path):
    if path.suffix == ".parquet":
        pl.read_parquet(path.read_bytes()).with_columns(pl.col("count") + 1).write_parquet(path)
    else:
        path.write_bytes(path.read_bytes().replace(b"baseline", b"Baseline", 1))


def empty(path):
    path.write_bytes(b"")


def lose(path):
    path.unlink()


every_file = pytest.mark.parametrize("name", FILES)
every_damage = pytest.mark.parametrize("damage", [cut_short, edit, empty, lose])


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern) if path.is_file()}


@pytest.fixture
def folder(study):
    return analysis.run(study(STUDY), report=False).folder


@pytest.fixture
def old_folder(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/format_1", tmp_path / "old")


def run_again(folder):
    return birdsim("run", folder.parents[1] / "study.toml", "--no-report")


@every_file
@every_damage
def test_damage_is_named_and_a_rerun_mends_it_and_keeps_the_file(name, damage, folder):
    whole = contents(folder)
    damage(folder / name)
    damaged = contents(folder)
    for command in (["report", folder], ["prune", folder], ["replay", folder, 0]):
        refusal = birdsim(*command)
        assert refusal.exit_code == 2
        assert f"{folder / name} " in refusal.stderr and "Run the study again" in refusal.stderr
    assert contents(folder) == damaged
    assert "Played 0 new games" in run_again(folder).output
    assert contents(folder) == whole
    assert contents(folder, f"history/*/{name}").get(name) == damaged.get(name)


@every_file
@every_damage
def test_damage_to_a_folder_of_the_first_release_is_named(name, damage, old_folder):
    damage(old_folder / name)
    with pytest.raises(analysis.StudyError, match=name):
        analysis.load(old_folder)


def test_an_edited_manifest_of_the_first_release_is_kept(old_folder, study):
    path = old_folder / "manifest.json"
    path.write_bytes(mine := path.read_bytes().replace(b"Do crows", b"Do my crows"))
    analysis.run(study(STUDY), out=old_folder, report=False)
    assert contents(old_folder, "history/*/*")["manifest.json"] == mine


@pytest.mark.parametrize("which", ["folder", "old_folder"])
def test_windows_line_ends_are_no_damage(which, request):
    folder = request.getfixturevalue(which)
    before = analysis.load(folder)
    for name in ("summary.csv", "variants.csv", "manifest.json"):
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    after = analysis.load(folder)
    assert after.summary.equals(before.summary) and after.findings == before.findings


def test_history_is_checked_too_and_outlives_the_manifest_above_it(folder, study):
    (folder / "report.html").write_text("The first report")
    analysis.run(study(STUDY), seed=2, report=False)
    (earlier,) = folder.glob("history/*")
    lose(folder / "manifest.json")
    assert len(analysis.load(earlier).games()) == 300
    cut_short(earlier / "summary.csv")
    with pytest.raises(analysis.StudyError, match=r"summary\.csv has been cut.*as it was then"):
        analysis.load(earlier)


def test_without_a_manifest_another_study_overwrites_nothing(folder, study):
    for name in ("report.html", "best.toml", "notes.txt"):
        (folder / name).write_text("mine")
    lose(folder / "manifest.json")
    before = contents(folder)
    assert analysis.run(study(STUDY), seed=2, report=False).report is None
    assert before.items() <= (contents(folder) | contents(folder, "history/*/*")).items()


@pytest.mark.parametrize("manifest", [None, "", "{not JSON", "[]"])
def test_a_folder_that_only_looks_like_a_run_is_left_alone(manifest, study, tmp_path):
    mine = tmp_path / "mine"
    chunk = mine / "games" / ("a" * 20) / "0.parquet"
    chunk.parent.mkdir(parents=True)
    pl.DataFrame({"game": [0]}).write_parquet(chunk)
    (mine / "summary.csv").write_text("mine")
    if manifest is not None:
        (mine / "manifest.json").write_text(manifest)
    before = contents(mine, "**/*")
    refusal = birdsim("run", study(STUDY), "--out", mine)
    assert (refusal.exit_code, "not a birdsim run" in refusal.stderr) == (2, True)
    assert contents(mine, "**/*") == before
