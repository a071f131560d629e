"""Logs of real games, in the shapes that designers keep them. The games are invented."""

import datetime

import openpyxl
import pytest

from analysis.study.errors import StudyError
from tests.study.logs import A, B, advised, games, lengths, reader_in

TWO_GAMES = [(3, None, A), (3, None, B)]


@pytest.fixture
def read(tmp_path):
    return reader_in(tmp_path)


@pytest.fixture
def workbook(tmp_path):
    def workbook(merged=(), hidden=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name in hidden else "visible"
            for row in rows:
                sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        book.save(tmp_path / "log.xlsx")
        return tmp_path / "log.xlsx"

    return workbook


@pytest.mark.parametrize(
    "log",
    [
        "score_1,score_2,score_3 / 41,38,35 / 30,44,29",
        "Date,Players,Player 1 score,Player 2 score,Player 3 score / x,3,41,38,35 / y,3,30,44,29",
        "P1 score;P2 score;P3 score;P4 score / 41;38;35; / 30;44;29;-",
        "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3 / A,41,B,38,C,35 / B,30,A,44,C,29",
        "Name,Score,Name,Score,Name,Score / A,41,B,38,C,35 / B,30,A,44,C,29",
        "Player,Score,Player.1,Score.1,Player.2,Score.2 / A,41,B,38,C,35 / B,30,A,44,C,29",
        "Game,P1,P2,P3,Winner / 1,41*,38,35,P1 / 2,30,44 (W),29,P2",
        "Game,1st,2nd,3rd / 1,Ann 41,Bo 38,Cy 35 / 2,Bo (30),Ann: 44,Cy - 29",
        "P1 birds,P1 total,P2 birds,P2 total,P3 birds,P3 total / 9,41,8,38,7,35 / 6,30,5,44,4,29",
        "P1 name,P1 VP,P2 name,P2 VP,P3 name,P3 VP,P4 name,P4 VP"
        " / A,41,B,38,C,35,,0 / A,30,B,44,C,29,,0",
        "Players,P1 pts,P2 pts,P3 pts,P4 pts / 3p,41,38,35,0 / three,30,44,29,0",
        "Winner,Winning score,Second,Second score,Third,Third score"
        " / A,41,B,38,C,35 / B,30,A,44,C,29",
        "My score,Opponent 1 score,Opponent 2 score / 41,38,35 / 30,44,29",
        # Own names
        "Ann,Bo,Cy / 41,38,35 / 30,44,29",
        "Scores / Ann,Bo,Cy / 41,38,35 / 30,44,29",
        "Date,Ann,Bo,Max,Dee,Fun,Notes / 1 May,41,38,35,,4,ok / 8 May,30,,44,29,5,",
        "Date,Ann,Bo,Cy,Total,Average / 1 May,41,38,35,114,38 / 1 May,30,44,29,103,34.3",
        "Game,Ann,Bo,Cy,Total / 1,41,38,35,114 / 2,30,44,29,103 / Wins,1,1,0, / Max,41,44,35,",
        "Date,Crows,Ann,Bo,Cy,Winner / 1 May,6,41,38,35,Ann / 8 May,6,30,44,29,Bo",
        'Players,Ann,Bo,Cy,Snacks / "Ann, Bo, Cy",41,38,35,2 / Ann & Bo & Cy,30,44,29,1',
        "Ann's score,Bo's score,Cy's score,Winning score / 41,38,35,41 / 30,44,29,44",
        "Ann,Rank,Bo,Rank,Guest 1,Rank / 41,1,38,2,35,3 / 30,2,44,1,29,3",
        "Game,Ann,Bo,Cy / 1,41,38,35 / 2,30,44,29 / ,,, / Trophies,1,1,0",
        # In one cell
        "Scores / Ann 41 Bo 38 Cy 35 / Player 1: 30 | Player 2: 44 | Player 3: 29",
        "scores / 41|38|35 / 30 44 29",
        'Date,Final scores / 1 May,41-38-35 / 8 May,"30, 44, 29"',
        'Result,Winner / "Ann 41, Bo 38, Cy 35",Ann / Ann: 30; Bo: 44; Cy: 29,Bo',
        'Date,Players / 1 May,"Ann (41), Bo (38), Cy (35)" / 8 May,"Ann (30), Bo (44), Cy (29)"',
        'Final scores (comma separated),Players (incl. you) / "41, 38, 35",3 / "30, 44, 29",3',
        # Two rows of headings
        "Date,Scores,, / ,Ann,Bo,Cy / 1 May,41,38,35 / 8 May,30,44,29",
        "Date,Scores,, / 1 May,41,38,35 / 8 May,30,44,29",
        ",Player 1,,Player 2,,Player 3, / Date,Name,Score,Name,Score,Name,Score"
        " / 1 May,A,41,B,38,C,35 / 8 May,A,30,B,44,C,29",
        ",Ann,,Bo,,Cy, / Game,Birds,Total,Birds,Total,Birds,Total"
        " / 1,9,41,8,38,7,35 / 2,6,30,5,44,4,29",
        # A row for each player
        "game_id,player,total / 1,A,41 / 1,B,38 / 1,C,35 / 2,A,30 / 2,B,44 / 2,C,29",
        "Game,Player,Score / 1,A,41 / 2,A,30 / 1,B,38 / 2,B,44 / 1,Max,35 / 2,Max,29",
        "Game #,Name,Birds,Seeds,Total,Rank"
        " / 1,A,30,11,41,1 / ,B,30,8,38,2 / ,C,30,5,35,3 / 2,A,20,10,30,2 / ,B,40,4,44,1"
        " / ,C,20,9,29,3",
        "Date,Game,Player,Score"
        " / 1 May,1,A,41 / 1 May,1,B,38 / 1 May,1,C,35"
        " / 8 May,1,A,30 / 8 May,1,B,44 / 8 May,1,C,29",
        "#,Date,Player,Points / 1,1 May,A,41 / 2,1 May,B,38 / 3,1 May,C,35"
        " / 4,1 May,A,30 / 5,1 May,B,44 / 6,1 May,C,29",
        "Player,Score / A,41 / B,38 / C,35 / , / D,30 / E,44 / F,29",
        "Player,Score / Game 1, / A,41 / B,38 / C,35 / Game 2, / D,30 / E,44 / F,29",
        "Game,Player,Score / 1,A,41 / 1,B,38 / 1,C,35 / ,Total,114 / 2,A,30 / 2,B,44 / 2,C,29",
        "Game,Player,Score / 1,A,41 / 1,B,38 / 1,C,35 / 1,,114 / 2,A,30 / 2,B,44 / 2,C,29",
        "Game,Score / 1,41 / 1,38 / 1,35 / 2,30 / 2,44 / 2,29",
        "Play ID,Game name,Player,Score,Winner / 7,Piepmatz,A,41,1 / 7,Piepmatz,B,38,0"
        " / 7,Piepmatz,C,35,0 / 8,Azul,A,70,1 / 8,Azul,B,60,0 / 9,Piepmatz,A,30,0"
        " / 9,Piepmatz,B,44,1 / 9,Piepmatz,C,29,0",
        "Timestamp,Your name,How many players?,What was your final score?"
        " / 5/1/2024 20:01:10,A,3,41 / 5/1/2024 20:01:40,B,3,38 / 5/1/2024 20:03:00,C,3,35"
        " / 5/1/2024 21:01:10,D,3,30 / 5/1/2024 21:02:10,B,3,44 / 5/1/2024 21:02:50,C,3,29",
        # A column for each game, and a score pad
        "Player,Game 1,Game 2,Total / Ann,41,30,71 / Bo,38,44,82 / Cy,35,29,64",
        ",2024-05-01,2024-05-08 / Ann,41,30 / Bo,38,44 / Cy,35,29",
        "Game,Category,Ann,Bo,Cy / 1,Birds,30,30,30 / ,Seeds,11,8,5 / ,Total,41,38,35"
        " / 2,Birds,20,40,20 / ,Seeds,10,4,9 / ,Total,30,44,29",
        ",Ann,Bo,Cy / Birds,30,30,30 / Seeds,11,8,5 / Total,41,38,35 / ,,, / ,Ann,Bo,Cy"
        " / Birds,20,40,20 / Seeds,10,4,9 / Total,30,44,29",
        # Rows that are no games
        "Piepmatz playtests,,, / Kept since May,,, / ,,, / Game,Score 1,Score 2,Score 3"
        " / 1,41,38,35 / New deck from here on,,, / 2,30,44,29 / 3,,, / Average,35.5,41,32"
        " / Games so far,2,,",
        "Game,Score 1,Score 2,Score 3 / 1,41,38,35 / 2,30,44,29 / ,71,82,64 / ,35.5,41,32",
        "Game,Score 1,Score 2,Score 3 / 1,41,38,35 / # 2,1,1,1 / 2,30,44,29",
        "Score 1,Score 2,Score 3,Notes / 41,38,35,Bo abandoned the crows / 12,9,4,Abandoned: late"
        " / DNF,,, / 30,44,29,average",
        "Score 1,Score 2,Score 3,Finished? / 41,38,35,yes / 12,9,4,no / 30,44,29,",
    ],
)
def test_the_same_two_games_in_every_shape(read, log):
    assert games(read(log)) == TWO_GAMES


def test_an_export_of_boardgamegeek(read):
    seats = "".join(
        f",player {n} username,player {n} name,player {n} startposition,player {n} score"
        f",player {n} win"
        for n in range(1, 5)
    )
    log = (
        f"play ID,game ID,game name,date,length,incomplete{seats}"
        " / 11,5,{0},2024-05-01,12,0,ann,Ann,1,8,1,,Bo,2,7,0,,Cy,3,6,0,,,,,"
        " / 12,6,Azul,2024-05-01,45,0,ann,Ann,1,80,1,,Bo,2,70,0,,Cy,3,60,0,,,,,"
        " / 13,5,{0},2024-05-02,0,0,ann,Ann,1,9,1,,Bo,2,,0,,Cy,3,5,0,,Dee,4,,0"
        " / 14,5,{0},2024-05-03,3,1,ann,Ann,1,1,0,,Bo,2,1,0,,Cy,3,2,0,,,,,"
    )
    study = read(log.format("Birdy Call"), "birdy_call")
    assert games(study) == [(3, 720, [8, 7, 6]), (4, None, [9, 5])]
    assert "row 3 is another game, row 5 is unfinished" in study.receipts[-1]
    assert lengths(read(log.format("Piepmatz"))) == [None, None]
    with pytest.raises(StudyError, match="none is Wingspan"):
        read(log.format("Piepmatz"), "wingspan")


def test_the_receipt_names_what_was_used_and_what_was_not(read):
    log = "game,length,score_1,score_2,score_3,Fun / 1,30,41,,35,4 / 2,0,40,30,30,5"
    log += " / Total,30,81,30,65"
    study = read(log)
    assert games(study) == [(3, 30, [41, 35]), (3, None, [40, 30, 30])]
    assert study.receipts == [
        "playtests: 2 games at 3 players, from log.csv; length in turns from “length”; scores from"
        " “score_1”, “score_2”, “score_3”; 1 score missing; 1 game without a length; 1 row left"
        " out (row 4 is a total); columns not used: game, Fun."
    ]


@pytest.mark.parametrize(
    ("heading", "cell", "seconds"),
    [
        ("Length", "690", 690),
        ("Length", "6.9E+02", 690),
        ("Length", "11:30", 690),
        ("Time", "0:11:30", 690),
        ("Duration", "11:30:00", 690),
        ("Duration", "12:11:30 AM", 690),
        ("Duration", "01:05:00 PM", 785),
        ("Duration", "12 min", 720),
        ("Duration", "~12 mins", 720),
        ("Duration", "2 min 10 s", 130),
        ("Duration", "2m10", 130),
        ("Duration", "2'10\"", 130),
        ("Play time", "1h 5m", 3900),
        ("Minutes", "11.5", 690),
        ("Minutes", "11:30", 690),
        ("Length (min)", "12", 720),
        ("length_seconds", "95", 95),
        ("Time (h:mm)", "1:05", 3900),
        ("Time (mm:ss)", "2:10:00", 130),
        ("Time (hh:mm:ss)", "0:02:10", 130),
        ("How long did the game take (in minutes)?", "12", 720),
        ("Min,Sec", "11,30", 690),
        ("Start,End", "19:50,20:02", 720),
        ("Start time,End time", "11:55 PM,12:07 AM", 720),
        ("Start,End", "2024-05-01 12:55:00,2024-05-01 13:07:30", 750),
        ("Time,Duration,Setup time", "19:30,12 min,5 min", 720),
    ],
)
def test_clock_times(read, heading, cell, seconds):
    assert lengths(read(f"Players,{heading} / 3,{cell}", "birdy_call")) == [seconds]


@pytest.mark.parametrize(
    ("heading", "cell", "turns"),
    [
        ("Turns", "33", 33),
        ("# of turns", "33", 33),
        ("Length", "33 turns", 33),
        ("Rounds", "11", 33),
        ("Turns per player", "11", 33),
        ("Length,Turns", "45,33", 33),
        ("Length,Turns", "33,11", 33),
        ("Duration (turns)", "33", 33),
        ("Turn length", "33", None),
        ("Length,Rounds,Minutes", "32,11,45", 32),
        ("Minutes", "33", None),
        ("Duration", "33", None),
        ("Length (min)", "33", None),
        ("Length", "33 min", None),
        ("Length", "33:00", None),
        ("Start,End", "19:00,19:33", None),
        ("Turn time (s)", "33", None),
    ],
)
def test_only_turns_are_compared_with_turns(read, heading, cell, turns):
    study = read(f"{heading},Scores / {cell},41|38|35")
    assert lengths(study) == [turns]
    assert turns or heading.split(",")[0] in study.receipts[-1].partition("not used")[2]


def test_players_may_be_names(read):
    assert games(read('Date,#P,Players,Rounds / 1 May,3,"A, B, C",11')) == [(3, 33, [])]
    log = "Players,Turns / Ann and Bo,30 / A;B;C;D,40"
    assert games(read(log, players=2)) == [(2, 30, []), (4, 40, [])]
    with pytest.raises(StudyError, match=r"nothing in it can be compared(.|\n)*= \[2, 3, 4\]"):
        read(log, players=3)


def test_a_winner_and_a_loser_are_a_table_only_of_two(read):
    assert games(read("Winner score,Loser score / 41,38", players=2)) == [(2, None, [41, 38])]
    with pytest.raises(StudyError, match="nothing in it"):
        read("Winner score,Loser score / 41,38")


def test_a_game_number_that_comes_again_is_doubted(read):
    log = "Game,Player,Score / 1,A,41 / 1,B,38 / 2,A,30 / 2,B,44 / 1,C,20 / 1,D,21"
    assert "row 2 to row 7 have 4 players" in read(log, players=2).notes[-1]


def test_a_games_own_rounds_are_not_turns(read):
    study = read("Rounds,Scores / 4,70|78|66", "wingspan")
    assert lengths(study) == [None]
    assert advised(study.notes[-1])["columns"] == {"rounds": "Rounds"}


def test_each_players_turns_add_up(read):
    log = (
        "Game,Player,Turns,Score / 1,A,11,41 / 1,B,11,38 / 1,C,10,35 / 2,A,9,1 / 2,B,9,2 / 2,C,9,3"
    )
    assert lengths(read(log)) == [32, 27]
    assert lengths(read("Game,Player,Turns,Score / 1,A,33,41 / 1,B,,38 / 1,C,,35")) == [33]


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ("players,scores / 3,41|?|35", [(3, None, [41, 35])]),
        ("players,score_1,score_2,score_3 / 3,41,38,", [(3, None, [41, 38])]),
        ("score_1,score_2,score_3 / 41,38, / 0,0,0", [(2, None, [41, 38]), (3, None, [0, 0, 0])]),
        ("scores / -3 -5 0", [(3, None, [-3, -5, 0])]),
        ("Game,Player,Score / 1,A,41 / 1,B, / 1,C,35", [(3, None, [41, 35])]),
        ("Players,Turns,1st,2nd / 3,33,41,38", [(3, 33, [])]),
        ("length,winner,points / 33,Ann,41 / 30,Bo,44", [(3, 33, []), (3, 30, [])]),
        ("Players,Turns,Wow,Zing,Buzz / 3,33,4,5,3", [(3, 33, [])]),
        ("Turns,Second score,Third score / 33,38,35", [(3, 33, [])]),
        ("length,Snacks,Guests / 33,2,5", [(3, 33, [])]),
        ("length,P1,P2,P3 / 33,2,1,3", [(3, 33, [])]),
        ("scores,Turns / 41|38|35,30 or so / 30|44|29,31", TWO_GAMES),
        ("score_1,score_2,score_3,points,rank / 41,38,35,41,1 / 30,44,29,30,2", TWO_GAMES),
        ("scores,names / 41|38|35,A+B+C / 30|44|29,the usual", TWO_GAMES),
        ("winner,length,name,points / Max,33,Ann,41 / Bo,30,Cy,44", [(3, 33, []), (3, 30, [])]),
        ("round,score_1,score_2,score_3 / 1,41,38,35 / 2,30,44,29", TWO_GAMES),
    ],
)
def test_what_is_missing_or_no_score_is_not_made_up(read, log, expected):
    assert games(read(log)) == expected


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ('[ / {"game": 1, "scores": [41, 38, 35]} / ]', "this is JSON"),
        (
            "Date,Players,Winner / 1 May,3,Ann",
            "nothing in it can be compared.*Date, Players, Winner",
        ),
        ("Date,Minutes / 1 May,40", "(?s)nothing in it.*clock time"),
        ("length / 0 / 0", "nothing in it can be compared"),
        ("Date,Winner,Score / 1 May,Ann,41 / 8 May,Bo,44", "may be the winner's"),
        ("Players,Winning score,Lowest score / 3,41,35", "nothing in it can be compared"),
        ("Game,Player,Birds,Seeds / 1,A,30,11 / 1,B,30,8", "nothing in it can be compared"),
        ("Game,Round,Ann,Bo / 1,1,4,5 / 1,2,6,7 / 2,1,3,3", "parts of a game"),
        ("Date,Player,Score / x,A,1 / x,B,2 / x,C,3 / x,A,4 / x,B,5", "which rows make one game"),
        ("Game,Player,Score / 1,A,4 / 1,B,5 / 1,A,6 / 1,B,7 / 2,A,1 / 2,B,2", "which rows make"),
        ("players,scores / 3,41|38", "2 scores for 3 players"),
        ("players,score_1,score_2,score_3 / 2,41,38,35", "3 scores for 2 players"),
        ("players,length / 9,30", "row 2: 9 players is not allowed"),
        ("score_1,score_2 / 41,lots", "row 2, column score_2: 'lots'"),
        ("score_1,score_2 / 41,#REF!", "formula fails"),
        ("scores / 2012-10-08", "a spreadsheet has turned"),
        ("length / -3", "not allowed"),
        ("length / 30 / 45 min", "clock time"),
        ("players,length / Ann Bo Cy,30", "names with commas between"),
        ("Game,Category,Ann,Bo / 1,Birds,4,5 / 1,Seeds,6,7", "parts of a game"),
        ("Game,Player,Result / 1,A,1 / 1,B,2 / 2,A,2 / 2,B,1", "nothing in it"),
        ("Date,P1,P2 / 1 May,Kid 3,Kid 4", "nothing in it"),
        ("length,scores / 30,41,38,35", "more cells than the header"),
        ("lenght,scores / 30,41|38", "Did you mean 'length'"),
        ("length,scores", "no games under the header"),
    ],
)
def test_refusals(read, log, message):
    with pytest.raises(StudyError, match=message):
        read(log)


