"""Progress, as the page shows it."""

import time
from collections.abc import Callable
from typing import Any

from analysis.runs.progress import Progress

_SECONDS_BETWEEN_POSTS = 0.2


class Activity(Progress):
    """It tells `show` what is going on, with the `share` that is done if that is known."""

    def __init__(self, show: Callable[[dict[str, Any]], None], remark: str = "") -> None:
        super().__init__()
        self._show, self.remark = show, remark
        self._doing, self._total, self._done, self._shown_at = "", 0.0, 0.0, 0.0

    @property
    def is_compiling(self) -> bool:
        return self._doing == "Compiling"

    def note(self, message: str) -> None:
        self.remark = message
        self._post()

    def working(self, activity: str) -> None:
        self.playing(activity, 0)

    def playing(self, activity: str, seconds: float) -> None:
        if self.is_compiling and activity != self._doing:
            self.remark = ""
        self._doing, self._total, self._done = activity, seconds, 0
        self._post()

    def advance(self, seconds: float) -> None:
        self._done += seconds
        if time.monotonic() - self._shown_at > _SECONDS_BETWEEN_POSTS:
            self._post()

    def _post(self) -> None:
        # A thread that was left behind in the compiler must not speak for the work after it.
        if not self._cancelled.is_set():
            self._shown_at = time.monotonic()
            share = round(min(1, self._done / self._total), 3) if self._total else None
            self._show({"doing": self._doing, "share": share, "remark": self.remark})
