"""How the learned players of a study's own cells were trained, and where that fell short."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from analysis.findings.evidence import Evidence
from analysis.measures.figures import BASELINE


@dataclass(frozen=True)
class HowTrained:
    """The lists have each different value once. `adapted` counts the variants trained for."""

    baseline_games: list[int]
    teachers: list[str]
    trainings: int
    adapted: int
    most_adapting_games: int


class Shortfall(NamedTuple):
    """`lost` of the trainings of the player of this `name`, in one cell."""

    variant: str
    players: int
    policy: str
    name: str
    lost: int


@dataclass(frozen=True)
class ScriptStandsIn:
    """The worst cases come first."""

    scripts: list[str]
    trainings: int
    cases: list[Shortfall]


def _records(evidence: Evidence) -> Iterator[tuple[dict[str, Any], str, dict[str, Any]]]:
    """Each cell's learners: the cell, the player's name, and the record of its training."""
    for cell in evidence.manifest["cells"]:
        for name, key in cell.get("trainings", {}).items():
            yield cell, name, evidence.manifest["trainings"][key]


def _baseline_games(record: dict[str, Any]) -> int:
    apart = 0 if record["adapted"] else sum(each["games"] for each in record["trainings"])
    return record["foundation_games"] + apart


def how_trained(evidence: Evidence) -> Iterator[HowTrained]:
    records = [record for _, _, record in _records(evidence)]
    adapted = [
        (cell["variant"], sum(each["games"] for each in record["trainings"]))
        for cell, _, record in _records(evidence)
        if record["adapted"] and cell["variant"] != BASELINE
    ]
    at_home = [record for record in records if not record["adapted"]]
    if records:
        yield HowTrained(
            sorted({_baseline_games(record) for record in at_home or records}),
            sorted({record["teacher"] for record in records if record["teacher"]}),
            len(records[0]["trainings"]),
            len({variant for variant, _ in adapted}),
            max((games for _, games in adapted), default=0),
        )


def script_stands_in(evidence: Evidence) -> Iterator[ScriptStandsIn]:
    cases, scripts, trainings = [], set(), 0
    for cell, name, record in _records(evidence):
        if lost := sum(each["fell_back"] for each in record["trainings"]):
            cases.append(Shortfall(cell["variant"], cell["players"], cell["policy"], name, lost))
            scripts.add(record["script"])
            trainings = len(record["trainings"])
    if cases:
        yield ScriptStandsIn(sorted(scripts), trainings, sorted(cases, key=lambda case: -case.lost))
