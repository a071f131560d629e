"""The report's example games, stored in words, since reading a run never runs its game's code."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from analysis.runs.files import content_of, write_atomically
from analysis.runs.folder import EXAMPLES, RunFolder
from analysis.runs.integrity import Manifest
from simcore.engine.story import Story

EDITION = 1
"""Raise it when a story's fields change. New words alone leave the stored stories true."""


@dataclass
class _File:
    """`results` ties it to one run: a cell's key leaves out the names of players and cards."""

    edition: int
    results: str
    stories: dict[str, Story]


def story_key(cell: Mapping[str, Any], number: int) -> str:
    return f"{cell['key']}/{number}"


def read_stories(folder: RunFolder, manifest: Manifest) -> dict[str, Story]:
    """None from a file that is missing, damaged, or of another edition or run."""
    try:
        file = TypeAdapter(_File).validate_json(content_of(folder.path / EXAMPLES) or b"")
    except ValidationError:
        return {}
    return file.stories if (file.edition, file.results) == (EDITION, manifest["results"]) else {}


def write_stories(folder: RunFolder, manifest: Manifest, stories: dict[str, Story]) -> None:
    content = TypeAdapter(_File).dump_json(_File(EDITION, manifest["results"], stories))
    write_atomically({folder.path / EXAMPLES: content})
