"""Finds a sheet's header, of one row or two, and which of its columns is which."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from simcore.common.places import InFile
from simcore.common.spelling import unknown
from simcore.sheets.errors import FileError, UnclearTableError
from simcore.sheets.numbers import number_in
from simcore.sheets.sheet import Grid, Sheet, column_letters
from simcore.sheets.table_file import TableFile, heading_key

_LAST_HEADER_ROW = 50
_IN_BRACKETS = re.compile(r"\s*[(\[].*[)\]]\s*$")

Spellings = Mapping[str, Sequence[Sequence[str]]]
"""For each of our columns, the keys of the headings that mean it, in groups, the surest first."""


@dataclass(frozen=True)
class Heading:
    """`above` is the group that it stands under in a header of two rows."""

    at: int
    text: str
    above: str = ""

    @property
    def full(self) -> str:
        return f"{self.above} {self.text}".strip()

    @property
    def label(self) -> str:
        return self.full or f"column {column_letters(self.at)}"

    def keys(self) -> list[set[str]]:
        """The surest first: "Points (winter)" is `points` only where none says just that."""
        plain = heading_key(_IN_BRACKETS.sub("", self.text))
        both = {heading_key(self.full), heading_key(f"{self.text} {self.above}")}
        # No heading's key has a space, so only `columns` can ask for one by its letter.
        both.add(f"column {column_letters(self.at)}")
        return [both, {heading_key(self.text)}, {plain, heading_key(self.above)}]


@dataclass(frozen=True)
class Header:
    """It takes the rows from `top` up to `stop`. `places` has the likeliest of each column."""

    top: int
    stop: int
    headings: list[Heading]
    places: dict[str, list[int]]

    def spare(self) -> dict[int, str]:
        taken = {at for places in self.places.values() for at in places}
        return {at: h.full for at, h in enumerate(self.headings) if h.full and at not in taken}


def key_asked_for(heading: str) -> str:
    """For a heading in `columns`, which may be "column C"."""
    letters = re.fullmatch(r"column ([a-z]{1,3})", heading.strip(), re.IGNORECASE)
    return f"column {letters[1].upper()}" if letters else heading_key(heading)


def find_header(grid: Grid, spellings: Spellings) -> Header:
    """The first of the rows, or pairs of rows, that name the most columns."""
    best = Header(0, 0, [], {})
    for top, cells in enumerate(grid[:_LAST_HEADER_ROW]):
        single = _header(top, top + 1, [Heading(*each) for each in enumerate(cells)], spellings)
        if _merit(single) > _merit(best):
            best = single
        if top and any(cells) and all(number_in(cell) is None for cell in cells):
            pair = _header(top - 1, top + 1, _paired(grid[top - 1], cells), spellings)
            if _merit(pair) > _merit(best) or _goes_on(best, pair, grid):
                best = pair
    return best


def _goes_on(header: Header, pair: Header, grid: Grid) -> bool:
    """Whether the row under a header has further headings, and no card's name."""
    if (
        header.top != pair.top
        or len(pair.places) < len(header.places)
        or "name" not in header.places
    ):
        return False
    at = header.places["name"][0]
    return "".join(grid[header.stop][at : at + 1]) in ("", grid[header.top][at])


def _merit(header: Header) -> tuple[int, int]:
    return len(header.places), sum(len(places) == 1 for places in header.places.values())


def _paired(upper: list[str], lower: list[str]) -> list[Heading]:
    """Saved as CSV, a group's heading stands only over the first of its columns."""
    headings, group = [], ""
    for at in range(max(len(upper), len(lower))):
        above, text = (cells[at] if at < len(cells) else "" for cells in (upper, lower))
        is_in_group = bool(text) and text != above
        group = (above or group) if is_in_group else ""
        headings.append(Heading(at, text or above, group))
    return headings


def _header(top: int, stop: int, headings: list[Heading], spellings: Spellings) -> Header:
    keys = {at: heading.keys() for at, heading in enumerate(headings)}
    places: dict[str, list[int]] = {}
    # Every column takes its sure heading before any takes a doubtful one.
    for rank in range(max(map(len, spellings.values()))):
        for doubt in range(3):
            for column, groups in spellings.items():
                if column not in places and rank < len(groups):
                    found = [at for at in keys if not keys[at][doubt].isdisjoint(groups[rank])]
                    if found:
                        places[column] = found
                        keys = {at: key for at, key in keys.items() if at not in found}
    return Header(top, stop, headings, places)


def settled_places(
    header: Header, sheet: Sheet, file: TableFile, wanted: Spellings
) -> dict[str, int]:
    """Each found column's one place. A doubt is refused, with the line that settles it."""
    where, spare = replace(sheet.place, row=header.stop), header.spare()
    for column in wanted:
        places = _distinct(header.places.get(column, []), sheet.grid[header.stop :])
        if len(places) > 1:
            twins = [header.headings[at] for at in places]
            raise UnclearTableError(_twice(column, twins, places, file), where)
        if not places and file.columns.get(column):
            headings = [heading.full for heading in header.headings if heading.full]
            raise FileError(unknown("heading", file.columns[column], headings), where)
        if not places and column not in file.columns:
            _refuse_misspelling(column, list(spare.values()), where, file)
    return {column: header.places[column][0] for column in wanted if column in header.places}


def _distinct(places: list[int], rows: Grid) -> list[int]:
    """A column that is merged across two is still one."""
    if len(places) < 2:
        return places
    by_cells = {tuple("".join(cells[at : at + 1]) for cells in rows): at for at in places[::-1]}
    return sorted(by_cells.values())


def _twice(column: str, headings: list[Heading], places: list[int], file: TableFile) -> str:
    names = [heading.full for heading in headings]
    if len(set(map(heading_key, names))) < len(names):
        letters = " and ".join(map(column_letters, places))
        line = file.line(**{column: f"column {column_letters(places[0])}"})
        return f"the column {column} appears twice, in {letters}. Say which is meant:{line}"
    both = " or ".join(map(repr, names))
    return f"the column {column} could be {both}. Say which:{file.line(**{column: names[0]})}"


def _refuse_misspelling(column: str, spare: list[str], where: InFile, file: TableFile) -> None:
    """Taking a misspelt column for a spare one would silently play its default."""
    by_key = {heading_key(heading): heading for heading in spare}
    if close := difflib.get_close_matches(heading_key(column), by_key, n=1, cutoff=0.8):
        heading = by_key[close[0]]
        raise UnclearTableError(
            f"unknown column {heading!r}. Did you mean {column!r}? Then write the line"
            f' below. If not, write it with {column} = "".{file.line(**{column: heading})}',
            where,
        )
