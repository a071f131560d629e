"""Writing files so that a kill, a full disk or a lock leaves the old content or the new."""

import contextlib
import os
import time
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path

from analysis.study.errors import StudyError

DRAFT = ".draft"

# A virus scanner or a syncing program holds a new file for a moment.
_SECONDS_BETWEEN_TRIES = (0.02, 0.1, 0.4)


class LockedFileError(StudyError, PermissionError):
    """Windows lets no one replace a file that Excel has open, and at times not even read it."""


def locked(path: Path | str) -> LockedFileError:
    return LockedFileError(
        f"{path} is locked or protected. If it is open in Excel or another program, close it."
        " Then give the same command again: no finished game is lost."
    )


@contextlib.contextmanager
def _naming_a_lock(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise locked(path) from None


def content_of(path: Path) -> bytes | None:
    """None if there is no such file."""
    with _naming_a_lock(path):
        return path.read_bytes() if path.is_file() else None


def write_atomically(*stages: Mapping[Path, bytes | None]) -> None:
    """Write every file in full, and only then put each in its place, in order. None removes one.

    If one can't be put in place, those before it get their old content back."""
    files = [item for stage in stages for item in stage.items()]
    replaced: list[tuple[Path, bytes | None]] = []
    try:
        with contextlib.ExitStack() as stack:
            drafts = [stack.enter_context(_drafted(path, content)) for path, content in files]
            for draft, (path, content) in zip(drafts, files, strict=True):
                # A file that needs no change may well stay open.
                if (old := content_of(path)) != content:
                    replaced.append((path, old))
                    _put_in_place(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            _undo(replaced)
        raise


def _undo(replaced: list[tuple[Path, bytes | None]]) -> None:
    """Backwards, and no further than a failure, so that it leaves only what a kill could have."""
    for path, old in reversed(replaced):
        if content_of(path) != old:
            with _drafted(path, old) as draft:
                _put_in_place(draft, path)


@contextlib.contextmanager
def _drafted(path: Path, content: bytes | None) -> Iterator[Path | None]:
    if content is None:
        yield None
        return
    draft = path.with_name(f".{uuid.uuid4().hex}{DRAFT}")
    try:
        draft.write_bytes(content)
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _put_in_place(draft: Path | None, path: Path) -> None:
    def attempt() -> None:
        if draft is None:
            path.unlink()
        else:
            draft.replace(path)

    for seconds in _SECONDS_BETWEEN_TRIES:
        try:
            return attempt()
        except PermissionError:
            time.sleep(seconds)
    with _naming_a_lock(path):
        return attempt()


def relative_path(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # another drive
        return path.resolve().as_posix()
