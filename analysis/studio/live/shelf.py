"""The studio's own store of games, which stays the same size however long it is used."""

import contextlib
import os
import shutil
from collections.abc import Collection
from pathlib import Path

from analysis.runs.shelf import FOUNDATION, PLAYER
from analysis.runs.store import Store, is_a_key

_SPARE_SETS_OF_GAMES = 12
_SPARE_TRAININGS = 16


def _folders(root: Path) -> list[Path]:
    return [path for path in root.iterdir() if is_a_key(path.name)] if root.is_dir() else []


def is_a_training(folder: Path) -> bool:
    return (folder / PLAYER).exists() or (folder / FOUNDATION).exists()


def trim(store: Store, in_use: Collection[str]) -> None:
    """The latest of the others stay too, so that going back a step is instant."""
    for key in in_use:
        with contextlib.suppress(OSError):
            os.utime(store.root / key)
    spare = [folder for folder in _folders(store.root) if folder.name not in in_use]
    spare.sort(key=lambda folder: folder.stat().st_mtime_ns, reverse=True)
    trainings = list(filter(is_a_training, spare))
    games = [folder for folder in spare if folder not in trainings]
    kept = (*trainings[:_SPARE_TRAININGS], *games[:_SPARE_SETS_OF_GAMES])
    store.drop_all_but({*in_use, *(folder.name for folder in kept)})


def copy_trainings(source: Path, target: Path, keys: Collection[str]) -> None:
    """Training takes minutes, so the studio and the run folder lend each other theirs.

    A copy that is cut short fails its checksum, and is trained again."""
    for folder in (source / key for key in keys):
        if is_a_training(folder) and not is_a_training(target / folder.name):
            with contextlib.suppress(OSError):
                shutil.copytree(folder, target / folder.name, dirs_exist_ok=True)
