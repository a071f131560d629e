"""What the designer has changed and not yet saved, in a file that outlives the studio.

An edit is kept beside the value that it replaced. So it can be laid over a study that another
program has changed, and a change to the same thing is noticed.
"""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from analysis.runs.files import content_of, write_atomically
from analysis.study.paths import STUDIO
from analysis.study.starter import unused_name

Key = tuple[str, ...]
"""Its first part is one of the kinds below, and the rest says which thing of that kind."""

SETTING = "setting"  # a dotted key
CELL = "cell"  # a table, a card and a column
REMOVED = "removed"  # a table and a card
ADDED = "added"  # a table and a serial number
TOP = "top"  # a key of the study itself, such as games
PART = "part"  # a player of the lineup, and team or faction
SECTIONS = SWEEP, TUNE, TARGETS = "sweep", "tune", "targets"  # a dotted key
LISTS = VARIANTS, LINEUP = "variants", "lineup"  # a name

OF_CARDS = (CELL, REMOVED, ADDED)
OF_THE_SET_UP = (SETTING, *OF_CARDS)
"""These are on trial against the baseline. The others change the study that is being watched."""


class Edit(BaseModel):
    """None stands for a thing that isn't there. `row` is all that an edited card was."""

    key: Key
    label: str
    was: Any
    value: Any
    row: dict[str, Any] | None = None


class Deal(BaseModel):
    """The game on the table. `changes` lead from the baseline to its set-up, whose `key` it has."""

    version: str
    changes: dict[str, Any]
    players: int
    policy: str
    number: int
    seat: int | None = None
    moves: list[int] = []
    choices: list[int] = []
    is_open: bool = False
    key: str = ""


class Draft(BaseModel):
    """`reported` has the scratch tables that a run folder names, which must stay.

    `set_aside` is the game that was being played when another was dealt."""

    edits: list[Edit] = []
    players: int | None = None
    policy: str | None = None
    deal: Deal | None = None
    set_aside: Deal | None = None
    reported: list[str] = []

    def of_kind(self, *kinds: str) -> list[Edit]:
        return [edit for edit in self.edits if edit.key[0] in kinds]

    def get(self, key: Key) -> Edit | None:
        return next((edit for edit in self.edits if edit.key == key), None)

    def put(self, edit: Edit) -> None:
        """The latest comes last, but a card keeps its place in its table."""
        if edit.key[0] in (ADDED, *LISTS) and (earlier := self.get(edit.key)):
            self.edits[self.edits.index(earlier)] = edit
        else:
            self.edits = [*(each for each in self.edits if each.key != edit.key), edit]

    def drop(self, *start: str) -> None:
        """Every edit whose key begins so."""
        self.edits = [edit for edit in self.edits if edit.key[: len(start)] != start]

    def drop_the_set_up(self) -> None:
        for kind in OF_THE_SET_UP:
            self.drop(kind)


def scratch_folder(study: Path) -> Path:
    return study.parent / "runs" / STUDIO / study.stem


def draft_file(study: Path) -> Path:
    return scratch_folder(study) / "draft.json"


def has_unsaved_edits(study: Path) -> bool:
    try:
        return bool(Draft.model_validate_json(draft_file(study).read_bytes()).edits)
    except (OSError, ValidationError):
        return False


def read_draft(study: Path) -> tuple[Draft, str]:
    """Also what to tell the designer, if it was damaged."""
    path = draft_file(study)
    try:
        return Draft.model_validate_json(content_of(path) or b"{}"), ""
    except ValidationError:
        kept = path.rename(unused_name(path.with_stem("damaged_draft")))
        return Draft(), f"The record of your unsaved changes can't be read. It is kept as {kept}."


def write_draft(study: Path, draft: Draft) -> None:
    scratch_folder(study).mkdir(parents=True, exist_ok=True)
    write_atomically({draft_file(study): draft.model_dump_json().encode()})
