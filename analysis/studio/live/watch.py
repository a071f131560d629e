"""A study that is played while the designer watches, at one player count and policy."""

import json
from collections.abc import Callable
from typing import Any

from analysis.findings.results import ResultsSoFar
from analysis.questions.cells import Measured
from analysis.questions.idlers import watch_for_idlers
from analysis.questions.running import RunningSummary
from analysis.runs.manifest import describe_study
from analysis.runs.runner import Runner
from analysis.studio.editing.bench import Bench
from analysis.studio.live.task import Task
from analysis.study.errors import StudyError
from analysis.study.study import Study

MOST_GAMES = 200_000
MOST_VERSIONS = 100
_OF_THE_GAMES = ("title", "game", "seed", "seating", "rules", "traits", "policies", "lineup")
_OF_THE_VERSIONS = ("sweep", "variants", "cross_variants")

View = Callable[[ResultsSoFar, "Watch"], dict[str, Any]]


class Watch(Task):
    """`whole` is the study that it is a part of, whose goals it is judged by."""

    def __init__(self, study: Study, whole: Study, view: View, checks_bots: bool) -> None:
        super().__init__(study, [cell.match for cell in study.cells])
        self.whole, self._view = whole, view
        study.tolerances, study.targets = whole.tolerances, whole.targets
        self._running = RunningSummary(study)
        self._must_check = checks_bots
        self._manifest: dict[str, Any] = {}
        self._measured = Measured()

    @property
    def has_all_games(self) -> bool:
        return self._running.is_done

    @property
    def is_done(self) -> bool:
        return self.has_all_games and not self._must_check

    @property
    def games(self) -> tuple[int, int]:
        """Of each version: those played, and those to be played in all."""
        per_deal = self.matches[0].games_per_deal
        return self._running.deals * per_deal, self._running.ceiling * per_deal

    def step(self, runner: Runner) -> dict[str, Any]:
        self._manifest = self._manifest or describe_study(self.study, runner.store.root)
        if self.has_all_games:
            self._manifest["idlers"] = watch_for_idlers(self.study, runner.progress)
            self._must_check = False
        else:
            self._measured = self._running.next_look(runner)
            self._note_trainings(runner)
        return self._view(ResultsSoFar(self._manifest | self._goals(), self._measured), self)

    def _note_trainings(self, runner: Runner) -> None:
        if runner.trainer.records:
            self._manifest["trainings"] = runner.trainer.records
            for cell, described in zip(self.study.cells, self._measured.cells, strict=True):
                described["trainings"] = runner.trainer.keys_in(cell.match)

    def _goals(self) -> dict[str, Any]:
        """Those that these games can speak to. The report has the rest."""
        figures = self._measured.figures
        names = {name for figure in figures for name in (figure.measure, figure.key)}
        return {
            "cells": self._measured.cells,
            "targets": [vars(t) for t in self.whole.targets if any(map(t.covers, figures))],
            "focus": [key for key in self.whole.focus if key in names],
        }


def _watched_part(bench: Bench, *more: str) -> dict[str, Any]:
    players, policy = bench.party
    given = bench.study.file.model_dump(include={*_OF_THE_GAMES, *more}, exclude_defaults=True)
    games = min(MOST_GAMES, bench.study.cards.baseline_games or bench.study.file.games)
    return given | {"players": players, "policy": policy, "games": games}


def of_the_set_up(bench: Bench) -> dict[str, Any]:
    """The document of a study that has the baseline and, if it differs, the set-up."""
    variants = [bench.as_variant(bench.name_of_the_set_up)] if bench.changes else []
    return _watched_part(bench, "calibration") | {"variants": variants}


def of_the_versions(bench: Bench) -> dict[str, Any] | None:
    """The same for the study's own variants, if it has any."""
    if not (bench.study.sweep or bench.study.file.variants):
        return None
    return _watched_part(bench, "calibration", *_OF_THE_VERSIONS)


def identity(bench: Bench, document: dict[str, Any] | None) -> str:
    """Equal for two watches that would show the same."""
    goals = bench.study.file.model_dump(include={"targets", "tolerance", "focus"})
    return json.dumps([bench.disk.edition, document, goals], default=str)


def checked(bench: Bench, document: dict[str, Any]) -> Study:
    """Raises `UserError` if any version can't be dealt."""
    study = bench.study_of(document)
    if (count := len(study.variants) - 1) > MOST_VERSIONS:
        raise StudyError(
            f"{count:,} versions are more than the {MOST_VERSIONS} that can be watched."
            " The report has room for them all."
        )
    _ = study.cells
    return study
