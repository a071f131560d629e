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


@pytest.mark.skipif(not SPREADSHEET.exists(), reason="the community spreadsheet is not shipped")
def test_the_real_spreadsheet_becomes_a_playable_table(study, tmp_path):
    birdsim("import", "wingspan", SPREADSHEET, "--out", tmp_path / "birds.csv")
    match = read_study(study('game = "wingspan"\n[rules]\nbirds = "birds.csv"'), {}).cells[0].match
    assert (len(match.values["birds"]), match.warnings) == (180, [])
