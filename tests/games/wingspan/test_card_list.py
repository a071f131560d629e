from pathlib import Path

import pytest

from simcore.games.wingspan.importer import import_sheets
from simcore.sheets.sheet import BadCell, Sheet

BIRD = {
    "Common name": "", "Color": "", "Power text": "", "Victory points": "3", "Nest type": "Bowl",
    "Egg capacity": "2", "Wingspan": "30", "Forest": "X", "Grassland": "", "Wetland": "",
    "Invertebrate": "1", "Seed": "", "Fish": "", "Fruit": "", "Rodent": "", "Wild (food)": "",
    "/ (food cost)": "",
}  # fmt: skip


def bird(name, **cells):
    return list((BIRD | {"Common name": name} | cells).values())


def sheet(*rows, name="Birds", **known):
    return Sheet(Path("list.xlsx"), name, [list(BIRD), *rows], **known)


def with_columns(*columns):
    """Birds named 1, 2 and so on. Each column begins with its heading."""
    headings, *rows = zip(*columns, strict=True)
    birds = [[*bird(f"Bird {number}"), *row] for number, row in enumerate(rows, 1)]
    return Sheet(Path("list.xlsx"), "Birds", [[*BIRD, *headings], *birds])


def names(imported):
    return [row["name"] for row in imported.rows]


@pytest.mark.parametrize("heading", ["", "Unnamed: 2", "Origin", "Set"])
def test_the_set_is_found_by_its_values(heading):
    sets = [heading, "originalcore", "european", "swiftstart", "oceania", "european", "fanpack"]
    imported = import_sheets([with_columns(sets)])
    assert names(imported) == ["Bird 1", "Bird 3"]
    assert imported.notes == ["Left out 4 cards of other sets: 2 european, 1 oceania, 1 fanpack."]


@pytest.mark.parametrize(
    ("columns", "kept"),
    [
        ([["", "", "Oceania", ""]], [1, 3]),
        ([["From", "Wingspan", "Wingspan: Asia", "Wingspan base game"]], [1, 3]),
        ([["From", "", "European Expansion", ""]], [1, 3]),
        ([["", "mine", "core", "mine"]], [2]),
        ([["Set", "mine", "", "mine"]], [2]),
        ([["Edition", "1st", "2nd", "2nd"], ["", "core", "asia", "core"]], [1, 3]),
        ([["Lives in", "Asia", "Europe", "Asia"], ["", "core", "asia", "core"]], [1, 3]),
        ([["Lives in", "Asia", "Europe", "Americas"]], [1, 2, 3]),
        ([["", "too strong", "", "redraw"]], [1, 2, 3]),
    ],
)
def test_which_column_is_taken_for_the_set(columns, kept):
    imported = import_sheets([with_columns(*columns)])
    assert names(imported) == [f"Bird {number}" for number in kept]
    assert ("names the sets" in imported.notes[0]) == (len(kept) == 3)


def test_a_list_of_expansions_alone_is_refused():
    with pytest.raises(ValueError, match=r"no birds of the base set.*It has 2 oceania"):
        import_sheets([with_columns(["", "oceania", "oceania"])])


def test_a_sheet_for_each_set():
    imported = import_sheets([sheet(bird("A"), name="Core"), sheet(bird("B"), name="Oceania")])
    assert (names(imported), "1 Oceania" in imported.notes[0]) == (["A"], True)


def test_a_hidden_sheet_is_read_only_if_no_visible_one_has_birds():
    hidden = sheet(bird("Old"), name="Draft", hidden=True)
    assert names(import_sheets([hidden, sheet(bird("New"))])) == ["New"]
    imported = import_sheets([hidden, sheet()])
    assert (names(imported), "'Draft' is hidden" in imported.notes[0]) == (["Old"], True)


@pytest.mark.parametrize(("filtered", "kept"), [(False, ["A"]), (True, ["A", "B"])])
def test_hidden_rows_are_left_out_unless_a_filter_hides_them(filtered, kept):
    birds = sheet(bird("A"), bird("B"), hidden_rows={2}, filtered=filtered)
    assert names(import_sheets([birds])) == kept


def test_totals_and_remarks_are_left_out_and_named():
    rows = [
        bird("Total Eclipse Owl"),
        ["FOREST BIRDS"] * len(BIRD),
        bird("# Jay"),
        list(BIRD),
        bird("Max"),
        bird("", **{"Victory points": "9"}),
        ["Total birds", "", "", "6"],
        ["Average", "", "", "3", "", "2", "30"],
        ["Note", "", "Checked against my own box"],
    ]
    imported = import_sheets([sheet(*rows)])
    assert (names(imported), imported.problems) == (["Total Eclipse Owl", "Max"], [])
    for words in ("4 ('# Jay', a remark)", "7 (no name)", "9 ('Average', a total)", "10 ('Note'"):
        assert words in imported.notes[-1]


@pytest.mark.parametrize("cell", [BadCell.failed("#REF!"), BadCell.unsaved()])
@pytest.mark.parametrize(
    ("heading", "place"),
    [("Common name", "A2"), ("Wetland", "J2"), ("/ (food cost)", "Q2"), ("Set", "R2")],
)
def test_a_cell_without_a_value_is_a_problem_where_it_is_read(heading, place, cell):
    birds = with_columns(["Set", "core", "core"], ["Unread", cell, cell])
    birds.grid[1][birds.grid[0].index(heading)] = cell
    imported = import_sheets([birds])
    (problem,) = imported.problems
    assert f"cell {place}: {cell.problem}" in problem
    assert [row["power"][0] for row in imported.rows] == ["?", "n"]
