"""One errand: reads its order from standard input, and writes its news as lines of JSON."""

import gc
import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

from analysis.commands import studies as commands
from analysis.findings.results import Results
from analysis.report import sentences
from analysis.report.sections.opening import chart_and_table
from analysis.report.sentences.trust import trust
from analysis.runs.folder import CALIBRATED, RunFolder
from analysis.runs.progress import Progress, RunCancelledError
from analysis.runs.resources import Resources
from analysis.studio.editing.draft import scratch_folder
from analysis.studio.live.activity import Activity
from analysis.studio.live.errands import folder_of
from analysis.studio.live.shelf import copy_trainings
from analysis.studio.views.problems import in_words
from analysis.study.toml_file import read_toml
from simcore.common.errors import UserError


def carry_out(order: dict[str, Any], progress: Progress) -> dict[str, Any]:
    path, kind, settings = Path(order["study"]), order["kind"], order["settings"]
    study, folder = commands.read_study(path, settings), RunFolder(folder_of(path, kind))
    if order["trainings"]:
        with folder.claimed():
            copy_trainings(scratch_folder(path) / "games", folder.games, order["trainings"])
    arguments = (study, settings, folder.path, Resources(progress=progress), True)
    if kind == "tune":
        run = commands.tune_study(*arguments)
    elif kind == "calibrate":
        run = commands.calibrate_study(*arguments)
    else:
        run, _ = commands.run_study(*arguments)
    results = run._results
    return {
        "answer": sentences.answer(results),
        "glance": chart_and_table(results).text if results.findings.further else "",
        "trust": trust(results),
        "folder": str(folder.path),
        **_to_take_on(results),
    }


def _to_take_on(results: Results) -> dict[str, Any]:
    if tuning := results.manifest.get("tuning"):
        return {"changes": results.changes(tuning["ranking"][0]["name"])}
    if fit := results.manifest.get("calibrating"):
        moved = (each for each in fit["settings"] if each["after"] != each["before"])
        record = read_toml(results.folder.path / CALIBRATED)["calibration"]
        return {"changes": {each["key"]: each["after"] for each in moved}, "calibration": record}
    return {"changes": {}}


def main() -> None:
    gc.set_threshold(200_000)
    # Whatever a game prints goes to the terminal, and not among the news.
    channel = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)

    def tell(state: str, news: dict[str, Any]) -> None:
        try:
            channel.write(f"{json.dumps({'state': state, **news})}\n")
        except OSError:
            progress.cancel()

    def wait_for_the_end() -> None:
        sys.stdin.read()
        progress.cancel()

    order = json.loads(sys.stdin.readline() or "null")
    progress = Activity(lambda news: tell("running", news))
    threading.Thread(target=wait_for_the_end, daemon=True).start()
    try:
        if order:
            tell("done", carry_out(order, progress))
    except RunCancelledError:
        tell("stopped", {})
    except (UserError, OSError) as error:
        tell("failed", {"problem": in_words(error)})
    os._exit(0)


if __name__ == "__main__":
    main()
