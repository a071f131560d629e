"""What the study asks, and the edits that are yet to be saved."""

from pathlib import Path
from typing import Any

from analysis.report.naming import edit_label, value_label
from analysis.report.wording import capitalised
from analysis.runs.folder import PAGE
from analysis.studio.editing import draft as kinds
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.draft import Draft, Edit, Key
from analysis.studio.editing.places import written_value
from analysis.studio.editing.typed import values_as_typed
from analysis.studio.folder import spreadsheets_in
from analysis.studio.live.errands import SUFFIXES, folder_of
from analysis.study.study import changes_of
from simcore.common.errors import UserError
from simcore.sheets.table_file import TableFile

_MOST_CHANGES_NAMED = 6


def questions_of(bench: Bench) -> dict[str, Any]:
    study, described = bench.study, bench.study.declaration["policies"]
    bases = {name: bench.baseline.player(name).policy for name in bench.baseline.policy_names}
    log = study.file.playtests
    return {
        "title": study.title,
        "game": study.declaration["title"],
        "games": study.file.games,
        "seed": study.file.seed,
        "party": bench.party._asdict(),
        "counts": [
            {"value": n, "is_studied": n in study.player_counts} for n in bench.player_counts
        ],
        "policies": [
            {"value": name, "doc": described[base], "is_studied": name in study.policies}
            for name, base in bases.items()
        ],
        "sweep": _ranges(bench, kinds.SWEEP, study.sweep),
        "tune": _ranges(bench, kinds.TUNE, study.tune),
        "variants": [
            {"name": each.name, "changes": _in_words(bench, changes_of(each))}
            for each in study.file.variants
        ],
        "log": TableFile.of("playtests", log).file if log else "",
        "spreadsheets": spreadsheets_in(bench.disk.path.parent),
        "pricing": _pricing(bench),
        "receipts": study.receipts,
    }


def reports_of(study: Path) -> list[str]:
    return [kind for kind in SUFFIXES if (folder_of(study, kind) / PAGE).is_file()]


def _ranges(bench: Bench, section: str, axes: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [
        {
            "key": key,
            "label": capitalised(bench.name_of(key)),
            "values": values_as_typed(
                written_value(bench.reading.document, (section, key)) or values
            ),
            "can_be_typed": not any(isinstance(v, list | dict) for v in values)
            and key not in bench.tables,
        }
        for key, values in axes.items()
    ]


def _in_words(bench: Bench, changes: dict[str, Any]) -> str:
    def label(key: str, value: Any) -> str:
        try:
            return edit_label(bench.change(".".join(bench.baseline.address(key)), value))
        except (UserError, ValueError):
            return key

    labels = [label(key, value) for key, value in list(changes.items())[:_MOST_CHANGES_NAMED]]
    return ", ".join([*labels, *["…"] * (len(changes) > _MOST_CHANGES_NAMED)]) or "nothing"


def _pricing(bench: Bench) -> dict[str, Any] | None:
    """The tables that have a number to find. None if the game can't hand a player a card."""
    tables = [
        {
            "key": key,
            "columns": columns,
            "cards": list(dict.fromkeys(str(row["name"]) for row in bench.tables[key].rows)),
            "edited": [
                str(card.cells["name"])
                for card in bench.tables[key].in_play
                if card.cells != card.before
            ],
        }
        for key, table in bench.table_settings.items()
        if key != bench.game.faction_table
        and (
            columns := [
                name
                for name, column in table.columns.items()
                if column.kind in ("int", "float") and name != "copies"
            ]
        )
    ]
    asked = bench.study.cards
    usual = {"cards": list(asked.only), "column": asked.column}
    return {"tables": tables, **usual} if tables and bench.game.cards else None


def unsaved(draft: Draft, clashes: dict[Key, Any]) -> list[dict[str, Any]]:
    return [
        {
            "key": edit.key,
            "text": capitalised(f"{edit.label}: {_what_it_does(edit, edit.key in clashes)}"),
            "is_of_the_set_up": edit.key[0] in kinds.OF_THE_SET_UP,
            "clash": _clash(edit, clashes[edit.key]) if edit.key in clashes else "",
            "can_be_kept": edit.key[0] not in kinds.OF_CARDS or clashes.get(edit.key) is not None,
        }
        for edit in draft.edits
    ]


def _is_plain(edit: Edit) -> bool:
    return edit.key[0] in (kinds.SETTING, kinds.CELL, kinds.TOP, kinds.PART) and edit.key[1:] != (
        "calibration",
    )


def _what_it_does(edit: Edit, clashes: bool) -> str:
    if _is_plain(edit) and None not in (edit.was, edit.value) and not clashes:
        return f"from {value_label(edit.was)} to {value_label(edit.value)}"
    if _is_plain(edit) and edit.value is not None:
        return value_label(edit.value)
    return "removed" if edit.value is None else "added" if edit.was is None else "changed"


def _clash(edit: Edit, now: Any) -> str:
    if now is None:
        return "Another program has since taken this out."
    if now in (edit.was, edit.value):
        return "Another program has since changed the cards of this name, so it may be another."
    to = f" to {value_label(now)}" if _is_plain(edit) else ""
    return f"Another program has since changed this{to}."
