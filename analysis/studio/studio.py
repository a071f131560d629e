"""The one thread that does everything: it answers the page, and in between it plays.

So nothing else needs a lock. A request cancels the step in hand, which is taken again later if it
is still wanted.
"""

import queue
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from analysis.commands.starting import start_study
from analysis.runs.progress import Progress, RunCancelledError
from analysis.studio.board import Board
from analysis.studio.desk import Desk
from analysis.studio.folder import own_games_in, studies_in
from analysis.studio.live.activity import Activity
from analysis.study.errors import StudyError
from analysis.study.reading import find_game
from simcore.common.errors import UserError
from simcore.engine.loading import built_in_names

_SECONDS_BETWEEN_LOOKS_AT_THE_DISK = 0.3
_SECONDS_TO_WIND_DOWN = 4
_OF_A_STUDY = ("study", "unsaved", "fault", "controls", "grids", "questions", "reports", "errand")


class Studio:
    """It opens studies in `folder`, and no others but the one that it may start with."""

    def __init__(self, folder: Path, study: Path | None = None) -> None:
        self.board, self._folder = Board(), folder
        self.desk = Desk(study, self.board) if study else None
        self._requests: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = (
            queue.SimpleQueue()
        )
        self._progress, self._remark = Progress(), ""
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.ask(self.desk.refresh if self.desk else self.go_home)
        self._thread.start()
        threading.Thread(target=self._watch_the_disk, daemon=True).start()

    def ask(self, request: Callable[[], Any]) -> Future[Any]:
        """From any thread."""
        answer: Future[Any] = Future()
        self._requests.put((request, answer))
        self._progress.cancel()
        return answer

    def close(self) -> None:
        self._closing.set()
        self.ask(lambda: None)
        self._thread.join(_SECONDS_TO_WIND_DOWN)
        if self.desk:
            self.desk.close()

    def _run(self) -> None:
        while not self._closing.is_set():
            # Made before the queue is looked at, so that no request can slip in unheard.
            self._progress = progress = Activity(self._show_activity, self._remark)
            desk = self.desk
            part = desk and self._requests.empty() and desk.work.next_part
            if desk and part:
                self._step(desk, part, progress)
                continue
            if self._requests.empty():
                self.board.post(activity=None)
            self._answer(*self._requests.get())

    def _show_activity(self, activity: dict[str, Any]) -> None:
        self.board.post(activity=activity)

    def _step(self, desk: Desk, part: str, progress: Activity) -> None:
        try:
            desk.step(part, progress)
            self._remark = ""
        except RunCancelledError:
            # The compiler goes on, and doesn't announce itself twice.
            self._remark = progress.remark if progress.is_compiling or self._remark else ""
        except OSError:
            traceback.print_exc()

    def _answer(self, request: Callable[[], Any], answer: Future[Any]) -> None:
        if not answer.set_running_or_notify_cancel():
            return
        try:
            answer.set_result(request())
        except Exception as error:
            if not isinstance(error, UserError | OSError):
                traceback.print_exc()
            answer.set_exception(error)

    def _watch_the_disk(self) -> None:
        while not self._closing.wait(_SECONDS_BETWEEN_LOOKS_AT_THE_DISK):
            if (desk := self.desk) and desk.disk.has_changed:
                self.ask(self._read_again).exception()

    def _read_again(self) -> None:
        if self.desk and self.desk.disk.has_changed:
            self.desk.disk.look_again()
            self.desk.refresh()

    def _put_away(self) -> None:
        if self.desk:
            self.desk.close()
        self.desk = None

    def go_home(self) -> None:
        """To the page on which a study is chosen."""
        if self.desk and self.desk.errand and self.desk.errand.is_running:
            raise StudyError("Something is still running here. Let it finish, or stop it.")
        self._put_away()
        games = [(name, find_game(name).game) for name in built_in_names()]
        choices = {
            "folder": self._folder.absolute().name,
            "studies": studies_in(self._folder),
            "own_games": own_games_in(self._folder),
            "games": [{"name": n, "title": g.title, "players": g.players} for n, g in games],
        }
        self.board.post(choices=choices, **dict.fromkeys(_OF_A_STUDY))

    def open_study(self, name: str) -> None:
        if name not in [study["name"] for study in studies_in(self._folder)]:
            raise StudyError(f"This folder has no study {name!r}.")
        self._open(self._folder / name)

    def start_game(self, name: str) -> list[str]:
        """As `birdsim new` does, but what to sweep is left to the designer."""
        is_own = name in own_games_in(self._folder)
        if not is_own and name not in built_in_names():
            raise StudyError(f"This folder has no game {name!r}.")
        source = find_game(f"./{name}" if is_own else name, self._folder)
        files = start_study(source, None, self._folder, sweeps=False)
        self._open(files[0])
        return [f"Wrote {', '.join(file.name for file in files)}."]

    def _open(self, path: Path) -> None:
        self.go_home()
        self.desk = Desk(path, self.board)
        self.desk.refresh()
