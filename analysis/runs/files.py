"""Writing files so that a kill or a full disk leaves the old content or the new, never a part."""

import os
import uuid
from collections.abc import Mapping
from pathlib import Path

DRAFT = ".draft"


def write_atomically(*stages: Mapping[Path, bytes]) -> None:
    """Write every file in full, and only then put each in its place, in order."""
    files = [item for stage in stages for item in stage.items()]
    drafts = [path.with_name(f".{uuid.uuid4().hex}{DRAFT}") for path, _ in files]
    try:
        for draft, (_, content) in zip(drafts, files, strict=True):
            draft.write_bytes(content)
        for draft, (path, _) in zip(drafts, files, strict=True):
            draft.replace(path)
    except BaseException:
        for draft in drafts:
            draft.unlink(missing_ok=True)
        raise


def relative_path(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # another drive
        return path.resolve().as_posix()
