"""What the studio may open: the games, studies and spreadsheets in its folder, and one below."""

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.studio.editing.draft import has_unsaved_edits
from analysis.study.toml_file import read_toml
from simcore.common.errors import UserError
from simcore.common.spelling import match

_PASSED_OVER = ("runs", "node_modules", "__pycache__", "tests")
_MOST_ENTRIES = 2000
_MOST_BYTES_READ = 1_000_000
_DEFINES_A_GAME = re.compile(rb"^GAME\b[^=\n]*=|^from .* import .*\bGAME\b", re.MULTILINE)
_NAMES_A_GAME = re.compile(rb"^\W*game\s*=", re.MULTILINE | re.IGNORECASE)


def _files_in(folder: Path, depth: int = 1) -> Iterator[Path]:
    """A link could lead out of the folder, so none is followed."""
    entries = []
    with contextlib.suppress(OSError), os.scandir(folder) as found:
        entries = [entry for entry, _ in zip(found, range(_MOST_ENTRIES), strict=False)]
    shown = sorted((e for e in entries if e.name[0] not in ".~"), key=lambda e: e.name.casefold())
    yield from (Path(entry.path) for entry in shown if entry.is_file(follow_symlinks=False))
    for entry in shown if depth else ():
        if entry.is_dir(follow_symlinks=False) and entry.name not in _PASSED_OVER:
            yield from _files_in(Path(entry.path), depth - 1)


def _has(path: Path, pattern: re.Pattern[bytes]) -> bool:
    try:
        with path.open("rb") as file:
            return bool(pattern.search(file.read(_MOST_BYTES_READ).replace(b"\0", b"")))
    except OSError:
        return False


def own_games_in(folder: Path) -> list[str]:
    """Found without running any."""
    files = (f for f in _files_in(folder) if f.suffix == ".py" and _has(f, _DEFINES_A_GAME))
    games = (file.parent if file.name == "__init__.py" else file for file in files)
    return [game.relative_to(folder).as_posix() for game in games]


def studies_in(folder: Path) -> list[dict[str, Any]]:
    """One that can't be read is listed too, so that opening it can say why."""
    studies = []
    for path in (each for each in _files_in(folder) if each.suffix.lower() == ".toml"):
        try:
            document = read_toml(path)
        except UserError:
            document = {"game": ""} if _has(path, _NAMES_A_GAME) else {}
        if match("game", document):
            title = str(document.get(match("title", document) or "", ""))
            name = path.relative_to(folder).as_posix()
            studies.append({"name": name, "title": title, "unsaved": has_unsaved_edits(path)})
    return studies


def spreadsheets_in(folder: Path) -> list[str]:
    files = (f for f in _files_in(folder) if f.suffix.lower() in (".csv", ".tsv", ".xlsx", ".ods"))
    return [file.relative_to(folder).as_posix() for file in files]
