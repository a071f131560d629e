"""Save, edits that other programs make meanwhile, and picking up after a restart."""

import os

import pytest

from analysis.commands.studies import read_study
from analysis.studio.board import Board
from analysis.studio.desk import Desk
from analysis.studio.editing import saving
from analysis.studio.editing.draft import draft_file
from analysis.study.errors import StudyError
from tests.helpers import ROOT
from tests.studio.clients import DIAL, STUDY
from tests.study.workbooks import Page, write_workbook

pytestmark = pytest.mark.xdist_group("studio")
CARDS = "name,artist,points\n# Small ones\nWren,Ana,1\nRobin,Bo,2\nHawk,Cy,3\n"


def with_cards(value, more=""):
    return STUDY.replace("[rules]\n", f"[rules]\ncards = {value}  # my deck\n{more}")


def cards_of(designer, variant=0):
    rows = read_study(designer.path, {}).variants[variant].setup.value_of("cards")
    return {row["name"]: row["points"] for row in rows}


def test_save_changes_just_what_was_changed(opened):
    designer = opened()
    designer.set("rounds", 9)
    designer.do("pin", name="long")
    designer.set("rounds", 7)
    designer.set("linger", "0,5")
    designer.set("lineup.star.traits.knack", 3)
    designer.set("traits.knack", 1)
    designer.do("set_key", name="games", typed="5,000")
    designer.do("set_range", section="sweep", key="wage", typed="0 to 2")
    assert designer.text == STUDY
    assert designer.do("save") == ["Saved study.toml."]
    assert designer.text == (
        STUDY.replace("2000", "5000").replace(
            "5  # as printed\n", "7  # as printed\nlinger = 0.5\n"
        )
        + 'traits.knack = 3\n\n[[variants]]\nname = "long"\nrules = { rounds = 9 }\n'
        + '\n[sweep]\nwage = "0..2"\n\n[traits]\nknack = 1\n'
    )
    assert designer["unsaved"] == [] and not designer.latest()["has_change"]


@pytest.mark.parametrize(
    "written",
    [
        "rules = { hand_size = 5, thresholds = [1, 2, 3, 4] }",
        "rules.hand_size.3 = 5\nrules.thresholds.2 = 2",
        '[Rules]\n"Hand Size" = { 2 = 3, 3 = 5 }\n"thresholds.1" = 1',
        "[rules.hand_size]\n3 = 5\nseat_2 = 3\n[rules.thresholds]\n4 = 4",
        "",
    ],
)
def test_a_rule_is_found_however_it_was_written(written, opened):
    designer = opened(f'game = "piepmatz"\nplayers = 3\n{written}\n')
    key = next(key for key in designer.controls() if key.startswith("hand_size"))
    for each, typed in ((key, 6), ("thresholds", "1, 3, 4"), ("starting_points.seat_3", 2)):
        designer.set(each, typed)
    wanted = designer.desk.work.tasks["figures"].matches[1].digest
    designer.do("save")
    assert read_study(designer.path, {}).cells[0].match.digest == wanted
    assert designer.text.lower().replace(" s", "_s").count("hand_size") == 1


@pytest.mark.parametrize(
    "written",
    [
        "[targets]\nlength = { max = 9 }\ntie_rate.max = 0.5",
        '[targets]\n"length.max" = 9\n"length.min" = 1\ntie_rate.max = 0.5',
        "[targets.length.max]\n2 = 9\n[targets.tie_rate]\nmax = 0.5",
    ],
)
def test_a_target_is_replaced_and_removed_however_it_was_written(written, opened):
    designer = opened(f"{STUDY}{written}")
    designer.do("set_target", key="length", name="length", least="3", most="", scale=1.0)
    designer.do("remove_target", key="tie_rate", name="ties")
    designer.do("save")
    (target,) = read_study(designer.path, {}).targets
    assert (target.key, target.min, target.max) == ("length", 3, None)


def test_players_come_and_go(opened):
    designer = opened()
    designer.do("add_player", name="Mōlī “x”")
    designer.set("lineup.Mōlī “x”.policy", "skilled")
    designer.set("lineup.star.traits.knack", 3)
    designer.do("remove_player", name="star")
    designer.do("save")
    lineup = read_study(designer.path, {}).baseline.lineup
    assert lineup == {"Mōlī “x”": {"policy": "skilled", "traits": {}}}
    assert "# Somebody who differs." in designer.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_study_from_windows_stays_one(encoding, opened):
    text = STUDY.replace("first", "schönste").replace("\n", "\r\n")
    designer = opened(text.encode(encoding))
    designer.set("rounds", 7)
    designer.do("save")
    assert designer.path.read_bytes() == text.replace("= 5", "= 7").encode(encoding)


