"""Versions and settings as a designer would say them: "no hawkwards", and not `hawkwards=0`."""

import functools
import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from analysis.findings.edits import Edit, is_number
from analysis.findings.evidence import Evidence
from analysis.measures.figures import BASELINE
from analysis.study.paths import is_the_studios
from analysis.study.toml_file import shown
from simcore.sheets.table_file import TableFile

_AFTER_THE_NOUN = re.compile(r" (?:per|of|in|to|at|for|on) ")
_NOT_PLURAL = ("ss", "us", "is")


def plain(name: str) -> str:
    return name.replace("_", " ")


def _noun_and_rest(name: str) -> tuple[str, str]:
    words = plain(name)
    found = _AFTER_THE_NOUN.search(words)
    return (words[: found.start()], words[found.start() :]) if found else (words, "")


def counts_things(name: str) -> bool:
    """Whether a number reads well before it, as with "crows" and "points per egg"."""
    noun, _ = _noun_and_rest(name)
    is_a_limit = noun.split(" ")[0] in ("max", "min", "most", "fewest")
    return noun.endswith("s") and not noun.endswith(_NOT_PLURAL) and not is_a_limit


def singular(name: str) -> str:
    noun, rest = _noun_and_rest(name)
    if noun.endswith(("species", "series")):
        return noun + rest
    if re.search(r"(ch|sh|x|ss|us)es$", noun):
        return noun[:-2] + rest
    if re.search(r"(?<!mag)(?<!zomb)(?<!cook)(?<=\w\w)[^aeiou]ies$", noun):
        return f"{noun[:-3]}y{rest}"
    return noun[:-1] + rest


