"""Editing a study's text, and a card table's, in place."""

import copy
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.study.csv_editing import edited_csv
from analysis.study.toml_editing import TomlText
from simcore.engine.loading import load_game
from simcore.sheets.table_file import TableFile
from tests.helpers import DIAL, ROOT

AWKWARD = '''\
# one
title = """
[not a header] # two
x = 1"""
traits.pace = 3 # three
policies = { bold = { base = "skilled", nerve = 2 } }  # four

[[variants]] # five
name = "a = b # c"
[variants.rules]
"birds.Wren.points" = 3

# six
[rules]
seeds = [
  1, # seven
  [2],
]
hand.2 = 5
# crows = 6

# eight
[[variants]]
name = 'two'
rules = { crows = 1 }
[targets.length]
max = 30 # nine'''
PLACES = [
    *[("games",), ("title",), ("traits", "pace"), ("traits", "é x"), ("rules", "crows")],
    ("rules", "seeds"),
    *[("rules", "hand", "3"), ("rules", "a.b"), ("sweep", "crows"), ("targets", "length")],
    *[("policies", "bold", "nerve"), ("policies", "shy", "nerve"), ("targets", "seat_gap")],
    *[("variants", 0, "rules", "x"), ("variants", 1, "rules", "x"), ("variants", 1, "traits", "x")],
]
PLAIN = st.one_of(st.integers(-9, 9), st.floats(0, 1), st.booleans(), st.text(max_size=8))
VALUES = st.one_of(PLAIN, st.lists(PLAIN, max_size=2), st.dictionaries(st.text(max_size=3), PLAIN))


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.toml")), ids=lambda path: path.stem)
def test_a_study_that_is_not_edited_keeps_its_text(path):
    text = path.read_text(encoding="utf-8")
    assert TomlText(text).text == text


@settings(max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PLACES), VALUES), max_size=5))
def test_edits_change_their_values_alone_and_keep_every_comment_in_order(edits):
    text, wanted = TomlText(AWKWARD), tomllib.loads(AWKWARD)
    for (*outer, last), value in edits:
        text.set((*outer, last), value)
        table = wanted
        for key in outer:
            table = table[key] if isinstance(key, int) else table.setdefault(key, {})
        table[last] = copy.deepcopy(value)
    assert text.document == wanted
    words = ("one", "three", "four", "five", "six", "seven", "eight", "nine")
    places = [text.text.index(f"# {word}") for word in words]
    assert places == sorted(places)


def test_a_new_key_goes_under_its_comment_or_the_last_key_and_not_under_the_next_heading():
    text = TomlText("[rules]\na = 1\n\n# Crows.\n# crows = 6\n\n# The sweep.\n[sweep]\n")
    text.set(("rules", "b"), 2)
    text.set(("rules", "crows"), 4)
    assert text.text == (
        "[rules]\na = 1\nb = 2\n\n# Crows.\n# crows = 6\ncrows = 4\n\n# The sweep.\n[sweep]\n"
    )


def test_an_entry_is_removed_with_its_own_tables_and_added_after_the_last():
    text = TomlText(AWKWARD)
    text.remove(("variants", 0))
    text.append("variants", {"name": "new", "rules": {"a.b": 1}})
    assert [each["name"] for each in text.document["variants"]] == ["two", "new"]
    assert "# five\n" in text.text and "Wren" not in text.text
    assert text.text.index('"new"') < text.text.index("[targets.length]")


def test_a_list_that_is_written_inline_stays_so():
    text = TomlText('variants = [{ name = "a" }, { name = "b" }]  # mine\n')
    text.remove(("variants", 0))
    text.append("variants", {"name": "c"})
    assert text.text == 'variants = [{ name = "b" }, { name = "c" }]  # mine\n'


MASTER = (
    "Meine Karten;;;\r\n\r\nName;Notiz;Points;Size\r\n# Früh;;;\r\n"
    'Möwe;"zwei\r\nZeilen";1;0,5\r\n"Rabe";  alt ;2;1\r\nEule;;3;2\r\nTotal;;6;\r\n'
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_table_keeps_its_remarks_its_other_columns_and_its_form(encoding, tmp_path):
    path, setting = tmp_path / "cards.csv", load_game(DIAL).game.rule_settings["cards"]
    path.write_bytes(MASTER.encode(encoding))
    _, found = setting.read(path, TableFile("cards", path.name))
    new = {"name": "=Kauz; neu", "points": -4, "size": 0.25, "played": True}
    edited = edited_csv(path.read_bytes(), found, {0: {"size": 1.5}, 2: None}, [new])
    wanted = MASTER.replace("0,5", "1,5").replace("Eule;;3;2", '"\'=Kauz; neu";;-4;0,25')
    assert edited == wanted.encode(encoding)


def test_the_comments_inside_a_list_outlast_a_change_to_it():
    written = "a = [\n  1,  # first\n  '#2',  # second\n]  # both\n"
    same, shorter, removed = TomlText(written), TomlText(written), TomlText(written)
    same.set(("a",), [7, "x"])
    shorter.set(("a",), [7])
    removed.remove(("a",))
    assert same.text == 'a = [\n  7,  # first\n  "x",  # second\n]  # both\n'
    assert shorter.text == "# first\n# second\na = [7]  # both\n"
    assert removed.text == "# first\n# second\n# both\n"
