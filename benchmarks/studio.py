"""How soon the studio shows figures after a change, and what an hour of dragging leaves behind."""

import contextlib
import json
import random
import signal
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.measuring import BIRDSIM, fresh_folder, print_table

_SLIDERS = {
    "angry_birds": "traits.flick",
    "birdy_call": "traits.hearing",
    "e_lele": "traits.memory",
    "piepmatz": "policies.skilled.slip_rate",
    "wingspan": "policies.skilled.slip_rate",
}
_CHANGES = 40
_MINUTES_BETWEEN_READINGS = 10


class _Page:
    """Asks what the page would, over HTTP."""

    def __init__(self, process: "subprocess.Popen[str]", folder: Path) -> None:
        assert process.stdout
        self.process, self.folder = process, folder
        self._address = process.stdout.readline().strip()
        self._version, self._parts = 0, dict[str, Any]()

    def _hear(self, news: dict[str, Any]) -> None:
        self._version, self._parts = news["version"], self._parts | news["parts"]

    def do(self, action: str, **arguments: Any) -> None:
        address = f"{self._address}do/{action}?study=study.toml&after={self._version}"
        with urllib.request.urlopen(address, json.dumps(arguments).encode()) as response:
            answer = json.load(response)
        if "refused" in answer:
            raise RuntimeError(answer["refused"])
        self._hear(answer["news"])

    def wait_for_figures(self, all_of_them: bool = False) -> None:
        while True:
            shown = self._parts.get("figures", {"problem": "", "latest": None})
            if shown["problem"]:
                raise RuntimeError(shown["problem"])
            is_busy = all_of_them and self._parts.get("activity")
            if shown["latest"] and not shown["is_old"] and not is_busy:
                return
            with urllib.request.urlopen(f"{self._address}news?after={self._version}") as response:
                self._hear(json.load(response))


@contextlib.contextmanager
def _warm_studio(game: str) -> Iterator[_Page]:
    folder = fresh_folder()
    (folder / "study.toml").write_text(f'game = "{game}"\ngames = 20_000\n')
    command = [*map(str, BIRDSIM), "studio", "study.toml", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = _Page(process, folder)
            page.wait_for_figures(all_of_them=True)
            yield page
        finally:
            process.send_signal(signal.SIGINT)


def _first_figures() -> Iterator[tuple[str, ...]]:
    for game, key in _SLIDERS.items():
        with _warm_studio(game) as page:
            waits = []
            for number in range(_CHANGES):
                began = time.perf_counter()
                page.do("set_value", key=key, typed=f"{0.111 + number / 100:.3f}")
                page.wait_for_figures()
                waits.append(time.perf_counter() - began)
                time.sleep(0.05 * (number % 5))
        yield game, f"{median(waits):.2f} s", f"{max(waits):.2f} s"


def studio() -> None:
    title = f"From a change to its first figures, over {_CHANGES} that each cancel the last"
    print_table(title, ("Game", "Median", "Slowest"), _first_figures())


def _while_dragging() -> Iterator[tuple[str, ...]]:
    choices, changes = random.Random(1), 0
    with _warm_studio("e_lele") as page:
        page.do("add_card", table="birds")
        card = {"table": "birds", "card": "1", "is_added": True}
        for minutes in range(_MINUTES_BETWEEN_READINGS, 61, _MINUTES_BETWEEN_READINGS):
            until = time.monotonic() + 60 * _MINUTES_BETWEEN_READINGS
            while time.monotonic() < until:
                changes += 1
                page.do("set_value", key="traits.memory", typed=f"{choices.random():.6f}")
                if changes % 10 == 0:
                    page.do("set_cell", **card, column="name", typed=f"Bird {changes}")
                if changes % 3 == 0:
                    page.wait_for_figures(all_of_them=changes % 300 == 0)
            memory = psutil.Process(page.process.pid).memory_info().rss
            page.wait_for_figures(all_of_them=True)
            disk = sum(path.stat().st_size for path in page.folder.rglob("*") if path.is_file())
            yield f"{minutes}", f"{changes:,}", f"{memory / 1e6:.0f} MB", f"{disk / 1e6:.1f} MB"


def dragging() -> None:
    print_table(
        "An hour of changes to E Lele!", ("Minutes", "Changes", "Memory", "Disk"), _while_dragging()
    )
