"""Paths as studies spell them."""

import re
import unicodedata
from pathlib import Path, PurePath

from analysis.study.errors import StudyError

STUDIO = ".studio"
"""The studio's own folder, under `runs`."""


def is_the_studios(path: str | PurePath) -> bool:
    return STUDIO in PurePath(path).parts


def find_file(name: str, folder: Path) -> Path:
    """The path that a study means by this name."""
    if re.search(r"[\0-\x1f]", name):
        raise StudyError(
            f"the path {name!r} has a control character, since a backslash starts an escape"
            " inside double quotes. Use forward slashes."
        )
    spellings = (name, name.replace("\\", "/"), unicodedata.normalize("NFD", name))
    paths = [folder / _with_home(Path(spelling)) for spelling in spellings]
    return next((path for path in paths if path.exists()), paths[0])


def _with_home(path: Path) -> Path:
    try:
        return path.expanduser()
    except (RuntimeError, ValueError):  # No user has that name, as in Excel's ~$cards.xlsx.
        return path
