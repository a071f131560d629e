"""From what was typed into a box to a value, and back."""

import contextlib
import re
from typing import Any

from analysis.study.toml_file import shown
from simcore.common.errors import RefusedValueError
from simcore.kit.settings import Setting
from simcore.sheets.text import tidy

Typed = bool | str

_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{0,15})?|\.\d{1,15})")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,_ ]\d{3})+")


def plain_text(typed: str) -> str:
    """As a study or a table would give it back."""
    return " ".join(re.sub(r"[\0-\x1f\x7f]", " ", tidy(typed)).split())


def number_in(typed: str) -> Any:
    """The text itself if it is none. A comma may mark thousands, or else decimals."""
    text = plain_text(typed).replace("−", "-")
    text = re.sub(r"[,_ ]", "", text) if _THOUSANDS.fullmatch(text) else text.replace(",", ".")
    if not _NUMBER.fullmatch(text):
        return plain_text(typed)
    return int(float(text)) if float(text).is_integer() else float(text)


def value_of(setting: Setting, typed: Typed) -> Any:
    """One that the setting refuses is kept all the same, so that the page can say why."""
    value: Any = typed
    if isinstance(typed, str):
        value = text = plain_text(typed)
        if setting.kind in ("int", "float"):
            value = number_in(text)
        elif setting.kind == "numbers":
            value = [number_in(entry) for entry in re.findall(r"[^\s,;/\[\]]+", text)]
        elif setting.kind == "names":
            joint = "[|,]" if setting.choices else r"\|"
            value = [name.strip() for name in re.split(joint, text) if name.strip()]
    with contextlib.suppress(RefusedValueError):
        return setting.accept(value)
    return value


def as_typed(value: Any) -> Typed:
    if isinstance(value, list | tuple):
        joint = " | " if any(isinstance(entry, str) for entry in value) else ", "
        return joint.join(map(shown, value))
    return value if isinstance(value, bool) else "" if value is None else shown(value)


def values_in(typed: str) -> str | list[Any]:
    """For a sweep: "0 to 6", "0 to 1 by 0.25", or "1, 2, 5"."""
    text = plain_text(typed)
    if found := re.fullmatch(r"(\S+?) ?(?:\.\.|…| to ) ?(\S+)(?: by (\S+))?", text):
        first, last, step = (part and number_in(part) for part in found.groups())
        return f"{first}..{last}" + ("" if step is None else f" by {step}")
    switches = {"on": True, "true": True, "off": False, "false": False}
    # A bare comma may be part of a number, if there is another mark between the values.
    joint = next((mark for mark in (";", ", ") if mark in text), ",")
    entries = filter(None, (entry.strip(" ,") for entry in text.split(joint)))
    return [switches.get(entry.lower(), number_in(entry)) for entry in entries]


def values_as_typed(values: Any) -> str:
    if isinstance(values, str):
        return re.sub(r"\s*(\.\.|…)\s*", " to ", values)
    if not isinstance(values, list):
        return shown(values)
    return ", ".join(("off", "on")[v] if isinstance(v, bool) else shown(v) for v in values)
