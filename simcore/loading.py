"""Finds a game by name or path, and identifies its source."""

import csv
import functools
import importlib
import importlib.util
import pkgutil
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from simcore import games
from simcore.compiler.marks import Build
from simcore.compiler.references import Fingerprint, digest
from simcore.engine import engine_for
from simcore.faults import GameError, last_game_line
from simcore.game import Game
from simcore.spelling import match, unknown
from simcore.tables import TableSetting

_CORE = Path(__file__).parent
_MOST_SOURCE_FILES = 200


@dataclass(frozen=True, eq=False)
class LoadedGame:
    """`files` holds the source as it was imported. `path` is None for a built-in game."""

    game: Game
    files: dict[str, bytes]
    path: Path | None = None

    @property
    def build(self) -> Build:
        """A designer's own game keeps its bounds checks: nothing says that it has been verified."""
        return Build.FAST if self.path is None else Build.GUARDED

    @functools.cached_property
    def source_hash(self) -> str:
        """Covers the game, the engine, and whatever either imports into compiled code."""
        fingerprint = Fingerprint()
        fingerprint.add(engine_for(self.game, True, True, Build.FAST).play_deals)  # type: ignore[arg-type]
        paths = [Path(name) for name in fingerprint.files]
        elsewhere = [p for p in paths if not (self.path and p.is_relative_to(self.path))]
        imported = [path.read_bytes() for path in elsewhere if path.is_file()]
        own = [text for name, text in self.files.items() if name.endswith(".py")]
        sources = sorted({text.replace(b"\r\n", b"\n") for text in (*own, *imported)})
        return digest(sources, fingerprint.constants)[:16]


def built_in_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(games.__path__))


def is_path(reference: str) -> bool:
    return reference.endswith(".py") or "/" in reference or "\\" in reference


def load_game(reference: str, folder: Path = Path()) -> LoadedGame:
    """A built-in game, or the file or package at this path from `folder`. This runs its code."""
    name = None if is_path(reference) else match(reference.strip("! "), built_in_names())
    if name:
        return _built_in(name)
    path = (folder / reference).resolve()
    if not (path.is_file() and path.suffix == ".py") and not (path / "__init__.py").is_file():
        if is_path(reference):
            raise GameError(
                f"there is no game at {path}: no .py file, nor a folder with __init__.py"
            )
        raise GameError(
            f"{unknown('game', reference, built_in_names())} Or give a .py file's path."
        )
    loaded = _from_path(path, tuple(source_files(path).items()))
    for table in loaded.game.rule_settings.values():
        if isinstance(table, TableSetting):
            try:
                table.read_default_again()
            except (OSError, ValueError, csv.Error) as error:
                raise GameError(f"{path}: a default table can't be read: {error}") from None
    return loaded


@functools.cache
def _built_in(name: str) -> LoadedGame:
    files = source_files(_CORE / "games" / name)
    return LoadedGame(importlib.import_module(f"{games.__name__}.{name}").GAME, files)


def source_files(path: Path) -> dict[str, bytes]:
    if path.is_file():
        return {path.name: path.read_bytes()}
    sources = sorted(path.rglob("*.py"))
    if len(sources) > _MOST_SOURCE_FILES:
        raise GameError(
            f"{path} has over {_MOST_SOURCE_FILES} Python files; is it a game's folder?"
        )
    return {source.relative_to(path).as_posix(): source.read_bytes() for source in sources}


def files_hash(files: dict[str, bytes]) -> str:
    """Identifies a game's own files without running them."""
    return digest(sorted(text.replace(b"\r\n", b"\n") for text in files.values()))[:32]


@functools.cache
def _from_path(path: Path, files: tuple[tuple[str, bytes], ...]) -> LoadedGame:
    try:
        module = _execute(path, f"birdsim_game_{digest(str(path), files)[:16]}")
    except Exception as error:
        what = f"{type(error).__name__}: {error}"
        raise GameError(f"{path} can't be loaded: {what}{last_game_line(error)}") from error
    if not isinstance(getattr(module, "GAME", None), Game):
        raise GameError(f"{path} must define GAME = Game(...)")
    return LoadedGame(module.GAME, dict(files), path)


def _execute(path: Path, name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(
        name, path if path.is_file() else path / "__init__.py"
    )
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Python's own cache misses an edit that keeps the file's size and second.
    was, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        spec.loader.exec_module(module)
    finally:
        sys.dont_write_bytecode = was
    return module
