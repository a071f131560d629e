"""Finds a card table in a designer's file: its sheet, its columns and its rows."""

import contextlib
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from simcore.common.errors import RefusedValueError
from simcore.common.places import AtKey, InFile
from simcore.common.spelling import match, unknown
from simcore.sheets.card_rows import CardSheet, read_rows, required_columns
from simcore.sheets.column import Column
from simcore.sheets.errors import FileError, UnclearTableError
from simcore.sheets.headings import Header, Spellings, find_header, key_asked_for, settled_places
from simcore.sheets.numbers import number_in
from simcore.sheets.opening import read_sheets
from simcore.sheets.sheet import Sheet
from simcore.sheets.side_tables import without_side_tables
from simcore.sheets.table_file import TableFile, heading_key

_COPIES = ("copies", "qty", "quantity", "count", "amount")
_MORE_FOR_COPIES = (
    "copy", "quant", "cardcount", "cardqty", "cardquantity", "copycount", "countindeck", "indeck",
    "qtyindeck", "numberindeck", "copiesindeck", "numcopies", "numberofcopies", "noofcopies",
    "ofcopies", "numcards", "numberofcards", "noofcards", "ofcards", "howmany", "frequency",
    "noindeck", "nrindeck", "numindeck", "perdeck", "copiesperdeck", "deckcount",
)  # fmt: skip
_MIGHT_BE_COPIES = re.compile(
    r"dup|cop[iy]|exempl|anzahl|menge|st(ü|ue)ck|aantal|antal|cantidad|nombre|quant|qt[éy]|freq"
    r"|multipl|repeat|times|print|occurr|instances|^(#|x|×|n|no|nr|nb|num|number|cards|deck)$"
)


def find_cards(
    path: Path,
    file: TableFile,
    columns: Mapping[str, Column],
    most_rows: int,
    optional: Collection[str] = (),
) -> CardSheet:
    """An `optional` column is not missed."""
    spellings = _spellings(file, columns)
    sheets = read_sheets(path, lambda grid: len(find_header(grid, spellings).places))
    sheet, header = _choose_sheet(sheets, file, spellings, columns)
    sheet, beside = without_side_tables(sheet, header, spellings, _asked_for(file, columns))
    header = find_header(sheet.grid, spellings)
    places = settled_places(header, sheet, file, spellings)
    headings = {name: header.headings[at].label for name, at in places.items()}
    found = CardSheet(sheet, headings, [*header.spare().values(), *beside], places=places)
    _refuse_missing_columns(found, header, file, columns)
    read_rows(found, header, places, file.key, columns, most_rows)
    expected = {name: column for name, column in columns.items() if name not in optional}
    _weigh_unread_columns(found, header, file, expected)
    for name in (name for name in optional if name not in (*found.headings, *file.columns)):
        _doubt_its_absence(name, columns[name], found, header, file)
    if sheet.guessed_encoding:
        odd = next((row["name"] for row in found.rows if not row["name"].isascii()), None)
        example = f", which gives “{odd}”" if odd else ""
        found.doubts.append(
            f"its encoding was guessed to be {sheet.guessed_encoding}{example}."
            " If its accents look wrong, save it as CSV UTF-8."
        )
    return found


def _spellings(file: TableFile, columns: Mapping[str, Column]) -> Spellings:
    spellings = {name: [[heading_key(name)]] for name in columns}
    one = _singular(file.key)
    spellings["name"] += [
        ["cardname", f"{one}name", "commonname"],
        ["title", "cardtitle"],
        [one, "card"],
    ]
    if copies := copies_column(columns):
        spellings[copies] += [[*_COPIES[:-1], *_MORE_FOR_COPIES], [_COPIES[-1]]]
    for name, heading in file.columns.items():
        column = match(name, columns)
        if column is None:
            raise FileError(unknown("column", name, columns), AtKey("columns"))
        spellings[column] = [[key_asked_for(heading)]] if heading else []
    # What was asked for is taken first, even if it is another column's usual heading.
    asked = _asked_for(file, columns)
    return dict(sorted(spellings.items(), key=lambda item: item[0] not in asked))


def _singular(name: str) -> str:
    return heading_key(name).removesuffix("s")


def _asked_for(file: TableFile, columns: Mapping[str, Column]) -> set[str]:
    return {match(name, columns) or name for name in file.columns}


def copies_column(columns: Mapping[str, Column]) -> str | None:
    """The column that says how many of a card there are. An `amount` may be of anything."""
    return next((n for n in _COPIES[:-1] if n in columns and columns[n].kind == "int"), None)


