"""Card tables as designers keep them. The cards are model-written."""

import tomllib

import pytest
import xlsxwriter

import analysis
from analysis import StudyError
from analysis.study.reading import read_study
from tests.helpers import PECK, birdsim, edited_copy
from tests.study.workbooks import Formula, Page, write_workbook

HEADER = ["Name", "Copies", "Strength", "Points"]
DECK = [("Moth", 8, 1, 3), ("Newt", 6, 2, 2), ("Toad", 4, 5, 0)]
TOP = "Name,Copies,Strength,Points\n"
ROWS = "Moth,8,1,3\nNewt,6,2,2\nToad,4,5,0\n"
WITH_DEFAULTS = (("0, 50)", "0, 50, default=1)"), ("0, 100)", "0, 100, default=0)"))
in_each_format = pytest.mark.parametrize("name", ["deck.xlsx", "deck.ods"])


@pytest.fixture
def game(tmp_path):
    """Peck, with a default for each column, so that a misread would pass unseen."""
    edited_copy(PECK.with_name("peck_birds.csv"), tmp_path / "peck_birds.csv")
    return edited_copy(PECK, tmp_path / "game.py", *WITH_DEFAULTS)


@pytest.fixture
def read(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def study_of(birds, content=None):
        if content is not None:
            (tmp_path / birds).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        return read_study({"game": "game.py", "rules": {"birds": birds}}, {})

    return study_of


def cards(study):
    return [tuple(row.values()) for row in study.baseline.value_of("birds")]


def line_offered(refusal, nth=1):
    return tomllib.loads(str(refusal.value).split("\n")[nth])["birds"]


SAME_DECK = {
    **{f"{word} for copies": TOP.replace("Copies", word) + ROWS
       for word in ("Qty", "Quantity", "Count", "# of cards", "Amount", "Copies (print)")},
    **{f"{word} for name": TOP.replace("Name", word) + ROWS
       for word in ("Title", "Card", "Card name", "Bird")},
    **{f"row of {label}": f"{TOP}{ROWS}{label},18,8,5\n"
       for label in ("Total", "TOTAL CARDS:", "Deck total", "Total birds", "Summe", "All", "")},
    "averages": f"{TOP}{ROWS},,,\nTotal cards,18,,\nAverage,6,2.67,1.67\nMax,8,5,3\nCount,3,,\n",
    "total in an unknown word": f"{TOP}{ROWS}\nYhteensä,18,,\n",
    "unknown word with no gap": f"{TOP}{ROWS}Razem,18,,\n",
    "row of types": f"{TOP}text,int,int,int\n{ROWS}",
    "dash for zero": TOP + ROWS.replace(",0", ",–"),
    "cut cards below": f"{TOP}{ROWS}\nCut cards\n{TOP}Slug,9,9,9\n",
    "cut cards, headed in a spare column": f"Id,{TOP}1,Moth,8,1,3\n2,Newt,6,2,2\n3,Toad,4,5,0\n\n"
    "Cut cards,,,,\n4,Slug,9,9,9\n",
    "a note that runs on": f"{TOP.strip()},Notes\nMoth,8,1,3,a\n,,,,b\n,,,,cut the art\n"
    "Newt,6,2,2,\n\n,,,,cut this too\nToad,4,5,0,\n",
    "cut cards under a note": f"{TOP.strip()},Notes\n{ROWS},,,,# see Bo\nCut cards\nSlug,9,9,9\n",
    "another table below": f"{TOP}{ROWS}\nTable 2: Tokens\nToken,Qty\nEgg,30\n",
    "end mark": f"{TOP}{ROWS}# end\nPlayers,4\n",
    "sections": f"{TOP}Moth,8,1,3\n\nPond\n{TOP}Newt,6,2,2\nToad,4,5,0\n",
    "side table": "Bird,Qty,Strength,Points,,Name,Copies\nMoth,8,1,3,,Box,1\nNewt,6,2,2,,Mat,2\n"
    "Toad,4,5,0,,Die,5\n,,,,,Bag,1\n",
    "spacer column": "Name,Copies,,Strength,Points\nMoth,8,,1,3\nNewt,6,,2,2\nToad,4,,5,0\n",
    "subtotals": f"{TOP}Moth,8,1,3\nNewt,6,2,2\nPond total,14,,\nToad,4,5,0\n",
    "label at the side": f"Id,{TOP}1,Moth,8,1,3\n2,Newt,6,2,2\n3,Toad,4,5,0\nTotal,,18,,\n",
    "remarks": f"{TOP}# Jay,8,2,2\n#too big, I think, so far, yes, ok\n{ROWS}// Owl,1,1,1\n",
    "notes and sections": f"{TOP}POND LIFE,,,\n{ROWS}Note: reprint,,,\n,,,\nAsk Sam,,,\n",
    "ids that start with #": f"Id,{TOP}#1,Moth,8,1,3\n#2,Newt,6,2,2\n#FF0000,Toad,4,5,0\n",
    "two-row header": f"Name,Copies,Stats,\n,,Strength,Points\n{ROWS}",
    "row of units": f"{TOP},in deck,0-9,VP\n{ROWS}",
    "formulas filled down": f"{TOP}{ROWS},0,0,0\n,0,0,0\n",
    "name beside title": f"Title,{TOP}" + "".join(f"Dr,{row}\n" for row in ROWS.split()),
    "failed formula in a spare column": f"{TOP.strip()},Ratio\n" + ROWS.replace("\n", ",#DIV/0!\n"),
}  # fmt: skip


@pytest.mark.parametrize("form", SAME_DECK)
def test_the_same_deck(form, read):
    assert cards(read("deck.csv", SAME_DECK[form])) == DECK


@pytest.mark.parametrize(
    ("row", "card"),
    [
        ("Total Eclipse,1,9,9", ("Total Eclipse", 1, 9, 9)),
        ("Average Joe,6,2,2", ("Average Joe", 6, 2, 2)),
        ("Max,8,5,3", ("Max", 8, 5, 3)),
        ("Count,3,,", ("Count", 3, 0, 0)),
        ("Gnat,18,1,1", ("Gnat", 18, 1, 1)),
        ("Sum,2,3,1", ("Sum", 2, 3, 1)),
        ("Plain Newt,,,", ("Plain Newt", 1, 0, 0)),
        ("#1 Fan,2,2,2", ("#1 Fan", 2, 2, 2)),
    ],
)
def test_a_card_that_only_looks_like_something_else(row, card, read):
    assert cards(read("deck.csv", f"{TOP}{ROWS}{row}\n")) == [*DECK, card]


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252"])
@pytest.mark.parametrize(
    "name", ["Möwe", "Épervier", "Mésange", "Cigüeña", "King’s Crow", "Rødhals"]
)
def test_an_old_encoding_is_guessed_and_said_to_be(name, encoding, read):
    study = read("deck.csv", f"{TOP}{name},8,1,3\n".encode(encoding))
    assert cards(study)[0][0] == name
    assert "encoding was guessed" in study.notes[0]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Name,Duplication,Strength,Points", ROWS),
        ("Name,Anzahl,Strength,Points", ROWS),
        ("Name,Coppies,Strength,Points", ROWS),
        ("Vogel,Copies,Strength,Points", ROWS),
        ("Name,Qty,Strength,Points,Count", ROWS.replace("\n", ",1\n")),
        ("Name,Copies,Strength,Points,Points", ROWS.replace("\n", ",9\n")),
        ("Name,Copies,Strength,Points,\n,,,Summer,Winter", ROWS.replace("\n", ",9\n")),
    ],
)
def test_a_doubtful_column_is_refused_with_the_line_that_settles_it(header, rows, read):
    with pytest.raises(StudyError) as refusal:
        read("deck.csv", f"{header}\n{rows}")
    assert cards(read(line_offered(refusal))) == DECK


