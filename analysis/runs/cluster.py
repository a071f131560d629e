"""Plays chunks on a Dask cluster. Workers need birdsim, but no shared disk."""

import contextlib
import dataclasses
import functools
import itertools
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from analysis.runs import chunk
from analysis.runs.store import key_of
from analysis.runs.workers import Advance, Save, Task
from analysis.study.errors import StudyError
from simcore.batch import play
from simcore.loading import LoadedGame, load_game
from simcore.match import Match

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
_TASKS_AHEAD_PER_THREAD = 3


@dataclasses.dataclass(frozen=True)
class _Shipment:
    """A built-in game by name, or the files of a designer's own, with `entry` the one to load."""

    entry: str
    files: tuple[tuple[str, bytes], ...]
    source_hash: str

    @classmethod
    def of(cls, source: LoadedGame) -> "_Shipment":
        if source.path is None:
            return cls(source.game.name, (), source.source_hash)
        folder = source.path if source.path.is_dir() else source.path.parent
        files = dict(source.files)
        for setting in source.game.rule_settings.values():
            if isinstance(setting.default, Path) and setting.default.is_relative_to(folder):
                files[setting.default.relative_to(folder).as_posix()] = setting.default.read_bytes()
        entry = "./" if source.path.is_dir() else source.path.name
        return cls(entry, tuple(files.items()), source.source_hash)


@functools.cache
def _unpacked(shipment: _Shipment) -> tuple[LoadedGame, Any]:
    """The folder is returned too, so that it lasts as long as the game."""
    if not shipment.files:
        return load_game(shipment.entry), None
    folder = tempfile.TemporaryDirectory(prefix="birdsim-")
    for name, content in shipment.files:
        path = Path(folder.name, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return load_game(shipment.entry, Path(folder.name)), folder


def _source_on_worker(shipment: _Shipment) -> LoadedGame:
    source = _unpacked(shipment)[0]
    if source.source_hash != shipment.source_hash:
        raise StudyError(
            f"a worker has another version of {source.game.name}: source {source.source_hash},"
            f" where this machine has {shipment.source_hash}. Install the same birdsim on all."
        )
    return source


def _check_worker(shipment: _Shipment) -> None:
    _source_on_worker(shipment)


def _play_on_worker(
    shipment: _Shipment, fields: dict[str, Any], key: str, first: int, stop: int
) -> bytes:
    source = _source_on_worker(shipment)
    match = Match(source.game, **fields)
    if key_of(match, source) != key:
        raise StudyError(f"a worker has another version of {source.game.name}'s default cards.")
    return chunk.encode(play(match, stop - first, first), match, key)


@contextlib.contextmanager
def connected(scheduler: Any, source: LoadedGame) -> Iterator["Cluster"]:
    """`scheduler` is an address, or a `distributed.Client`, which is left open."""
    try:
        import distributed
    except ImportError:
        raise StudyError("--scheduler needs the dask extra: pip install '.[dask]'") from None
    with contextlib.ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str):
            try:
                client = distributed.Client(
                    scheduler, timeout=_CONNECT_SECONDS, set_as_default=False
                )
            except (OSError, ValueError) as error:
                raise StudyError(f"no Dask scheduler answers at {scheduler}: {error}") from None
            stack.callback(client.close)
        yield Cluster(client, source)


class Cluster:
    def __init__(self, client: Any, source: LoadedGame) -> None:
        self._client, self._shipment = client, _Shipment.of(source)
        self.count = self._wait_for_threads()
        try:
            outcomes = client.run(_check_worker, self._shipment, on_error="return")
        except ImportError as error:
            raise StudyError(f"a worker can't import birdsim: {error}") from None
        for address, refusal in outcomes.items():
            if refusal is not None:
                raise StudyError(f"{address} is refused: {refusal}")

    def _wait_for_threads(self) -> int:
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise StudyError(
                    f"the cluster has had no worker for {_SECONDS_WITHOUT_WORKERS} seconds."
                    " Start one, and the same command carries on."
                )
            time.sleep(0.2)
        return threads

    def _submit(self, task: Task) -> Any:
        match = task.job.match
        fields = {f.name: getattr(match, f.name) for f in dataclasses.fields(match)}
        del fields["game"]
        # Bound in advance, so that Dask doesn't search the designer's names for its own keys.
        call = functools.partial(_play_on_worker, self._shipment, fields, task.job.key)
        return self._client.submit(call, task.gap.first, task.gap.stop, pure=False)

    def play(self, tasks: Iterable[Task], save: Save, advance: Advance) -> None:
        import distributed

        pending, running = iter(tasks), dict[Any, Task]()
        try:
            while True:
                room = self._wait_for_threads() * _TASKS_AHEAD_PER_THREAD - len(running)
                running |= {self._submit(t): t for t in itertools.islice(pending, max(0, room))}
                if not running:
                    return
                with contextlib.suppress(TimeoutError), self._client.as_current():
                    distributed.wait(list(running), timeout=0.5, return_when="FIRST_COMPLETED")
                for future in [future for future in running if future.done()]:
                    try:
                        content = future.result(timeout=5)
                    except TimeoutError:
                        # Its worker died with the result, and another is playing it again.
                        continue
                    task = running.pop(future)
                    save(task, content)
                    games = (task.gap.stop - task.gap.first) * task.job.match.games_per_deal
                    advance(games * task.game_seconds)
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            ConnectionError,
            distributed.comm.CommClosedError,
        ) as error:
            raise StudyError(f"the cluster failed: {error}. The same command carries on.") from None
        finally:
            for future in running:
                future.release()