def test_a_csv_file_is_edited_in_place(opened, tmp_path):
    designer = opened(with_cards('"deck.csv"'), deck=CARDS)
    designer.set_cell("Wren", "points", "5")
    designer.do("remove_card", table="cards", card="Robin", is_added=False)
    designer.do("add_card", table="cards", like="Hawk")
    designer.set_cell("1", "name", "=1+1", is_added=True)
    assert designer.do("save") == ["Saved deck.csv."]
    assert (tmp_path / "deck.csv").read_text() == (
        "name,artist,points\n# Small ones\nWren,Ana,5\nHawk,Cy,3\n'=1+1,,3\n"
    )
    assert cards_of(designer) == {"Wren": 5, "Hawk": 3, "=1+1": 3}


def test_a_cell_that_the_study_overrules_is_changed_there(opened, tmp_path):
    keys = '"cards.Wren.points" = 7\n"cards.Robin.points" = 8\n"cards.Hawk.points" = 9\n'
    designer = opened(with_cards('"deck.csv"', keys), deck=CARDS)
    designer.set_cell("Wren", "points", "5")
    designer.set_cell("Robin", "name", "Jay")
    assert designer["grids"][0]["overruled"][0] == "Wren’s points"
    assert "changed in the study" in designer.do("save")[1]
    assert cards_of(designer) == {"Wren": 5, "Jay": 8, "Hawk": 9}
    assert (tmp_path / "deck.csv").read_text() == CARDS.replace("Robin", "Jay")


def test_a_column_that_the_file_lacks_goes_into_the_study(opened, tmp_path):
    designer = opened(with_cards('"deck.csv"'), deck=CARDS)
    designer.set_cell("Wren", "size", "2.5")
    designer.do("save")
    assert '"cards.Wren.size" = 2.5' in designer.text
    assert (tmp_path / "deck.csv").read_text() == CARDS


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_workbook_is_never_written(suffix, opened, tmp_path):
    rows = [["name", "points"], ["Wren", 1], ["Hawk", 3]]
    book = write_workbook(tmp_path / f"master.{suffix}", Page("Deck", rows))
    (tmp_path / "study_cards.csv").write_text("somebody else's")
    before = book.read_bytes()
    designer = opened(with_cards(f'{{ file = "{book.name}", sheet = "Deck" }}'))
    designer.set_cell("Wren", "points", "5")
    assert "the new values are in the study" in designer.do("save")[1]
    assert book.name in designer.text and cards_of(designer) == {"Wren": 5, "Hawk": 3}
    assert "values of Hawk" in designer.do("add_card", table="cards")[0]
    assert "now reads study_cards_2.csv" in designer.do("save")[1]
    assert 'cards = "study_cards_2.csv"  # my deck' in designer.text
    assert cards_of(designer) == {"Wren": 5, "Hawk": 3, "New card": 3}
    assert book.read_bytes() == before and "Wren" not in designer.text
    assert (tmp_path / "study_cards.csv").read_text() == "somebody else's"


def test_a_pinned_deck_gets_a_file_beside_the_study(opened):
    designer = opened()
    designer.do("remove_card", table="cards", card="A", is_added=False)
    designer.do("pin", name="")
    designer = opened(None)
    designer.do("save")
    assert 'rules = { cards = "study_cards.csv" }' in designer.text
    assert (list(cards_of(designer)), list(cards_of(designer, 1))) == ([*"ABCD"], [*"BCD"])


def test_edits_on_disk_show_and_are_kept_by_save(opened, tmp_path):
    designer = opened(with_cards('"deck.csv"'), deck=CARDS)
    designer.set("wage", 2)
    designer.set_cell("Hawk", "points", "9")
    designer.path.write_text(designer.text.replace("rounds = 5", "rounds = 8"))
    designer.notice_the_disk()
    assert designer.row("length")["baseline"] == "16.0"
    # This one comes too late to be noticed before Save.
    (tmp_path / "deck.csv").write_text(CARDS.replace("Wren,Ana,1", "Owl,Di,4\nWren,Ana,6"))
    designer.do("save")
    assert "rounds = 8  # as printed\nwage = 2\n" in designer.text
    assert cards_of(designer) == {"Owl": 4, "Wren": 6, "Robin": 2, "Hawk": 9}


