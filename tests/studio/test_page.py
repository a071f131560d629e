"""The studio as a designer has it in Chromium. BIRDSIM_SCREENSHOTS names a folder for pictures."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.helpers import DIAL
from tests.report.browser import Browser
from tests.studio.clients import STUDY, Server

pytestmark = [
    pytest.mark.xdist_group("studio page"),
    pytest.mark.slow,
    pytest.mark.skipif(
        os.name != "posix" or not shutil.which("chromium"), reason="needs chromium on the PATH"
    ),
]
HOSTILE = '<img src=x onerror="document.title=1">'


class Page(Browser):
    def has(self, selector, text=""):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.until(f"{found}.some(it => it.textContent.includes({json.dumps(text)}))")

    def settles(self):
        self.until(
            "!document.querySelector('.old') && !!document.querySelector('[data-done=true]')"
        )

    def enter(self, selector, text):
        self.type(selector, text)
        self.press("Enter")

    def figure(self, key, column="value"):
        self.settles()
        return self.each(f"#figures [data-key='{key}'] .{column}", "it.firstChild.textContent")[0]

    def looks_right(self, state):
        if folder := os.environ.get("BIRDSIM_SCREENSHOTS"):
            self.screenshot(Path(folder, f"{state}.png"))
        too_wide = self.each("html, .page", "it.scrollWidth - it.clientWidth")
        assert max(too_wide) <= 0, state
        nameless = self.each(
            "input, select, button",
            "(it.ariaLabel || it.labels?.length || it.localName == 'button' && it.textContent)"
            " ? '' : it.outerHTML",
        )
        assert not any(nameless), state


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    page = Page(tmp_path_factory.mktemp("profile"))
    yield page
    page.close()


@pytest.fixture
def visit(chromium, tmp_path):
    servers = []

    def visit_(text=None, width=1280, height=800):
        if text:
            (tmp_path / "study.toml").write_text(text, encoding="utf-8")
        servers.append(Server(tmp_path, *["study.toml"] * (tmp_path / "study.toml").exists()))
        chromium.server = servers[-1]
        return chromium.open(servers[-1].address, width, height=height)

    yield visit_
    assert chromium.told("Runtime.exceptionThrown") == []
    assert not [e for e in chromium.told("Log.entryAdded") if e["entry"]["source"] == "security"]
    asked = [event["request"]["url"] for event in chromium.told("Network.requestWillBeSent")]
    assert all(url.startswith(("http://127.0.0.1:", "data:")) for url in asked)
    chromium.open("about:blank")
    for server in servers:
        server.__exit__()


def test_from_a_game_to_a_change_a_sweep_a_target_and_a_report(visit, tmp_path):
    page = visit()
    page.has("#games button", "Birdy Call")
    page.looks_right("home")
    page.click("#games button", "Birdy Call")
    before = float(page.figure("length"))
    assert "printed 3" in page.each("[data-key=hawkwards]")[0]
    page.looks_right("baseline")
    page.drag("#set-hawkwards-slider", 0.33, 0.55)
    page.has(".yours", "Hawkwards: from 3 to 5")
    assert float(page.figure("length")) > before == float(page.figure("length", "before"))
    page.has("#figures [data-key=length] .badge", "matters")
    page.looks_right("change")

    page.enter("#set-species", "3")
    page.has("[data-key=species] .problem")
    page.has("#figures.old .answer", "5 hawkwards")
    page.looks_right("cannot be dealt")
    page.click("[data-key=species] .reset")
    page.settles()

    page.enter("#pin input", "rowdy")
    page.has(".yours", "This is the baseline")
    page.click("#tab-versions")
    page.click("[data-key=peacocks] .sweep")
    page.has("#versions table", "9 peacocks")
    page.has("#versions table", "rowdy")
    page.settles()
    assert page.each("#versions svg.chart", "1") == [1]
    page.looks_right("versions")

    page.click("#tab-tools")
    page.enter("#add-target [name=most]", "1")
    page.has("#targets .missed")
    page.click("#report")
    page.has("#errand[data-state=running]")
    page.looks_right("working")
    page.has("#errand[data-state=done]")
    page.click("#save")
    page.has("#unsaved", "all saved")
    saved = (tmp_path / "birdy_call.toml").read_text()
    assert 'peacocks = "0..9"' in saved and "length = { max = 60 }" in saved and "rowdy" in saved
    page.open(page.each("#errand a", "it.href")[0])
    assert "rowdy" in page.each(".glance table")[0] and page.each("th button")


def test_a_reload_a_restart_and_an_edit_on_disk(visit, tmp_path):
    page = visit(STUDY)
    page.has("#set-rounds")
    page.enter("#set-rounds", "7")
    page.has(".yours", "from 5 to 7")
    page.open(page.server.address, 1280).has(".yours", "from 5 to 7")
    page.server.stop()
    page.has("#message", "The studio has stopped")
    page.looks_right("stopped")
    visit().has(".yours", "from 5 to 7")
    (tmp_path / "study.toml").write_text(STUDY.replace("rounds = 5", "rounds = 6"))
    page.has("#clashes", "changed this to 6")
    assert (page.figure("length", "before"), page.figure("length")) == ("12.0", "14.0")
    page.click("#save")
    page.has("#message", "Nothing was saved")
    page.looks_right("clash")
    page.click("#clashes button", "Keep the file’s")
    page.until("document.querySelector('#set-rounds').value == 6")
    (tmp_path / "study.toml").write_text("game = “oops”")
    page.has("#unreadable", "curly quotes")
    page.looks_right("unreadable")


def test_the_grid_by_keyboard_and_names_that_stay_text(visit, tmp_path):
    title = json.dumps(HOSTILE)
    page = visit(STUDY.replace('"A dial"', title).replace('"star"', title))
    page.has("#tab-cards")
    page.click("#tab-cards")
    page.enter("#cell-0-0", HOSTILE)
    page.press("End", "ArrowRight")
    assert page.value("document.activeElement.ariaLabel") == "B, points"
    page.send("Input.insertText", text="lots")
    page.press("ArrowDown")
    page.has("#page-cards .problem", "B, points")
    assert page.each("[aria-invalid=true]", "it.id") == ["cell-1-1"]
    assert page.value("document.activeElement.id") == "cell-2-1"
    page.looks_right("bad cell")
    page.enter("#cell-1-1", "400")
    page.click("#add-card")
    page.until("document.activeElement.value == 'New card'")
    assert page.each(".grid [tabindex='0']", "it.id") == ["cell-4-0"]
    page.settles()
    page.looks_right("cards")
    page.enter("#pin input", HOSTILE)
    page.click("#tab-versions")
    page.has("#versions table", HOSTILE)
    for tab in ("players", "tools", "study", "play"):
        page.click(f"#tab-{tab}")
        assert page.each("img") == []
    assert page.each("h1") == [HOSTILE] and page.value("document.title") != "1"


def test_each_cell_of_a_wide_grid_is_under_its_heading_and_can_be_seen(visit):
    page = visit('game = "wingspan"\ngames = 100\npolicy = "random"', 768, 1024)
    page.has("#tab-cards")
    page.click("#tab-cards")
    left = "Math.round(it.getBoundingClientRect().left)"
    assert page.each(".grid tbody tr:first-child > *", left) == page.each(".grid thead th", left)
    page.click("#cell-0-0")
    for _ in page.each(".grid thead th")[2:]:
        is_text = page.value("document.activeElement.type") == "text"
        page.press(*["End"] * is_text, "ArrowRight")
        box = page.value("document.activeElement.getBoundingClientRect().toJSON()")
        on_top = f"document.elementFromPoint({box['right'] - 4}, {box['top'] + 8})"
        assert page.value(f"{on_top} === document.activeElement")
    page.looks_right("wide grid")


def test_a_slider_by_keyboard_at_tablet_width(visit):
    page = visit(STUDY.replace("2000", "200_000").replace('"random"', '"skilled"'), 768, 1024)
    page.settles()
    for _ in range(20):
        page.press("Tab")
        if page.value("document.activeElement.id") == "set-rounds-slider":
            break
    page.press("ArrowRight", "ArrowRight")
    page.has(".yours", "from 5 to 7")
    assert page.figure("length") == "14.0"
    assert page.value("document.activeElement.id") == "set-rounds-slider"
    page.looks_right("tablet")
    for left, right in (("players", "versions"), ("cards", "tools"), ("study", "play")):
        page.click(f"#tab-{left}")
        page.click(f"#tab-{right}")
        page.looks_right(f"tablet {left}")


def test_intervals_narrow_as_games_come_in(visit):
    page = visit('game = "birdy_call"\ngames = 200_000\n[[lineup]]\nname = "child"')
    page.has("#figures")
    page.value("""window.widths = new Map();
        new MutationObserver(() => {
            const row = document.querySelector("#figures:not(.old) [data-key=tie_rate] .whisker");
            const played = document.querySelector(".played").dataset.played;
            if (row) widths.set(played, -parseFloat(row.style.left) - parseFloat(row.style.right));
        }).observe(document.body, { subtree: true, attributes: true })""")
    page.enter("#set-hawkwards", "5")
    page.has(".yours", "from 3 to 5")
    page.settles()
    widths = page.value("[...widths.values()]")
    assert len(widths) > 1 and widths[-1] < widths[0]


def test_stepping_through_a_game_and_playing_one(visit):
    small = "rules = { species = 3, seeds = [3, 4, 3], crows = 2, squirrels = 1 }"
    page = visit(f'game = "piepmatz"\ngames = 500\nplayers = 2\n{small}')
    page.settles()
    page.click("#tab-play")
    page.click(".notable", "A typical game")
    page.has(".stepper", "Move 0 of")
    page.click("#next-turn")
    page.has("#game h4", "Turn 1")
    assert page.each("#things b") and "unseen" not in page.each("#things")[0]
    page.looks_right("stepping")
    page.click("#sit")
    page.has("#moves button")
    assert "hand: 4 unseen" in page.each("#things")[0]
    page.looks_right("seat")
    made = 0
    while not page.each("#ending"):
        page.click("#moves button")
        made += 1
        page.has(f"#ending, #moves[data-choices='{made}'] button")
    page.looks_right("ending")
    page.click("#lay-open")
    page.has(".stepper", "Move 0 of")


def test_compiling_and_training_show_their_progress(visit, tmp_path):
    # A constant of its own, so that no earlier test has compiled it.
    source = Path(DIAL).read_text().replace("state.length == 0", f"state.length == {-os.getpid()}")
    (tmp_path / "fresh.py").write_text(source)
    page = visit(
        'game = "fresh.py"\npolicy = "learned"\npolicies.learned.training_games = 90_000_000'
    )
    page.has("#activity", "Compiling")
    page.has("#activity", "Training the learned player")
    page.looks_right("training")
