"""Functions written out for one game. Compiled code can't loop over a record's fields."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from simcore.kit.marks import inlined

_FILE = str(Path(__file__).with_name("<generated>"))


def generated(signature: str, body: Iterable[str], **names: Any) -> Any:
    """`signature` is such as `hide(state, viewer)`, and `names` are what the `body` uses."""
    source = "\n    ".join((f"def {signature}:", *body, "pass"))
    # Stored games are keyed by source text, which for this function is in no file.
    namespace = {"__name__": __name__, "__source__": source.encode(), **names}
    exec(compile(source, _FILE, "exec"), namespace)
    return inlined(namespace[signature.partition("(")[0]])
