import csv

import pytest
import xlsxwriter

from analysis.study.reading import read_study
from tests.helpers import ROOT, birdsim

SPREADSHEET = ROOT.parent / "shared" / "data" / "wingspan" / "wingspan-card-list.xlsx"
HEADER = ["Common name", "Color", "Power text", "Victory points", "Nest type", "Egg limit"]
HEADER += ["Wingspan", "Forest", "Grassland", "Wetland", "Invertebrate", "Seed", "Fish", "Fruit"]
HEADER += ["Rodent", "Wild (food)", "/ (food cost)"]


def bird(name, text):
    return [name, "brown", text, 3, "bowl", 2, 30, "X", "", "", 1, *[""] * 6]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_list_is_imported_and_an_unknown_power_is_named(kind, tmp_path):
    rows = [["My birds"], HEADER, bird("Plim", "Draw 1 [card]."), bird("Zork", "Sing a song.")]
    source, table = tmp_path / f"list.{kind}", tmp_path / "birds.csv"
    if kind == "csv":
        with source.open("w", newline="") as file:
            csv.writer(file, delimiter=";").writerows(rows)
    else:
        with xlsxwriter.Workbook(source) as book:
            sheet = book.add_worksheet()
            for line, cells in enumerate(rows):
                sheet.write_row(line, 0, cells)
    result = birdsim("import", "wingspan", source, "--out", table)
    assert (result.exit_code, "Zork" in result.output, "Plim" in result.output) == (0, True, False)
    with table.open(encoding="utf-8-sig") as file:
        assert [row["power"][:1] for row in csv.DictReader(file)] == ["d", "?"]
    table.write_text("edited")
    assert birdsim("import", "wingspan", source, "--out", table).exit_code == 2
    assert table.read_text() == "edited"


def test_an_old_list_is_read_and_the_other_sets_are_counted(tmp_path):
    rows = [
        [*HEADER, ""],
        [*bird("Fig", "Gain 2 [rodent] from the birdfeeder, if there is one."), "originalcore"],
        [*bird("Far", "Sing a song."), "oceania"],
    ]
    with (tmp_path / "list.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    output = birdsim(
        "import", "wingspan", tmp_path / "list.csv", "--out", tmp_path / "b.csv"
    ).output
    assert output.startswith("Wrote 1 card to")
    assert output.splitlines()[1:] == ["Left out 1 card of another set: 1 oceania."]


def test_a_workbook_is_read_as_its_owner_sees_it(tmp_path):
    source, table = tmp_path / "list.xlsx", tmp_path / "birds.csv"
    with xlsxwriter.Workbook(source) as book:
        old, new = book.add_worksheet("Old"), book.add_worksheet("New")
        new.activate()
        old.hide()
        for sheet, names in ((old, ["Plim", "Gone"]), (new, ["Plim", "Zork", "Cut"])):
            for line, cells in enumerate([HEADER, *(bird(n, "Draw 1 [card].") for n in names)]):
                sheet.write_row(line, 0, cells)
        new.write("D2", 7)
        new.write_formula("I3", "=Gone!A1", value="#REF!")
        new.set_row(3, options={"hidden": True})
        new.write("A5", "Whole deck")
        new.write_formula("D5", "=SUM(D2:D4)", value=13)
    output = birdsim("import", "wingspan", source, "--out", table).output
    with table.open(encoding="utf-8-sig") as file:
        read = [(row["name"], row["points"], row["power"][0]) for row in csv.DictReader(file)]
    assert read == [("Plim", "7", "d"), ("Zork", "3", "?")]
    for words in ("4 ('Cut', hidden)", "5 ('Whole deck', a total)", "not read: 'Old'", "cell I3"):
        assert words in output


@pytest.mark.skipif(not SPREADSHEET.exists(), reason="the community spreadsheet is not shipped")
def test_the_real_spreadsheet_becomes_a_playable_table(study, tmp_path):
    birdsim("import", "wingspan", SPREADSHEET, "--out", tmp_path / "birds.csv")
    match = read_study(study('game = "wingspan"\n[rules]\nbirds = "birds.csv"'), {}).cells[0].match
    assert (len(match.values["birds"]), match.warnings) == (180, [])
