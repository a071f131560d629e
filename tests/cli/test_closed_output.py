import os
import subprocess

import pytest

from tests.helpers import COMMAND, DIAL, PIG, edited_copy, environment

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("dial"),
    pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell"),
]
MISSES = f'game = "{DIAL}"\ngames = 200\nplayers = 2\n[targets]\nlength = {{ max = 9 }}'


def into_a_closed_pipe(*arguments, **variables):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        words = [*COMMAND, *map(str, arguments)]
        finished = subprocess.run(words, stdout=pipe, stderr=pipe, env=environment(**variables))
    return finished.returncode


def without_streams(*arguments):
    words = ["sh", "-c", '"$@" >&- 2>&-', "sh", *COMMAND, *map(str, arguments)]
    return subprocess.run(words, env=environment()).returncode


both_ways = pytest.mark.parametrize("unheard", [into_a_closed_pipe, without_streams])


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_miss_is_a_miss_though_nobody_reads_it(unbuffered, study):
    options = ("--check", "--no-report")
    assert into_a_closed_pipe("run", study(MISSES), *options, PYTHONUNBUFFERED=unbuffered) == 1


@both_ways
def test_the_work_is_finished(unheard, study, tmp_path):
    folder = tmp_path / "runs" / "study"
    assert unheard("run", study(MISSES), "--no-report") == 0
    # Damage makes the next run speak before it has played.
    next(folder.glob("games/*/0.parquet")).write_bytes(b"")
    assert unheard("run", study(MISSES), "--check") == 1
    assert (folder / "report.html").exists()


@both_ways
def test_help_and_errors_keep_their_status(unheard):
    assert [unheard(*words) for words in (["--help"], ["nonsense"], ["run", "absent"])] == [0, 2, 2]


def test_verify_fails_though_nobody_reads_it(tmp_path):
    slip = ("state.banked[1] =", "state.banked[rules.players] =")
    game = edited_copy(PIG, tmp_path / "pig.py", slip)
    heard = subprocess.run([*COMMAND, "verify", game], capture_output=True, env=environment())
    assert into_a_closed_pipe("verify", game) == heard.returncode != 0
