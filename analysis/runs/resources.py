"""Where a study's games are played."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from analysis.runs.assignment import Home
from analysis.runs.manifest import remember_as_run
from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.runs.workers import Threads
from analysis.study import limits
from analysis.study.errors import StudyError
from analysis.study.study import Study


@dataclass(frozen=True)
class Resources:
    """Where games are played, and who hears of it."""

    workers: int | None = None
    scheduler: Any = None
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        if self.workers is not None and not 1 <= self.workers <= limits.WORKERS:
            raise StudyError(
                f"workers: {self.workers} is not allowed. Allowed: 1 to {limits.WORKERS}."
            )

    @contextlib.contextmanager
    def runner(self, study: Study, store: Store) -> Iterator[Runner]:
        remember_as_run(study.source)
        home = Home(study.baseline.rules, study.baseline.traits)
        if self.scheduler is None:
            yield Runner(store, study.source, Threads(self.workers), self.progress, home)
            return
        from analysis.runs.cluster import connected

        with connected(self.scheduler, study.source, self.progress) as cluster:
            yield Runner(store, study.source, cluster, self.progress, home)
