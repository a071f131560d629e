"""Progress on the terminal, and only notes where output is redirected."""

import contextlib
import re
import shutil
import sys
import textwrap
from typing import Any, Self

from analysis.runs.progress import Progress


def printable(text: str) -> str:
    """A designer's text can't steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)


def wrapped(text: str, first: str = "", rest: str = "") -> str:
    width = min(100, shutil.get_terminal_size((100, 24)).columns)
    options: Any = {"initial_indent": first, "subsequent_indent": rest, "break_on_hyphens": False}
    return textwrap.fill(printable(text), max(width, 40), break_long_words=False, **options)


class TerminalProgress(Progress):
    def __init__(self) -> None:
        super().__init__()
        self._bar: Any = None
        self._task: Any = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            from rich import progress
            from rich.console import Console

            left = progress.TimeRemainingColumn(compact=True)
            columns = (
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                left,
                "{task.fields[left]}",
            )
            self._bar = progress.Progress(
                "{task.description}", *columns, console=Console(stderr=True), transient=True
            )
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def note(self, message: str) -> None:
        print(printable(message), file=sys.stderr, flush=True)

    def working(self, activity: str) -> None:
        self._begin(activity, None)

    def playing(self, activity: str, seconds: float) -> None:
        self._begin(activity, seconds)

    def _begin(self, activity: str, total: float | None) -> None:
        if self._bar:
            if self._task is not None:
                self._bar.remove_task(self._task)
            self._task = self._bar.add_task(activity, total=total, left="left" if total else "")

    def advance(self, seconds: float) -> None:
        if self._bar:
            with contextlib.suppress(KeyError):
                self._bar.advance(self._task, seconds)
