"""What tuning, pricing and calibrating last found, kept so that a restart doesn't lose it."""

import contextlib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from analysis.runs.files import write_atomically
from analysis.studio.editing.draft import scratch_folder


class Outcome(BaseModel):
    """`glance` is HTML. It is not kept, since a folder may come from anyone."""

    answer: list[str]
    trust: str
    changes: dict[str, Any]
    calibration: dict[str, Any] | None = None
    glance: str = Field("", exclude=True)


_BY_KIND = TypeAdapter(dict[str, Outcome])


class Outcomes:
    def __init__(self, study: Path) -> None:
        self._path = scratch_folder(study) / "outcomes.json"
        self.by_kind: dict[str, Outcome] = {}
        with contextlib.suppress(OSError, ValidationError):
            kept = _BY_KIND.validate_json(self._path.read_bytes())
            self.by_kind = {k: each.model_copy(update={"glance": ""}) for k, each in kept.items()}

    @property
    def shown(self) -> dict[str, Any]:
        return {kind: dict(outcome) for kind, outcome in self.by_kind.items()}

    def keep(self, kind: str, news: dict[str, Any]) -> None:
        self.by_kind = self.by_kind | {kind: Outcome.model_validate(news)}
        with contextlib.suppress(OSError):
            write_atomically({self._path: _BY_KIND.dump_json(self.by_kind)})
