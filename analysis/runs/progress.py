"""What a run tells whoever is watching, and how they can stop it."""

import threading


class RunCancelledError(Exception):
    """The run was stopped by `Progress.cancel`. Its finished games are kept."""


class Progress:
    """This one says nothing; the command line has its own."""

    def __init__(self) -> None:
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """From any thread. The run raises `RunCancelledError` within a moment."""
        self._cancelled.set()

    def stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise RunCancelledError

    def note(self, message: str) -> None:
        """Something worth a line of its own."""

    def working(self, activity: str) -> None:
        """Work of unknown length has begun."""

    def playing(self, activity: str, seconds: float) -> None:
        """Games have begun that should take this many seconds of one core in all."""

    def advance(self, seconds: float) -> None:
        """Games worth this much of that estimate are done. Called from any thread."""
