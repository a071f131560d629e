"""Changes values in a study's text, and leaves its comments, order and spacing as they are.

tomlkit edits one statement at a time here. Given a whole file, it would gather `[[variants]]` that
stand apart, and put a new key under the comment that opens the next section.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import tomlkit

Place = tuple[str | int, ...]
"""The keys that lead to a value. A number is an entry of a list of tables."""

_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^\\"])*"' r"|'''.*?'{3,5}|'[^']*'|(#[^\n]*\n)", re.DOTALL
)


@dataclass(frozen=True)
class _Statement:
    """`place` is where its `keys` lead, from the top of the file."""

    text: str
    kind: Literal["header", "value", "remark"] = "remark"
    place: Place = ()
    keys: tuple[str, ...] = ()


class TomlText:
    """Of text that is valid TOML, with plain line ends."""

    def __init__(self, text: str) -> None:
        self._statements = list(_statements_in(text))

    @property
    def text(self) -> str:
        return "".join(statement.text for statement in self._statements)

    @property
    def document(self) -> dict[str, Any]:
        return tomllib.loads(self.text)

    def set(self, place: Place, value: Any) -> None:
        if (at := self._holder_of(place)) is None:
            self.remove(place)
            self._add(place, value)
            return
        parsed, container, rest = self._opened(at, place)
        for key in reversed(rest[1:]):
            value = {key: value}
        _put(container, rest[0], value)
        self._rewrite(at, parsed.as_string())

    def remove(self, place: Place) -> None:
        """Its comments stay, on lines of their own."""
        at = self._holder_of(place)
        if at is not None and self._statements[at].place != place:
            parsed, container, rest = self._opened(at, place)
            del container[rest[0]]
            self._rewrite(at, parsed.as_string())
            return
        kept = (
            "".join(_comments_in(each.text)) if each.place[: len(place)] == place else each.text
            for each in self._statements
        )
        self._replace(0, len(self._statements), "".join(kept))

    def append(self, name: str, entry: Mapping[str, Any]) -> None:
        """To a list of tables, such as `[[variants]]`."""
        if (at := self._holder_of((name,))) is not None:
            parsed, container, _ = self._opened(at, (name,))
            container[name].append(_item(entry))
            self._replace(at, at + 1, parsed.as_string())
            return
        own = [at for at, each in enumerate(self._statements) if each.place[:1] == (name,)]
        at = own[-1] + 1 if own else len(self._statements)
        lines = "".join(_line((key,), value) for key, value in entry.items())
        self._replace(at, at, f"\n[[{_dotted((name,))}]]\n{lines}")

    def _holder_of(self, place: Place) -> int | None:
        values = ((at, each) for at, each in enumerate(self._statements) if each.kind == "value")
        return next((at for at, each in values if place[: len(each.place)] == each.place), None)

    def _opened(self, at: int, place: Place) -> tuple[tomlkit.TOMLDocument, Any, Place]:
        """The statement, its innermost part on the way to the place, and the keys from there."""
        statement = self._statements[at]
        parsed = tomlkit.parse(statement.text)
        container: Any = parsed
        rest: Place = (*statement.keys, *place[len(statement.place) :])
        while rest[1:] and (isinstance(rest[0], int) or rest[0] in container):
            container, rest = container[rest[0]], rest[1:]
        return parsed, container, rest

    def _add(self, place: Place, value: Any) -> None:
        statements = self._statements
        headers = [at for at, each in enumerate(statements) if each.kind == "header"]
        around = [
            at for at in headers if place[: len(statements[at].place)] == statements[at].place
        ]
        header = max(around, key=lambda at: len(statements[at].place), default=-1)
        stop = next((at for at in headers if at > header), len(statements))
        keys = place[len(statements[header].place) :] if around else place
        values = [at for at in range(header + 1, stop) if statements[at].kind == "value"]
        if not around and keys[1:] and all(statements[at].keys[0] != keys[0] for at in values):
            section = f"\n[{_dotted(keys[:-1])}]\n{_line(keys[-1:], value)}"
            self._replace(len(statements), len(statements), section)
            return
        # A starter study has each rule as a comment, under the lines that explain it.
        hint = re.compile(rf"\s*#\s*{re.escape(str(keys[0]).partition('.')[0])}\s*=")
        hints = [at for at in range(header + 1, stop) if hint.match(statements[at].text)]
        at = (hints[:1] or values[-1:] or [header])[0] + 1
        self._replace(at, at, _line(keys, value))

    def _rewrite(self, at: int, text: str) -> None:
        """Comments that have lost their places go above it."""
        lost = Counter(_comments_in(self._statements[at].text)) - Counter(_comments_in(text))
        self._replace(at, at + 1, "".join([*lost.elements(), text]))

    def _replace(self, start: int, stop: int, text: str) -> None:
        texts = [statement.text for statement in self._statements]
        self._statements = list(_statements_in("".join([*texts[:start], text, *texts[stop:]])))


def _statements_in(text: str) -> Iterator[_Statement]:
    lines = iter(f"{line}\n" for line in text.removesuffix("\n").split("\n"))
    table: Place = ()
    entries: Counter[Place] = Counter()
    for line in lines:
        if line.strip()[:1] in ("", "#"):
            yield _Statement(line)
        elif line.lstrip().startswith("["):
            table = _place_of_header(line, entries)
            yield _Statement(line, "header", table)
        else:
            while _parsed(line) is None:
                line += next(lines)
            signs = (sign.end() for sign in re.finditer("=", line))
            keys = _keys_in(next(filter(None, (_parsed(f"{line[:end]} 0") for end in signs))))
            yield _Statement(line, "value", (*table, *keys), keys)


def _parsed(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _keys_in(nested: Any) -> tuple[str, ...]:
    if not (isinstance(nested, dict) and nested):
        return ()
    ((key, inner),) = nested.items()
    return (key, *_keys_in(inner))


def _place_of_header(line: str, entries: Counter[Place]) -> Place:
    """`entries` counts those of each list of tables so far."""
    keys = _keys_in(tomllib.loads(line))
    place: Place = ()
    for depth, key in enumerate(keys, 1):
        place += (key,)
        if depth == len(keys) and line.lstrip().startswith("[["):
            entries[place] += 1
        if entries[place]:
            place += (entries[place] - 1,)
    return place


def _comments_in(text: str) -> list[str]:
    return list(filter(None, _STRING_OR_COMMENT.findall(text)))


def _put(container: Any, key: str | int, value: Any) -> None:
    """A list of the same length keeps its layout, and the comments beside its entries."""
    old = container[key] if isinstance(key, int) else container.get(key)
    if isinstance(old, list) and isinstance(value, list) and len(old) == len(value):
        for at, entry in enumerate(value):
            _put(old, at, entry)
    else:
        container[key] = _item(value)


def _item(value: Any) -> Any:
    if isinstance(value, Mapping):
        pairs = (f"{_dotted((key,))} = {_item(entry).as_string()}" for key, entry in value.items())
        return tomlkit.value(f"{{ {', '.join(pairs)} }}" if value else "{}")
    if isinstance(value, list):
        return tomlkit.value(f"[{', '.join(_item(entry).as_string() for entry in value)}]")
    return tomlkit.item(value)


def _dotted(keys: Place) -> str:
    return ".".join(tomlkit.key(str(key)).as_string() for key in keys)


def _line(keys: Place, value: Any) -> str:
    return f"{_dotted(keys)} = {_item(value).as_string()}\n"