def test_a_card_whose_copies_are_the_sum_of_the_others_by_chance(read):
    assert len(cards(read("deck.csv", f"{TOP}A,1,0,0\nB,1,0,0\nC,1,0,0\nD,3,0,0\n"))) == 4
    assert len(cards(read("deck.csv", f"{TOP}A,1,,\nB,1,,\nC,1,,\nD,3,,\n"))) == 4


def test_a_name_alone_is_played_with_a_warning(read):
    study = read("deck.csv", f"{TOP}Pond life,,,\n{ROWS}---\n")
    assert cards(study) == [("Pond life", 1, 0, 0), *DECK]
    assert "“Pond life” (row 2)" in study.notes[0]


def test_columns_can_be_swapped_or_said_to_be_absent(read):
    read("deck.csv", TOP + ROWS)
    columns = {"points": "Strength", "strength": "points", "copies": ""}
    assert cards(read({"file": "deck.csv", "columns": columns}))[0] == ("Moth", 1, 3, 1)


def test_a_default_beside_an_unread_column_is_pointed_out(read):
    (note,) = read("deck.csv", TOP.replace("Points", "VP") + ROWS).notes
    assert cards(read(tomllib.loads(note.split("\n")[1])["birds"])) == DECK


@pytest.mark.parametrize(
    ("birds", "expected"),
    [
        ({"file": "deck.csv", "shet": "A"}, "Did you mean 'sheet'"),
        ({"file": "deck.csv", "sheet": "A"}, "a CSV file has no sheets"),
        ({"file": "deck.csv", "columns": {"copys": "A"}}, "Did you mean 'copies'"),
        ({"file": "deck.csv", "columns": {"copies": "Anzahl"}}, "unknown heading 'Anzahl'"),
        ({"file": "deck.csv", "columns": ["copies"]}, "allowed: a file's name"),
        ({"sheet": "A"}, "all in one"),
    ],
)
def test_a_bad_way_to_name_a_table(birds, expected, read):
    read("deck.csv", TOP + ROWS)
    with pytest.raises(StudyError, match=expected):
        read(birds)


