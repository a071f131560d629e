"""A real scheduler and worker processes, on loopback."""

import asyncio
import contextlib
import json
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

import analysis
from analysis.runs import runner
from tests.helpers import EXAMPLES, PECK, PIG, ROOT, birdsim, edited_copy, environment

distributed = pytest.importorskip("distributed")
pytestmark = [pytest.mark.xdist_group("cluster"), pytest.mark.slow]


@pytest.fixture
def cluster(tmp_path):
    """A client, and a function that starts a worker with birdsim installed at some root."""
    processes, address_file = [], tmp_path / "scheduler.json"

    def start(kind, *options, root=ROOT):
        home = tmp_path / f"home{len(processes)}"
        home.mkdir()
        words = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *options, "--no-dashboard"]
        words += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        words += ["--scheduler-file", str(address_file)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        processes.append(
            subprocess.Popen(
                words, cwd=home, env=environment(PYTHONPATH=root, TMPDIR=home), **quiet
            )
        )
        return processes[-1]

    def start_worker(root=ROOT):
        return start("worker", "--nthreads", "1", "--no-nanny", root=root)

    try:
        scheduler, address = start("scheduler", "--port", "0"), None
        while address is None:
            assert scheduler.poll() is None
            time.sleep(0.1)
            with contextlib.suppress(OSError, ValueError):
                address = json.loads(address_file.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            yield client, start_worker
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_same_digits(cluster, study, tmp_path, monkeypatch):
    client, start_worker = cluster
    doomed, _ = start_worker(), start_worker()
    client.wait_for_workers(2, timeout=120)
    # The workers get the game from the client alone: its files are gone before they play.
    game = shutil.copytree(PECK.parent, tmp_path / "game", ignore=shutil.ignore_patterns("runs"))
    path = study('game = "game/peck.py"\ngames = 300_000\n[sweep]\n"birds.Hawk.points" = [-4]')
    local = analysis.run(path, out=tmp_path / "local", report=False)
    monkeypatch.setattr(runner, "_MOST_GAMES_IN_A_CHUNK", 10_000)
    chunks_at_the_kill = []

    def kill_in_mid_run():
        while not (tmp_path / "remote").exists():
            time.sleep(0.005)
        shutil.rmtree(game)
        while len(chunks := list(tmp_path.glob("remote/games/*/*.parquet"))) < 5:
            time.sleep(0.005)
        doomed.kill()
        chunks_at_the_kill.append(len(chunks))

    threading.Thread(target=kill_in_mid_run, daemon=True).start()
    options = ("--no-report", "--out", tmp_path / "remote", "--scheduler", client.scheduler.address)
    result = birdsim("run", path, *options)
    assert result.exit_code == 0, result.output
    assert chunks_at_the_kill[0] < 50
    assert (tmp_path / "remote/summary.csv").read_bytes() == (
        local.folder / "summary.csv"
    ).read_bytes()


def test_a_worker_with_another_version_is_refused(cluster, tmp_path):
    client, start_worker = cluster
    other = tmp_path / "other"
    for package in ("simcore", "analysis"):
        shutil.copytree(ROOT / package, other / package)
    play = other / "simcore/games/piepmatz/play.py"
    edited_copy(play, play, ("difference >= rules.blind_draw", "difference > rules.blind_draw"))
    start_worker(other)
    client.wait_for_workers(1, timeout=120)
    with pytest.raises(analysis.StudyError, match="another version of piepmatz"):
        analysis.run({"game": "piepmatz"}, out=tmp_path / "run", scheduler=client)
    assert not (tmp_path / "run").exists()


HELPER = """
from pathlib import Path
import polars as pl
HERE = Path(__file__).parent
BESIDE = int((HERE / ("a" + ".txt")).read_text())
ABOVE = int((HERE.parent / "data" / "b.txt").read_text())
FROM_WORKING_FOLDER = int(open("data/c.txt").read())
UNHEARD = int(pl.read_csv(HERE / "d.csv").item())
def start():
    return BESIDE + ABOVE + FROM_WORKING_FOLDER + UNHEARD
"""
PREPARE = """def prepare(rules):
    import late
    rules.extra = int((late.HERE / f"sides_{rules.sides}.txt").read_text())


GAME = """


def test_a_game_takes_its_helpers_and_data_to_a_slow_cluster(cluster, tmp_path, monkeypatch):
    client, start_worker = cluster
    start_worker()
    home = tmp_path / "designer"
    home.mkdir()
    edited_copy(
        PIG,
        home / "game" / "pig.py",
        ("class Move", "import helper\nclass Move"),
        ("    goal = rule", "    extra: int\n    goal = rule"),
        ("= rules.head_start", "= helper.start() + rules.extra"),
        ("GAME = ", PREPARE),
        ("    rate=rate,", "    rate=rate,\n    prepare=prepare,"),
    )
    files = {"game/helper.py": HELPER, "game/late.py": "from helper import HERE"}
    files |= {"game/a.txt": 1, "data/b.txt": 2, "data/c.txt": 4, "game/d.csv": "n\n8"}
    files |= {"game/sides_6.txt": 16, "game/diary.txt": "Not for the cluster"}
    for name, content in files.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(str(content))
    monkeypatch.chdir(home)
    client.wait_for_workers(1, timeout=120)
    gather, downloads = distributed.Client._gather, []

    async def slowly(*arguments, **options):
        downloads.append(arguments)
        assert len(downloads) == 1, "the download was begun again"
        await asyncio.sleep(6)
        return await gather(*arguments, **options)

    monkeypatch.setattr(distributed.Client, "_gather", slowly)
    study = {"game": "game/pig.py", "games": 50, "policy": "random", "rules": {"goal": 1}}
    run = analysis.run(study, out=tmp_path / "run", scheduler=client, report=False)
    assert run.games()["score_2"].min() == 31
    sent = client.run(lambda: [p.name for p in Path(tempfile.gettempdir()).glob("birdsim-*/**/*")])
    assert all("a.txt" in names and "diary.txt" not in names for names in sent.values())


def test_a_learned_player_is_sent_once_and_gives_the_same_digits(cluster, tmp_path, monkeypatch):
    client, start_worker = cluster
    start_worker()
    study = {"game": str(EXAMPLES / "pig.py"), "games": 600, "policy": "learned"}
    study |= {"rules": {"goal": 30}, "policies": {"learned": {"training_games": 1000}}}
    study |= {"lineup": [{"name": "new"}], "sweep": {"sides": [4]}}
    local = analysis.run(study, out=tmp_path / "local", workers=1, report=False)
    client.wait_for_workers(1, timeout=120)
    submit, sent = client.submit, []

    def noted(call, *arguments, **options):
        sent.append(pickle.dumps(call))
        return submit(call, *arguments, **options)

    monkeypatch.setattr(client, "submit", noted)
    monkeypatch.setattr(runner, "_MOST_GAMES_IN_A_CHUNK", 100)
    remote = analysis.run(study, out=tmp_path / "remote", scheduler=client, report=False)
    assert len({(run.folder / "summary.csv").read_bytes() for run in (local, remote)}) == 1
    players = [path.read_bytes() for path in tmp_path.glob("local/games/*/player.npz")]
    assert len(sent) == 12 + 2
    assert [sum(player in call for call in sent) for player in players] == [1, 1]
