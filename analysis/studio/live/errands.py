"""The long commands. Each has a process of its own, so the page stays quick and memory flat.

A command takes the file as it is, and the draft as `--set` would give it.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from analysis.studio.editing.bench import Bench
from analysis.studio.editing.draft import scratch_folder
from analysis.studio.editing.places import part_of
from analysis.study.errors import StudyError
from analysis.study.schema import StudyFile
from simcore.common.spelling import folded

Kind = Literal["report", "tune", "price", "calibrate"]
SUFFIXES: dict[str, str] = {
    "report": "",
    "tune": "-tuned",
    "price": "-priced",
    "calibrate": "-calibrated",
}
_NOT_FOR_A_PRICE: dict[str, Any] = {
    "sweep": {},
    "variants": [],
    "targets": {},
    "tolerance": {},
    "focus": [],
    "analyses": [],
    "playtests": "",
}
_FEWEST_GAMES_FOR_A_PRICE = 100_000
_SECONDS_TO_WIND_DOWN = 2


def folder_of(study: Path, kind: str) -> Path:
    return study.parent / "runs" / f"{study.stem}{SUFFIXES[kind]}"


def settings_for(bench: Bench, kind: Kind, cards: list[str], column: str) -> dict[str, Any]:
    """A report has the set-up as a variant. The others start from it."""
    bench.check()
    document, on_disk, study = bench.reading.document, bench.reading.on_disk, bench.study
    settings = {folded(k): value for k, value in document.items() if value != on_disk.get(k)}
    settings |= study.file.model_dump(include=set(map(folded, on_disk.keys() - document.keys())))
    players, policy = bench.party
    if kind == "price":
        idle = {key: nothing for key, nothing in _NOT_FOR_A_PRICE.items() if part_of(document, key)}
        asked: dict[str, Any] = {"cards": {"price": column} | ({"only": cards} if cards else {})}
        if "games" in study.file.model_fields_set:
            asked["games"] = max(study.file.games, _FEWEST_GAMES_FOR_A_PRICE)
        return settings | idle | asked | {"players": players, "policy": policy} | _as_set(bench)
    if kind == "tune" and not (study.tune and study.targets):
        raise StudyError("To tune, set a target, and press Tune on each control that may move.")
    if kind == "tune" and bench.changes and any(target.is_relative for target in study.targets):
        raise StudyError(
            "The tuner starts from your change, so it would take a target such as 110% as a share"
            " of that, and not of the baseline. Give the target as a number, or pin, save or undo"
            " your change first."
        )
    if kind == "calibrate" and not study.playtests:
        raise StudyError("To calibrate, choose a log of your playtests first.")
    if kind != "report":
        return settings | _as_set(bench)
    if players not in study.player_counts:
        settings["players"] = sorted([*study.player_counts, players])
    if policy not in study.policies:
        settings["policy"] = [*study.policies, policy]
    if study.file.cross_variants and (swept := sorted(study.sweep.keys() & bench.changes.keys())):
        raise StudyError(
            f"This study plays each variant at every value of {bench.name_of(swept[0])}, so your"
            " change can’t set it too. Put that control back, or remove its sweep."
        )
    if bench.changes:
        own = bench.as_variant(bench.name_of_the_set_up)
        settings["variants"] = [*part_of(document, "variants", []), own]
    return settings


def start_of(bench: Bench) -> dict[str, Any]:
    """What a tool's findings are changes from: the set-up, and whatever the tuner leaves alone."""
    tuned = {key: bench.shown.get(key) for key in bench.study.tune if key not in bench.tables}
    return {key: value for key, value in tuned.items() if value is not None} | bench.changes


def _as_set(bench: Bench) -> dict[str, Any]:
    """A rule may have the name of one of the study's own keys, as `cards` often has."""
    shared = bench.game.rule_settings.keys() & StudyFile.model_fields.keys()
    return {
        f"rules.{key}" if key.partition(".")[0] in shared else key: value
        for key, value in bench.changes.items()
    }


class Errand:
    """`show` hears how it is going, on another thread."""

    def __init__(
        self,
        study: Path,
        kind: Kind,
        settings: dict[str, Any],
        trainings: list[str],
        show: Callable[[dict[str, Any]], None],
    ) -> None:
        self.kind, self._show = kind, show
        self._scratch = scratch_folder(study) / "errand"
        self._scratch.mkdir(parents=True, exist_ok=True)
        self._was_stopped = False
        self._process = subprocess.Popen(
            # -P, or a designer's random.py would be taken for Python's own.
            [sys.executable, "-P", "-m", f"{__package__}.errand_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": str(self._scratch.absolute())},
            start_new_session=True,  # Ctrl-C is the studio's to pass on.
        )
        order = {"study": str(study), "kind": kind, "settings": settings, "trainings": trainings}
        self._tell(state="running", doing="Starting", share=None, remark="")
        self._listener = threading.Thread(target=self._listen, args=[order], daemon=True)
        self._listener.start()

    @property
    def is_running(self) -> bool:
        return self._listener.is_alive()

    def _tell(self, **news: Any) -> None:
        self._show({"kind": self.kind, **news})

    def _listen(self, order: dict[str, Any]) -> None:
        assert self._process.stdin and self._process.stdout
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(f"{json.dumps(order, default=str)}\n".encode())
            self._process.stdin.flush()
        last = {"state": "failed", "problem": "It ended early. The terminal may say why."}
        with self._process.stdout as lines:
            for news in (json.loads(line) for line in lines if line.endswith(b"\n")):
                if news["state"] == "running":
                    self._tell(**news)
                else:
                    last = news
        self._process.wait()
        self._hang_up()
        shutil.rmtree(self._scratch, ignore_errors=True)
        is_cut_short = self._was_stopped and last["state"] != "done"
        self._tell(**({"state": "stopped"} if is_cut_short else last))

    def _hang_up(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def stop(self) -> None:
        """It stops when its input closes, which also happens if the studio is killed."""
        self._was_stopped = True
        self._hang_up()
        self._listener.join(_SECONDS_TO_WIND_DOWN)
        if self.is_running:
            self._process.kill()
            self._listener.join()