@pytest.mark.parametrize(
    ("log", "game", "expected"),
    [
        ("Date,Duration / 1 May,33", "piepmatz", [(3, 33, [])]),
        ("Turns,Total turns / 33,35", "piepmatz", [(3, 33, [])]),
        ("Duration / 12 / 11:30", "birdy_call", [(3, 720, []), (3, 690, [])]),
        ("Time / 19:30 / 20:10", "birdy_call", [(3, 1170, []), (3, 1210, [])]),
        ("Time / 11:30:00", "birdy_call", [(3, 690, [])]),
        ("Date,Score / 1 May,41 / 8 May,44", "piepmatz", [(3, None, [41]), (3, None, [44])]),
        ("Round,Ann,Bo,Cy / 1,1,8,5 / 2,40,30,30 / Total,41,38,35", "piepmatz", [(3, None, A)]),
        (
            "Tisch,Player,Score / 1,A,41 / 1,B,38 / 1,C,35 / 2,D,30 / 2,E,44 / 2,F,29",
            "piepmatz",
            TWO_GAMES,
        ),
    ],
)
def test_the_line_in_a_refusal_settles_it(read, log, game, expected):
    with pytest.raises(StudyError) as refusal:
        read(log, game)
    assert games(read(log, game, **advised(refusal.value))) == expected


