"""The Python API."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from analysis.commands import studies as commands
from analysis.commands.execution import Resources
from analysis.commands.studies import PathLike
from analysis.report.run import Run
from analysis.study.errors import StudyError
from analysis.study.reading import read_study, settings_from
from simcore.engine.faults import GameError

__all__ = ["Run", "StudyError", "load", "run", "tune"]


@contextlib.contextmanager
def _one_kind_of_error() -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise StudyError(str(error)) from error


def run(
    study: PathLike | Mapping[str, Any],
    *,
    out: PathLike | None = None,
    games: int | None = None,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    report: bool = True,
) -> Run:
    """Play and measure a study, as `birdsim run` does. Bad input raises `StudyError`.

    `study` is a file, or a dict with the same keys. `set` maps keys to values, as `--set` does.
    `scheduler` is a Dask scheduler's address or a `distributed.Client`."""
    settings = settings_from(set or {}, games, seed)
    with _one_kind_of_error():
        checked = read_study(study if isinstance(study, Mapping) else Path(study), settings)
        return commands.run_study(checked, settings, out, Resources(workers, scheduler), report)[0]


def tune(
    study: PathLike | Mapping[str, Any],
    *,
    out: PathLike | None = None,
    games: int | None = None,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    report: bool = True,
) -> Run:
    """Find rules that meet the targets, as `birdsim tune` does. The folder gets `best.toml`."""
    settings = settings_from(set or {}, games, seed)
    with _one_kind_of_error():
        checked = read_study(study if isinstance(study, Mapping) else Path(study), settings)
        return commands.tune_study(checked, settings, out, Resources(workers, scheduler), report)


def load(folder: PathLike) -> Run:
    """Open a run folder. This plays nothing, and runs no game's code."""
    return Run(Path(folder))
