"""Plays chunks on a Dask cluster. Workers need birdsim, but no shared disk."""

import contextlib
import dataclasses
import functools
import itertools
import queue
import threading
import time
from collections.abc import Iterable, Iterator
from typing import Any

from analysis.runs import chunk
from analysis.runs.progress import Progress
from analysis.runs.shipment import Packer, Shipment, unpack
from analysis.runs.store import key_of
from analysis.runs.workers import Save, Task
from analysis.study.errors import StudyError
from simcore.engine.batch import play
from simcore.engine.loading import LoadedGame

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
_TASKS_AHEAD_PER_THREAD = 3


def _check_worker(shipment: Shipment) -> None:
    unpack(shipment)


def _play_on_worker(
    shipment: Shipment, fields: dict[str, Any], key: str, first: int, stop: int
) -> bytes:
    delivery = unpack(shipment)
    match = delivery.match(fields)
    if key_of(match, delivery.source) != key:
        raise StudyError(f"a worker has another version of {match.game.name}'s cards or data.")
    return chunk.encode(play(match, stop - first, first), match, key)


def _download(future: Any, arrivals: "queue.Queue[tuple[Any, bytes | BaseException]]") -> None:
    """On a thread of its own and with no time limit: the line may be slow, or the result may be
    lost with its worker and played again. Meanwhile the run sees whether any workers are left."""

    def fetch() -> None:
        try:
            arrivals.put((future, future.result()))
        except BaseException as error:
            arrivals.put((future, error))

    threading.Thread(target=fetch, daemon=True).start()


@contextlib.contextmanager
def connected(scheduler: Any, source: LoadedGame, progress: Progress) -> Iterator["Cluster"]:
    """`scheduler` is an address, or a `distributed.Client`, which is left open."""
    try:
        import distributed
    except ImportError:
        raise StudyError('--scheduler needs the dask extra: pip install ".[dask]"') from None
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
        yield Cluster(client, source, progress)


class Cluster:
    def __init__(self, client: Any, source: LoadedGame, progress: Progress) -> None:
        self._client, self._packer = client, Packer(source)
        self.count = self._wait_for_threads(progress)
        try:
            outcomes = client.run(_check_worker, self._packer.shipment, on_error="return")
        except ImportError as error:
            raise StudyError(f"a worker can't import birdsim: {error}") from None
        for address, refusal in outcomes.items():
            if refusal is not None:
                raise StudyError(f"{address} is refused: {refusal}")

    def _wait_for_threads(self, progress: Progress) -> int:
        deadline = time.monotonic() + _SECONDS_WITHOUT_WORKERS
        while not (threads := sum(self._client.nthreads().values())):
            progress.stop_if_cancelled()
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
        call = functools.partial(
            _play_on_worker, self._packer.shipment_for(match), fields, task.job.key
        )
        return self._client.submit(call, task.gap.first, task.gap.stop, pure=False)

    def play(self, tasks: Iterable[Task], save: Save, progress: Progress) -> None:
        import distributed

        pending, running = iter(tasks), dict[Any, Task]()
        arrivals: queue.Queue[tuple[Any, bytes | BaseException]] = queue.Queue()
        try:
            while True:
                progress.stop_if_cancelled()
                room = self._wait_for_threads(progress) * _TASKS_AHEAD_PER_THREAD - len(running)
                for task in itertools.islice(pending, max(0, room)):
                    running[future := self._submit(task)] = task
                    future.add_done_callback(functools.partial(_download, arrivals=arrivals))
                if not running:
                    return
                try:
                    future, content = arrivals.get(timeout=0.5)
                except queue.Empty:
                    continue
                if isinstance(content, BaseException):
                    raise content
                task = running.pop(future)
                save(task, content)
                games = (task.gap.stop - task.gap.first) * task.job.match.games_per_deal
                progress.advance(games * task.game_seconds)
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            ConnectionError,
            distributed.comm.CommClosedError,
        ) as error:
            raise StudyError(f"the cluster failed: {error}. The same command carries on.") from None
        finally:
            # Cancelling also ends the downloads that are waiting.
            with contextlib.suppress(Exception):
                self._client.cancel(list(running))
