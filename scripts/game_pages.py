"""Fills in the end of each page under docs/games/ from the game's own declaration."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from analysis.study.declaration import declaration_of
from analysis.study.toml_file import shown
from simcore.engine.loading import built_in_names, load_game

PAGES = Path(__file__).parents[1] / "docs" / "games"
_START, _END = "<!-- declaration -->", "<!-- end of declaration -->"


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in rows]
    if lines:
        yield from (title, "", f"| {' | '.join(header)} |", f"|{'---|' * len(header)}")
        yield from (*(f"| {line} |" for line in lines), "")


def _default(setting: dict[str, Any]) -> str:
    if setting["kind"] == "table":
        return f"{len(setting['default'])} rows"
    return "required" if setting["default"] is None else f"`{shown(setting['default']) or ' '}`"


def _source(setting: dict[str, Any]) -> str:
    plausible = " to ".join(map(shown, setting["plausible"]))
    return f"{setting['source']} (plausibly {plausible})" if plausible else setting["source"]


def _reference(game: dict[str, Any]) -> Iterator[str]:
    for section, title in (("rules", "## What can be changed"), ("traits", "### Traits")):
        settings = game[section].items()
        rows = ((f"`{k}`", _default(s), _source(s), s["allowed"], s["doc"]) for k, s in settings)
        yield from _table(title, ("Key", "Default", "From", "Allowed", "Meaning"), rows)
    for key, rule in game["rules"].items():
        columns = rule.get("columns", {}).items()
        cells = ((f"`{k}`", _default(c), c["allowed"], c["doc"]) for k, c in columns)
        yield from _table(
            f"### The `{key}` table", ("Column", "Default", "Allowed", "Meaning"), cells
        )
    policies = ((f"`{name}`", doc) for name, doc in game["policies"].items())
    yield from _table("### Policies", ("Policy", "Plays"), policies)
    for section in ("ends", "counters"):
        entries = ((f"`{name}`", entry["doc"]) for name, entry in game[section].items())
        yield from _table(f"### {section.capitalize()}", ("Name", "Meaning"), entries)
    yield f"`birdsim games {game['name']}` also lists the policies' weights."


def page_of(name: str) -> str:
    before, _, rest = (PAGES / f"{name}.md").read_text(encoding="utf-8").partition(_START)
    reference = "\n".join(_reference(declaration_of(load_game(name).game)))
    return f"{before}{_START}\n{reference}\n{_END}{rest.partition(_END)[2]}"


if __name__ == "__main__":
    for game_name in built_in_names():
        (PAGES / f"{game_name}.md").write_text(page_of(game_name), encoding="utf-8")
