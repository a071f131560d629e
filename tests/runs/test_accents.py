"""Excel needs a byte order mark for accents, and plain `csv` takes one for part of a heading."""

import codecs
import json

import pytest

import analysis
from analysis.runs import integrity
from tests.helpers import dial

pytestmark = pytest.mark.xdist_group("dial")
TABLES = ("summary.csv", "variants.csv")


def run_with_variant(name, folder):
    return dial(folder, games=300, variants=[{"name": name, "rules": {"rounds": 6}}])


@pytest.mark.parametrize(("name", "marked"), [("Möwe", True), ("Gull", False)])
def test_results_are_marked_only_if_they_have_accents(name, marked, tmp_path):
    run = run_with_variant(name, tmp_path)
    for table in TABLES:
        content = (tmp_path / table).read_bytes()
        assert (content.startswith(codecs.BOM_UTF8), name.encode() in content) == (marked, True)
    assert set(run.summary["variant"]) == {"baseline", name}
    assert run.summary.columns[0].isascii()


def test_a_folder_with_accents_as_the_first_release_wrote_it_is_intact(tmp_path):
    summary = run_with_variant("Möwe", tmp_path).summary
    for path in (tmp_path / table for table in TABLES):
        path.write_bytes(path.read_bytes().removeprefix(codecs.BOM_UTF8))
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    del manifest["checksums"]
    manifest["results"] = integrity.results_hash(manifest, (tmp_path / "summary.csv").read_bytes())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert analysis.load(tmp_path).summary.equals(summary)
