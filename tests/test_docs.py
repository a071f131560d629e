import re
import runpy
import tomllib

import pytest

from analysis.study.reading import read_study
from simcore.loading import built_in_names
from tests.helpers import PECK, PIG, ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.mark.parametrize("name", built_in_names())
def test_a_games_page_matches_its_declaration(name):
    page_of = runpy.run_path(str(ROOT / "scripts" / "game_pages.py"))["page_of"]
    assert (ROOT / "docs/games" / f"{name}.md").read_text("utf-8") == page_of(name), "make docs"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)


def test_the_example_study_is_valid():
    assert read_study(tomllib.loads(blocks("docs/study.md", "toml")[0]), {}).cells


def test_the_guides_code_is_the_examples_code():
    examples = PIG.read_text("utf-8") + PECK.read_text("utf-8")
    for line in "".join(blocks("docs/your-own-game.md", "python")).splitlines():
        assert line in examples or line.startswith("from simcore import")
