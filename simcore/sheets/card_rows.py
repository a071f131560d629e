"""Reads the cards under a header, down to the table's end."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from simcore.common.places import InFile
from simcore.sheets.column import Column
from simcore.sheets.errors import FileError
from simcore.sheets.headings import Header
from simcore.sheets.leftovers import Line, Sorter, starts_as_a_remark
from simcore.sheets.numbers import with_decimal_point
from simcore.sheets.sheet import BadCell, Sheet, address

_END = re.compile(r"(#|//)\s*end\W*", re.IGNORECASE)
_RETIRED = re.compile(
    r"\b(cut|retired|removed|scrapped|rejected|unused|archived?|previous|ideas|graveyard)\b"
    r"|\bold( (version|cards|deck|v\d)|\W*$)",
    re.IGNORECASE,
)
_DASHES = ("-", "–", "—")
_MOST_NAMED = 5


@dataclass
class CardSheet:
    """A table's cells as text, and how they were found.

    `lines` has each row's number as a spreadsheet shows it, and `headings` the file's own word for
    each column found; the `spare` ones are not read. `left_out` has the number, the label and
    the kind of each row that is no card. `doubts` are for the designer to check. `places` has each
    column's position in a row."""

    sheet: Sheet
    headings: dict[str, str]
    spare: list[str]
    rows: list[dict[str, str]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    left_out: list[tuple[int, str, str]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)

    def place(self, row: int | None, column: str | None = None) -> InFile:
        """Where the table's row of this index, from 0, is in the file."""
        line = None if row is None else self.lines[row]
        return replace(self.sheet.place, row=line, column=column)


def required_columns(columns: Mapping[str, Column]) -> list[str]:
    return [name for name, c in columns.items() if c.default is None or c.kind == "names"]


def read_rows(
    found: CardSheet,
    header: Header,
    places: dict[str, int],
    key: str,
    columns: Mapping[str, Column],
    most_rows: int,
) -> None:
    # Up to here the count is worth the wait, for the message that says how many are allowed.
    sheet, far_too_many = found.sheet, most_rows + 10_000
    numeric = [name for name in places if columns[name].kind in ("int", "float")]
    subjects = [key, *(heading.full for heading in header.headings)]
    sorter = Sorter(subjects, numeric, required_columns(columns))
    ended, cards = "", dict[int, Line]()
    for at, line in _lines(sheet, header, places, numeric):
        if not ended and cards and _ends_the_table(line, sorter):
            ended = f"under the deck's end at row {at + 1}"
            if not _END.fullmatch(line.label):
                found.doubts.append(f"the deck is taken to end at row {at + 1}, “{line.label}”.")
        if kind := ended or _withdrawn(sheet, at, places["name"]) or sorter.why_left_out(line):
            found.left_out.append((at + 1, line.label, kind))
            continue
        if any(line.cells[len(header.headings) :]):
            problem = f"more cells than the header has. Does one hold a {sheet.delimiter!r}?"
            raise FileError(
                f"{problem} Then it needs quotation marks.", replace(sheet.place, row=at + 1)
            )
        if len(cards) >= far_too_many:
            raise FileError(f"the table has over {far_too_many:,} rows, far too many.", sheet.place)
        cards[at] = line
        found.lines.append(at + 1)
        found.rows.append(
            {name: _cell(found, line, name, places[name], columns[name]) for name in places}
        )
    found.doubts += _doubts(found, cards, places)


def _lines(
    sheet: Sheet, header: Header, places: dict[str, int], numeric: list[str]
) -> Iterator[tuple[int, Line]]:
    header_rows, follows_a_gap = sheet.grid[header.top : header.stop], False
    for at, cells in enumerate(sheet.grid[header.stop :], header.stop):
        known = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
        # Formulas that are filled down past the last card leave zeros.
        if not known["name"] and all(_is_nothing(cell) for cell in known.values()):
            follows_a_gap = True
            # A heading stands in the first column, even if that is not read. A note doesn't.
            is_a_heading = any(cells[:1]) and not any(sheet.grid[at - 1])
            is_retired = is_a_heading and _retires(Line(cells, known))
            if not (is_retired or _END.fullmatch("".join(cells))):
                continue
        if cells not in header_rows:
            sums = any((at, places[name]) in sheet.summing_cells for name in numeric)
            line = Line(cells, known, follows_a_gap, sums)
            yield at, line
            # A heading belongs to the gap above it.
            follows_a_gap = follows_a_gap and line.is_one_text and not starts_as_a_remark(line)


def _is_nothing(cell: str) -> bool:
    return cell in ("", "0", "false", "FALSE") or isinstance(cell, BadCell)


def _ends_the_table(line: Line, sorter: Sorter) -> bool:
    """At `# end`, and after a gap at another table's header or a heading such as "Cut cards"."""
    if _END.fullmatch(line.label):
        return True
    if not line.follows_a_gap:
        return False
    if line.is_one_text:
        return _retires(line)
    return sorter.has_words_for_numbers(line, 1) and not starts_as_a_remark(line)


def _retires(line: Line) -> bool:
    return line.is_one_text and bool(_RETIRED.search(" ".join(line.label.split()[:2])))


def _withdrawn(sheet: Sheet, row: int, name_column: int) -> str | None:
    if row in sheet.hidden_rows and not sheet.filtered:
        return "hidden"
    return "struck through" if (row, name_column) in sheet.struck_cells else None


def _cell(found: CardSheet, line: Line, name: str, place: int, column: Column) -> str:
    cell = line.known[name]
    if isinstance(cell, BadCell):
        where = replace(found.place(-1, name), address=address(found.lines[-1] - 1, place))
        raise FileError(cell.problem, where)
    if column.kind not in ("int", "float") or cell.isdecimal():
        return str(cell)
    return "0" if cell in _DASHES else with_decimal_point(cell, found.sheet, found.place(-1, name))


def _doubts(found: CardSheet, cards: dict[int, Line], places: dict[str, int]) -> Iterator[str]:
    sheet, first = found.sheet, min(cards, default=0)

    def named(rows: list[int]) -> str:
        more = f" and {len(rows) - _MOST_NAMED} more" if len(rows) > _MOST_NAMED else ""
        return ", ".join(f"“{cards[at].name}” (row {at + 1})" for at in rows[:_MOST_NAMED]) + more

    if alone := [at for at, line in cards.items() if len(places) > 1 and line.is_one_text]:
        yield (
            f"a name alone is played as a card, with every default: {named(alone)}."
            " If it is a heading, start it with #."
        )

    def follows_a_mere_remark(at: int) -> bool:
        return at - 2 in cards and starts_as_a_remark(Line(sheet.grid[at - 1], {}))

    resumed = [at for at, line in cards.items() if line.follows_a_gap and at != first]
    if resumed := [at for at in resumed if not follows_a_mere_remark(at)]:
        yield (
            f"the deck goes on after a gap, with {named(resumed)}. If what follows is no part of"
            " it, write # end in the gap."
        )
    if unseen := [at for at in cards if at in sheet.hidden_rows or at in sheet.folded_rows]:
        yield f"rows that a filter or a folded group hides are read too: {named(unseen)}."
    if hidden := [found.headings[n] for n, at in places.items() if at in sheet.hidden_columns]:
        yield f"these columns are hidden, and read all the same: {', '.join(hidden)}."
