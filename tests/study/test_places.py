"""An error says where it is in typed steps, and a bug of ours is never taken for one."""

import pickle
from pathlib import Path

import pytest
from distributed.core import error_message

from analysis.commands.studies import read_study
from analysis.runs.files import locked
from analysis.study import schema
from analysis.study.errors import StudyError, as_study_error, located
from analysis.study.reading import parse_settings
from simcore import RuleError
from simcore.common.errors import UserError
from simcore.common.places import AtCode, AtKey, InFile, InGame, InOption, InSection, InVariant
from simcore.engine.faults import GameError, GameSlipError
from simcore.engine.loading import load_game
from simcore.engine.match import Match
from simcore.kit.settings import Setting
from simcore.kit.strict import SlipError
from simcore.sheets.errors import FileError, UnclearTableError
from tests.helpers import PECK, PIG, edited_copy

PIEPMATZ = 'game = "piepmatz"\n'
OF_PECK = f'game = "{PECK.as_posix()}"\n'
STUDY = InFile(Path("study.toml"))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells_of(text, *settings):
    STUDY.path.write_text(text, "utf-8")
    return read_study(STUDY.path, parse_settings(list(settings))).cells


def refusal(text, *settings):
    with pytest.raises(StudyError) as raised, as_study_error():
        cells_of(text, *settings)
    return raised.value


def pig_with(function, argument):
    changed = f"{function}\n\nGAME = Game(", "    outcome=outcome,\n"
    edits = ("GAME = Game(", changed[0]), (changed[1], f"{changed[1]}    {argument},\n")
    return edited_copy(PIG, Path("pig.py"), *edits)


@pytest.mark.parametrize(
    ("text", "steps", "key"),
    [
        ("games = 0", [AtKey("games")], "games"),
        ("players = 9", [AtKey("players")], "players"),
        ("[[variants]]\nrules = {}", [AtKey("variants.1.name")], "variants.1.name"),
        ("[rules]\ncrows = 99", [InSection("rules"), AtKey("crows")], "rules.crows"),
        ("[sweep]\ncrows = []", [InSection("sweep"), AtKey("crows")], "sweep.crows"),
        ("[sweep]\ncrows = [99]", [InVariant("crows=99"), AtKey("crows")], "crows"),
        ("[sweep]\nspecies = [1]", [InVariant("species=1", 3), AtKey("species")], "species"),
        ("[policies.mine]\nseed = 1", [InSection("policies"), AtKey("mine")], "policies.mine"),
    ],
)
def test_the_place_of_a_bad_key(text, steps, key):
    error = refusal(PIEPMATZ + text)
    assert (error.place, error.key, error.cell) == ((STUDY, *steps), key, None)
    assert str(error) == ": ".join([*map(str, error.place), error.problem])


def test_the_place_of_a_bad_option():
    error = refusal(PIEPMATZ, "crows=99")
    assert error.place == (STUDY, InOption("--set"), AtKey("crows"))
    assert error.problem == "99 is not allowed. Allowed: a whole number from 0 to 20."
    assert refusal(PIEPMATZ, "crows").place == (InOption("--set", "crows"),)


def test_the_line_of_bad_toml():
    assert refusal(PIEPMATZ + "games = many").place == (InFile(STUDY.path, line=2),)


def test_the_cell_of_a_card_table():
    Path("birds.csv").write_text("My deck\nname,copies,strength,points\nWren,4,1,1\nOwl,lots,1,1\n")
    error = refusal(OF_PECK + '[rules]\nbirds = "birds.csv"')
    assert error.key == "rules.birds"
    assert error.cell == InFile(Path("birds.csv"), row=4, column="copies")
    assert error.problem.startswith("'lots' is not allowed")


@pytest.mark.parametrize(
    ("log", "row", "column", "words"),
    [
        ("players,length\n3,30\n3,inf\n", 3, "length", "row 3, column length"),
        (
            ",Game 1,Game 2\nlength,30,inf\nAnn,3,4\nBo,5,7\nCy,8,9\n",
            "length",
            "C",
            "column C, row length",
        ),
    ],
)
def test_the_cell_of_a_playtest_log(log, row, column, words):
    Path("log.csv").write_text(log)
    error = refusal(PIEPMATZ + 'playtests = "log.csv"')
    assert (error.key, error.cell.row, error.cell.column) == ("playtests", row, column)
    assert str(error).startswith(f"study.toml: playtests: log.csv, {words}: 'inf' is not")