def test_a_name_that_is_listed_twice_points_to_the_switch(read):
    with pytest.raises(StudyError, match="unique=False"):
        read("deck.csv", f"{TOP}{ROWS}Moth,1,1,1\n")


@in_each_format
def test_merged_cells_and_a_header_of_two_rows(name, read, tmp_path):
    rows = [["Pond deck", None, None, None], ["Name", "Copies", "Stats", None]]
    rows += [[None, None, "Strength", "Points"], ["Small things", None, None, None]]
    rows += [["Moth", 6, 1, 3], ["Newt", None, 2, 2], ["Toad", None, 5, 0]]
    merged = [(0, 0, 0, 3), (1, 0, 2, 0), (1, 1, 2, 1), (1, 2, 1, 3), (3, 0, 3, 3), (4, 1, 6, 1)]
    write_workbook(tmp_path / name, Page("Deck", rows, merged))
    assert cards(read(name)) == [(card, 6, *stats) for card, _, *stats in DECK]


@in_each_format
def test_the_right_sheet(name, read, tmp_path):
    old = [HEADER, ["Slug", 20, 1, 3]]
    lean = [row[:3] for row in (HEADER, *DECK)]
    write_workbook(tmp_path / name, Page("Old ideas", old), Page("Birds", lean))
    assert cards(read(name))[0] == ("Moth", 8, 1, 0)
    write_workbook(tmp_path / name, Page("birds", old, hidden=True), Page("Deck", lean))
    assert cards(read(name))[0] == ("Moth", 8, 1, 0)
    assert cards(read({"file": name, "sheet": "Birds"})) == [("Slug", 20, 1, 3)]
    write_workbook(tmp_path / name, Page("Deck", [HEADER, *DECK]), Page("Art", [["Name", "Qty"]]))
    assert cards(read(name)) == DECK
    write_workbook(tmp_path / name, Page("Old ideas", old), Page("Deck v2", lean))
    with pytest.raises(StudyError, match="all fit") as refusal:
        read(name)
    assert cards(read(line_offered(refusal, 2)))[0] == ("Moth", 8, 1, 0)
    write_workbook(tmp_path / name, Page("Hello", [["Hi"]]), Page("Deck", old, hidden=True))
    with pytest.raises(StudyError, match="is hidden"):
        read(name)


@in_each_format
def test_a_hidden_row_is_left_out_unless_a_filter_hides_it(name, read, tmp_path):
    write_workbook(tmp_path / name, Page("Deck", [HEADER, *DECK], hidden_rows=(2,)))
    study = read(name)
    assert cards(study) == DECK[::2]
    assert "1 row left out (row 3 “Newt” is hidden)" in study.receipts[0]
    write_workbook(
        tmp_path / name, Page("Deck", [HEADER, *DECK], hidden_rows=(2, 3), filtered=True)
    )
    assert cards(read(name)) == DECK


