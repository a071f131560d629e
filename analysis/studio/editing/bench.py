"""The study as it stands on the page: the file, with the draft laid over it."""

import copy
import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from analysis.findings.edits import Edit as Change
from analysis.findings.edits import edit_of
from analysis.measures.figures import BASELINE, Party
from analysis.questions.analyses import ANALYSES
from analysis.report import naming
from analysis.report.wording import counted
from analysis.runs.files import write_atomically
from analysis.runs.manifest import describe_baseline
from analysis.studio.editing import draft as kinds
from analysis.studio.editing.cards import EditedTable, by_label, follow_renumbered
from analysis.studio.editing.disk import Disk
from analysis.studio.editing.draft import Draft, Edit, Key, scratch_folder
from analysis.studio.editing.places import Document, write_edit, written_value
from analysis.study.errors import StudyError, located
from analysis.study.reading import study_from
from analysis.study.setup import Setup
from analysis.study.study import Study
from analysis.study.toml_editing import TomlText
from analysis.study.writing import card_table_bytes
from simcore.common.errors import UserError
from simcore.common.places import InVariant
from simcore.common.spelling import folded
from simcore.kit.settings import RuleError
from simcore.kit.tables import TableSetting
from simcore.sheets.table_file import TableFile

_MOST_CHANGES_IN_A_NAME = 3
_LONGEST_NAME = 80
_OF_PLAYERS = ("traits", "lineup", "policies")


@dataclass(frozen=True)
class Reading:
    """The file with those `edits` that are not of the set-up. `on_disk` is without them."""

    edition: int
    edits: list[Edit]
    on_disk: Document
    text: str
    document: Document
    study: Study


def read(disk: Disk, draft: Draft, earlier: Reading | None = None) -> Reading:
    edits = [edit for edit in draft.edits if edit.key[0] not in kinds.OF_THE_SET_UP]
    if earlier and (earlier.edition, earlier.edits) == (disk.edition, edits):
        return earlier
    on_disk, original = disk.study()
    text = TomlText(original)
    for edit in edits:
        write_edit(text, edit)
    study = study_from(text.document, disk.path, {}, ANALYSES, disk)
    return Reading(disk.edition, copy.deepcopy(edits), on_disk, text.text, text.document, study)


