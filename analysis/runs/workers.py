"""Who plays the chunks: here, threads on this machine."""

import os
import queue
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from analysis.runs import chunk
from analysis.runs.progress import Progress
from analysis.runs.store import Gap, Job
from simcore.engine.batch import play


@dataclass(frozen=True)
class Task:
    """One chunk to play. `game_seconds` is the estimated time for each of its games."""

    job: Job
    gap: Gap
    game_seconds: float


Save = Callable[[Task, bytes], None]


class Workers(Protocol):
    count: int

    def play(self, tasks: Iterable[Task], save: Save, progress: Progress) -> None: ...


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _StoppedError(Exception):
    pass


_SECONDS_TO_WIND_DOWN = 1.0


class Threads:
    def __init__(self, count: int | None = None) -> None:
        self.count = count or available_cores()

    def play(self, tasks: Iterable[Task], save: Save, progress: Progress) -> None:
        pending, taking, stop = iter(tasks), threading.Lock(), threading.Event()
        outcomes: queue.Queue[BaseException | None] = queue.Queue()

        def play_chunk(task: Task) -> None:
            def on_games(games: int) -> None:
                if stop.is_set():
                    raise _StoppedError
                progress.advance(games * task.game_seconds)

            batch = play(task.job.match, task.gap.stop - task.gap.first, task.gap.first, on_games)
            save(task, chunk.encode(batch, task.job.match, task.job.key))

        def work() -> None:
            try:
                while not stop.is_set():
                    with taking:
                        task = next(pending, None)
                    if task is None:
                        break
                    play_chunk(task)
            except BaseException as error:
                outcomes.put(error)
            else:
                outcomes.put(None)

        # Daemons, so that one very slow game can't hold up Ctrl-C.
        threads = [threading.Thread(target=work, daemon=True) for _ in range(self.count)]
        try:
            for thread in threads:
                thread.start()
            for _ in threads:
                if error := _next_outcome(outcomes, progress):
                    raise error
        finally:
            stop.set()
            for thread in threads:
                if thread.is_alive():
                    thread.join(_SECONDS_TO_WIND_DOWN / self.count)


def _next_outcome(
    outcomes: "queue.Queue[BaseException | None]", progress: Progress
) -> BaseException | None:
    # On Windows an endless wait is deaf to Ctrl-C.
    while True:
        progress.stop_if_cancelled()
        try:
            return outcomes.get(timeout=0.02)
        except queue.Empty:
            continue


def interruptibly(function: Callable[[], None], progress: Progress | None = None) -> None:
    """Run work that ignores Ctrl-C, such as compiling, on a thread that can be abandoned."""
    progress = progress or Progress()
    outcomes: queue.Queue[BaseException | None] = queue.Queue()

    def work() -> None:
        try:
            function()
        except BaseException as error:
            outcomes.put(error)
        else:
            outcomes.put(None)

    threading.Thread(target=work, daemon=True).start()
    if error := _next_outcome(outcomes, progress):
        raise error
