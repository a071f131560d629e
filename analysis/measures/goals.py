"""Targets and tolerances: what the designer wants of each measure."""

from collections.abc import Mapping
from dataclasses import dataclass

from analysis.measures.figures import Figure
from analysis.measures.registry import Measures

SHARE_TOLERANCE = 0.01
RELATIVE_TOLERANCE = "5%"
_SHARE_OF_THE_RARER_OUTCOME = 0.2
_LEAST_SHARE_TOLERANCE = 0.0005


def tolerance_when_rare(share: float) -> float:
    scaled = _SHARE_OF_THE_RARER_OUTCOME * min(share, 1 - share)
    return max(_LEAST_SHARE_TOLERANCE, scaled) if scaled < SHARE_TOLERANCE else SHARE_TOLERANCE


@dataclass(frozen=True)
class Target:
    """With no group, every group of the measure must comply."""

    measure: str
    group: str
    min: float | None = None
    max: float | None = None

    @property
    def key(self) -> str:
        return f"{self.measure}.{self.group}" if self.group else self.measure

    def covers(self, figure: Figure) -> bool:
        return figure.measure == self.measure and self.group in ("", figure.group)


@dataclass(frozen=True)
class Tolerances:
    """`given` are the study's own, by `measure` or `measure.group`."""

    given: Mapping[str, float | str]
    measures: Measures

    def of(self, measure: str, group: str, baseline: float) -> float:
        """The smallest difference that matters."""
        declared = self.measures[measure]
        usual = declared.tolerance or (SHARE_TOLERANCE if declared.is_share else RELATIVE_TOLERANCE)
        if declared.matters_when_rare:
            usual = tolerance_when_rare(baseline)
        value = self.given.get(f"{measure}.{group}", self.given.get(measure, usual))
        if not isinstance(value, str):
            return value
        # Nothing could ever be shown to lie inside a tolerance of zero.
        return float(value.rstrip("%")) / 100 * abs(baseline) or SHARE_TOLERANCE

    def of_change(self, figure: Figure) -> float:
        return self.of(figure.measure, figure.group, figure.reference)
