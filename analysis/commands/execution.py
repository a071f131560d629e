"""A study from start to a published run folder."""

import contextlib
import io
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

import polars as pl

from analysis.measures.figures import Figure, frame_of, summary_bytes
from analysis.measures.playtest_fit import compare_playtests
from analysis.questions.analyses import measure_extras
from analysis.questions.cells import measure_study
from analysis.questions.idlers import watch_for_idlers
from analysis.runs import integrity
from analysis.runs.folder import RunFolder
from analysis.runs.integrity import Manifest
from analysis.runs.manifest import describe_study, remember_as_run
from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.runs.workers import Threads
from analysis.study import limits
from analysis.study.errors import StudyError
from analysis.study.study import Study
from simcore.common.spelling import unknown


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
        if self.scheduler is None:
            yield Runner(store, study.source, Threads(self.workers), self.progress)
            return
        from analysis.runs.cluster import connected

        with connected(self.scheduler, study.source) as cluster:
            yield Runner(store, study.source, cluster, self.progress)


def _check_targets_were_measured(study: Study, figures: list[Figure]) -> None:
    """A target with nothing to judge would pass for met."""
    for target in study.targets:
        groups = [figure.group for figure in figures if figure.measure == target.measure]
        if not groups or target.group not in ("", *groups):
            raise StudyError(
                f"{study.label}: [targets]: {target.key}: {unknown('group', target.group, groups)}"
            )


def execute(
    study: Study,
    runner: Runner,
    folder: RunFolder,
    extra_manifest: Manifest,
    extra_files: dict[str, bytes],
    watch_scripts: bool = True,
) -> None:
    """Play what is new, measure, and publish into a folder that the caller has claimed."""
    measured = measure_study(study, runner)
    figures = measured.figures + measure_extras(study, runner, measured.figures)
    _check_targets_were_measured(study, figures)
    comparisons = list(compare_playtests(study.playtests, measured.cells, runner.store))
    summary = summary_bytes(frame_of(figures + [each.figure() for each in comparisons]))
    distributions = io.BytesIO()
    pl.DataFrame(measured.distributions).explode("low", "count").write_parquet(distributions)
    manifest = describe_study(study, folder.path) | {"cells": measured.cells} | extra_manifest
    if study.playtests:
        manifest["playtest_comparisons"] = list(map(asdict, comparisons))
    if watch_scripts:
        manifest["idlers"] = watch_for_idlers(study, runner.progress)
    manifest["results"] = integrity.results_hash(manifest, summary)
    manifest["keys"] = sorted(runner.keys)
    contents = {
        integrity.SUMMARY: summary,
        integrity.VARIANTS: integrity.variants_bytes(manifest),
        integrity.DISTRIBUTIONS: distributions.getvalue(),
    }
    if archive := folder.publish(manifest, contents | extra_files):
        runner.progress.note(f"The earlier results are kept in {archive}.")
