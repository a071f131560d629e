"""The learned players of a run folder, and their unfinished training, under `games/<key>/`."""

import contextlib
import functools
import hashlib
import json
import threading
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from analysis.runs.files import DRAFT, content_of, write_atomically
from analysis.runs.fitting import Fitting, MisfitError
from analysis.study.errors import StudyError
from simcore.learning.course import Course
from simcore.learning.finishing import Graduate
from simcore.learning.foundation import Foundation
from simcore.players.learned.trained import TRAININGS, Brain, Trained

PLAYER, FOUNDATION = "player.npz", "foundation.npz"
_RECORD = "training.json"
_CHECKSUM_BYTES = 4
_BRAINS_KEPT_UNPACKED = 3
_unpacking = threading.Lock()

Record = dict[str, Any]
"""How a training went. Its `player` is a hash of the player that came of it."""

T = TypeVar("T")


class StoredPlayer(Trained):
    """Leaves its bytes on disk, since a sweep has hundreds of players, of megabytes each."""

    path: Path
    record: Record

    def __init__(self, path: Path, record: Record, content: bytes) -> None:
        vars(self).update(path=path, record=record, identity=Trained(content).identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trained) and other.identity == self.identity

    def __hash__(self) -> int:
        return self.identity

    @property
    def key(self) -> str:
        return self.path.parent.name

    @property
    def content(self) -> bytes:
        """The very bytes that were found to fit."""
        content = content_of(self.path)
        if content is None or _hash_of(content) != self.record["player"]:
            raise StudyError(f"{self.path} changed while it was in use. Run the study again.")
        return content

    @property
    def brain(self) -> Brain:
        with _unpacking:
            return _unpacked(self)


@functools.lru_cache(_BRAINS_KEPT_UNPACKED)
def _unpacked(player: StoredPlayer) -> Brain:
    return Brain.from_bytes(player.content)


class Shelf:
    """What is damaged, or doesn't fit the game, counts as missing once `on_fault` has heard."""

    def __init__(
        self, root: Path, fitting: Fitting, on_fault: Callable[[Path, MisfitError | None], None]
    ) -> None:
        self._root, self._fitting, self._on_fault = root, fitting, on_fault

    def player(self, key: str) -> StoredPlayer | None:
        path = self._root / key / PLAYER
        content, text = content_of(path), content_of(path.with_name(_RECORD))
        if content is None or text is None:
            return None
        record = _intact_record(key, text)
        if record is None or record.get("player") != _hash_of(content):
            self._on_fault(path if record else path.with_name(_RECORD), None)
            return None
        try:
            self._fitting.check_player(content)
        except MisfitError as misfit:
            self._on_fault(path, misfit)
            return None
        return StoredPlayer(path, record, content)

    def save_player(self, key: str, trained: Trained, record: Record) -> None:
        record = record | {"player": _hash_of(trained.content)}
        text = json.dumps(record | {"checksum": _record_checksum(key, record)}, indent=1)
        folder = self._tidied(key)
        write_atomically({folder / PLAYER: trained.content, folder / _RECORD: text.encode()})
        for number in range(TRAININGS):
            with contextlib.suppress(OSError):
                (folder / f"{number}.npz").unlink()

    def foundation(self, key: str, course: Course) -> Foundation | None:
        return self._read(key, FOUNDATION, lambda read: self._fitting.foundation(read, course))

    def save_foundation(self, key: str, found: Foundation) -> None:
        self._tidied(key)
        self._write(key, FOUNDATION, found.to_bytes())

    def graduate(self, key: str, number: int, found: Foundation) -> Graduate | None:
        return self._read(key, f"{number}.npz", lambda read: self._fitting.graduate(read, found))

    def save_graduate(self, key: str, number: int, graduate: Graduate) -> None:
        self._write(key, f"{number}.npz", graduate.to_bytes())

    def _tidied(self, key: str) -> Path:
        """The key's folder, without the half-written files that a kill leaves."""
        for draft in (self._root / key).glob(f".*{DRAFT}"):
            with contextlib.suppress(OSError):
                draft.unlink()
        (self._root / key).mkdir(parents=True, exist_ok=True)
        return self._root / key

    def _write(self, key: str, name: str, content: bytes) -> None:
        (self._root / key).mkdir(parents=True, exist_ok=True)
        write_atomically({self._root / key / name: content + _checksum(key, content)})

    def _read(self, key: str, name: str, parse: Callable[[bytes], T]) -> T | None:
        path = self._root / key / name
        if (stored := content_of(path)) is None:
            return None
        content, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
        if checksum != _checksum(key, content):
            self._on_fault(path, None)
            return None
        try:
            return parse(content)
        except MisfitError as misfit:
            self._on_fault(path, misfit)
            return None


def _hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_BYTES)


def _record_checksum(key: str, record: Record) -> str:
    """Of the values and not the text, so that line ends don't matter."""
    return _checksum(key, json.dumps(record).encode()).hex()


def _intact_record(key: str, text: bytes) -> Record | None:
    try:
        record = json.loads(text)
    except ValueError:
        return None
    if isinstance(record, dict) and record.pop("checksum", None) == _record_checksum(key, record):
        return record
    return None