def _choose_sheet(
    sheets: list[Sheet], file: TableFile, spellings: Spellings, columns: Mapping[str, Column]
) -> tuple[Sheet, Header]:
    asked = file.named_sheet(sheets)
    headed = [(s, find_header(s.grid, spellings)) for s in ([asked] if asked else sheets)]
    headed = [(sheet, header) for sheet, header in headed if header.places]
    if not headed:
        where = asked.place if asked else InFile(sheets[0].path if sheets else Path(file.file))
        line = file.line(**dict.fromkeys(columns, "…"))
        raise UnclearTableError(
            f"found no header row with the columns {', '.join(columns)}."
            f" If they have other headings, say which:{line}",
            where,
        )
    shown = [(sheet, header) for sheet, header in headed if sheet is asked or not sheet.hidden]
    if not shown:
        sheet = headed[0][0]
        raise sheet.refused_as_hidden(file.line(sheet.name))
    most = max(len(header.places) for _, header in shown)
    for sheet, header in shown:
        if _singular(sheet.name) == _singular(file.key) and len(header.places) >= min(2, most):
            return sheet, header
    # The sheet with the most columns may be an older deck, so a close rival is asked about.
    whole = [each for each in shown if each[1].places.keys() >= set(required_columns(columns))]
    whole.sort(key=lambda each: -len(each[1].places))
    rivals = [sheet for sheet, h in whole if 2 * len(h.places) > len(whole[0][1].places)]
    if len(rivals) > 1:
        names = " and ".join(repr(sheet.name) for sheet in rivals)
        lines = "".join(file.line(sheet.name) for sheet in rivals[:5])
        raise UnclearTableError(
            f"the sheets {names} all fit. Write one of these:{lines}", InFile(rivals[0].path)
        )
    return max(whole or shown, key=lambda each: len(each[1].places))


def _refuse_missing_columns(
    found: CardSheet, header: Header, file: TableFile, columns: Mapping[str, Column]
) -> None:
    missing = [name for name in required_columns(columns) if name not in found.headings]
    if not missing:
        return
    problem = f"the column {missing[0]} is missing ({columns[missing[0]].doc})."
    if missing[1:]:
        problem += f" So is {', and '.join(missing[1:])}."
    guesses: dict[str, str] = {}
    for name in missing:
        free = [
            h for h in _could_hold(columns[name], header, found.sheet) if h not in guesses.values()
        ]
        guesses[name] = free[0] if free else "…"
    if set(guesses.values()) == {"…"}:
        raise FileError(problem, found.sheet.place)
    problem += f" If the headings are others, correct this guess at them:{file.line(**guesses)}"
    raise UnclearTableError(problem, found.sheet.place)


def _could_hold(
    column: Column, header: Header, sheet: Sheet, lines: list[int] | None = None
) -> list[str]:
    """The spare headings over cells that are mostly of this column's kind, likeliest first."""
    rows = [sheet.grid[line - 1] for line in lines] if lines else sheet.grid[header.stop :]
    fitting = []
    taken = {at for places in header.places.values() for at in places}
    for at, heading in [(h.at, h.label) for h in header.headings if h.at not in taken]:
        numbers = [number_in(cells[at]) for cells in rows if at < len(cells) and cells[at]]
        is_numeric = 2 * sum(number is not None for number in numbers) > len(numbers)
        is_serial = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
        if numbers and not is_serial and is_numeric == (column.kind in ("int", "float")):
            fitting.append(heading)
    return sorted(fitting, key=lambda heading: not _MIGHT_BE_COPIES.search(heading_key(heading)))


def _doubt_its_absence(
    name: str, column: Column, found: CardSheet, header: Header, file: TableFile
) -> None:
    """An optional column is missed after all if a spare one has nothing but its choices."""
    rows = [found.sheet.grid[line - 1] for line in found.lines]
    for at, heading in header.spare().items() if column.kind == "choice" else ():
        with contextlib.suppress(RefusedValueError):
            if [column.parse(cells[at]) for cells in rows if at < len(cells) and cells[at]]:
                line = file.line(**{name: heading})
                found.doubts.append(f"{heading!r} is not read. If it is {name}, write:{line}")


def _weigh_unread_columns(
    found: CardSheet, header: Header, file: TableFile, columns: Mapping[str, Column]
) -> None:
    """A column that takes its default may be in the file after all, under a heading of its own."""
    absent = [name for name in columns if name not in found.headings and name not in file.columns]
    if not absent:
        return
    doubt = f"it lacks these columns, which take their defaults: {', '.join(absent)}."
    for name in sorted(absent, key=lambda name: name != copies_column(columns)):
        if fitting := _could_hold(columns[name], header, found.sheet, found.lines):
            line = file.line(**{name: fitting[0]})
            if name == copies_column(columns) and _MIGHT_BE_COPIES.search(heading_key(fitting[0])):
                raise UnclearTableError(
                    f"there is no column {name}. Is it {fitting[0]!r}? Then"
                    f' write the line below. If not, write it with {name} = "".{line}',
                    found.sheet.place,
                )
            if columns[name].kind in ("int", "float"):
                doubt += f" If {name} is {fitting[0]!r}, write:{line}"
                break
    found.doubts.append(doubt)
