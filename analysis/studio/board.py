"""What the page is to show, in named parts. Only the latest of each is kept."""

import asyncio
import contextlib
import json
import threading
from typing import Any


class Board:
    """Any thread may post. A page asks for what is newer than the `version` that it has."""

    def __init__(self) -> None:
        self._version = 0
        self._parts: dict[str, tuple[int, str]] = {}
        self._lock = threading.Lock()
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._is_closed = False

    def post(self, **parts: Any) -> None:
        """All at once, so that no page pairs a new set-up with figures not yet marked as old."""
        texts = {name: json.dumps(part, default=str) for name, part in parts.items()}
        with self._lock:
            new = {n: text for n, text in texts.items() if self._parts.get(n, (0, ""))[1] != text}
            if new:
                self._version += 1
                self._parts |= {name: (self._version, text) for name, text in new.items()}
                self._wake()

    def _wake(self) -> None:
        for event, loop in list(self._waiting.items()):
            loop.call_soon_threadsafe(event.set)

    def close(self) -> None:
        """Nobody waits from now on. It takes no lock, so that a signal's handler can call it."""
        self._is_closed = True
        self._wake()

    def since(self, version: int) -> str:
        """As JSON."""
        with self._lock:
            parts = (f'"{name}":{text}' for name, (at, text) in self._parts.items() if at > version)
            return f'{{"version":{self._version},"parts":{{{",".join(parts)}}}}}'

    async def wait(self, version: int, seconds: float) -> None:
        event = asyncio.Event()
        with self._lock:
            if self._version != version:
                return
            self._waiting[event] = asyncio.get_running_loop()
        try:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), 0 if self._is_closed else seconds)
        finally:
            with self._lock:
                del self._waiting[event]