def test_a_guess_is_told_with_the_line_that_undoes_it(read):
    log = "Players,Duration / 3,12"
    guessed = read(log, "birdy_call")
    assert "Are these minutes?" in guessed.notes[-1]
    assert lengths(read(log, "birdy_call", **advised(guessed.notes[-1]))) == [720]
    log = "Turns,Ann,Bo,Cy / 33,41,38,35"
    assert "are taken as players' scores" in read(log).notes[-1]
    assert games(read(log, columns={"scores": ""})) == [(3, 33, [])]


def test_columns_are_checked(read):
    with pytest.raises(StudyError, match="Did you mean 'minutes'"):
        read("length / 3", columns={"minuts": "length"})
    with pytest.raises(StudyError, match="unknown heading 'Zeit'"):
        read("length / 3", columns={"length": "Zeit"})
    with pytest.raises(StudyError, match="playtests: unknown key 'shet'"):
        read("length / 3", shet="Log")


def test_a_workbooks_time_cells(read, workbook):
    cells = [datetime.time(0, 12, 30), datetime.timedelta(minutes=75)]
    book = workbook(Log=[["players", "length"], *([3, cell] for cell in cells)])
    assert lengths(read(book, "birdy_call")) == [750, 4500]


def test_merged_game_numbers(read, workbook):
    rows = [[1, 33, "A", 41], [None, None, "B", 38], [None, None, "C", 35]]
    book = workbook(Log=[["Game", "Turns", "Player", "Score"], *rows], merged=["A2:A4", "B2:B4"])
    assert games(read(book)) == [(3, 33, A)]


def test_the_log_is_found_among_other_sheets(read, workbook):
    cards = [["ID", "Name", "Points", "Copies"], [1, "Jay", 3, 4], [2, "Tit", 2, 5]]
    may, june = ([["Date", "Ann", "Bo", "Cy"], ["1 May", *scores]] for scores in (A, B))
    assert games(read(workbook(Cards=cards, Old=june, May=may, hidden=["Old"]))) == TWO_GAMES[:1]
    book = workbook(Cards=cards, May=may, June=june)
    with pytest.raises(StudyError, match="'May' and 'June' all fit") as refusal:
        read(book)
    assert advised(refusal.value)["sheet"] == "May"
    assert games(read(book, sheet="June")) == TWO_GAMES[1:]