class Bench:
    """Good until the draft or the files change."""

    def __init__(self, disk: Disk, draft: Draft, reading: Reading) -> None:
        self.disk, self.draft, self.reading = disk, draft, reading
        self.study, self.game = reading.study, reading.study.game
        self.baseline = reading.study.baseline
        for key in self.table_settings:
            follow_renumbered(key, self.baseline.value_of(key), draft)

    @property
    def player_counts(self) -> list[int]:
        return [count for count in self.game.player_counts if count >= len(self.baseline.lineup)]

    @property
    def party(self) -> Party:
        """The one that is watched."""
        players, policy = self.draft.players, self.draft.policy
        return Party(
            players if players and players in self.player_counts else self.study.player_counts[0],
            policy if policy and policy in self.baseline.policy_names else self.study.policies[0],
        )

    @functools.cached_property
    def table_settings(self) -> dict[str, TableSetting]:
        settings = self.game.rule_settings.items()
        return {key: setting for key, setting in settings if isinstance(setting, TableSetting)}

    @functools.cached_property
    def tables(self) -> dict[str, EditedTable]:
        rows_of = self.baseline.value_of
        return {key: EditedTable(key, rows_of(key), self.draft) for key in self.table_settings}

    @property
    def settings(self) -> dict[str, Any]:
        return {edit.key[1]: edit.value for edit in self.draft.of_kind(kinds.SETTING)}

    @functools.cached_property
    def shown(self) -> Setup:
        return self.setup_with(self.settings)

    def setup_with(self, settings: Mapping[str, Any]) -> Setup:
        """With those that are allowed, and the cards as they were typed."""
        rows = {key: table.rows for key, table in self.tables.items() if table.is_edited}
        setup = replace(self.baseline, rules={**self.baseline.rules, **rows})
        for key in sorted(settings, key=lambda key: key.count(".")):
            try:
                setup = setup.with_changes({key: settings[key]})
            except UserError:
                continue
        return setup

    @functools.cached_property
    def changes(self) -> dict[str, Any]:
        """From the baseline to the set-up, as a variant would have them."""
        changes = dict(self.settings)
        for key, table in self.tables.items():
            if table.is_edited:
                self.table_settings[key].accept_rows(key, table.rows, as_text=False)
                is_whole = table.has_other_cards
                changes |= {key: self._scratch_table(key)} if is_whole else table.changed_cells
        return changes

    def _scratch_table(self, key: str) -> str:
        """Written out and read back, so that what is tried is what Save would give."""
        setting, rows = self.table_settings[key], self.tables[key].rows
        content = card_table_bytes(rows, list(setting.columns))
        path = (
            tables_folder(self.disk.path) / f"{key}_{hashlib.sha256(content).hexdigest()[:8]}.csv"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically({path: content})
        name = path.relative_to(self.disk.path.parent).as_posix()
        read_back = self.disk.table(setting, path, TableFile(key, name))[0]
        for at, row in enumerate(rows):
            if read_back[at : at + 1] != [row]:
                problem = (
                    "a file would take this row for a remark or a total. Give it another name."
                )
                raise RuleError(key, problem, at, "name")
        return name

    def present(self, key: Key) -> Any:
        """What the files have now for the thing that an edit changes."""
        kind, name, *more = key
        if kind == kinds.SETTING:
            try:
                return self.baseline.get(name)
            except UserError:
                return None
        if kind in kinds.OF_CARDS:
            row = self.row_at(key)
            return row.get(more[1]) if row and kind == kinds.CELL else row
        return written_value(self.reading.on_disk, key)

    def row_at(self, key: Key) -> dict[str, Any] | None:
        """The baseline's card that an edit is of, if it is of one."""
        if key[0] not in (kinds.CELL, kinds.REMOVED) or key[1] not in self.table_settings:
            return None
        return by_label(self.baseline.value_of(key[1])).get(key[2])

    def may_be_another_card(self, edit: Edit) -> bool:
        """Nothing but its values tells a card from its namesakes."""
        row = self.row_at(edit.key)
        return bool(row and edit.row and row["name"] != edit.key[2] and row != edit.row)

    @functools.cached_property
    def clashes(self) -> dict[Key, Any]:
        """The edits to things that another program has changed since, with their values now."""
        now = ((edit, self.present(edit.key)) for edit in self.draft.edits)
        return {
            edit.key: value
            for edit, value in now
            if value not in (edit.was, edit.value) or self.may_be_another_card(edit)
        }

    def study_of(self, document: Document) -> Study:
        """One keeps every table that it has read, so a passing set-up gets a study of its own."""
        return study_from(document, self.disk.path, {}, ANALYSES, self.disk)

    def check(self) -> None:
        """That the set-up can be dealt at every player count of the study."""
        setup = self.study_of(self.reading.document).baseline.with_changes(self.changes)
        for players in self.study.player_counts:
            with located(InVariant(None, players)):
                self.study.match(setup, players, self.study.policies[0])

    def change(self, key: str, value: Any) -> Change:
        manifest = {"game": self.study.declaration, "baseline": describe_baseline(self.study)}
        return edit_of(manifest | {"players": [self.party.players], "swept_from": {}}, key, value)

    def name_of(self, key: str) -> str:
        return naming.setting_name(self.change(key, 0))

    @property
    def name_of_the_set_up(self) -> str:
        """One that no variant has yet."""
        labels = [naming.edit_label(self.change(key, value)) for key, value in self.changes.items()]
        name = ", ".join(labels)
        if labels[1:] and (len(labels) > _MOST_CHANGES_IN_A_NAME or len(name) > _LONGEST_NAME):
            name = f"{labels[0]}, and {counted(len(labels) - 1, 'more change')}"
        taken = {BASELINE, *(folded(variant.name) for variant in self.study.file.variants)}
        names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 2)))
        return next(each for each in names if folded(each) not in taken)

    def as_variant(self, name: str) -> dict[str, Any]:
        if not self.changes:
            raise StudyError("Nothing differs from the baseline yet. Change something first.")
        return variant_of(name, self.changes)


def variant_of(name: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    variant: dict[str, Any] = {"name": name}
    for key, value in changes.items():
        head, _, rest = key.partition(".")
        section, inner = (head, rest) if head in _OF_PLAYERS and rest else ("rules", key)
        variant.setdefault(section, {})[inner] = value
    return variant


def tables_folder(study: Path) -> Path:
    return scratch_folder(study) / "tables"
