"""From a file, and what the command line adds to it, to a study."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import numpy as np

from analysis.study.cards import is_of_the_section
from analysis.study.errors import StudyError, located
from analysis.study.key_notes import notes_on_keys, notes_on_the_box
from analysis.study.paths import find_file
from analysis.study.playtests import Playtests, read_playtests
from analysis.study.receipts import receipt
from analysis.study.schema import StudyFile
from analysis.study.study import AnalysisTerms, Study
from analysis.study.targets import notes_on_targets
from analysis.study.toml_file import flattened, parse_value, read_toml, refuse_huge_numbers
from simcore.common.places import InFile, InOption, Phrase
from simcore.common.spelling import folded, match
from simcore.engine.faults import GameError
from simcore.engine.loading import LoadedGame, is_path, load_game
from simcore.kit.game import Game
from simcore.kit.tables import Rows, TableSetting
from simcore.sheets.card_rows import CardSheet
from simcore.sheets.table_file import TableFile
from simcore.sheets.text import tidy

_BASELINE_SECTIONS = ("rules", "traits", "lineup", "policies")
_KEYED_SECTIONS = ("sweep", "tune", "targets", "tolerance", "cards", "calibration")


def parse_settings(settings: list[str]) -> dict[str, Any]:
    parsed = {}
    for setting in settings:
        key, equals, value = tidy(setting).partition("=")
        if not equals or not key.strip():
            raise StudyError(
                "allowed: KEY=VALUE, such as --set crows=2.", InOption("--set", setting)
            )
        parsed[key.strip().replace('"', "")] = parse_value(value)
    return parsed


def settings_from(
    changes: Mapping[str, Any], games: int | None, seed: int | None
) -> dict[str, Any]:
    given = {key: value for key, value in (("games", games), ("seed", seed)) if value is not None}
    return _as_toml({**changes, **given})


def _as_toml(value: Any) -> Any:
    """Python's values in the forms that a file would give: text keys, lists, plain numbers."""
    if isinstance(value, Mapping):
        return {str(key): _as_toml(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | range):
        return [_as_toml(entry) for entry in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def read_study(
    given: Path | Mapping[str, Any],
    settings: Mapping[str, Any],
    analyses: Mapping[str, AnalysisTerms] = MappingProxyType({}),
) -> Study:
    """`settings` replace the study's own keys, or change its baseline. `analyses` are offered."""
    path = given if isinstance(given, Path) else None
    document = read_toml(given) if isinstance(given, Path) else _as_toml(given)
    return study_from(document, path, settings, analyses, Files())


class Files:
    """Reads the files that a study names. The studio's own remembers them."""

    def game(self, reference: str, folder: Path) -> LoadedGame:
        return find_game(reference, folder)

    def table(self, setting: TableSetting, path: Path, file: TableFile) -> tuple[Rows, CardSheet]:
        return setting.read(path, file)

    def log(self, path: Path, file: TableFile, game: Game, counts: list[int]) -> Playtests:
        return read_playtests(path, file, game, counts)


def study_from(
    document: dict[str, Any],
    path: Path | None,
    settings: Mapping[str, Any],
    analyses: Mapping[str, AnalysisTerms],
    files: Files,
) -> Study:
    """The `settings` are merged into the document."""
    label, folder = (str(path), path.parent) if path else ("the study", Path())
    place = InFile(path) if path else Phrase(label)
    with located(place):
        refuse_huge_numbers(document)
        with located(InOption("--set")):
            refuse_huge_numbers(settings)
        overrides = _merge(document, settings)
        file = StudyFile.checked(document, analyses)
        with located("game"):
            source = files.game(file.game, folder)
    shelf = _Shelf(source, folder, files)
    study = Study(file, source, shelf.read, label, overrides, path, shelf.tables, offered=analyses)
    study.notes, study.receipts = shelf.notes, shelf.receipts
    shelf.note_defaults(study)
    study.notes.extend(notes_on_keys(study))
    study.notes.extend(notes_on_targets(study.targets, study.measures, study.player_counts))
    study.notes.extend(notes_on_the_box(study))
    if file.playtests:
        with located(place, "playtests"):
            log = TableFile.of("playtests", file.playtests)
            read = files.log(find_file(log.file, folder), log, study.game, study.player_counts)
        study.playtests = read.games
        study.receipts.append(read.receipt)
        study.notes.extend(read.notes)
    return study


class _Shelf:
    """A study's card tables, each read once, with what there is to say of them."""

    def __init__(self, source: LoadedGame, folder: Path, files: Files) -> None:
        self.tables: dict[str, Any] = {}
        self.notes: list[str] = []
        self.receipts: list[str] = []
        self._source, self._folder, self._files = source, folder, files
        self._read: dict[tuple[str, str], tuple[Rows, CardSheet]] = {}

    def read(self, file: TableFile) -> tuple[Rows, CardSheet]:
        if (file.key, file.label) not in self._read:
            setting: Any = self._source.game.rule_settings[file.key]
            rows, found = self._files.table(setting, find_file(file.file, self._folder), file)
            self._read[file.key, file.label] = rows, found
            self.tables.setdefault(file.key, {})[file.label] = rows
            self._note(setting, rows, found)
        return self._read[file.key, file.label]

    def note_defaults(self, study: Study) -> None:
        """Those of a game of one's own that the baseline plays."""
        for key, setting in study.game.rule_settings.items():
            plays_it = self._source.path and key not in study.baseline.table_files
            if plays_it and isinstance(setting, TableSetting):
                rows, found = setting.default_and_origin
                if found:
                    self._note(setting, rows, found)

    def _note(self, setting: TableSetting, rows: Rows, found: CardSheet) -> None:
        self.receipts.append(receipt(setting.key, setting, rows, found))
        self.notes.extend(f"{found.sheet.path.name}: {doubt}" for doubt in found.doubts)


def find_game(reference: str, folder: Path = Path()) -> LoadedGame:
    try:
        path = find_file(reference, folder).absolute()
        return load_game(str(path) if is_path(reference) else reference, folder)
    except GameError as error:
        raise StudyError.of(error) from None


def _merge(document: dict[str, Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    """Apply the settings that are the study's own keys, and return the rest."""
    overrides = {}
    for key, value in settings.items():
        head, _, rest = key.partition(".")
        name = match(head, StudyFile.model_fields)
        is_a_rule = name == "cards" and not is_of_the_section(rest, value)
        if name is None or is_a_rule or (name in _BASELINE_SECTIONS and rest):
            overrides[key] = value
            continue
        present = document.pop(match(name, document) or name, {})
        if rest and name in _KEYED_SECTIONS and isinstance(present, Mapping):
            replaced = f"{folded(rest)}."
            kept = {k: v for k, v in flattened(present) if not f"{folded(k)}.".startswith(replaced)}
            value = kept | {rest: value}
        elif rest:
            raise StudyError(f"{name} has no parts.", InOption("--set", key))
        document[name] = value
    return overrides
