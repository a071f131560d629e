"""Studies that are played while the designer watches: the set-up, and the study's versions."""

import json
import math
from typing import Any

from analysis.findings.results import ResultsSoFar
from analysis.measures.scorecard import marks_of, overall
from analysis.questions.cells import Measured, cells_by_party, without_unused_step_limit
from analysis.questions.idlers import watch_for_idlers
from analysis.questions.running import RunningSummary
from analysis.runs.manifest import describe_study
from analysis.runs.runner import Runner
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.places import Document
from analysis.studio.live.task import Task
from analysis.studio.views import figures
from analysis.study.errors import StudyError

MOST_GAMES_OF_A_VERSION = 200_000
MOST_GAMES_OF_ALL = 5_000_000
MOST_VERSIONS = 100
_OF_THE_GAMES = (
    *("title", "game", "seed", "seating"),
    *("rules", "traits", "policies", "lineup", "calibration"),
)


def _part_of_the_study(bench: Bench, *more: str) -> Document:
    """With the watched bots, at the watched player count and then at the study's others."""
    (players, policy), study = bench.party, bench.study
    given = study.file.model_dump(include={*_OF_THE_GAMES, *more}, exclude_defaults=True)
    games = min(MOST_GAMES_OF_A_VERSION, study.cards.baseline_games or study.file.games)
    counts = list(dict.fromkeys([players, *study.player_counts]))
    return given | {"players": counts, "policy": policy, "games": games}


def identity(bench: Bench, document: Document | None) -> str:
    """Equal for two watches that would show the same."""
    goals = bench.study.file.model_dump(include={"targets", "tolerance", "focus"})
    return json.dumps([bench.disk.edition, document, goals], default=str)


class Watch(Task):
    """Making one raises `UserError` if any version can't be dealt."""

    def __init__(self, bench: Bench, document: Document) -> None:
        study, self._whole = bench.study_of(document), bench.study
        if (count := len(study.variants) - 1) > MOST_VERSIONS:
            raise StudyError(
                f"{count:,} versions are more than the {MOST_VERSIONS} that can be watched."
                " The report has room for them all."
            )
        super().__init__(study, [cell.match for cell in study.cells])
        study.tolerances, study.targets = self._whole.tolerances, self._whole.targets
        self._parties = [RunningSummary(study, cells) for cells in cells_by_party(study)]
        self._manifest = describe_study(study, bench.disk.path.parent)

    @property
    def is_done(self) -> bool:
        return all(party.is_done for party in self._parties)

    def _results(self, parties: list[RunningSummary], runner: Runner) -> ResultsSoFar:
        measured = Measured()
        for party in sorted(parties, key=lambda party: party.cells[0].players):
            for cell, described in zip(party.cells, party.measured.cells, strict=True):
                described["trainings"] = runner.trainer.keys_in(cell.match)
            measured.add(party.measured)
        measured.figures = found = without_unused_step_limit(self.study, measured.figures)
        # The goals that these games can't speak to are left to the report.
        names = {name for figure in found for name in (figure.measure, figure.key)}
        own = {
            "players": sorted(party.cells[0].players for party in parties),
            "cells": measured.cells,
            "targets": [vars(t) for t in self._whole.targets if any(map(t.covers, found))],
            "focus": [key for key in self._whole.focus if key in names],
        }
        trainings = {"trainings": runner.trainer.records} if runner.trainer.records else {}
        return ResultsSoFar(self._manifest | own | trainings, measured)


def _share_played(party: RunningSummary) -> float:
    return party.deals / party.ceiling


def _games(party: RunningSummary) -> figures.Games:
    per_deal = party.cells[0].match.games_per_deal
    return figures.Games(party.deals * per_deal, party.ceiling * per_deal)


class SetUpWatch(Watch):
    """The watched player count in full, then the targets at the others, then the bots' check."""

    @staticmethod
    def document(bench: Bench) -> Document:
        variants = [bench.as_variant(bench.name_of_the_set_up)] if bench.changes else []
        return _part_of_the_study(bench) | {"variants": variants}

    def __init__(self, bench: Bench, document: Document) -> None:
        super().__init__(bench, document)
        self._parties = self._parties if self._whole.targets else self._parties[:1]

    @property
    def is_done(self) -> bool:
        return super().is_done and "idlers" in self._manifest

    def step(self, runner: Runner) -> dict[str, Any]:
        watched, *others = self._parties
        if not watched.is_done:
            watched.take_a_look(runner)
        elif waiting := [party for party in others if not party.is_done]:
            min(waiting, key=_share_played).take_a_look(runner)
        else:
            self._manifest["idlers"] = watch_for_idlers(self.study, runner.progress)
        results = self._results([watched], runner)
        shown = figures.of_the_set_up(results, _games(watched), self._whole.targets)
        return shown | {"by_count": self._by_count()}

    def _by_count(self) -> list[dict[str, Any]]:
        """How the set-up fares against the targets. No status means no games yet."""
        name, statuses = self.study.variants[-1].name, []
        for party in sorted(self._parties, key=lambda party: party.cells[0].players):
            own = (figure for figure in party.measured.figures if figure.variant == name)
            marks = marks_of(self._whole.targets, own)
            if marks or (self._whole.targets and not party.deals):
                statuses.append(
                    {"players": party.cells[0].players, "status": marks and overall(marks)}
                )
        return statuses


class VersionsWatch(Watch):
    """All the player counts keep step, since the answer is about them all."""

    @staticmethod
    def document(bench: Bench) -> Document | None:
        study = bench.study
        if not (study.sweep or study.file.variants):
            return None
        document = _part_of_the_study(bench, "sweep", "variants", "cross_variants")
        swept, named = math.prod(map(len, study.sweep.values())), len(study.file.variants)
        versions = 1 + (swept * max(1, named) if study.file.cross_variants else swept + named)
        most = MOST_GAMES_OF_ALL // (min(versions, MOST_VERSIONS) * len(document["players"]))
        return document | {"games": min(document["games"], most)}

    def step(self, runner: Runner) -> dict[str, Any]:
        behind = min(map(_share_played, self._parties))
        for party in self._parties:
            # Looks double, so this leaves out just those that are a look ahead.
            if not party.is_done and _share_played(party) <= 1.5 * behind:
                party.take_a_look(runner)
        slowest = min(self._parties, key=_share_played)
        watched = self._parties[0].cells[0].players
        return figures.of_the_versions(
            self._results(self._parties, runner), _games(slowest), watched
        )
