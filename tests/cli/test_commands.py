import re
import shutil

import pytest

import analysis
from simcore.engine.loading import built_in_names, load_game
from tests.helpers import DIAL, PECK, PIG, birdsim, edited_copy, python

every_game = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in built_in_names()]
)


@every_game
@pytest.mark.slow
def test_a_starter_study_runs_and_replays_to_its_stored_scores(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert birdsim("new", name).exit_code == 0
    assert birdsim("run", f"{name}.toml", "--games", 60, "--no-report").exit_code == 0
    run = analysis.load(f"runs/{name}")
    variant = run.variants["variant"][-1]
    story = birdsim("replay", run.folder, 41, "--variant", variant).output
    stored = run.games(variant).filter(game=41).select("^score_.$").row(0)
    assert tuple(map(int, re.findall(r"^Player \d scores (-?\d+)", story, re.M))) == stored
    tables = load_game(name).game.rule_settings.values()
    for sentence in (table.stand_in for table in tables if table.kind == "table"):
        assert sentence in " ".join(run.warnings)


@every_game
def test_every_commented_line_of_a_starter_is_the_default(name, tmp_path):
    from analysis.commands.studies import read_study

    path = tmp_path / "study.toml"
    birdsim("new", name, "--out", path)
    usual = read_study(path, {}).cells[0].match.digest
    text, rest = path.read_text("utf-8").split("# A player who differs")
    path.write_text(re.sub(r"^# (\w+ = )", r"\1", text, flags=re.M), "utf-8")
    assert read_study(path, {}).cells[0].match.digest == usual
    path.write_text(
        text + re.sub(r"^# (\w+ = |\[\[)", r"\1", rest.partition("\n")[2], flags=re.M), "utf-8"
    )
    assert len(read_study(path, {}).variants) == 4


@every_game
def test_games_lists_all_that_can_be_changed(name):
    game, output = load_game(name).game, birdsim("games", name).output
    assert name in birdsim("games").output
    for key in (*game.rule_settings, *game.trait_settings, *game.policies, *game.counters):
        assert f"  {key}" in output


def test_new_overwrites_nothing(study):
    path = study("mine")
    assert birdsim("new", "piepmatz", "--out", path).exit_code == 2
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("present", "written"),
    [
        ([], {"peck.toml", "peck_birds_2.csv"}),
        (["peck.toml"], {"peck_2.toml", "peck_2_birds.csv"}),
    ],
)
def test_new_finds_free_names_beside_a_games_own_files(present, written, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = {name: PECK.with_name(name) for name in ("peck.py", "peck_birds.csv", *present)}
    for name, source in before.items():
        shutil.copyfile(source, name)
    result = birdsim("new", "peck.py")
    assert {path.name for path in tmp_path.glob("peck*")} - before.keys() == written
    assert all((tmp_path / name).read_bytes() == path.read_bytes() for name, path in before.items())
    study, table = sorted(written, key=lambda name: name.endswith(".csv"))
    assert f"birdsim run {study}" in result.output
    assert f'birds = "{table}"' in (tmp_path / study).read_text("utf-8")
    assert birdsim("run", study, "--games", 20, "--no-report").exit_code == 0


@pytest.mark.parametrize(
    ("target", "status"),
    [
        ("length = { max = 9 }", 1),
        ("length = { max = 11 }", 0),
        ("win_share.seat_1 = { max = 0.5 }", 0),
    ],
    ids=["missed", "met", "undecided"],
)
def test_check_fails_only_on_a_miss_at_the_baseline(target, status, study):
    path = study(
        f'game = "{DIAL}"\ngames = 500\nplayers = 2\n[sweep]\nrounds = [9]\n[targets]\n{target}'
    )
    assert birdsim("run", path, "--no-report", "--check").exit_code == status
    assert birdsim("run", path, "--no-report").exit_code == 0


def test_opening_a_run_never_runs_its_game_unasked(study, tmp_path, monkeypatch):
    trace = tmp_path / "was-run"
    edited_copy(
        PIG, tmp_path / "pig.py", ("class Move", f"open({str(trace)!r}, 'w').close()\nclass Move")
    )
    folder = analysis.run(study('game = "pig.py"\ngames = 100'), report=False).folder
    assert birdsim("replay", folder, 0).exit_code == 0
    assert "Allowed: 0 to 99" in birdsim("replay", folder, 100).stderr
    trace.unlink()
    monkeypatch.setenv("BIRDSIM_CACHE", str(tmp_path / "somebody else's"))
    refusal = python(
        "import analysis; from tests.helpers import birdsim;"
        f" analysis.load({str(folder)!r}).games(); birdsim('report', {str(folder)!r});"
        f" print(birdsim('replay', {str(folder)!r}, 0).stderr)"
    )
    assert "--game" in refusal
    assert (folder / "report.html").exists() and not trace.exists()
    assert birdsim("replay", folder, 0, "--game", tmp_path / "pig.py").exit_code == 0


def test_a_fault_in_a_designers_game_is_explained_by_run(study, tmp_path):
    edited_copy(PIG, tmp_path / "pig.py", ("state.banked[1] =", "state.banked[rules.players] ="))
    result = birdsim("run", study('game = "pig.py"'))
    assert result.exit_code == 2
    assert re.search(r"out of bounds.*\n.*pig\.py, line \d+:\n +state.banked\[rules", result.stderr)


def test_help_imports_nothing_heavy():
    code = "import sys, analysis.cli; print({'numpy', 'polars', 'numba'} & set(sys.modules))"
    assert python(code).strip() == "set()"


def test_the_next_command_can_be_pasted_into_a_shell(tmp_path):
    path = tmp_path / "My Games [old]" / "pig.toml"
    assert f'Next: birdsim run "{path}"' in birdsim("new", PIG, "--out", path).output
