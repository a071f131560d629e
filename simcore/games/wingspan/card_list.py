"""Finds the base set's cards in the sheets of a community card list."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from simcore.sheets.errors import FileError
from simcore.sheets.leftovers import REMARK, Line, Sorter
from simcore.sheets.sheet import BadCell, Sheet, address

from .terms import FOOD_NAMES, HABITAT_NAMES

_HEADINGS = {
    "name": "common name, name, bird, bird name, english name, card name",
    "set": "set, expansion, edition, game, box",
    "colour": "color, colour, power color, power colour, power type, trigger",
    "text": "power text, power, ability, ability text, power description, text, effect",
    "points": "victory points, points, vp, vps, point value, feathers",
    "nest": "nest type, nest",
    "egg_limit": "egg limit, egg capacity, eggs, max eggs, egg max, nest capacity, nest size",
    "wingspan": "wingspan, wingspan cm, wing span, span",
    "forest": "forest, forests",
    "grassland": "grassland, grasslands, prairie",
    "wetland": "wetland, wetlands",
    "invertebrate": "invertebrate, invertebrates, worm, insect",
    "seed": "seed, seeds, wheat, grain",
    "fish": "fish",
    "fruit": "fruit, fruits, berry, berries",
    "rodent": "rodent, rodents, mouse, rat",
    "nectar": "nectar",
    "wild": "wild food, wild, any food, any",
    "either": "/ food cost, /, or, either, either/or, or food cost, slash",
    "special_cost": "* food cost, *",
    "total": "total food cost, total cost, total food",
    "body_part": "anatomist",
    "place": "cartographer",
    "colour_word": "photographer",
}
_COLUMN_OF = {title: key for key, titles in _HEADINGS.items() for title in titles.split(", ")}
_HEADINGS_OF_A_CARD_LIST = 3
_REQUIRED = ("name", "text", "points", "nest", "egg_limit", "wingspan", *HABITAT_NAMES, *FOOD_NAMES)
_NUMERIC = ("points", "egg_limit", "wingspan")
_ONLY_A_BIRD_HAS = ("points", "nest", "wingspan", *HABITAT_NAMES)
_TITLE_ROWS = 30
_MOST_NAMED = 12

_BASE_SET = re.compile(r"wingspan|(original)?(core|base|original|swiftstart)(set|game|box|pack)?")
_OTHER_SET = re.compile(r"european|\w*(expansion|promo)\w*")
# These could as well say where a bird lives.
_SET_OR_CONTINENT = re.compile(r"europe|oceania|asia|americas")

Cells = dict[str, str]


@dataclass
class Card:
    """`faults` are those of its cells that hold no usable value."""

    cells: Cells
    faults: list[str]


@dataclass
class CardList:
    """`notes` say what was read and what was left out."""

    cards: list[Card] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Table:
    sheet: Sheet
    heading_row: int
    columns: dict[str, int]
    rows: list[int] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.grid[row]
        return cells[column] if column < len(cells) else ""

    def card(self, row: int) -> Card:
        found = {key: self.cell(row, column) for key, column in self.columns.items()}
        faults = [
            f"cell {address(row, self.columns[key])}: {cell.problem.rstrip('.')}"
            for key, cell in found.items()
            if isinstance(cell, BadCell)
        ]
        cells = {
            key: cell if isinstance(cell, BadCell) else cell.strip() for key, cell in found.items()
        }
        return Card(cells, faults)


def base_set_of(sheets: Sequence[Sheet]) -> CardList:
    """From every sheet that has a card list's headings, a bird's first listing counting."""
    tables = _tables_in(sheets)
    visible = [table for table in tables if not table.sheet.hidden]
    found, other_sets, listed = CardList(), Counter[str](), set[str]()
    for table in visible or tables:
        if (column := _set_column(table)) is not None:
            table.columns["set"] = column
        # Some workbooks have a sheet for each set.
        title = table.sheet.name
        set_of_sheet = title if len(tables) > 1 and _names_another_set(title) else ""
        cards = [table.card(row) for row in table.rows]
        for card in cards:
            if card.cells["name"] in listed:
                continue
            sets = card.cells.get("set", set_of_sheet)
            # A set that can't be read may be the base set, so its bird is kept and reported.
            if not sets or isinstance(sets, BadCell) or _names_the_base_set(sets):
                found.cards.append(card)
            else:
                other_sets[sets] += 1
        listed |= {card.cells["name"] for card in cards}
        found.notes += _notes_on(table, knows_its_sets=column is not None or bool(set_of_sheet))
    if visible and (hidden := [repr(table.sheet.name) for table in tables if table.sheet.hidden]):
        found.notes.append(f"Hidden sheets were not read: {_some_of(hidden)}.")
    tally = _some_of([f"{count} {name}" for name, count in other_sets.most_common()])
    if not found.cards:
        raise FileError(
            "the list has no birds of the base set, whose set is 'core', 'base' or blank."
            f" It has {tally}."
        )
    if count := other_sets.total():
        cards_of_others = "1 card of another set" if count == 1 else f"{count} cards of other sets"
        found.notes.insert(0, f"Left out {cards_of_others}: {tally}.")
    return found


def _notes_on(table: _Table, knows_its_sets: bool) -> list[str]:
    sheet, notes = table.sheet, []
    where = "" if sheet.delimiter else f" of sheet {sheet.name!r}"
    if sheet.hidden:
        notes.append(f"The sheet {sheet.name!r} is hidden, but no other has birds, so it was read.")
    if not knows_its_sets:
        notes.append(f"No column{where} names the sets, so all its birds count as the base set.")
    if table.left_out:
        notes.append(f"Rows{where} left out: {_some_of(table.left_out)}.")
    if sheet.guessed_encoding:
        notes.append(f"The encoding was guessed to be {sheet.guessed_encoding}. Check the accents.")
    return notes


def _some_of(texts: list[str]) -> str:
    shown = ", ".join(text[:80] for text in texts[:_MOST_NAMED])
    return f"{shown} and {len(texts) - _MOST_NAMED} more" if len(texts) > _MOST_NAMED else shown


def _tables_in(sheets: Sequence[Sheet]) -> list[_Table]:
    tables = []
    nearest: tuple[str, list[str]] = ("", list(_REQUIRED))
    for sheet in sheets:
        for number, line in enumerate(sheet.grid[:_TITLE_ROWS]):
            columns = _columns_of(line)
            missing = [key for key in (*_REQUIRED, "wild") if key not in columns]
            # Without one of these, a choice of foods would pass for a cost of them all.
            if columns.keys().isdisjoint(("either", "total")):
                missing.append("either")
            if not missing:
                tables.append(_sorted_out(_Table(sheet, number, columns)))
                break
            if len(missing) < len(nearest[1]):
                nearest = (sheet.name, missing)
    if with_birds := [table for table in tables if table.rows]:
        return with_birds
    title, missing = nearest
    if len(missing) > len(_REQUIRED) - _HEADINGS_OF_A_CARD_LIST:
        raise FileError(
            "this is not a Wingspan card list: no sheet has birds under headings such as Common"
            " name, Power text, Victory points, Nest type, Egg limit and Wingspan."
        )
    wanted = ", ".join(repr(_HEADINGS[key].split(", ")[0].capitalize()) for key in missing)
    raise FileError(f"the sheet {title!r} looks like a card list, but has no column for {wanted}.")


def _columns_of(line: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(line):
        words = " ".join(re.sub(r"[()\[\]_:?.]", " ", heading.casefold()).split())
        if words in _COLUMN_OF:
            columns.setdefault(_COLUMN_OF[words], index)
    return columns


def _sorted_out(table: _Table) -> _Table:
    """Fills in which rows are birds, and which are left out."""
    sheet, headings = table.sheet, table.sheet.grid[table.heading_row]
    sorter = Sorter([*headings, "birds"], _NUMERIC, _REQUIRED)
    for row in range(table.heading_row + 1, len(sheet.grid)):
        cells = table.card(row).cells
        # Figures under the bonus cards, or the headings once more.
        if sheet.grid[row] == headings or not any(cells[key] for key in _REQUIRED):
            continue
        line = Line(sheet.grid[row], cells, not any(sheet.grid[row - 1]), row in sheet.summing_rows)
        if row in sheet.hidden_rows and not sheet.filtered:
            reason: str | None = "hidden"
        elif not any(cells[key] for key in _ONLY_A_BIRD_HAS):
            reason = REMARK
        else:
            reason = sorter.why_left_out(line) or (None if line.name else "no name")
        if reason:
            label = f"{line.name[:40]!r}, " if line.name else ""
            table.left_out.append(f"{row + 1} ({label}{reason})")
        else:
            table.rows.append(row)
    return table


def _set_column(table: _Table) -> int | None:
    """The column in which most cells name a set, whatever its heading. Failing that, by heading."""
    taken = {column for key, column in table.columns.items() if key != "set"}
    counts: Counter[int] = Counter()
    for column in range(max(len(table.sheet.grid[row]) for row in table.rows)):
        if column in taken:
            continue
        values = Counter(filter(None, (table.cell(row, column).strip() for row in table.rows)))
        base = sum(count for value, count in values.items() if _names_the_base_set(value))
        others = sum(count for value, count in values.items() if _names_another_set(value))
        heading = table.cell(table.heading_row, column).strip()
        is_not_of_continents = (
            base
            or any(_is_among(value, _OTHER_SET) for value in values)
            or column == table.columns.get("set")
            or not heading
        )
        # Home-made sets may outnumber the known ones, where every bird has a set.
        is_full = values.total() == len(table.rows)
        if is_not_of_continents and (2 * (base + others) > values.total() or (base and is_full)):
            counts[column] = base + others
    return counts.most_common(1)[0][0] if counts else table.columns.get("set")


def _names_the_base_set(sets: str) -> bool:
    return _is_among(sets, _BASE_SET)


def _names_another_set(sets: str) -> bool:
    is_known = _is_among(sets, _OTHER_SET) or _is_among(sets, _SET_OR_CONTINENT)
    return is_known and not _names_the_base_set(sets)


def _is_among(sets: str, pattern: re.Pattern[str]) -> bool:
    """A cell may list several sets, and each may begin with the game's name."""
    names = (re.sub(r"[^a-z]", "", name) for name in re.split(r"[,;/|+&]", sets.casefold()[:60]))
    return any(pattern.fullmatch(name.removeprefix("wingspan") or name) for name in names)