def test_a_struck_row_is_left_out_and_a_folded_one_is_not(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "deck.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([HEADER, *DECK]):
            sheet.write_row(row, 0, cells)
        sheet.write_row(4, 0, ["Slug", 9, 9, 9], book.add_format({"font_strikeout": True}))
        sheet.set_row(2, options={"hidden": True, "level": 1})
        sheet.set_column(3, 3, options={"hidden": True})
    study = read("deck.xlsx")
    assert cards(study) == DECK
    assert "“Newt” (row 3)" in study.notes[0] and "hidden, and read" in study.notes[1]


def test_a_summary_beside_the_deck_gives_it_no_copies(read):
    rows = "Moth,1,3,,Bugs,1\nNewt,2,2,,Others,2\nToad,5,0,,,\n"
    assert cards(read("deck.csv", f"Name,Strength,Points,,Type,Count\n{rows}"))[1][1] == 1


def test_cards_after_a_gap_are_played_with_a_warning(read):
    study = read("deck.csv", f"{TOP}{ROWS}\nPlayers,4\n")
    assert "“Players” (row 6)" in study.notes[0] and "# end" in study.notes[0]


@in_each_format
def test_formulas(name, read, tmp_path):
    def deck_with(copies, *more):
        write_workbook(tmp_path / name, Page("Deck", [HEADER, ["Moth", copies, 1, 3], *more]))
        return cards(read(name))

    footer = ["Printed", Formula("=SUM(B2:B2)", 8)]
    assert deck_with(Formula("=SUM(C2:D2)*2", 8), footer) == DECK[:1]
    section = ["Pond", Formula("=SUM(B4:B4)", 6)]
    after_the_best = ["Newt", 6, Formula("=MAX(C2:C2)+1", 2), 2, Formula("=SUM(E1:E2)", 1)]
    assert deck_with(8, section, after_the_best) == DECK[:2]
    with pytest.raises(StudyError, match=r"cell B2.*no stored value\. Open and save"):
        deck_with(Formula("=8/C2", None))
    with pytest.raises(StudyError, match=r"cell B2.*#REF!"):
        deck_with(Formula("=Z9", "#REF!"))


@in_each_format
def test_a_games_own_default_has_the_same_reader(name, game, tmp_path):
    rows = [["Title", "Qty", "Strength", "Points", "Art"], *DECK, ["Total", 18]]
    write_workbook(tmp_path / name, Page("Pond", rows), Page("Pond ideas", rows[:2]))
    usual = 'Path(__file__).with_name("peck_birds.csv")'
    edited_copy(game, game, (usual, f'Path(__file__).with_name("{name}")'))
    with pytest.raises(StudyError, match="all fit") as refusal:
        read_study({"game": str(game)}, {})
    settled = str(refusal.value).split("\n")[1].partition("#")[0]
    edited_copy(game, game, (f'Path(__file__).with_name("{name}")', settled))
    study = read_study({"game": str(game)}, {})
    assert cards(study) == DECK
    assert study.receipts[0].startswith("birds: 3 kinds, 18 cards, from sheet Pond")


def test_what_was_read_is_said_everywhere_and_its_games_replay(study, tmp_path):
    pages = [Page("Deck v1", [HEADER, *DECK[:2]]), Page("Deck v2", [HEADER, *DECK, ["Total", 18]])]
    write_workbook(tmp_path / "deck.xlsx", *pages)
    path = study(
        f'game = "{PECK.as_posix()}"\ngames = 100\nplayers = 2\n'
        '[rules]\nbirds = { file = "deck.xlsx", sheet = "Deck v2" }\n'
        '[sweep]\nbirds = [{ file = "deck.xlsx", sheet = "Deck v1" }]\n'
        '[[variants]]\nname = "both"\n'
        'rules = { birds = { file = "deck.xlsx", sheet = "Deck v1" }, "birds.Moth.copies" = 10 }'
    )
    said = "birds: 3 kinds, 18 cards, from sheet Deck v2 of deck.xlsx; 1 row left out"
    assert said in birdsim("run", path).output
    run = analysis.load(tmp_path / "runs" / "study")
    assert said in run.report.read_text(encoding="utf-8")
    assert run.summary.filter(measure="length")["estimate"].to_list() == [9, 7, 8]
    (tmp_path / "deck.xlsx").unlink()
    assert "End after 8 tricks" in birdsim("replay", run.folder, 0, "--variant", "both").output


def test_a_remark_in_a_spare_column_is_no_gap(read):
    found = read("deck.csv", f"Id,{TOP}1,Moth,8,1,3\n// pond,,,,\n2,Newt,6,2,2\n3,Toad,4,5,0\n")
    assert cards(found) == DECK and not found.notes
