"""A trained player: how it reads the game, and several networks that were finished apart."""

import functools
import hashlib
import io
import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

import numpy as np

from simcore.kit.records import Array, dtype_of
from simcore.kit.vectors import LINE
from simcore.players.learned.features import Entry, Trait
from simcore.players.learned.thinking import Senses

TRAININGS = 8
"""Deals are shared among this many, so that their spread shows the luck of training."""
WHIMS = np.linspace(0, 1, 21)


def aligned(numbers: Array) -> Array:
    """A copy as `np.float32`, whose rows don't straddle more lines of the cache than they must."""
    room = np.empty(numbers.size + LINE // 4, np.float32)
    start = -room.ctypes.data % LINE // 4
    copy = room[start : start + numbers.size]
    copy[:] = numbers.ravel()
    return copy


@dataclass(frozen=True)
class Script:
    """One of the game's policies, with a study's changes to it."""

    policy: str
    parameters: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Encoding:
    """The tables of `features.py`, and the other fields of `Senses`."""

    entries: Array
    owners: Array
    live: Array
    traits: Array
    settings: dict[str, Any]

    def senses(self) -> Senses:
        senses = Senses()
        for name, value in self.settings.items():
            if isinstance(value, list):
                getattr(senses, name)[: len(value)] = value
            else:
                setattr(senses, name, value)
        tables = senses.tables
        tables.entries, tables.entry_count = self.entries.ctypes.data, len(self.entries)
        tables.owners, tables.view_size = self.owners.ctypes.data, len(self.owners) - LINE
        tables.live, tables.live_count = self.live.ctypes.data, len(self.live)
        tables.traits, tables.trait_count = self.traits.ctypes.data, len(self.traits)
        return senses


@dataclass(frozen=True, eq=False)
class Brain:
    """`temperatures` has one for each of `WHIMS`.

    The `fallback` plays where a network is None, and where one is `benched` for being weaker,
    unless the player is meant to make slips."""

    encoding: Encoding
    networks: list[Array | None]
    temperatures: list[float]
    teacher: Script | None
    fallback: Script | None = None
    benched: list[int] = field(default_factory=list)

    def temperature(self, whim: float) -> float:
        return float(np.interp(whim, WHIMS, self.temperatures))

    def to_bytes(self) -> bytes:
        encoding, file = self.encoding, io.BytesIO()
        about = {
            "settings": encoding.settings,
            "temperatures": self.temperatures,
            "scripts": [script and asdict(script) for script in (self.teacher, self.fallback)],
            "benched": self.benched,
            "networks": len(self.networks),
        }
        arrays: dict[str, Any] = {
            "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
            "entries": encoding.entries.view(np.uint8),
            "owners": encoding.owners,
            "live": encoding.live,
            "traits": encoding.traits.view(np.uint8),
        }
        for number, network in enumerate(self.networks):
            if network is not None:
                arrays[f"network_{number}"] = network.astype(np.float16)
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        stored = np.load(io.BytesIO(content))
        about = json.loads(stored["about"].tobytes())
        entries = stored["entries"].view(dtype_of(Entry))
        traits = stored["traits"].view(dtype_of(Trait))
        encoding = Encoding(entries, stored["owners"], stored["live"], traits, about["settings"])
        names = (f"network_{number}" for number in range(about["networks"]))
        networks = [aligned(stored[name]) if name in stored else None for name in names]
        teacher, fallback = (script and Script(**script) for script in about["scripts"])
        return cls(encoding, networks, about["temperatures"], teacher, fallback, about["benched"])


@dataclass(frozen=True)
class Trained:
    """A brain as it is stored and sent. A sweep holds many, so only those in use are unpacked."""

    content: bytes = field(repr=False)

    @functools.cached_property
    def identity(self) -> int:
        return int.from_bytes(hashlib.sha256(self.content).digest()[:7])

    @property
    def brain(self) -> Brain:
        return _unpacked(self.content)


_unpacked = functools.lru_cache(2)(Brain.from_bytes)
