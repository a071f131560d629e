"""findings.json: each finding as its `kind` and its fields."""

import dataclasses
import json
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from analysis.findings import (
    baseline,
    box_time,
    calibration,
    caveats,
    compensation,
    effects,
    factions,
    games_needed,
    playtests,
    targets,
    training,
)
from analysis.findings.answers import (
    advice,
    disagreement,
    interaction,
    overshoot,
    prices,
    real_games,
    side_by_side,
    swaps,
    trend,
    unanswerable,
    versions,
)
from analysis.findings.choosing import Findings
from analysis.findings.spotlight import Spotlight
from analysis.questions.analyses import ANALYSES
from analysis.questions.analysis import Finding
from simcore.kit.records import memoized

EDITION = 7
"""Raise it when a finding's fields or the choosing change. Other editions are chosen afresh."""

_MODULES = (
    *(advice, baseline, box_time, calibration, caveats, compensation, disagreement, effects),
    *(factions, games_needed, interaction, overshoot, playtests, prices, real_games, side_by_side),
    *(swaps, targets, training, trend, unanswerable, versions),
)
KINDS: dict[str, type[Any]] = {
    kind.__name__: kind
    for module in _MODULES
    for kind in vars(module).values()
    if isinstance(kind, type)
    and dataclasses.is_dataclass(kind)
    and kind.__module__ == module.__name__
} | {each.finding.__name__: each.finding for each in ANALYSES.values()}

_LISTS = ("answer", "further", "caveats", "details")


@memoized
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    # pydantic takes a config only for a container. JSON has no NaN, so that is written as text.
    return TypeAdapter(list[kind], config=ConfigDict(ser_json_inf_nan="strings"))  # type: ignore[valid-type]


def _record(finding: Finding) -> dict[str, Any]:
    (fields,) = json.loads(_adapter(type(finding)).dump_json([finding]))
    return {"kind": type(finding).__name__, **fields}


def findings_bytes(findings: Findings) -> bytes:
    lists = {name: list(map(_record, getattr(findings, name))) for name in _LISTS}
    stored = {"edition": EDITION, **lists, "spotlight": _record(findings.spotlight)}
    return json.dumps(stored, ensure_ascii=False, indent=1).encode()


def read_findings(content: bytes) -> Findings | None:
    """None for those of another release, which this one can't put into words."""
    stored = json.loads(content)
    if stored["edition"] != EDITION:
        return None
    if any(record["kind"] not in KINDS for name in _LISTS for record in stored[name]):
        return None
    lists = {name: [_finding(record) for record in stored[name]] for name in _LISTS}
    (spotlight,) = _adapter(Spotlight).validate_python([stored["spotlight"]])
    return Findings(**lists, spotlight=spotlight)


def _finding(record: dict[str, Any]) -> Finding:
    return _adapter(KINDS[record["kind"]]).validate_python([record])[0]