def value_label(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return "/".join(map(value_label, value)) or "none"
    if isinstance(value, dict) and "file" not in value:
        return ", ".join(f"{value_label(each)} at {count}" for count, each in value.items())
    return shown(value).replace("-", "−") if is_number(value) else shown(value)


def so_many(number: float, name: str) -> str:
    if number == 0 and not name.startswith("no_"):
        return f"no {plain(name)}"
    return f"{value_label(number)} {singular(name) if number == 1 else plain(name)}"


def person(name: str) -> str:
    """A lineup's "child" is "the child", where "Anna" stays as she is."""
    is_a_common_noun = re.fullmatch(r"[a-z][a-z -]+", name) and not name.startswith(("the ", "a "))
    return f"the {name}" if is_a_common_noun and name not in ("me", "you") else name


def possessive(name: str) -> str:
    return f"{name}’" if name.endswith("s") else f"{name}’s"


def _in_games_of(edit: Edit) -> str:
    """Spelt out, since the 2 of "starting_powers.2" is easily taken for a seat."""
    return f" in {edit.part}-player games" if edit.part else ""


def setting_name(edit: Edit) -> str:
    """The thing that an edit sets, with no value."""
    name = plain(edit.name)
    if edit.kind == "entry":
        return f"entry {edit.part} of {name}"
    if edit.kind == "at count":
        return f"{name}{_in_games_of(edit)}"
    if edit.kind == "seat":
        return f"seat {edit.owner}’s {name}{_in_games_of(edit)}"
    if edit.kind == "cell":
        return f"{possessive(edit.part)} {name}"
    if edit.kind == "weight":
        return f"the {edit.owner} bot’s {name}"
    return f"{possessive(person(edit.owner))} {name}" if edit.owner else name


def setting_label(results: Evidence, key: str) -> str:
    """Of a key of the sweep."""
    return setting_name(results.edit(key, results.sweep[key][0]))


def file_label(swap: Edit) -> str:
    """As the study names it, but for the folders of a whole path."""
    file = TableFile.of(swap.name, swap.after)
    path = PurePath(file.file)
    if is_the_studios(path):
        return "the studio’s table"
    return (replace(file, file=path.name) if path.is_absolute() else file).short_name


def edit_label(edit: Edit, in_a_sentence: bool = False) -> str:
    value, name = value_label(edit.after), plain(edit.name)
    is_a_count = is_number(edit.after) and counts_things(edit.name)
    if edit.kind == "table":
        is_edited = is_the_studios(TableFile.of(edit.name, edit.after).file)
        return f"the edited {name}" if is_edited else f"the {name} of {file_label(edit)}"
    if edit.kind == "variant":
        return f"“{edit.after}”" if in_a_sentence else edit.after
    if edit.kind == "policy":
        return f"{person(edit.owner)} playing {value}"
    if edit.kind == "cell" and edit.name == "copies":
        return f"{so_many(edit.after, 'copies')} of {edit.part}"
    if edit.kind == "cell" and is_a_count:
        return f"{edit.part} at {so_many(edit.after, edit.name).replace('no ', '0 ', 1)}"
    if edit.kind in ("at count", "seat"):
        everywhere = edit_label(Edit("rule", edit.name, edit.before, edit.after), in_a_sentence)
        whose = f" for seat {edit.owner}" if edit.owner else ""
        return f"{everywhere}{whose}{_in_games_of(edit)}"
    if edit.owner or edit.part:
        return f"{setting_name(edit)} at {value}"
    if is_a_count:
        return so_many(edit.after, edit.name)
    if not in_a_sentence or not is_number(edit.after):
        return f"{name} {value}"
    if _AFTER_THE_NOUN.search(name) or name.endswith("s"):
        return f"{name} set to {value}"
    return f"{'an' if name[0] in 'aeio' else 'a'} {name} of {value}"


def _joined(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def _naming_edits(results: Evidence, variant: str) -> list[Edit]:
    changes = results.swept.get(variant) or results.changes(variant)
    return [results.edit(key, value) for key, value in changes.items()]


@functools.lru_cache(2)
def _labels(results: Evidence) -> dict[str, str]:
    """Of the variants that birdsim named. Two that would read alike keep their own names."""
    is_tuned = "tuning" in results.manifest
    labels = {
        variant["name"]: ", ".join(map(edit_label, _naming_edits(results, variant["name"])))
        for variant in results.manifest["variants"][1:]
        if variant["swept"] or is_tuned
    }
    uses = Counter(labels.get(name, name) for name in results.variants)
    return {name: label for name, label in labels.items() if uses[label] == 1}


@functools.lru_cache(2)
def _on_record(results: Evidence) -> dict[str, dict[str, str]]:
    """A comparison's versions, and its base too, keep the names that their own runs give them."""
    return {each["name"]: each for each in results.manifest["variants"] if "label" in each}


def version_label(results: Evidence, variant: str) -> str:
    """For a row of a table, or the side of a chart."""
    if recorded := _on_record(results).get(variant):
        return recorded["label"]
    return _labels(results).get(variant, variant)


def version_name(results: Evidence, variant: str) -> str:
    """For a sentence. A designer's own name is in quotes."""
    if recorded := _on_record(results).get(variant):
        return recorded["in_words"]
    if variant == BASELINE:
        return "the baseline"
    if variant not in _labels(results):
        return f"“{variant}”"
    return _joined(
        [edit_label(edit, in_a_sentence=True) for edit in _naming_edits(results, variant)]
    )


def with_version(results: Evidence, variant: str) -> str:
    is_nameless = variant == BASELINE and not _on_record(results)
    return "at the baseline" if is_nameless else f"with {version_name(results, variant)}"


def base_name(results: Evidence) -> str:
    """What changes are measured from: "the baseline", or a comparison's base."""
    return version_name(results, BASELINE)


def with_base(results: Evidence) -> str:
    return with_version(results, BASELINE)


def as_subject(results: Evidence, variant: str = BASELINE) -> str:
    """To open a sentence with, since "no crows meets every target" would mislead."""
    name = version_name(results, variant)
    is_a_name = name.startswith("“") or (variant == BASELINE and not _on_record(results))
    return name if is_a_name else f"the game with {name}"
