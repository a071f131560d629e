"""Compiled programs on disk. A cache that is missing, damaged or read-only only costs time."""

import contextlib
import hashlib
import os
import uuid
from pathlib import Path

import platformdirs

_CHECKSUM_BYTES = 32
_PROGRAMS_KEPT = 500


def folder() -> Path:
    return Path(os.environ.get("BIRDSIM_CACHE") or platformdirs.user_cache_dir("birdsim"))


def read(key: str) -> bytes | None:
    path = folder() / f"{key}.program"
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    code = stored[_CHECKSUM_BYTES:]
    return code if stored[:_CHECKSUM_BYTES] == _checksum(key, code) else None


def write(key: str, code: bytes) -> None:
    draft = folder() / f"{uuid.uuid4().hex}.draft"
    with contextlib.suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(_checksum(key, code) + code)
            draft.replace(folder() / f"{key}.program")
        finally:
            draft.unlink(missing_ok=True)
        by_last_use = sorted(folder().glob("*.program"), key=lambda path: path.stat().st_mtime)
        for unused in by_last_use[:-_PROGRAMS_KEPT]:
            unused.unlink()


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()
