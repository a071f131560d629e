"""One Parquet file of whole deals: its games, with the counters' totals in its metadata."""

import base64
import functools
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from simcore.engine.batch import Batch
from simcore.engine.loop import BLOCKS
from simcore.engine.match import Match
from simcore.kit.counters import UNSET
from simcore.kit.records import Array

# Parquet notices a file that is cut short, but not one that is changed, so the file has a checksum.
_STAMP = "birdsim-chunk key={key} first={first} stop={stop} crc=00000000"
_STAMP_PATTERN = re.compile(rb"birdsim-chunk key=(\w+) first=(\d+) stop=(\d+) crc=([0-9a-f]{8})")
_TOTALS_PATTERN = re.compile(rb"birdsim-totals ([A-Za-z0-9+/=]*)\.")


@dataclass(frozen=True)
class Chunk:
    path: Path
    first: int
    stop: int


def encode(batch: Batch, match: Match, key: str) -> bytes:
    stamp = _STAMP.format(key=key, first=batch.first_deal, stop=batch.first_deal + batch.deals)
    totals = base64.b64encode(zlib.compress(batch.totals.astype("<i8").tobytes(), 1)).decode()
    file = io.BytesIO()
    frame_of(batch, match).write_parquet(
        file,
        compression="zstd",
        compression_level=1,
        statistics=False,
        metadata={"birdsim": f"birdsim-totals {totals}. {stamp}"},
    )
    content = bytearray(file.getbuffer())
    end = content.rindex(stamp.encode()) + len(stamp)
    content[end - 8 : end] = b"%08x" % zlib.crc32(content)
    return bytes(content)


def frame_of(batch: Batch, match: Match) -> pl.DataFrame:
    game, per_deal = match.game, match.games_per_deal
    deals = np.arange(batch.first_deal, batch.first_deal + batch.deals)
    columns: dict[str, Array | pl.Series] = {
        "game": np.arange(deals[0] * per_deal, (deals[-1] + 1) * per_deal),
        "deal": np.repeat(deals, per_deal),
        "rotation": np.tile(np.arange(per_deal, dtype=np.int32), batch.deals),
        "length": batch.lengths.astype(np.int32) if game.whole_length else batch.lengths,
        "end": _named(batch.ends, [end.name for end in game.all_ends]),
        "winners": batch.winners,
    }
    for seat in range(match.players):
        columns[f"player_{seat + 1}"] = _named(batch.groups[seat], match.groups)
    scores = batch.scores.astype(np.int32) if game.whole_scores else batch.scores
    columns |= {f"score_{seat + 1}": scores[seat] for seat in range(match.players)}
    return pl.DataFrame(columns | batch.extras | _told_extras(batch, match))


def _told_extras(batch: Batch, match: Match) -> dict[str, pl.Series]:
    """Factions by name, and nothing for a conditional counter that was not set."""
    seats, told = range(1, match.players + 1), {}
    for name, counter in match.game.counters.items():
        if counter.among and counter.main:
            for column in [f"{name}_{seat}" for seat in seats] if counter.per_seat else [name]:
                values = pl.Series(batch.extras[column])
                told[column] = values.set(values == UNSET, None)
    if match.factions:
        columns = (f"faction_{seat}" for seat in seats)
        told |= {column: _named(batch.extras[column], match.factions) for column in columns}
    return told


@functools.lru_cache(64)
def _categories(names: tuple[str, ...]) -> pl.Series:
    return pl.Series(names, dtype=pl.Enum(names))


def _named(codes: Array, names: list[str]) -> pl.Series:
    categories = _categories(tuple(names))
    if len(names) == 1:
        return categories.new_from_index(0, len(codes))
    return categories[codes.astype(np.uint32)]


def inspect(path: Path, key: str) -> Chunk | None:
    """The chunk in this file, or None if the file is damaged or belongs to other games."""
    content = bytearray(path.read_bytes())
    stamp = _STAMP_PATTERN.match(content, max(0, content.rfind(b"birdsim-chunk key=")))
    if stamp is None:
        return None
    stamped_key, first, stop, checksum = (bytes(part).decode() for part in stamp.groups())
    content[stamp.end() - 8 : stamp.end()] = b"00000000"
    intact = int(checksum, 16) == zlib.crc32(content) and stamped_key == key
    return Chunk(path, int(first), int(stop)) if intact else None


def read(chunk: Chunk, columns: list[str] | None = None) -> tuple[pl.DataFrame, Array]:
    """The games, and the totals by block of deals."""
    content = chunk.path.read_bytes()
    totals = _TOTALS_PATTERN.match(content, content.rindex(b"birdsim-totals "))
    assert totals
    numbers = np.frombuffer(zlib.decompress(base64.b64decode(totals[1])), "<i8")
    return pl.read_parquet(content, columns=columns), numbers.reshape(
        BLOCKS, len(numbers) // BLOCKS
    )
