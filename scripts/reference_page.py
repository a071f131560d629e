"""Writes docs/reference.md from the public names and their Google-style docstrings."""

import ast
import inspect
import itertools
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from typing import Any

import analysis
import simcore

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
_OPENING = """# Reference

Every public name. [Your own game](your-own-game.md) shows how those of `simcore` fit together,
and [commands](commands.md#from-python) shows those of `analysis` at work. `make docs` writes this
page from the docstrings.
"""
_OF_SIMCORE = {
    "The game": "Game GameRules GameState Result End finish seat_after team_of faction_of"
    " tell tell_to Cards",
    "Rules and card tables": "rule names seat_traits table card Row column RuleError",
    "Moves": "Moves move SEAT Options",
    "Zones": "zone number Deck move_card move_card_at swap_piles pass_piles show forget knows"
    " EVERYONE",
    "Policies": "Policy PolicyWeights weight card_weights Search",
    "Records and counters": "Record array Array counter seat_counter",
    "Chance": "Chance Stream below uniform happens exponential normal",
    "Piles": "Pile pile piles put put_copies draw take take_in_order find move_cards shuffle"
    " shuffle_in sort swap_into_hand cards_in",
    "Secrets written by hand": "TABLE is_hidden redeal reshuffle conceal conceal_hands",
    "Memory and bits": "local local_array clear copy_record count_bits lowest_bit inlined",
}
_OF_ANALYSIS = ("run", "tune", "calibrate", "load", "against", "compare", "StudyError")
_HEADING = re.compile(r"([A-Z][a-z]+(?: [A-Za-z]+)?):")
_PLAIN = (bool, int, float, str, type(None))
_WIDTH = 100


@dataclass(frozen=True)
class Entry:
    """`parameters` is None for what a user doesn't call: a constant, a property, a base class."""

    name: str
    doc: str
    parameters: list[Parameter] | None = None


def topics() -> dict[str, list[Entry]]:
    found = {
        f"simcore: {topic.lower()}": [_of_simcore(name) for name in names.split()]
        for topic, names in _OF_SIMCORE.items()
    }
    found["analysis: studies"] = [
        _entry(f"analysis.{name}", getattr(analysis, name)) for name in _OF_ANALYSIS
    ]
    members = [name for name in dir(analysis.Run) if not name.startswith("_")]
    entries = [_entry(f"Run.{name}", getattr(analysis.Run, name)) for name in members]
    charts = [entry for entry in entries if entry.name.startswith("Run.plot_")]
    others = [entry for entry in entries if entry not in charts]
    found["analysis: a run"] = [_entry("analysis.Run", analysis.Run), *others]
    found["analysis: charts"] = charts
    return found


def _of_simcore(name: str) -> Entry:
    value = getattr(simcore, name)
    if inspect.isfunction(value) or (inspect.isclass(value) and value.__name__ == name):
        return _entry(name, value)
    return Entry(name, _doc_of_constant(name))


def _doc_of_constant(name: str) -> str:
    """Python keeps no docstring for a constant, so it is read from under the assignment."""
    for file in sorted((Path(simcore.__file__).parent / "kit").glob("*.py")):
        for pair in itertools.pairwise(ast.parse(file.read_bytes()).body):
            match pair:
                case ast.Assign([ast.Name(assigned)]), ast.Expr(ast.Constant(str(doc))):
                    if assigned == name:
                        return inspect.cleandoc(doc)
    return ""


def _entry(name: str, value: Any) -> Entry:
    # Not inspect.getdoc, which would pass a base class's docstring off as this one's.
    return Entry(name, inspect.cleandoc(value.__doc__ or ""), _parameters(value))


def _parameters(value: Any) -> list[Parameter] | None:
    never_made_by_users = (simcore.Record, analysis.Run, analysis.StudyError)
    if inspect.isclass(value) and issubclass(value, never_made_by_users):
        return None
    signature = (
        inspect.signature(value) if callable(value) else getattr(value, "__signature__", None)
    )
    if signature is None:
        return None
    return [parameter for parameter in signature.parameters.values() if parameter.name != "self"]


def parsed(doc: str) -> tuple[str, dict[str, list[str]]]:
    """The running text, and the lines under each heading such as `Args:`."""
    text: list[str] = []
    sections: dict[str, list[str]] = {}
    current = text
    for line in doc.splitlines():
        if heading := _HEADING.fullmatch(line):
            current = sections.setdefault(heading[1], [])
            continue
        if line and not line.startswith(" "):
            current = text
        current.append(line)
    dedented = {name: textwrap.dedent("\n".join(lines)) for name, lines in sections.items()}
    return "\n".join(text).strip(), {name: s.strip().splitlines() for name, s in dedented.items()}


def described(lines: list[str]) -> dict[str, str]:
    """Each `name: meaning`, whose meaning may go on in indented lines."""
    items = re.sub(r"\n\s+", " ", "\n".join(filter(None, lines))).splitlines()
    return {name: meaning.strip() for name, _, meaning in (item.partition(":") for item in items)}


def _default(value: Any) -> str:
    if inspect.isclass(value):
        return value.__name__
    parts = value if isinstance(value, tuple) else (value,)
    is_plain = all(isinstance(part, _PLAIN) for part in parts)
    return repr(value).replace("'", '"') if is_plain else "..."


def _arguments(parameters: list[Parameter]) -> Iterator[str]:
    """Without their types, which the descriptions give in words."""
    has_star = False
    for parameter in parameters:
        if parameter.kind is Parameter.VAR_POSITIONAL:
            has_star = True
        elif parameter.kind is Parameter.KEYWORD_ONLY and not has_star:
            has_star = True
            yield "*"
        bare = str(parameter.replace(annotation=Parameter.empty, default=Parameter.empty))
        is_required = parameter.default is Parameter.empty
        yield bare if is_required else f"{bare}={_default(parameter.default)}"


def _section(title: str, lines: list[str]) -> list[str]:
    if title in ("Example", "Examples"):
        language = "pycon" if lines[0].startswith(">>>") else "python"
        return [f"```{language}", *lines, "```"]
    if title in ("Args", "Attributes"):
        meanings = {name: text.replace("|", r"\|") for name, text in described(lines).items()}
        header = "Argument" if title == "Args" else "Attribute"
        rows = (f"| `{name}` | {meaning} |" for name, meaning in meanings.items())
        return [f"| {header} | Is |", "|---|---|", *rows]
    if title == "Raises":
        errors = (f"`{error}`: {when}" for error, when in described(lines).items())
        return [f"**Raises** {' '.join(errors)}"]
    return [f"**{title}:** {' '.join(line.strip() for line in lines)}"]


def _lines(entry: Entry) -> Iterator[str]:
    yield from (f"### `{entry.name}`", "")
    if entry.parameters is not None:
        call = f"{entry.name}({', '.join(_arguments(entry.parameters))})"
        yield from ("```text", textwrap.fill(call, _WIDTH, subsequent_indent="    "), "```", "")
    text, sections = parsed(entry.doc)
    yield from (text, "")
    for title, lines in sections.items():
        yield from (*_section(title, lines), "")


def page() -> str:
    by_topic = topics()
    lines = [_OPENING, "| Topic | Names |", "|---|---|"]
    for topic, entries in by_topic.items():
        anchor = topic.replace(":", "").replace(" ", "-")
        lines.append(f"| [{topic}](#{anchor}) | {', '.join(f'`{e.name}`' for e in entries)} |")
    lines.append("")
    for topic, entries in by_topic.items():
        lines += [f"## {topic}", "", *itertools.chain.from_iterable(map(_lines, entries))]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
