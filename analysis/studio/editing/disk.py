"""The study's files, each read again only when it has changed."""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from analysis.study.paths import find_file
from analysis.study.playtests import Playtests
from analysis.study.reading import Files
from analysis.study.toml_file import parse_toml, study_bytes
from simcore.common.errors import UserError
from simcore.common.places import AtCode, InFile
from simcore.engine.loading import LoadedGame, is_path
from simcore.kit.game import Game
from simcore.kit.tables import Rows, TableSetting
from simcore.sheets.card_rows import CardSheet
from simcore.sheets.table_file import TableFile

T = TypeVar("T")
Stamps = dict[Path, tuple[int, ...] | None]

_TABLES_KEPT = 24


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _have_changed(stamps: Stamps) -> bool:
    return any(_stamp(path) != stamp for path, stamp in list(stamps.items()))


class Disk(Files):
    """`edition` goes up whenever the files are to be read afresh."""

    def __init__(self, study: Path, scratch: Path) -> None:
        self.path, self._scratch = study, scratch
        self.edition = 0
        self._watched: Stamps = {}
        self._read: dict[Hashable, Any] = {}
        self._game: tuple[str, Stamps, LoadedGame] | None = None

    @property
    def has_changed(self) -> bool:
        """Any thread may ask."""
        return _have_changed(self._watched)

    @property
    def paths(self) -> list[Path]:
        return list(self._watched)

    def look_again(self) -> None:
        self.edition += 1
        self._watched, self._read = {}, {}

    def study(self) -> tuple[dict[str, Any], str]:
        """The document, and its text."""
        return self._once(self.path, (), lambda: parse_toml(study_bytes(self.path), self.path))

    def table(self, setting: TableSetting, path: Path, file: TableFile) -> tuple[Rows, CardSheet]:
        return self._once(path, (file.key, file.label), lambda: setting.read(path, file))

    def log(self, path: Path, file: TableFile, game: Game, counts: list[int]) -> Playtests:
        read = super().log
        return self._once(path, (file.label, *counts), lambda: read(path, file, game, counts))

    def _once(self, path: Path, details: Hashable, read: Callable[[], T]) -> T:
        if not path.is_relative_to(self._scratch):
            self._watch(path)
        key = path, details
        # Taken out and put back, so that the one that has gone unused longest comes first.
        self._read[key] = found = self._read.pop(key) if key in self._read else read()
        if len(self._read) > _TABLES_KEPT:
            del self._read[next(iter(self._read))]
        return found

    def _watch(self, path: Path) -> None:
        if path not in self._watched:
            self._watched[path] = _stamp(path)

    def game(self, reference: str, folder: Path) -> LoadedGame:
        """Loading a designer's game anew would compile it anew, and keep both for good."""
        if self._game is None or self._game[0] != reference or _have_changed(self._game[1]):
            self._game = reference, *self._loaded(reference, folder)
        _, stamps, source = self._game
        self._watched = stamps | self._watched
        return source

    def _loaded(self, reference: str, folder: Path) -> tuple[Stamps, LoadedGame]:
        named = [find_file(reference, folder).resolve()] if is_path(reference) else []
        # A folder's own stamp moves whenever a file in it is saved.
        paths = [path / "__init__.py" if path.is_dir() else path for path in named]
        for path in (*paths, *(self._game[1] if self._game else ())):
            self._watch(path)
        stamps = {path: _stamp(path) for path in paths}
        try:
            source = super().game(reference, folder)
        except UserError as error:
            for step in error.place:
                if isinstance(step, InFile | AtCode):
                    self._watch(Path(step.path))
            raise
        if source.imported:
            tables = (s for s in source.game.rule_settings.values() if isinstance(s, TableSetting))
            defaults = (Path(table.default_file.file) for table in tables if table.default_file)
            stamps = {path: _stamp(path) for path in (*source.imported.sources, *defaults)} | stamps
        return stamps, source
