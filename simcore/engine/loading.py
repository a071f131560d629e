"""Finds a game by name or path."""

import functools
import importlib
import pkgutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from simcore import games
from simcore.common.errors import UserError
from simcore.common.places import InFile, Phrase
from simcore.common.spelling import match, unknown
from simcore.common.whose import CORE
from simcore.compiler.builds import Build
from simcore.engine.faults import GameError, last_game_line
from simcore.engine.importing import GameImport
from simcore.engine.sources import source_files, source_hash
from simcore.kit.game import Game
from simcore.kit.tables import TableSetting


@dataclass(frozen=True, eq=False)
class LoadedGame:
    """`files` is from `source_files`, and `sources` is each module's text as it was imported.

    `path` and `imported` are None for a built-in game."""

    game: Game
    files: dict[str, bytes]
    sources: tuple[bytes, ...]
    path: Path | None = None
    imported: GameImport | None = None

    @property
    def build(self) -> Build:
        """A designer's own game keeps its checks: nothing says that it has been verified."""
        return Build.FAST if self.path is None else Build.GUARDED

    @functools.cached_property
    def source_hash(self) -> str:
        return source_hash(self.game, self.sources)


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
    return load_from_path(path)


_built_ins: dict[str, LoadedGame] = {}


def _built_in(name: str) -> LoadedGame:
    earlier = _built_ins.get(name)
    if earlier is None:
        folder = CORE / "games" / name
        files = {file.name: file.read_bytes() for file in sorted(folder.glob("*.py"))}
        game = importlib.import_module(f"{games.__name__}.{name}").GAME
        _built_ins[name] = LoadedGame(game, files, tuple(files.values()))
    elif "source_hash" in vars(earlier) and replace(earlier).source_hash != earlier.source_hash:
        # A constant was set from outside. Programs are cached by game, so a copy compiles anew.
        _built_ins[name] = replace(earlier, game=replace(earlier.game))
    return _built_ins[name]


def load_from_path(path: Path, more_folders: Sequence[Path] = ()) -> LoadedGame:
    """Runs the game anew every time, since anything that it reads may have changed."""
    files, imported = source_files(path), GameImport(path, more_folders)
    named = InFile(path, quiet=True)
    try:
        game = getattr(imported.run(), "GAME", None)
    except Exception as error:
        what = f"{type(error).__name__}: {error}"
        raise GameError(f"{path} can't be loaded: {what}", named, *last_game_line(error)) from error
    if not isinstance(game, Game):
        raise GameError(f"{path} must define GAME = Game(...)", named)
    for table in game.rule_settings.values():
        if isinstance(table, TableSetting):
            try:
                table.read_default_again()
            except UserError as error:
                unread = Phrase("a default table can't be read")
                raise GameError.of(error, InFile(path), unread) from None
    # A copy, since the caller may hold this game with programs compiled from older constants.
    return LoadedGame(replace(game), files, tuple(imported.sources.values()), path, imported)
