"""Whether the factions are level, on the whole and against each other."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from analysis.findings.evidence import Evidence
from analysis.measures import ordering
from analysis.measures.figures import BASELINE, FEWEST_DEALS, Figure, Party
from analysis.measures.scorecard import MET

_YARDSTICKS = ("faction_win_share", "faction_success_rate", "faction_score")
_EVEN = 0.5


@dataclass(frozen=True)
class FactionBalance:
    """Of one variant, in the party where the factions differ most clearly. Highest first.

    `is_off` means that the ends are shown to differ by enough to matter, and `is_level` that they
    are shown not to. `lopsided` is the clearest uneven match-up. `unjudged` played too seldom."""

    figures: list[Figure]
    is_off: bool
    is_level: bool
    lopsided: Figure | None
    unjudged: list[str]

    @property
    def is_alarming(self) -> bool:
        return self.is_off or self.lopsided is not None


@dataclass(frozen=True)
class FactionsInseparable:
    """Partners in every game have the same results, which would pass for level."""

    is_alarming = False


def faction_figures(evidence: Evidence, party: Party, variant: str = BASELINE) -> list[Figure]:
    """By wins, or by score in a game that can't be won."""
    by_measure = (evidence.standard(name, party, variant=variant) for name in _YARDSTICKS)
    return next(filter(None, by_measure), [])


def about_factions(evidence: Evidence) -> Iterator[FactionBalance | FactionsInseparable]:
    """Of the rules that the answer is about, and of a variant that it would pass for sound."""
    if not evidence.has_factions:
        return
    if "tuning" in evidence.manifest:
        yield from _balance(evidence, evidence.manifest["tuning"]["ranking"][0]["name"])
        return
    yield from _balance(evidence, BASELINE)
    is_aimed_at = any(target.measure in _YARDSTICKS for target in evidence.targets)
    if evidence.targets and not is_aimed_at:
        passing = [name for name in evidence.variants[1:] if evidence.status(name) == MET]
        found = (each for name in passing for each in _balance(evidence, name))
        faults = [each for each in found if isinstance(each, FactionBalance) and each.is_off]
        yield from sorted(faults, key=lambda each: _gap_range(evidence, each.figures))[-1:]


def _balance(evidence: Evidence, variant: str) -> Iterator[FactionBalance | FactionsInseparable]:
    every = [faction_figures(evidence, party, variant) for party in evidence.parties]
    every = [figures for figures in every if figures]
    if not every:
        return
    every = [figures for figures in every if not _always_play_together(evidence, figures)]
    if not every:
        yield FactionsInseparable()
        return
    judged = [[figure for figure in figures if figure.n >= FEWEST_DEALS] for figures in every]
    comparable = [figures for figures in judged if len(figures) > 1]
    if not comparable:
        yield FactionBalance([], False, False, None, [])
        return
    clearest = max(comparable, key=lambda figures: _gap_range(evidence, figures))
    yield FactionBalance(
        ordering.highest_first(clearest),
        is_off=_gap_range(evidence, clearest)[0] > 1,
        is_level=all(_gap_range(evidence, figures)[1] <= 1 for figures in comparable),
        lopsided=_lopsided(evidence, variant),
        unjudged=[f.group for f in every[judged.index(clearest)] if f.n < FEWEST_DEALS],
    )


def _always_play_together(evidence: Evidence, figures: list[Figure]) -> bool:
    players = figures[0].players
    return evidence.contests[players].is_common and len(figures) == players


def _gap_range(evidence: Evidence, figures: list[Figure]) -> tuple[float, float]:
    """The least and the most by which the best is above the worst.

    At 1, they lie a tolerance to either side of the middle."""
    lows, highs = ordering.joint_bounds(figures)
    middle = math.fsum(figure.estimate for figure in figures) / len(figures)
    unit = 2 * evidence.tolerances.of(figures[0].measure, "", middle)
    return (max(lows) - min(highs)) / unit, (max(highs) - min(lows)) / unit


def _lopsided(evidence: Evidence, variant: str) -> Figure | None:
    matchups = [f for f in evidence.select("matchup", variant=variant) if f.n >= FEWEST_DEALS]
    if not matchups:
        return None
    lows, _ = ordering.joint_bounds(matchups)
    low, clearest = max(zip(lows, matchups, strict=True), key=lambda pair: pair[0])
    return clearest if low > _EVEN + evidence.tolerances.of("matchup", "", _EVEN) else None
