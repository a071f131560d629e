"""A game as it is sent to a worker that shares no disk: its code, and the files that it reads."""

import ast
import contextlib
import functools
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, replace
from pathlib import Path
from types import FrameType
from typing import Any

from analysis.study.errors import StudyError
from simcore.common.places import Phrase
from simcore.common.whose import is_game_file, is_library
from simcore.engine.faults import GameError
from simcore.engine.loading import LoadedGame, load_from_path, load_game
from simcore.engine.match import Match
from simcore.engine.sources import syntax_of
from simcore.kit.tables import TableSetting

_opened: ContextVar[set[Path] | None] = ContextVar("opened", default=None)
# A process has one working folder, so its threads take turns with it.
_working_folder = threading.RLock()


@dataclass(frozen=True)
class Shipment:
    """`entry` is a built-in game's name, or a path.

    All paths are from one root. The worker rebuilds that tree, so that relative paths work."""

    entry: str
    source_hash: str
    files: tuple[tuple[str, bytes], ...] = ()
    module_folders: tuple[str, ...] = ()
    working_folder: str = "."


class Packer:
    """Finds what a game reads by loading and preparing it once more, while listening."""

    def __init__(self, source: LoadedGame) -> None:
        self._source, self._files = source, dict[Path, bytes]()
        self._checked: set[str] = set()
        self.shipment = Shipment(source.game.name, source.source_hash)
        if source.path is not None:
            with _noting_opened_files() as opened:
                load_from_path(source.path)
            tables = [s for s in source.game.rule_settings.values() if isinstance(s, TableSetting)]
            self._pack(opened | {Path(t.default_file.file) for t in tables if t.default_file})

    def shipment_for(self, match: Match) -> Shipment:
        """`prepare` may read files too, and other ones under other rules."""
        if self._source.path is not None and match.digest not in self._checked:
            self._checked.add(match.digest)
            with _noting_opened_files() as opened:
                replace(match).check()
            self._pack(opened)
        return self.shipment

    def _pack(self, data: set[Path]) -> None:
        path, imported = self._source.path, self._source.imported
        assert path and imported
        known = len(self._files)
        for file, text in imported.sources.items():
            if _plain(file) not in self._files:
                self._files[_plain(file)] = text
                data = data | set(_files_named_in(file, text))
        for file in set(map(_plain, data)) - self._files.keys():
            if file.is_file():
                self._files[file] = file.read_bytes()
        if len(self._files) > known:
            folders = list(map(_plain, imported.folders))
            places = [Path.cwd(), *folders, *(file.parent for file in self._files)]
            root = Path(os.path.commonpath([p for p in places if p.anchor == path.anchor]))

            def inside(place: Path) -> str:
                return place.relative_to(
                    root if place.anchor == root.anchor else place.anchor
                ).as_posix()

            self.shipment = Shipment(
                inside(path),
                self._source.source_hash,
                tuple((inside(file), content) for file, content in self._files.items()),
                tuple(map(inside, folders)),
                inside(Path.cwd()),
            )


def _plain(path: Path) -> Path:
    """Absolute and without `..`, but with its links, as the game spells it."""
    return Path(os.path.normpath(path.absolute()))


def _files_named_in(module: Path, text: bytes) -> Iterator[Path]:
    """Readers written in C or Rust open files unheard, but the code has to name them."""
    for node in syntax_of(text):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            for folder in (module.parent, Path.cwd()):
                with contextlib.suppress(OSError, ValueError):
                    if not Path(node.value).is_absolute() and (folder / node.value).is_file():
                        yield folder / node.value


@contextlib.contextmanager
def _noting_opened_files() -> Iterator[set[Path]]:
    _listen_for_opening()
    opened: set[Path] = set()
    token = _opened.set(opened)
    try:
        yield opened
    finally:
        _opened.reset(token)


@functools.cache
def _listen_for_opening() -> None:
    """An audit hook can't be taken off, so it is put on once, and only for a cluster."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (opened := _opened.get()) is not None:
            name, _, flags = arguments
            reads = not flags & (os.O_WRONLY | os.O_RDWR) and not isinstance(name, int)
            if reads and _is_asked_for_by_a_game(sys._getframe(1)):
                path = _plain(Path(os.fsdecode(name)))
                if not is_library(str(path)):
                    opened.add(path)

    sys.addaudithook(hook)


def _is_asked_for_by_a_game(frame: FrameType | None) -> bool:
    """What a library reads as it is imported, such as its settings, is not the game's to send."""
    while frame and "importlib._bootstrap" not in frame.f_code.co_filename:
        if is_game_file(frame.f_code.co_filename):
            return True
        frame = frame.f_back
    return False


@dataclass(frozen=True)
class Delivery:
    """A shipment on a worker. Its `folder` lasts as long as it does."""

    source: LoadedGame
    folder: tempfile.TemporaryDirectory[str] | None = None
    working_folder: Path = Path()

    def match(self, fields: dict[str, Any]) -> Match:
        match = Match(self.source.game, **fields)
        with _working_folder, contextlib.chdir(self.working_folder):
            match.check()
        return match


@functools.cache
def unpack(shipment: Shipment) -> Delivery:
    delivery = _written_out(shipment) if shipment.files else Delivery(load_game(shipment.entry))
    source = delivery.source
    if source.source_hash != shipment.source_hash:
        advice = "Install the same birdsim on all."
        if shipment.files:
            advice += " The game must also take no values from the environment or from outside."
        raise StudyError(
            f"a worker has another version of {source.game.name}: source {source.source_hash},"
            f" where this machine has {shipment.source_hash}. {advice}"
        )
    return delivery


def _written_out(shipment: Shipment) -> Delivery:
    folder = tempfile.TemporaryDirectory(prefix="birdsim-")
    root = Path(folder.name).resolve()
    for name, content in shipment.files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    here, modules = root / shipment.working_folder, [root / f for f in shipment.module_folders]
    here.mkdir(parents=True, exist_ok=True)
    try:
        with _working_folder, contextlib.chdir(here):
            return Delivery(load_from_path(root / shipment.entry, modules), folder, here)
    except GameError as error:
        worker = Phrase("a worker can't load the game that it was sent")
        raise StudyError.of(error, worker) from None
