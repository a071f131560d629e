"""One open study: its files, its draft, and keeping the page and the work in step with both."""

import contextlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import filelock

from analysis.runs.progress import Progress
from analysis.studio.board import Board
from analysis.studio.editing.bench import Bench, Reading, read, tables_folder
from analysis.studio.editing.disk import Disk
from analysis.studio.editing.draft import read_draft, scratch_folder, write_draft
from analysis.studio.live.errands import Errand
from analysis.studio.live.outcomes import Outcomes
from analysis.studio.live.table import Table
from analysis.studio.live.watch import SetUpWatch, VersionsWatch, identity
from analysis.studio.live.work import FIGURES, TABLE, VERSIONS, Work
from analysis.studio.views import problems
from analysis.studio.views.controls import controls_of, grids_of
from analysis.studio.views.study import questions_of, reports_of, unsaved
from analysis.study.errors import StudyError
from simcore.common.errors import UserError


class Desk:
    """Only the studio's own thread may use it."""

    def __init__(self, path: Path, board: Board) -> None:
        self.path, self._board = path, board
        scratch_folder(path).mkdir(parents=True, exist_ok=True)
        self._lock = filelock.FileLock(scratch_folder(path) / ".lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except filelock.Timeout:
            raise StudyError(
                f"{path} is open in another studio. Use that one, or stop it."
            ) from None
        self.disk, self.work = Disk(path, scratch_folder(path)), Work(path)
        self.draft, self._remark = read_draft(path)
        self.errand: Errand | None = None
        self.outcomes = Outcomes(path)
        self._reading: Reading | None = None
        self._watched: dict[str, str] = {}
        self._fault: dict[str, Any] | None = None

    def close(self) -> None:
        if self.errand:
            self.errand.stop()
        self._lock.release()

    def bench(self) -> Bench:
        """Raises `UserError` if the study can't be read."""
        self._reading = read(self.disk, self.draft, self._reading)
        return Bench(self.disk, self.draft, self._reading)

    def edit(self, change: Callable[[Bench], Any]) -> Any:
        """One that would leave the study unreadable is refused, and undone."""
        edits = [edit.model_copy() for edit in self.draft.edits]
        try:
            outcome = change(self.bench())
            self.bench()
        except BaseException:
            self.draft.edits = edits
            raise
        return outcome

    def keep_draft(self) -> None:
        write_draft(self.path, self.draft)

    def refresh(self) -> None:
        """After any change to the draft or the files."""
        study = {"name": self.path.as_posix(), "remark": self._remark, "problem": ""}
        try:
            bench = self.bench()
        except UserError as error:
            self._watched = {}
            for part in (FIGURES, VERSIONS):
                self.work.fail(part, "The study can’t be read.")
            study |= {"problem": problems.in_words(error)}
            self._board.post(study=study, unsaved=unsaved(self.draft, {}), **self.work.shown)
            return
        self._watch_the_set_up(bench)
        self._watch_the_versions(bench)
        if self.draft.deal and TABLE not in self.work.tasks:
            self._sit_down_again(bench)
        self._drop_unused_tables(bench)
        self._board.post(
            study=study,
            unsaved=unsaved(self.draft, bench.clashes),
            fault=self._fault,
            controls=controls_of(bench),
            grids=grids_of(bench),
            questions=questions_of(bench),
            reports=reports_of(self.path),
            outcomes=self.outcomes.shown,
            has_a_game_set_aside=bool(self.draft.set_aside),
            **self.work.shown,
        )

    def _is_new(self, part: str, bench: Bench, document: dict[str, Any] | None) -> bool:
        earlier, self._watched[part] = self._watched.get(part), identity(bench, document)
        return earlier != self._watched[part]

    def _watch_the_set_up(self, bench: Bench) -> None:
        try:
            document = SetUpWatch.document(bench)
            if self._is_new(FIGURES, bench, document):
                self.work.begin(FIGURES, SetUpWatch(bench, document))
            self._fault = None
        except UserError as error:
            self._watched.pop(FIGURES, None)
            self._fault = problems.of_the_set_up(bench, error)
            self.work.fail(FIGURES, self._fault["text"])

    def _watch_the_versions(self, bench: Bench) -> None:
        document = VersionsWatch.document(bench)
        if not self._is_new(VERSIONS, bench, document):
            return
        if document is None:
            self.work.clear(VERSIONS)
            return
        try:
            self.work.begin(VERSIONS, VersionsWatch(bench, document))
        except UserError as error:
            self.work.fail(VERSIONS, problems.of_an_edit(error))

    def _sit_down_again(self, bench: Bench) -> None:
        assert self.draft.deal
        try:
            self.work.begin(TABLE, Table(bench, self.draft.deal))
        except UserError:
            self.draft.deal = None
            self.work.fail(TABLE, "The study has changed since your last game. Deal another.")

    def _drop_unused_tables(self, bench: Bench) -> None:
        in_use = [self.draft.model_dump_json(), *self._watched.values()]
        with contextlib.suppress(UserError):
            in_use.append(json.dumps(bench.changes))
        for path in tables_folder(self.path).glob("*.csv"):
            if not any(path.name in text for text in in_use):
                with contextlib.suppress(OSError):
                    path.unlink()

    def step(self, part: str, progress: Progress) -> None:
        self.work.step(part, progress)
        if part == TABLE:
            self.keep_draft()
        self._board.post(**self.work.shown)

    def show_errand(self, start: dict[str, Any], news: dict[str, Any]) -> None:
        """From the errand's own thread."""
        if news["state"] == "done" and news["kind"] != "report":
            changes = news["changes"] and start | news["changes"]
            self.outcomes.keep(news["kind"], news | {"changes": changes})
        self._board.post(errand=news, outcomes=self.outcomes.shown, reports=reports_of(self.path))
