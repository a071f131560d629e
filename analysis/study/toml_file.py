"""Reads a study's TOML, with hints for the slips that word processors and Windows cause."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from analysis.study import limits
from analysis.study.errors import StudyError, located
from simcore.common.places import AtKey, InFile
from simcore.sheets.table_file import names_a_file
from simcore.sheets.text import decode, read_bytes

_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)")
_SWITCH = re.compile(r"(true|yes|x)\b(?!\s*\w)|(false|no)\b(?!\s*\w)", re.IGNORECASE)
_MOST_REPAIRS = 50
_DEEPEST_KEY = 40
_MOST_BITS = 14_000
_HINTS = (
    (r"[“”„‘’]", 'The line has curly quotes. Type straight ones (").'),
    (r'"[^"]*\\', "A backslash starts an escape inside double quotes. Use forward slashes."),
    (r"=\s*-?[\d.]+\s*\.\.", 'A range goes in quotes: "0..6".'),
    (r"=\s*\d+,\d", "Write decimals with a point and thousands as 200_000; a list goes in [ ]."),
    (r"^[^\"'#=]*[^\x00-\x7f][^=]*=", "A key with accents goes in quotes."),
    (r"=\s*[A-Za-z][^\"']*$", "Text goes in quotes."),
)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(study_bytes(path), path)[0]


def study_bytes(path: Path) -> bytes:
    with located():
        return read_bytes(path, limits.STUDY_BYTES)


def parse_toml(content: bytes, path: Path) -> tuple[dict[str, Any], str]:
    """Also the text as it was parsed, which is valid TOML."""
    with located():
        lines = decode(content, path).split("\n")
    for number, line in enumerate(lines, 1):
        # The parser takes time and memory that grow with the square of a key's depth.
        if "=" in line or "[" in line:
            key = re.sub(r'"[^"]*"|\'[^\']*\'|#.*', "", line)
            if any(part.count(".") > _DEEPEST_KEY for part in re.split(r"[=,]", key)):
                raise StudyError("a key has too many dots.", InFile(path, line=number))
    for _ in range(_MOST_REPAIRS):
        try:
            text = "\n".join(lines)
            return tomllib.loads(text), text
        except RecursionError:
            raise StudyError("lists or tables are nested too deeply.", InFile(path)) from None
        except ValueError as error:  # The parser's own, or Python's for a number of 4,300 digits
            _repair_or_explain(lines, str(error), path)
    raise StudyError("write switches as true or false.", InFile(path))


def _repair_or_explain(lines: list[str], message: str, path: Path) -> None:
    place = _PLACE.search(message)
    if place is None and "end of document" not in message:
        raise StudyError(f"not valid TOML: {message[:200]}.", InFile(path))
    index, column = (int(place[1]) - 1, int(place[2]) - 1) if place else (len(lines) - 1, 0)
    line = lines[index]
    switch = _SWITCH.match(line, column)
    if switch and message.startswith("Invalid value"):
        lines[index] = line[:column] + ("true" if switch[1] else "false") + line[switch.end() :]
        return
    line = line[:200]
    hint = next((f"\n{hint}" for pattern, hint in _HINTS if re.search(pattern, line)), "")
    problem = _PLACE.sub("", message)
    raise StudyError(f"not valid TOML: {problem}.\n    {line}{hint}", InFile(path, line=index + 1))


def parse_value(text: str) -> Any:
    """A value typed on the command line: TOML if it is that, and otherwise text."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def flattened(section: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value with its dotted key, however the key was written."""
    for key, value in section.items():
        if isinstance(value, Mapping) and value and not names_a_file(value):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def shown(value: Any) -> str:
    """A value as it appears in a variant's name."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key} = {shown(entry)}' for key, entry in value.items())}}}"
    return str(value)


def refuse_huge_numbers(value: Any, key: str = "") -> None:
    """Python won't print a number of thousands of digits, so no later message could show it."""
    if isinstance(value, Mapping):
        for name, entry in value.items():
            refuse_huge_numbers(entry, f"{key}.{name}" if key else name)
    elif isinstance(value, list):
        for entry in value:
            refuse_huge_numbers(entry, key)
    elif isinstance(value, int) and value.bit_length() > _MOST_BITS:
        raise StudyError("the number is far too large.", AtKey(key))