def test_a_swept_table_gets_advice_by_its_kind_of_error_and_not_by_its_words():
    Path("birds.csv").write_text("name,copys,strength,points\nWren,4,1,1\n")
    error = refusal(OF_PECK + '[sweep]\nbirds = ["birds.csv"]')
    assert error.kind is UnclearTableError
    assert str(error).endswith("the part in braces takes the place of the file's name.")
    assert "in braces" not in str(refusal(PIEPMATZ + "[sweep]\ncrows = [' = { file = ']"))


def test_a_games_fault_keeps_its_line_as_a_study_error():
    pig = pig_with('def prepare(rules):\n    int("x")\n', "prepare=prepare")
    error = refusal('game = "pig.py"')
    line = pig.read_text("utf-8").splitlines().index('    int("x")') + 1
    code = AtCode(str(pig.resolve()), line, 'int("x")')
    assert error.place == (InGame("Pig", "while preparing the rules"), code)
    assert error.kind is GameError
    assert str(error) == f"{error.headline}\n{code}"


def test_a_fault_in_naming_cards_is_the_games():
    names = 'from simcore import Cards\ndef names(rules):\n    int("x")\n'
    pig_with(names, "cards=Cards(names, reset)")
    assert refusal('game = "pig.py"\nanalyses = ["cards"]').step(AtCode).text == 'int("x")'


@pytest.mark.parametrize("key", ["games", "players", "rules.crows", "sweep.crows"])
def test_a_number_too_long_for_python_to_print(key):
    assert refusal(f"{PIEPMATZ}{key} = [0x{'f' * 5000}]").key == key


def test_a_path_that_starts_like_a_home_folder():
    assert refusal(PIEPMATZ + 'playtests = "~$log.xlsx"').problem == "no such file."


def test_a_rule_error_is_as_it_was_released():
    error = RuleError("birds", "too many.", 2, "copies")
    assert isinstance(error, ValueError)
    assert (error.key, error.problem, error.row, error.column) == error.args
    assert str(error) == "birds, card 3, column copies: too many."


@pytest.mark.parametrize(
    "error",
    [
        RuleError("birds", "too many.", row=2, column="copies"),
        StudyError.of(FileError("empty.", InFile(Path("a.xlsx"), "Pond", row=3)), AtKey("birds")),
        GameSlipError("it loops.", InGame("Pig"), AtCode("pig.py", 3, "pass"), advice="Stop."),
        SlipError("too large.", (str(PIG), 1)),
        locked("summary.csv"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_an_error_crosses_to_another_process(error):
    as_dask_sends_it = error_message(error)["exception"].data
    for sent in (pickle.dumps(error), as_dask_sends_it):
        copy = pickle.loads(sent)
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_plain_text_is_still_a_problem_and_a_key():
    with pytest.raises(StudyError, match=r"^a: b: no\.$") as raised, located("a"), located("b"):
        raise StudyError("no.")
    assert (raised.value.key, raised.value.problem) == ("a.b", "no.")


BUG = ValueError("a bug of ours")


def fail(*_):
    raise BUG


@pytest.mark.parametrize(
    ("owner", "name", "text"),
    [
        (Setting, "_as_int", PIEPMATZ),
        (Setting, "_as_int", PIEPMATZ + "[rules]\ncrows = 1"),
        (Setting, "parse", OF_PECK),
        (schema, "match", PIEPMATZ),
    ],
)
def test_a_bug_of_ours_surfaces_as_itself(owner, name, text, monkeypatch):
    monkeypatch.setattr(owner, name, fail)
    with pytest.raises(ValueError, match="a bug of ours") as raised, as_study_error():
        cells_of(text)
    assert raised.value is BUG


def test_a_bug_of_ours_is_no_rule_error(monkeypatch):
    match = Match(load_game("piepmatz").game, 3)
    monkeypatch.setattr(Setting, "_as_int", fail)
    with pytest.raises(ValueError, match="a bug of ours") as raised:
        _ = match.values
    assert not isinstance(raised.value, UserError)
