"""A piece of work that is done in steps, between which the studio answers the page."""

import abc
from typing import Any

from analysis.runs.runner import Runner
from analysis.study.study import Study
from simcore.engine.match import Match


class Task(abc.ABC):
    """A step that is cancelled can be taken again.

    `keys` are those of the games and learned players that it needs kept."""

    def __init__(self, study: Study, matches: list[Match]) -> None:
        self.study, self.matches = study, matches
        self.keys: set[str] = set()
        self.seconds = 0.0
        self.has_failed = False

    @property
    @abc.abstractmethod
    def is_done(self) -> bool: ...

    @abc.abstractmethod
    def step(self, runner: Runner) -> dict[str, Any]:
        """Returns what its part of the page is to show now."""
