"""The tasks of an open study, each with its part of the page, and whose turn it is."""

import contextlib
import time
import traceback
from pathlib import Path
from typing import Any

from analysis.runs.progress import Progress, RunCancelledError
from analysis.runs.resources import Resources
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.studio.editing.draft import scratch_folder
from analysis.studio.live.errands import folder_of
from analysis.studio.live.shelf import copy_trainings, is_a_training, trim
from analysis.studio.live.task import Task
from analysis.studio.views.problems import in_words
from simcore.common.errors import UserError

FIGURES, VERSIONS, TABLE = "figures", "versions", "table"
_SECONDS_OF_HEAD_START = 2


class Work:
    """`shown` has each part: its `latest` result, whether that `is_old`, and any `problem`."""

    def __init__(self, study: Path) -> None:
        self._store = Store(scratch_folder(study) / "games")
        self._run_folder = folder_of(study, "report")
        self.tasks: dict[str, Task] = {}
        self.shown: dict[str, dict[str, Any]] = {}
        self._kept: dict[str, set[str]] = {}
        for part in (FIGURES, VERSIONS, TABLE):
            self.clear(part)

    def clear(self, part: str) -> None:
        self.tasks.pop(part, None)
        self._kept.pop(part, None)
        self.shown[part] = {"latest": None, "is_old": False, "problem": ""}

    def begin(self, part: str, task: Task) -> None:
        self.tasks[part] = task
        self.shown[part] = self.shown[part] | {"is_old": True, "problem": ""}

    def fail(self, part: str, problem: str) -> None:
        """Its last result stays in view."""
        self.tasks.pop(part, None)
        self.shown[part] = self.shown[part] | {"is_old": True, "problem": problem}

    @property
    def keys(self) -> set[str]:
        return set().union(*self._kept.values(), *(task.keys for task in self.tasks.values()))

    @property
    def trainings(self) -> list[str]:
        return [key for key in self.keys if is_a_training(self._store.root / key)]

    @property
    def next_part(self) -> str | None:
        """The table first, and then the set-up. Its turn is shared once it has had a start."""
        waiting = {p: t for p, t in self.tasks.items() if not (t.is_done or t.has_failed)}
        if {FIGURES, VERSIONS} == waiting.keys():
            # A step of the versions' may be minutes of training.
            may_train = any(match.has_learners for match in waiting[VERSIONS].matches)
            lead = waiting[FIGURES].seconds - waiting[VERSIONS].seconds
            return VERSIONS if lead > _SECONDS_OF_HEAD_START and not may_train else FIGURES
        return next((part for part in (TABLE, FIGURES, VERSIONS) if part in waiting), None)

    def step(self, part: str, progress: Progress) -> None:
        """Raises `RunCancelledError` if it is cancelled."""
        task, began = self.tasks[part], time.monotonic()
        with Resources(progress=progress).runner(task.study, self._store) as runner:
            try:
                progress.working("Getting the game ready")
                self._borrow_trainings(task, runner)
                self.shown[part] = {"latest": task.step(runner), "is_old": False, "problem": ""}
                self._kept[part] = task.keys
            except RunCancelledError:
                raise
            except Exception as error:
                if not isinstance(error, UserError | OSError):
                    traceback.print_exc()
                task.has_failed = True
                self.shown[part] = self.shown[part] | {"is_old": True, "problem": in_words(error)}
            finally:
                task.keys |= runner.keys | runner.trainer.keys
                task.seconds += time.monotonic() - began
                with contextlib.suppress(OSError):
                    trim(self._store, self.keys)

    def _borrow_trainings(self, task: Task, runner: Runner) -> None:
        if not task.seconds:
            needed = (runner.trainer.assignments_in(match).values() for match in task.matches)
            keys = {key for each in needed for one in each for key in (one.key, one.foundation_key)}
            if keys:
                copy_trainings(self._run_folder / "games", self._store.root, keys)
                task.keys |= keys
