"""Edits to the set-up that is on trial: its settings and its cards."""

import itertools
from collections.abc import Mapping
from typing import Any

from analysis.report.naming import plain, possessive
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.cards import Card, by_label, counterparts
from analysis.studio.editing.draft import ADDED, CELL, OF_CARDS, REMOVED, SETTING, Edit
from analysis.studio.editing.ranges import at_count, setting_at
from analysis.studio.editing.typed import Typed, value_of
from analysis.study.errors import StudyError
from analysis.study.setup import known
from analysis.study.toml_file import flattened
from simcore.common.spelling import folded
from simcore.kit.seat_keys import seat_key
from simcore.kit.tables import Rows


def set_value(bench: Bench, key: str, typed: Typed) -> None:
    """An empty box goes back to the baseline, unless it is that of a list which may be empty."""
    key, setting = ".".join(bench.baseline.address(key)), setting_at(bench.baseline, key)
    reset_value(bench, key)
    if typed != "" or (setting.kind in ("names", "numbers") and not setting.lengths[0]):
        _put_setting(bench, key, value_of(setting, typed))


def reset_value(bench: Bench, key: str) -> None:
    for other in bench.settings:
        if other == key or (other.startswith(f"{key}.") and not seat_key(other)):
            bench.draft.drop(SETTING, other)


def _put_setting(bench: Bench, key: str, value: Any) -> None:
    others = {other: each for other, each in bench.settings.items() if other != key}
    usual = bench.setup_with(others).get(key)
    counts = {*bench.study.player_counts, bench.party.players}
    bench.draft.drop(SETTING, key)
    if any(value != (at_count(usual, count) if seat_key(key) else usual) for count in counts):
        was = bench.present((SETTING, key))
        bench.draft.put(Edit(key=(SETTING, key), label=bench.name_of(key), was=was, value=value))


def _card(bench: Bench, table: str, label: str, is_added: bool) -> Card:
    for card in bench.tables[known("table", table, bench.tables)].cards:
        if (card.label, card.before is None) == (label, is_added):
            return card
    raise StudyError("That card is no longer in the table.")


def set_cell(
    bench: Bench, table: str, card: str, is_added: bool, column: str, typed: Typed
) -> None:
    found, columns = _card(bench, table, card, is_added), bench.table_settings[table].columns
    setting = columns[known("column", column, columns)]
    is_blank = typed == "" and setting.default is not None
    _put_cell(
        bench, table, found, column, setting.default if is_blank else value_of(setting, typed)
    )


def _put_cell(bench: Bench, table: str, card: Card, column: str, value: Any) -> None:
    if card.before is None:
        _put_added(bench, table, card.label, card.cells | {column: value})
        return
    key, was = (CELL, table, card.label, column), card.before[column]
    bench.draft.drop(*key)
    if value != was:
        label = f"{possessive(card.label)} {plain(column)}"
        bench.draft.put(Edit(key=key, label=label, was=was, value=value, row=card.before))


def _put_added(bench: Bench, table: str, serial: str | None, cells: dict[str, Any]) -> None:
    taken = [int(edit.key[2]) for edit in bench.draft.of_kind(ADDED)]
    key = (ADDED, table, serial or str(max(taken, default=0) + 1))
    bench.draft.put(
        Edit(key=key, label=f"{cells['name']} in {plain(table)}", was=None, value=cells)
    )


def add_card(
    bench: Bench, table: str, like: str | None = None, is_added: bool = False
) -> list[str]:
    """A copy of another, or of the last, so that it can be dealt from the start."""
    rows = bench.tables[known("table", table, bench.tables)].rows
    columns = bench.table_settings[table].columns
    blank = {name: "" if each.default is None else each.default for name, each in columns.items()}
    cells = [blank, *rows][-1] if like is None else _card(bench, table, like, is_added).cells
    name = "New card" if like is None else cells["name"]
    names = itertools.chain([name], (f"{name} {number}" for number in itertools.count(2)))
    taken = {folded(row["name"]) for row in rows}
    # Where cards share names, the name is what a card does.
    if like is None or len(taken) == len(rows):
        name = next(each for each in names if folded(each) not in taken)
    _put_added(bench, table, None, cells | {"name": name})
    return [f"{name} starts with the values of {cells['name']}."] if like is None and rows else []


def remove_card(bench: Bench, table: str, card: str, is_added: bool) -> None:
    """Or put it back, if it is out already."""
    found = _card(bench, table, card, is_added)
    if found.before is None or found.is_removed:
        bench.draft.drop(*((ADDED, table, card) if is_added else (REMOVED, table, card)))
    else:
        _put_removed(bench, table, card, found.before)


def _put_removed(bench: Bench, table: str, card: str, row: dict[str, Any]) -> None:
    label = f"{card} in {plain(table)}"
    bench.draft.put(Edit(key=(REMOVED, table, card), label=label, was=row, value=None, row=row))


def take_on(bench: Bench, changes: Mapping[str, Any]) -> None:
    """Set the controls to a variant's values, or a tuner's. The others stay as they are."""
    wanted = bench.shown.with_changes(changes)
    addresses = [bench.baseline.address(key) for key, _ in flattened(changes)]
    for address in sorted(addresses, key=lambda address: ".".join(address).count(".")):
        if address[0] not in bench.tables:
            _put_setting(bench, ".".join(address), wanted.get(".".join(address)))
    for table in bench.tables.keys() & {address[0] for address in addresses}:
        _take_on_rows(bench, table, wanted.value_of(table))


def _take_on_rows(bench: Bench, table: str, rows: Rows) -> None:
    for kind in OF_CARDS:
        bench.draft.drop(kind, table)
    own = bench.baseline.value_of(table)
    places = counterparts(own, rows)
    for at, (label, before) in enumerate(by_label(own).items()):
        if at not in places:
            _put_removed(bench, table, label, before)
            continue
        for column, value in rows[places[at]].items():
            _put_cell(bench, table, Card(label, before, before), column, value)
    for at in sorted(set(range(len(rows))) - set(places.values())):
        _put_added(bench, table, None, rows[at])


def load_variant(bench: Bench, name: str) -> None:
    if bench.draft.of_kind(SETTING, *OF_CARDS):
        raise StudyError("Pin, save or undo your change first, so that it isn't lost.")
    variants = {variant.name: variant for variant in bench.study.variants}
    take_on(bench, variants[known("variant", name, variants)].changes)
