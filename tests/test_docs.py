import ast
import re
import runpy
import tomllib

import pytest

import analysis
import simcore
from analysis.commands.studies import read_study
from simcore.engine.loading import built_in_names
from tests.helpers import EXAMPLES, ROOT, birdsim

PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
REFERENCE = runpy.run_path(str(ROOT / "scripts" / "reference_page.py"))
ENTRIES = [entry for entries in REFERENCE["topics"]().values() for entry in entries]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


@pytest.mark.parametrize("name", built_in_names())
def test_a_games_page_matches_its_declaration(name):
    page_of = runpy.run_path(str(ROOT / "scripts" / "game_pages.py"))["page_of"]
    assert (ROOT / "docs/games" / f"{name}.md").read_text("utf-8") == page_of(name), "make docs"


def test_the_reference_page_matches_the_docstrings():
    assert (ROOT / "docs/reference.md").read_text("utf-8") == REFERENCE["page"](), "make docs"


def test_the_reference_page_has_every_public_name_once():
    public = [*simcore.__all__, *(f"analysis.{name}" for name in analysis.__all__)]
    public += [f"Run.{name}" for name in dir(analysis.Run) if not name.startswith("_")]
    assert sorted(entry.name for entry in ENTRIES) == sorted(public)


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_a_public_name_explains_itself_and_each_parameter(entry):
    summary, sections = REFERENCE["parsed"](entry.doc)
    assert summary
    described = REFERENCE["described"]([*sections.get("Args", []), *sections.get("Attributes", [])])
    assert {p.name for p in entry.parameters or ()} <= {name.lstrip("*") for name in described}


def test_the_examples_in_the_reference_are_python():
    for example in blocks("docs/reference.md", "python"):
        assert ast.parse(example).body


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)


def test_the_example_study_is_valid():
    assert read_study(tomllib.loads(blocks("docs/study.md", "toml")[0]), {}).cells


def test_the_guides_code_is_the_examples_code():
    examples = "".join(path.read_text("utf-8") for path in EXAMPLES.glob("*.py"))
    for line in "".join(blocks("docs/your-own-game.md", "python")).splitlines():
        assert line.partition("  #")[0].strip() in examples


@pytest.mark.slow
def test_the_guide_leads_to_a_game_that_runs(tmp_path, monkeypatch):
    steps = blocks("docs/your-own-game.md", "python")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pig.py").write_text("\n".join(steps[:5]), "utf-8")
    assert birdsim("new", "pig.py").exit_code == 0
    briefly = ("--set", "policies.learned.training_games=1000", "--games", 1000)
    assert birdsim("run", "pig.toml", "--no-report", *briefly).exit_code == 0
    scoring, game = steps[4].split("GAME")
    with_policies = [*steps[:4], scoring, steps[5], f"GAME{game[:-2]}{steps[6]})"]
    (tmp_path / "pig.py").write_text("\n".join(with_policies), "utf-8")
    assert birdsim("run", "pig.toml", "--no-report", "--set", "policy=timid").exit_code == 0
