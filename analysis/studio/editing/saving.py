"""Save: writes the draft into the study and its tables, once they are seen to read back right."""

import contextlib
import os
import stat
import tempfile
from collections.abc import Container
from pathlib import Path
from typing import Any

from analysis.questions.analyses import ANALYSES
from analysis.runs.files import content_of, write_atomically
from analysis.studio.editing.bench import Bench, tables_folder
from analysis.studio.editing.cards import Card, EditedTable
from analysis.studio.editing.disk import Disk
from analysis.studio.editing.draft import scratch_folder
from analysis.studio.editing.places import (
    drop_what_is_empty,
    overruled_cells,
    part_of,
    spelt,
    write_setting,
)
from analysis.studio.editing.references import follow_the_cards
from analysis.studio.views.problems import without_the_study
from analysis.study.csv_editing import edited_csv
from analysis.study.errors import StudyError
from analysis.study.reading import Files, study_from
from analysis.study.study import Study
from analysis.study.toml_editing import Place, TomlText
from analysis.study.writing import card_table_bytes
from simcore.common.errors import UserError
from simcore.common.places import InVariant
from simcore.engine.loading import LoadedGame
from simcore.kit.tables import Rows, TableSetting
from simcore.sheets.card_rows import CardSheet
from simcore.sheets.table_file import TableFile
from simcore.sheets.text import encoding_of

Contents = dict[Path, bytes | None]


def contents_of(disk: Disk) -> Contents:
    return {path: content_of(path) for path in disk.paths}


def save(bench: Bench, before: Contents) -> list[str]:
    """`before` has the files as they were just before the bench read them. Returns what to say."""
    if bench.clashes:
        raise StudyError(
            "Nothing was saved: another program has changed something that you changed too."
            " Choose whose to keep, and save again."
        )
    try:
        bench.check()
        saving = _Saving(bench, before)
    except UserError as error:
        variant = error.step(InVariant)
        advice = "\nRemove that variant, or undo your change." if variant and variant.name else ""
        raise StudyError(f"Nothing was saved: {without_the_study(error)}{advice}") from None
    if bench.changes and any(target.is_relative for target in bench.study.targets):
        saving.notes.append("Targets that are a share of the baseline now go by the new one.")
    saving.write()
    bench.draft.edits = []
    return [f"Saved {', '.join(path.name for path in saving.files)}.", *saving.notes]


class _AsSaved(Files):
    """Reads the files that are about to be written, from copies."""

    def __init__(self, disk: Disk, files: dict[Path, bytes]) -> None:
        self._disk, self._files = disk, files

    def game(self, reference: str, folder: Path) -> LoadedGame:
        return self._disk.game(reference, folder)

    def table(self, setting: TableSetting, path: Path, file: TableFile) -> tuple[Rows, CardSheet]:
        if path not in self._files:
            return self._disk.table(setting, path, file)
        with tempfile.TemporaryDirectory(dir=scratch_folder(self._disk.path)) as folder:
            copy = Path(folder, path.name)
            copy.write_bytes(self._files[path])
            return setting.read(copy, file)


