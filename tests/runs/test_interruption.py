import os
import signal
import subprocess
import time

import pytest

from tests.helpers import COMMAND, PIG, birdsim, environment

pytestmark = pytest.mark.slow

LONG = f'game = "{PIG.as_posix()}"\ngames = 2_000_000\npolicy = "random"'


def start(*arguments, **variables):
    words = [*COMMAND, *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen(words, env=environment(**variables), **options)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signals for a single process")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_carries_on_to_the_same_summary(stop, status, study, tmp_path):
    path, folder = study(LONG), tmp_path / "runs" / "study"
    process = start("run", path, "--no-report", "--workers", 1)
    while len(list(folder.glob("games/*/*.parquet"))) < 2:
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.01)
    process.send_signal(getattr(signal, stop))
    output, _ = process.communicate()
    assert (process.returncode, "Traceback" in output) == (status, False)
    assert "cut short" in birdsim("report", folder).stderr
    resumed = birdsim("run", path, "--no-report")
    assert "Played 2,000,000" not in resumed.output
    birdsim("run", path, "--no-report", "--out", tmp_path / "unbroken")
    assert (folder / "summary.csv").read_bytes() == (tmp_path / "unbroken/summary.csv").read_bytes()


def test_two_first_runs_at_once_share_an_empty_cache(study, tmp_path):
    options = ("run", study(LONG), "--no-report", "--games", 1000, "--out")
    both = [start(*options, tmp_path / name, BIRDSIM_CACHE=tmp_path / "cache") for name in "ab"]
    outputs = [process.communicate()[0] for process in both]
    assert [process.returncode for process in both] == [0, 0], outputs
    assert (tmp_path / "a/summary.csv").read_bytes() == (tmp_path / "b/summary.csv").read_bytes()