@pytest.mark.parametrize(("action", "rounds", "points"), [("keep_mine", 7, 9), ("undo", 8, 4)])
def test_where_both_changed_one_thing_the_designer_chooses(
    action, rounds, points, opened, tmp_path
):
    designer = opened(with_cards('"deck.csv"'), deck=CARDS)
    designer.set("rounds", 7)
    designer.set_cell("Hawk", "points", "9")
    designer.path.write_text(theirs := designer.text.replace("rounds = 5", "rounds = 8"))
    (tmp_path / "deck.csv").write_text(CARDS.replace("Cy,3", "Cy,4"))
    with pytest.raises(StudyError, match="another program"):
        designer.do("save")
    assert designer.text == theirs
    assert [edit["clash"][-5:] for edit in designer["unsaved"]] == ["to 8.", "to 4."]
    for edit in designer["unsaved"]:
        designer.do(action, key=edit["key"])
    designer.do("save")
    assert f"rounds = {rounds}" in designer.text and cards_of(designer)["Hawk"] == points


def test_an_edit_in_the_very_moment_of_saving_is_not_overwritten(opened, monkeypatch):
    designer, check = opened(), saving._Saving._check
    designer.set("rounds", 7)

    def check_while_an_editor_saves(self):
        check(self)
        designer.path.write_text(f"{STUDY}# theirs\n")

    monkeypatch.setattr(saving._Saving, "_check", check_while_an_editor_saves)
    with pytest.raises(StudyError, match="has just changed"):
        designer.do("save")
    assert designer.text == f"{STUDY}# theirs\n" and len(designer["unsaved"]) == 1


def test_a_study_that_is_broken_for_a_while_loses_no_edit(opened):
    designer = opened()
    designer.set("rounds", 7)
    good = designer.latest()
    for text, problem in (("game = ", "not valid TOML"), (None, "no such file")):
        designer.path.write_text(text) if text else designer.path.unlink()
        designer.notice_the_disk()
        assert problem in designer["study"]["problem"]
        assert designer["figures"]["is_old"] and designer["figures"]["latest"] == good
        with pytest.raises(StudyError):
            designer.do("save")
    designer.path.write_text(STUDY)
    designer.notice_the_disk()
    assert designer.latest() == good


def test_a_baseline_that_would_break_a_variant_is_not_saved(opened):
    text = f'{STUDY}[[variants]]\nname = "v"\nrules = {{ "cards.A.points" = 1 }}\n'
    designer = opened(text)
    designer.do("remove_card", table="cards", card="A", is_added=False)
    with pytest.raises(StudyError, match="Nothing was saved: the variant “v” changes A, which"):
        designer.do("save")
    assert designer.text == text and not list(designer.path.parent.glob("*.csv"))


@pytest.mark.parametrize("written", ['"cards.Wren.points" = 7', "cards = { wren.points = 7 }"])
def test_versions_follow_cards_that_are_renamed(written, opened):
    more = '[sweep]\n"cards.Robin.points" = [8]  # high\n[cards]\nonly = ["Hawk"]\n'
    variant = f'[[variants]]\nname = "v"\nrules = {{ {written} }}\n'
    designer = opened(with_cards('"deck.csv"') + more + variant, deck=CARDS)
    for old, new in (("Wren", "Robin"), ("Robin", "Wren"), ("Hawk", "Kite")):
        designer.set_cell(old, "name", new)
    designer.do("save")
    assert sorted(list(cards_of(designer, at).values()) for at in (1, 2)) == [[1, 8, 3], [7, 2, 3]]
    assert 'only = ["Kite"]' in designer.text and "# high" in designer.text


@pytest.mark.parametrize("by_way_of_a_pin", [False, True])
def test_a_variant_keeps_its_card_when_a_namesake_before_it_is_removed(by_way_of_a_pin, opened):
    designer = opened('game = "e_lele"')
    grid = next(each for each in designer["grids"] if any(c["nth"] == "#3" for c in each["cards"]))
    name = next(card["cells"][0] for card in grid["cards"] if card["nth"] == "#3")
    designer.set_cell(f"{name}#2", "copies", "9", table=grid["key"])
    designer.do("pin", name="nine")
    kept = next(card for card in grid["cards"] if card["label"] == f"{name}#2")
    designer.do("remove_card", table=grid["key"], card=f"{name}#1", is_added=False)
    designer.do("add_card", table=grid["key"], like=f"{name}#3")
    designer.set_cell("1", "copies", "7", table=grid["key"], is_added=True)
    if by_way_of_a_pin:
        designer.do("pin", name="fewer")
        designer.do("load_variant", name="fewer")
    designer.do("save")
    rows = read_study(designer.path, {}).variants[1].setup.value_of(grid["key"])
    capacity = kept["cells"][[each["key"] for each in grid["columns"]].index("capacity")]
    assert [row["capacity"] for row in rows if row["copies"] == 9] == [int(capacity)]
    assert rows[-1]["name"] == name


