"""Matching names as people type them, and small pieces of the messages about them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_OKINA_LOOKALIKES = str.maketrans(dict.fromkeys("ʻʼ‘’`", "'"))


def folded(name: str) -> str:
    """A form in which case, spacing, and the way an accent or ʻokina was typed don't count."""
    text = unicodedata.normalize("NFKC", name).casefold().translate(_OKINA_LOOKALIKES)
    return re.sub(r"[\s_\-]+", "_", text.strip())


def match(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one is a spelling of."""
    names = list(known)
    if name in names:
        return name
    wanted = folded(name)
    return next((candidate for candidate in names if folded(candidate) == wanted), None)


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known name, with a space before it, or nothing."""
    by_folded = {folded(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(folded(name)[:100], by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[close[0]]!r}?" if close else ""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that is not among those allowed."""
    names = list(dict.fromkeys(known))
    listed = ", ".join(names[:40]) + (", …" if len(names) > 40 else "")
    allowed = f"Allowed: {listed}." if names else "There are none."
    return f"unknown {kind} {name[:100]!r}.{nearest(name, names)} {allowed}"
