"""Where a study's document has each thing that can be edited, however its author wrote it."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from analysis.studio.editing.draft import LINEUP, LISTS, PART, SECTIONS, TOP, Edit, Key
from analysis.study.errors import StudyError
from analysis.study.setup import Setup
from analysis.study.toml_editing import Place, TomlText
from simcore.common.errors import UserError
from simcore.common.spelling import folded, match
from simcore.kit.tables import TableSetting
from simcore.sheets.table_file import names_a_file

Document = dict[str, Any]


def spelt(name: str, section: Mapping[str, Any]) -> str:
    return match(name, section) or name


def part_of(section: Mapping[str, Any], name: str, usual: Any = None) -> Any:
    return section.get(spelt(name, section), usual)


def leaves_of(section: Any, place: Place, prefix: str = "") -> Iterator[tuple[Place, str]]:
    """The place and the dotted key of each value."""
    for key, value in section.items() if isinstance(section, Mapping) else ():
        if isinstance(value, Mapping) and value and not names_a_file(value):
            yield from leaves_of(value, (*place, key), f"{prefix}{key}.")
        else:
            yield (*place, key), f"{prefix}{key}"


def _plain(key: str) -> str:
    return folded(key).removeprefix("rules.")


def _in_section(document: Document, name: str, key: str) -> list[tuple[Place, str]]:
    """A target's values are its bounds, and the others have one each."""
    found = []
    for place, dotted in leaves_of(part_of(document, name), (spelt(name, document),)):
        rest = f"{_plain(dotted)}.".removeprefix(f"{_plain(key)}.")
        is_own = rest != f"{_plain(dotted)}."
        if is_own and (rest.startswith(("min.", "max.")) if name == "targets" else not rest):
            found.append((place, rest.rstrip(".")))
    return found


def _entry(document: Document, kind: str, name: str) -> Place | None:
    entries = part_of(document, kind)
    for at, entry in enumerate(entries if isinstance(entries, list) else ()):
        if isinstance(entry, Mapping) and folded(str(part_of(entry, "name"))) == folded(name):
            return spelt(kind, document), at
    return None


def value_at(document: Any, place: Place) -> Any:
    for key in place:
        document = document[key]
    return document


def written_value(document: Document, key: Key) -> Any:
    """Of an edit that is not of the set-up."""
    kind, name, *more = key
    if kind == TOP:
        return part_of(document, name)
    if kind in SECTIONS:
        values = {
            rest: value_at(document, place) for place, rest in _in_section(document, kind, name)
        }
        return values.get("", values or None)
    place = _entry(document, LINEUP if kind == PART else kind, name)
    entry = place and value_at(document, place)
    return part_of(entry, more[0]) if entry and kind == PART else entry


def write_edit(text: TomlText, edit: Edit) -> None:
    document, (kind, name, *more), value = text.document, edit.key, edit.value
    if written_value(document, edit.key) == value:
        return
    if kind == TOP:
        _set_or_remove(text, (spelt(name, document),), value)
    elif kind in SECTIONS:
        _write_in_section(text, kind, name, value)
    elif kind in LISTS:
        if place := _entry(document, kind, name):
            text.remove(place)
        if value is not None:
            text.append(spelt(kind, document), value)
    elif place := _entry(document, LINEUP, name):
        _set_or_remove(text, (*place, spelt(more[0], value_at(document, place))), value)


def _set_or_remove(text: TomlText, place: Place, value: Any) -> None:
    if value is None:
        text.remove(place)
    else:
        text.set(place, value)


def _write_in_section(text: TomlText, section: str, key: str, value: Any) -> None:
    document = text.document
    places = [place for place, _ in _in_section(document, section, key)]
    whole = _holding_just(document, places, key)
    for place in [] if whole else places:
        text.remove(place)
    if whole or value is not None:
        _set_or_remove(text, whole or (spelt(section, document), key), value)
    drop_what_is_empty(text, spelt(section, document))


def _holding_just(document: Document, places: list[Place], key: str) -> Place | None:
    """The place of this name, if it has these values and no others."""
    for place in (each[:depth] for each in places for depth in range(2, len(each) + 1)):
        inside = [each for each, _ in leaves_of(value_at(document, place), place)] or [place]
        if _plain(".".join(map(str, place[1:]))) == _plain(key) and inside == places:
            return place
    return None


def drop_what_is_empty(text: TomlText, *section: str | int) -> None:
    """`birds = {}` would be read as a value."""
    while section[0] in text.document and (
        empty := [
            place
            for place, _ in leaves_of(value_at(text.document, section), section)
            if value_at(text.document, place) == {}
        ]
    ):
        text.remove(empty[0])


def baseline_places(document: Document, baseline: Setup) -> Iterator[tuple[Place, tuple[str, ...]]]:
    """Each value that the study gives its baseline, with the address that it sets."""
    leaves = [*leaves_of(part_of(document, "rules"), (spelt("rules", document),))]
    for name in ("traits", "policies"):
        leaves += leaves_of(part_of(document, name), (spelt(name, document),), f"{name}.")
    for at, entry in enumerate(part_of(document, LINEUP, [])):
        leaves += leaves_of(entry, (spelt(LINEUP, document), at), f"lineup.{_name(entry)}.")
    for place, key in leaves:
        # A player's name, or a policy's base, is no setting.
        with contextlib.suppress(UserError):
            yield place, baseline.address(key)


def overruled_cells(
    document: Document, baseline: Setup, table: str
) -> Iterator[tuple[Place, int, str]]:
    """Those of a table that the study sets with keys of its own, each with its row and column."""
    for place, address in baseline_places(document, baseline):
        if address[0] == table and len(address) == 3:
            yield place, baseline.row_number(table, address[1]), address[2]


def _name(entry: Mapping[str, Any]) -> str:
    return str(part_of(entry, "name")).strip()


def write_setting(text: TomlText, baseline: Setup, key: str, value: Any) -> None:
    """Into the baseline. A list or a rule replaces any values that were given for its parts."""
    document, address = text.document, baseline.address(key)
    given = list(baseline_places(document, baseline))
    own = [place for place, each in given if each == address]
    is_a_table = isinstance(baseline.game.rule_settings.get(key), TableSetting)
    parts = [p for p, each in given if each[: len(address)] == address != each and not is_a_table]
    for place in parts:
        text.remove(place)
    if parts:
        drop_what_is_empty(text, parts[0][0])
    for place in own or [_new_place(document, address)]:
        text.set(place, value)


def _new_place(document: Document, address: tuple[str, ...]) -> Place:
    section = spelt(address[0], document)
    match address:
        case "traits", trait:
            return section, trait
        case "policies", name, *rest:
            return section, spelt(name, document.get(section, {})), ".".join(rest)
        case "lineup", name, field, *rest:
            if (place := _entry(document, LINEUP, name)) is None:
                raise StudyError(f"the lineup has no {name!r} any more.")
            return *place, spelt(field, value_at(document, place)), *rest
    return spelt("rules", document), ".".join(address)