@pytest.mark.parametrize("points", ["1", "6"])
def test_a_rename_that_is_pinned_and_tried_again_is_still_a_rename(points, opened, tmp_path):
    designer = opened(with_cards('"deck.csv"'), deck=CARDS)
    designer.set_cell("Wren", "name", "Jay")
    designer.set_cell("Wren", "points", points)
    designer.do("pin", name="v")
    designer.do("load_variant", name="v")
    designer.do("save")
    assert (tmp_path / "deck.csv").read_text() == CARDS.replace("Wren,Ana,1", f"Jay,Ana,{points}")


def test_an_edit_stays_with_its_card_when_a_namesake_is_put_above_it(opened, tmp_path):
    deck = "name,capacity,copies\nIslet,2,1\nIslet,3,1\n"
    printed = (ROOT / "simcore/games/e_lele/habitats.csv").read_text(encoding="utf-8").splitlines()
    deck += "".join(f"{line}\n" for line in printed[1:] if not line.startswith("Islet"))
    designer = opened('game = "e_lele"\nrules.habitats = "deck.csv"\n', deck=deck)
    designer.set_cell("Islet#2", "copies", "5", table="habitats")
    path = tmp_path / "deck.csv"
    path.write_text(deck := deck.replace("Islet,2", "Islet,1,1\nIslet,2"), encoding="utf-8")
    designer.do("save")
    assert path.read_text(encoding="utf-8") == deck.replace("Islet,3,1", "Islet,3,5")
    designer.set_cell("Islet#2", "copies", "4", table="habitats")
    path.write_text(deck.replace("Islet,2,1", "Islet,4,1"), encoding="utf-8")
    with pytest.raises(StudyError, match="another program"):
        designer.do("save")
    assert designer["unsaved"][0]["clash"].endswith("so it may be another.")


def test_a_refusal_names_no_file_of_the_studios_own(opened):
    designer = opened('game = "e_lele"')
    for number in (1, 2, 3):
        designer.set_cell(f"Islet#{number}", "name", "Stack", table="habitats")
    designer.do("add_card", table="birds")
    with pytest.raises(StudyError, match=r"Nothing was saved: .*the edited table, row") as refusal:
        designer.do("save")
    assert ".studio" not in str(refusal.value)


def test_a_table_beside_the_deck_loses_no_row(opened, tmp_path):
    deck = "name,points,,Run,Cost\nWren,1,,50,12\nRobin,2,,100,19\nHawk,3,,200,31\n,,,500,60\n"
    designer = opened(with_cards('"deck.csv"'), deck=deck)
    designer.do("remove_card", table="cards", card="Robin", is_added=False)
    assert "now reads study_cards.csv" in designer.do("save")[1]
    assert (tmp_path / "deck.csv").read_text() == deck and list(cards_of(designer)) == [
        "Wren",
        "Hawk",
    ]


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_a_link_stays_a_link_and_a_read_only_file_stays_as_it_is(opened, tmp_path):
    real = tmp_path / "real.toml"
    real.write_text(STUDY)
    (tmp_path / "study.toml").symlink_to(real)
    designer = opened(None)
    designer.set("rounds", 7)
    real.chmod(0o440)
    with pytest.raises(StudyError, match="read-only"):
        designer.do("save")
    real.chmod(0o640)
    designer.do("save")
    assert designer.path.is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert "rounds = 7" in real.read_text()


def test_a_restart_loses_nothing(opened):
    designer = opened()
    designer.set("rounds", 9)
    designer.do("pin", name="long")
    designer.set("wage", "oops")
    designer.do("add_card", table="cards")
    designer.do("watch_party", players=3, policy="skilled")
    parts = ("unsaved", "controls", "grids", "questions", "fault")
    before = [designer[part] for part in parts]
    assert [opened(None)[part] for part in parts] == before


def test_a_damaged_draft_is_set_aside(opened):
    designer = opened()
    draft_file(designer.path).write_text('{"edits": [')
    assert "damaged_draft.json" in opened(None)["study"]["remark"]


def test_a_study_is_open_in_one_studio_at_a_time(opened):
    with pytest.raises(StudyError, match="another studio"):
        Desk(opened(f'game = "{DIAL}"').path, Board())
