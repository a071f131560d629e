import zipfile

import pytest
import xlsxwriter

from analysis import StudyError
from analysis.study.reading import read_study
from analysis.study.writing import card_table_bytes
from tests.helpers import DIAL

CLEAN = 'name,points,size,played\nMōlī,3,1.5,true\n"ʻAʻo, Jr.",-2,0,false\n007,0,2.25,true\n'
ROWS = [
    {"name": "Mōlī", "points": 3, "size": 1.5, "played": True},
    {"name": "ʻAʻo, Jr.", "points": -2, "size": 0, "played": False},
    {"name": "007", "points": 0, "size": 2.25, "played": True},
]


@pytest.fixture
def read(tmp_path, study):
    def cards(content, name="cards.csv", more=""):
        if content is not None:
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        path = study(f'game = "{DIAL}"\n[rules]\ncards = "{name}"\n{more}')
        return read_study(path, {}).cells[-1].match.values["cards"]

    return cards


SAVED = {
    "clean": CLEAN,
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").replace("\t Jr", ", Jr").encode("utf-16"),
    "decimal commas": "name;points;size;played\nMōlī;3;1,5;x\nʻAʻo, Jr.;-2;0;no\n007;0;2,25;Yes\n",
    "sep line": "sep=,\n" + CLEAN,
    "title and blank rows": "My deck,,,\n\n" + CLEAN.replace("007", ",,,\n007") + "\n\n",
    "spare columns": "".join(f",{line},notes\n" for line in CLEAN.splitlines()),
    "case and spaces": CLEAN.replace("name,points", " Name , POINTS")
    .replace(",3,", ", 3.0 ,")
    .replace("true", "TRUE"),
    "decomposed": CLEAN.replace("ō", "o\u0304"),
    "total and remark": CLEAN + "Total,1,3.75,\nLast changed in May\n",
    "our own": card_table_bytes(ROWS, list(ROWS[0])),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_a_spreadsheet_saves_it(form, read):
    assert read(SAVED[form]) == ROWS


def test_a_workbook_with_a_title_another_sheet_and_mixed_types(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        book.add_worksheet("Read me").write(0, 0, "Hello")
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("Deck")
        sheet.write(1, 1, "My deck")
        for line, cells in enumerate([ROWS[0].keys(), *(row.values() for row in ROWS)], 3):
            sheet.write_row(line, 1, list(cells))
        sheet.write_string(4, 2, "3")
    assert read(None, "cards.xlsx") == ROWS


def test_a_workbooks_error_names_its_sheet_and_row(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet("Deck")
        sheet.write_row(2, 0, ["name", "points"])
        sheet.write_row(4, 0, ["A", "many"])
    with pytest.raises(StudyError, match=r"cards\.xlsx, sheet 'Deck', row 5, column points"):
        read(None, "cards.xlsx")


def test_a_formulas_error_is_not_taken_for_a_blank(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "points"])
        sheet.write(1, 0, "A")
        sheet.write_formula(1, 1, "=1/0", value="#DIV/0!")
    with pytest.raises(StudyError, match="row 2, column points"):
        read(None, "cards.xlsx")


def test_a_name_like_a_formula_is_written_as_text_and_read_back(read):
    rows = [ROWS[0] | {"name": name} for name in ("=1+1", "'=2", "@x", "-y")]
    written = card_table_bytes(rows, list(ROWS[0]))
    assert b"\n'=1+1," in written
    assert read(written) == rows


def test_a_sweep_changes_one_cell(read):
    assert read(CLEAN, more='[sweep]\n"cards.mōlī.points" = [9]') == [
        ROWS[0] | {"points": 9},
        *ROWS[1:],
    ]
    assert read(CLEAN, more="[sweep]\n\"cards.'A'o, Jr..size\" = [1]")[1]["size"] == 1


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (CLEAN.replace(",3,", ",three,"), r"cards\.csv, row 2, column points: 'three'"),
        ("Title\n\n" + CLEAN.replace("-2", "99999"), r"row 5, column points: 99999 .* to 10000"),
        (CLEAN.replace("false", "maybe"), "row 3, column played"),
        (CLEAN.replace("007", "mōlī"), "row 4, column name: 'mōlī' is listed twice"),
        (CLEAN.replace("007", ""), "row 4, column name: the cell is empty"),
        (CLEAN.replace("points", "poits"), "unknown column 'poits'. Did you mean 'points'"),
        (CLEAN.replace("size", "Points"), "column points appears twice"),
        (CLEAN.replace("name", "vogel"), "the column name is missing"),
        (CLEAN.replace('"', ""), "row 3: more cells than the header"),
        (CLEAN.replace('Jr."', "Jr."), "quotation mark left open"),
        ("name;points\nA;1.000\n", "could be 1000 or 1"),
        ('name,size\nA,"1,250"\n', "could be 1250 or 1.25"),
        ("name,points\n", "0 rows"),
        ("", "no header row"),
        ("name\n" + "".join(f"{n}\n" for n in range(301)), "301 rows"),
        ("name\n" + "a\n" * 90_000, "over 10,300 rows"),
        ("name\n" + "a\n" * 200_000, "limit of 100,000 rows"),
        (b"\x89PNG\x00\x01\x02" + b"x" * 500, "not a text file"),
        (b"PK\x03\x04 broken", "not a readable xlsx"),
        (None, "no such file"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_table(content, expected, read):
    with pytest.raises(StudyError, match=expected):
        read(content)


def test_a_workbook_too_large_to_open_is_refused(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "far.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "name")
        sheet.write("XFD1048576", "stray")
    with pytest.raises(StudyError, match="XFD1048576"):
        read(None, "far.xlsx")
    with zipfile.ZipFile(tmp_path / "dense.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 101_000_000)
    with pytest.raises(StudyError, match="when unpacked"):
        read(None, "dense.xlsx")


def test_a_repeated_name_is_addressed_by_number():
    def copies(key):
        study = read_study({"game": "e_lele", "rules": {key: 5}}, {})
        return [row["copies"] for row in study.cells[0].match.values["habitats"][:3]]

    assert copies("habitats.Islet#2.copies") == [1, 5, 2]
    with pytest.raises(StudyError, match="Islet#1 to Islet#3"):
        copies("habitats.Islet.copies")


def test_tables_are_checked_against_each_other(tmp_path):
    def study(habitats):
        birds = f"name,females,males,points,habitats\nMōlī,9,9,1,Dune\nʻAʻo,9,9,1,{habitats}"
        (tmp_path / "birds.csv").write_text(birds, "utf-8")
        return read_study({"game": "e_lele", "rules": {"birds": tmp_path / "birds.csv"}}, {})

    with pytest.raises(StudyError, match=r"birds\.csv, row 3, column habitats.*mean 'Islet'"):
        study("Dune|Ilet").cells  # noqa: B018
    warnings = " ".join(study("").cells[0].match.warnings)
    assert "ʻAʻo can never nest" in warnings
    assert "No bird nests in the habitat Islet" in warnings
