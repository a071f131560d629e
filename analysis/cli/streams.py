"""Output that outlives its reader, as after `| head`: the work and the exit status stand."""

import errno
import io
import os
import sys
from typing import Any, TextIO

# Windows reports a closed pipe as EINVAL. A full disk is not here: that output is wanted.
_NOBODY_IS_READING = (errno.EPIPE, errno.ECONNRESET, errno.EBADF, errno.EINVAL)


class _Outlet(io.FileIO):
    def write(self, content: Any, /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            if error.errno not in _NOBODY_IS_READING:
                raise
        _discard_output(self.fileno())
        return super().write(content)


def _discard_output(descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_WRONLY)
    if nowhere != descriptor:
        os.dup2(nowhere, descriptor)
        os.close(nowhere)


def _guarded(stream: TextIO | None, descriptor: int) -> TextIO:
    if stream is None:
        # Closed from the start. Left free, its number would go to the next file that is opened.
        _discard_output(descriptor)
        return io.TextIOWrapper(io.FileIO(descriptor, "w", closefd=False), "utf-8", "replace")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="backslashreplace")
    if stream.isatty() or stream not in (sys.__stdout__, sys.__stderr__):
        return stream
    outlet = io.BufferedWriter(_Outlet(descriptor, "w", closefd=False))
    return io.TextIOWrapper(outlet, stream.encoding, stream.errors, line_buffering=True)


def guard_output() -> None:
    sys.stdout, sys.stderr = _guarded(sys.stdout, 1), _guarded(sys.stderr, 2)