class _Saving:
    def __init__(self, bench: Bench, before: Contents) -> None:
        self._bench, self._before, self._path = bench, before, bench.disk.path
        self._text = TomlText(bench.reading.text)
        self.files: dict[Path, bytes] = {}
        self.notes: list[str] = []
        for key, value in sorted(bench.settings.items(), key=lambda item: item[0].count(".")):
            self._set(key, value)
        for table in bench.tables.values():
            if table.is_edited:
                self._save_table(table)
        self._bring_in_pinned_tables()
        # Last, so that it never names a table that isn't there yet.
        self.files[self._path] = self._study_bytes()
        self._check()

    def _set(self, key: str, value: Any) -> None:
        write_setting(self._text, self._bench.shown, key, value)

    def _save_table(self, table: EditedTable) -> None:
        """Into its own CSV file if that can hold it; or else as keys; or else as a new file."""
        found = self._bench.baseline.table_files.get(table.key)
        follow_the_cards(self._text, self._bench.baseline, table)
        by_keys = self._update_keys(table)
        if found and found.sheet.delimiter and self._edit_in_place(table, found, by_keys):
            if any(f"{table.key}.{'.'.join(cell)}" in table.changed_cells for cell in by_keys):
                self.notes.append(
                    f"Values that the study sets over those of {found.sheet.path.name} were"
                    " changed in the study."
                )
            return
        whose = f"{found.sheet.path.name}" if found else f"The game’s own {table.key}"
        if not table.has_other_cards:
            for key, value in table.changed_cells.items():
                self._set(key, value)
            self.notes.append(f"{whose} was not changed: the new values are in the study.")
            return
        columns = list(self._bench.table_settings[table.key].columns)
        name = self._new_table(table.key, card_table_bytes(table.rows, columns))
        self._set(table.key, name)
        # The new file has their values, and they would hide any later edit to it.
        for place in by_keys.values():
            self._text.remove(place)
        drop_what_is_empty(self._text, spelt("rules", self._text.document))
        self.notes.append(f"{whose} was not changed: the study now reads {name} in its place.")

    def _update_keys(self, table: EditedTable) -> dict[tuple[str, str], Place]:
        """The study may overrule some cells of the file. Returns where it still does."""
        document, labels = self._text.document, table.new_labels
        rules, kept = spelt("rules", document), dict[tuple[str, str], Place]()
        values: dict[Place, Any] = {}
        for place, row, column in overruled_cells(document, self._bench.baseline, table.key):
            card = table.cards[row]
            if (label := labels.get(card.label)) != card.label:
                self._text.remove(place)
            if label is not None:
                new = place if label == card.label else (rules, f"{table.key}.{label}.{column}")
                kept[card.label, column] = new
                if new != place or (card.before and card.cells[column] != card.before[column]):
                    values[new] = card.cells[column]
        for place, value in values.items():
            self._text.set(place, value)
        drop_what_is_empty(self._text, rules)
        return kept

    def _edit_in_place(
        self, table: EditedTable, found: CardSheet, overruled: Container[tuple[str, str]]
    ) -> bool:
        setting, path = self._bench.table_settings[table.key], found.sheet.path
        content, written = self._before.get(path), setting.accept_rows(table.key, found.rows, True)
        if content is None or path in self.files:
            return False

        def new_cells(card: Card, row: dict[str, Any]) -> dict[str, Any]:
            own = (each for each in card.cells.items() if (card.label, each[0]) not in overruled)
            return {column: value for column, value in own if value != row[column]}

        pairs = list(zip(table.cards, written, strict=False))
        changes = {
            at: None if card.is_removed else new_cells(card, row)
            for at, (card, row) in enumerate(pairs)
            if card.is_removed or new_cells(card, row)
        }
        added = [card.cells for card in table.cards[len(written) :]]
        if not (changes or added):
            return True
        if (edited := edited_csv(content, found, changes, added)) is None:
            return False
        self.files[path] = edited
        with contextlib.suppress(UserError):
            if self._saved_study().baseline.value_of(table.key) == table.rows:
                return True
        del self.files[path]
        return False

    def _new_table(self, key: str, content: bytes) -> str:
        names = (f"{self._path.stem}_{key}{f'_{n}' if n > 1 else ''}.csv" for n in range(1, 10**6))
        paths = (self._path.with_name(name) for name in names)
        path = next(each for each in paths if not os.path.lexists(each) and each not in self.files)
        self.files[path] = content
        return path.name

    def _bring_in_pinned_tables(self) -> None:
        document, scratch = self._text.document, tables_folder(self._path)
        for at, variant in enumerate(part_of(document, "variants", [])):
            for key, name in variant.get("rules", {}).items():
                if isinstance(name, str) and (self._path.parent / name).parent == scratch:
                    beside = self._new_table(key, (self._path.parent / name).read_bytes())
                    self._text.set((spelt("variants", document), at, "rules", key), beside)

    def _study_bytes(self) -> bytes:
        """With the line ends and the byte order mark that it had."""
        original = self._before.get(self._path) or b""
        encoding, text = encoding_of(original), self._text.text
        if "\r\n" in original.decode(encoding, "replace"):
            text = text.replace("\n", "\r\n")
        try:
            return text.encode(encoding)
        except UnicodeEncodeError:
            return text.encode()

    def _saved_study(self) -> Study:
        files = _AsSaved(self._bench.disk, self.files)
        return study_from(self._text.document, self._path, {}, ANALYSES, files)

    def _check(self) -> None:
        bench, saved = self._bench, self._saved_study()
        _ = saved.cells
        for key in (*bench.game.rule_settings, *bench.settings):
            if saved.baseline.get(key) != bench.shown.get(key):
                raise StudyError(
                    f"{key} would not read back as it is on the page."
                    f" Change it in {self._path.name} with a text editor."
                )

    def write(self) -> None:
        for path in {*self._before, *self.files}:
            if content_of(path) != self._before.get(path):
                raise StudyError(f"Nothing was saved: {path.name} has just changed. Save again.")
        self.files = {p: new for p, new in self.files.items() if new != self._before.get(p)}
        # Through a link, which is to stay one.
        targets = {path.resolve(): content for path, content in self.files.items()}
        modes = {path: path.stat().st_mode for path in targets if path.exists()}
        for path, mode in modes.items():
            if not mode & stat.S_IWUSR:
                raise StudyError(f"Nothing was saved: {path.name} is read-only.")
        write_atomically(targets)
        for path, mode in modes.items():
            path.chmod(stat.S_IMODE(mode))
