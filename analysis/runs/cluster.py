"""Plays chunks on a Dask cluster. Workers need birdsim, but no shared disk."""

import contextlib
import dataclasses
import functools
import itertools
import queue
import threading
import time
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from analysis.runs import chunk
from analysis.runs.assignment import learners_in, with_learners
from analysis.runs.progress import Progress
from analysis.runs.shipment import Packer, Shipment, unpack
from analysis.runs.store import key_of
from analysis.runs.workers import Save, Task
from analysis.study.errors import StudyError
from simcore.engine.batch import play
from simcore.engine.loading import LoadedGame
from simcore.engine.match import Match
from simcore.players.learned.trained import Trained

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 60
_TASKS_AHEAD_PER_THREAD = 3


def _check_worker(shipment: Shipment) -> None:
    unpack(shipment)


def _fields_of(match: Match) -> dict[str, Any]:
    names = (field.name for field in dataclasses.fields(match))
    return {name: getattr(match, name) for name in names if name != "game"}


def _trained_in(match: Match) -> dict[str, Any]:
    return {player.name: player.trained for player in learners_in(match)}


def _play_on_worker(
    shipment: Shipment,
    fields: dict[str, Any],
    learners: list[str],
    key: str,
    first: int,
    stop: int,
    *trained: Trained,
) -> bytes:
    delivery = unpack(shipment)
    if learners:
        bare = Match(delivery.source.game, **fields)
        fields = _fields_of(with_learners(bare, dict(zip(learners, trained, strict=True))))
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
        self._sent: dict[int, Any] = {}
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
        match, trained = task.job.match, _trained_in(task.job.match)
        fields = _fields_of(with_learners(match, dict.fromkeys(trained)))
        # Bound in advance, so that Dask doesn't search the designer's names for its own keys.
        call = functools.partial(
            _play_on_worker, self._packer.shipment_for(match), fields, list(trained), task.job.key
        )
        players = map(self._on_the_cluster, trained.values())
        return self._client.submit(call, task.gap.first, task.gap.stop, *players, pure=False)

    def _on_the_cluster(self, trained: Trained) -> Any:
        """A player is sent once, as a task: scattered data would be lost with its worker."""
        if trained.identity not in self._sent:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                making = functools.partial(Trained, trained.content)
                self._sent[trained.identity] = self._client.submit(making, pure=False)
        return self._sent[trained.identity]

    def _release_players_but_for(self, tasks: Iterable[Task]) -> None:
        matches = {task.job.match for task in tasks}
        needed = {each.identity for match in matches for each in _trained_in(match).values()}
        self._sent = {identity: self._sent[identity] for identity in needed}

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
                self._release_players_but_for(running.values())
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
