"""The games of a run, by key: which deals are there, and reading them in fixed windows."""

import hashlib
import re
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import polars as pl

from analysis.measures.played import Played
from analysis.runs import chunk
from analysis.runs.chunk import Chunk
from analysis.runs.files import DRAFT, write_atomically
from analysis.study.errors import StudyError
from simcore.engine.loading import LoadedGame
from simcore.engine.loop import BLOCKS
from simcore.engine.match import Match
from simcore.kit.records import Array

# Floats are summed window by window, so the size is part of every result's last digits.
WINDOW = 1024 * BLOCKS

KEY_LENGTH = 20
_KEY = re.compile(rf"[0-9a-f]{{{KEY_LENGTH}}}")
_CHUNK_NAME = re.compile(r"\d+\.parquet|\d+-\d+\.part")


def key_of(match: Match, source: LoadedGame) -> str:
    return hashlib.sha256(f"{match.digest} {source.source_hash}".encode()).hexdigest()[:KEY_LENGTH]


def is_a_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))


@dataclass(frozen=True)
class Job:
    """The first `deals` deals of a match."""

    key: str
    match: Match
    deals: int


class Stored(Protocol):
    """A job whose games are only read, for which the game's code needn't be at hand."""

    @property
    def key(self) -> str: ...
    @property
    def match(self) -> Played: ...
    @property
    def deals(self) -> int: ...


@dataclass(frozen=True)
class Gap:
    """Deals yet to be played. `inside` means that a longer chunk has them, but not their totals."""

    first: int
    stop: int
    inside: bool = False


@dataclass(frozen=True)
class Window:
    """`totals` belong to the chunks that were opened for this window, so they add up over all."""

    games: pl.DataFrame
    totals: Array | int


class Store:
    def __init__(self, root: Path, repair: bool = True) -> None:
        self.root, self._repair = root, repair
        self._chunks: dict[str, list[Chunk]] = {}
        self.damaged: list[Path] = []

    def _chunks_of(self, key: str) -> list[Chunk]:
        if key not in self._chunks:
            folder, found = self.root / key, []
            for path in folder.iterdir() if folder.is_dir() else ():
                if _CHUNK_NAME.fullmatch(path.name):
                    intact = chunk.inspect(path, key)
                    if intact and path.name.startswith((f"{intact.first}.", f"{intact.first}-")):
                        found.append(intact)
                        continue
                    self.damaged.append(path)
                elif path.suffix != DRAFT:
                    continue
                if self._repair:
                    path.unlink()
            self._chunks[key] = found
        return self._chunks[key]

    def _keys(self) -> list[str]:
        folders = self.root.iterdir() if self.root.is_dir() else ()
        return [folder.name for folder in folders if is_a_key(folder.name)]

    def has_games(self) -> bool:
        return any(map(self._chunks_of, self._keys()))

    def cover(self, key: str, deals: int) -> list[Chunk | Gap]:
        """Deals 0 up to `deals`, each exactly once and in order."""
        chunks = self._chunks_of(key)
        whole = [c for c in chunks if c.path.suffix == ".parquet" and c.first < deals]
        pieces: list[Chunk | Gap] = []
        reached = 0
        for stored in sorted(whole, key=lambda c: c.first):
            if stored.first < reached:
                continue
            if stored.first > reached:
                pieces.append(Gap(reached, stored.first))
            reached = min(stored.stop, deals)
            exact = [c for c in chunks if (c.first, c.stop) == (stored.first, reached)]
            pieces.append(exact[0] if exact else Gap(stored.first, reached, inside=True))
        return [*pieces, Gap(reached, deals)] if reached < deals else pieces

    def save(self, key: str, gap: Gap, content: bytes) -> None:
        name = f"{gap.first}-{gap.stop}.part" if gap.inside else f"{gap.first}.parquet"
        path = self.root / key / name
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically({path: content})
        self._chunks_of(key).append(Chunk(path, gap.first, gap.stop))

    def chunks(self, key: str, deals: int) -> list[Chunk]:
        pieces = self.cover(key, deals)
        for gap in pieces:
            if isinstance(gap, Gap):
                raise StudyError(
                    f"{self.root / key}: deals {gap.first} to {gap.stop - 1} are missing or"
                    " damaged. Run the study again to play them."
                )
        return [piece for piece in pieces if isinstance(piece, Chunk)]

    def windows(
        self, job: Stored, columns: list[str] | None = None, first_deal: int = 0
    ) -> Iterator[Window]:
        """The job's games in order of deal, in windows that owe nothing to its chunks.

        A `first_deal` must be the size of an earlier job, whose totals are then left out."""
        per_deal, chunks = job.match.games_per_deal, self.chunks(job.key, job.deals)
        earlier = self.chunks(job.key, first_deal)
        ahead = (stored for stored in chunks if stored not in earlier)
        # The earlier job may have ended inside a chunk, and has the totals of that much of it.
        totals: Array | int = -sum(chunk.read(c, columns)[1] for c in earlier if c not in chunks)
        waiting: list[pl.DataFrame] = []
        for first in range(first_deal, job.deals, WINDOW):
            size = min(WINDOW, job.deals - first) * per_deal
            while sum(map(len, waiting)) < size:
                stored = next(ahead)
                games, more = chunk.read(stored, columns)
                waiting.append(games.slice(max(0, first_deal - stored.first) * per_deal))
                totals = totals + more
            joined = pl.concat(waiting) if len(waiting) > 1 else waiting[0]
            yield Window(joined.head(size), totals)
            waiting, totals = [joined.slice(size)], 0

    def drop_all_but(self, keys: Collection[str]) -> tuple[int, int]:
        """Returns how many sets of games were dropped, and their bytes."""
        dropped = size = 0
        for key in set(self._keys()) - set(keys):
            size += sum(path.stat().st_size for path in (self.root / key).iterdir())
            dropped += 1
            shutil.rmtree(self.root / key)
        self._chunks = {key: chunks for key, chunks in self._chunks.items() if key in keys}
        return dropped, size
