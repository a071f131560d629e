"""Which file a table is in, and whatever else it takes to find it there."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from simcore.common.places import InFile
from simcore.common.spelling import folded, match, unknown
from simcore.sheets.errors import FileError
from simcore.sheets.sheet import Sheet

_KEYS = ("file", "sheet", "columns")
_FORMS = (
    'a file\'s name in quotes, or { file = "a.xlsx", sheet = "Pond", columns = { name = "Title" } }'
)


def names_a_file(value: Any) -> bool:
    """Whether this is `{ file = … }`, which is one value and no group of keys."""
    if not isinstance(value, Mapping):
        return False
    file = value.get(match("file", map(str, value)))
    return isinstance(file, Path) or (isinstance(file, str) and "." in file)


@dataclass(frozen=True)
class TableFile:
    """`key` is the rule or the study's key that names the file, and `file` its name as given there.

    `columns` maps our columns to the file's headings; to "" where the file has no such column.
    A game's default is named in Python, in a file in the folder `named_in`."""

    key: str
    file: str
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    named_in: Path | None = None

    @classmethod
    def of(cls, key: str, value: Any, named_in: Path | None = None) -> Self:
        given = dict(value) if isinstance(value, Mapping) else {"file": value}
        for name in given:
            if match(str(name), _KEYS) is None:
                raise FileError(unknown("key", str(name), _KEYS))
        file, sheet, columns = (given.get(match(name, given) or name) for name in _KEYS)
        columns = {} if columns is None else columns
        headings = columns.values() if isinstance(columns, Mapping) else [None]
        if not (
            isinstance(file, str | Path)
            and isinstance(sheet, str | None)
            and all(isinstance(heading, str) for heading in headings)
        ):
            raise FileError(f"allowed: {_FORMS}.")
        return cls(key, str(file), sheet, dict(columns), named_in)

    @property
    def label(self) -> str:
        """The same for two that name the same table. For a plain path it is that path."""
        return self._as_toml() if self.sheet or self.columns else self.file

    @property
    def short_name(self) -> str:
        """For a variant's name, which charts cut short: what tells two apart comes first."""
        details = [f"{column} from {heading}" for column, heading in self.columns.items()]
        details += [f"sheet {self.sheet}"] if self.sheet else []
        return f"{' and '.join(details)} of {self.file}" if details else self.file

    def line(self, sheet: str | None = None, **columns: str) -> str:
        """What to write for this table, with these settled too. It goes on a line of its own."""
        settled = replace(self, sheet=sheet or self.sheet, columns={**self.columns, **columns})
        if self.named_in:
            path = Path(self.file).absolute()
            if path.is_relative_to(self.named_in):
                path = path.relative_to(self.named_in)
            parts = [f'"file": Path(__file__).parent / {_quoted(path.as_posix())}']
            parts += [f"{_quoted(name)}: {_quoted(value)}" for name, value in settled._details()]
            return f"\n    {{{', '.join(parts)}}}  # in table(...), in place of the path"
        return f"\n    {self.key} = {settled._as_toml()}"

    def _details(self) -> list[tuple[str, Any]]:
        return [(name, value) for name in _KEYS[1:] if (value := getattr(self, name))]

    def _as_toml(self) -> str:
        return _inline({"file": self.file, **dict(self._details())})

    def named_sheet(self, sheets: list[Sheet]) -> Sheet | None:
        """The sheet that was asked for, hidden or not; None if none was."""
        if self.sheet is None:
            return None
        by_name = {sheet.name: sheet for sheet in sheets}
        if sheets[0].delimiter:
            raise FileError("a CSV file has no sheets. Take out sheet.", InFile(sheets[0].path))
        if (name := match(self.sheet, by_name)) is None:
            raise FileError(unknown("sheet", self.sheet, by_name), InFile(sheets[0].path))
        return by_name[name]


def heading_key(heading: str) -> str:
    """A form in which case, spacing and punctuation don't count."""
    return re.sub(r"[\W_]", "", folded(heading)) or heading.strip()


def _quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _inline(section: Mapping[str, Any]) -> str:
    parts = [
        f"{key if re.fullmatch(r'[A-Za-z0-9_-]+', key) else _quoted(key)}"
        f" = {_inline(value) if isinstance(value, Mapping) else _quoted(value)}"
        for key, value in section.items()
    ]
    return f"{{ {', '.join(parts)} }}"
