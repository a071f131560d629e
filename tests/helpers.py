import os
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

ROOT = Path(__file__).parents[1]
DIAL = (ROOT / "tests" / "toys" / "dial.py").as_posix()
EXAMPLES = ROOT / "examples"
# As the first release had them, with numbered moves and secrets written by hand.
PIG = ROOT / "tests" / "fixtures" / "first_release" / "pig.py"
PECK = PIG.with_name("peck.py")
BRIEF_TRAINING = {"policies": {"learned": {"training_games": 1000}}}
COMMAND = [sys.executable, "-m", "analysis.cli"]
# An edit to Pig: whoever trails by 30 gives up, and stops at once on every turn.
IDLING = (
    "    return action == wanted",
    "    if state.banked[1 - state.actor] - state.banked[state.actor] >= 30:\n"
    "        wanted = Move.STOP\n"
    "    return action == wanted",
)


def birdsim(*arguments):
    """The command, in this process. A traceback fails the test."""
    from analysis.cli.app import app

    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def environment(**changes):
    return os.environ | {"PYTHONPATH": str(ROOT)} | {k: str(v) for k, v in changes.items()}


def in_new_process(*arguments, command=COMMAND, **variables):
    words = [*command, *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 600}
    return subprocess.run(words, env=environment(PYTHONUTF8=1, **variables), **options)


def python(code, **variables):
    finished = in_new_process("-c", code, command=[sys.executable], **variables)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def edited_copy(source, target, *replacements):
    text = Path(source).read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    target.parent.mkdir(exist_ok=True)
    target.write_text(text, encoding="utf-8")
    return target


def row(run, measure, variant="baseline", **fields):
    """The one summary row with these fields."""
    found = run.summary.filter(measure=measure, variant=variant, **fields)
    assert len(found) == 1, found
    return found.row(0, named=True)


def covers(row, truth):
    return row["low"] <= truth <= row["high"]


def dial(out, **study):
    """Runs a study of the toy game, without a report."""
    import analysis

    usual = {"game": DIAL, "games": 4000, "players": 2, "policy": "random"}
    return analysis.run(usual | study, out=out, report=False)
