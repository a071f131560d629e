"""Compiled code on disk. A cache that is missing, damaged or read-only only costs time."""

import contextlib
import functools
import hashlib
import os
import sys
import uuid
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import platformdirs

from simcore.compiler.references import digest

_CHECKSUM_BYTES = 32


def folder() -> Path:
    return Path(os.environ.get("BIRDSIM_CACHE") or platformdirs.user_cache_dir("birdsim"))


@dataclass(frozen=True)
class Shelf:
    """The files with one `suffix`, of which the last `kept` to be used stay."""

    suffix: str
    kept: int

    def read(self, key: str) -> bytes | None:
        path = folder() / f"{key}{self.suffix}"
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        code = stored[_CHECKSUM_BYTES:]
        return code if stored[:_CHECKSUM_BYTES] == _checksum(key, code) else None

    def write(self, key: str, code: bytes) -> None:
        draft = folder() / f"{uuid.uuid4().hex}.draft"
        with contextlib.suppress(OSError):
            folder().mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_checksum(key, code) + code)
                draft.replace(folder() / f"{key}{self.suffix}")
            finally:
                draft.unlink(missing_ok=True)

    def drop_unused(self) -> None:
        with contextlib.suppress(OSError):
            paths = list(folder().glob(f"*{self.suffix}"))
            if len(paths) > self.kept:
                for unused in sorted(paths, key=lambda path: path.stat().st_mtime)[: -self.kept]:
                    unused.unlink()


PROGRAMS = Shelf(".program", kept=500)
FUNCTIONS = Shelf(".function", kept=5000)


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


@functools.cache
def toolchain() -> str:
    import llvmlite
    import numba

    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    versions = (sys.version, np.__version__, numba.__version__, llvmlite.__version__)
    options = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return digest(sources, versions, options)
