"""Findings in words. Each module registers its kinds of finding with `in_words`."""

from analysis.findings.caveats import PlayedAtRandom
from analysis.findings.results import Results
from analysis.report import analyses
from analysis.report.sentences import (
    baseline,
    caveats,
    effects,
    factions,
    playtests,
    targets,
    training,
)
from analysis.report.wording import as_caveat, in_words

__all__ = [
    "analyses",
    "answer",
    "baseline",
    "caveats",
    "effects",
    "factions",
    "notices",
    "playtests",
    "targets",
    "training",
    "warnings",
]


def notices(results: Results) -> list[str]:
    """What must be known before the answer is read."""
    doubts = results.findings.caveats
    return [in_words(doubt, results) for doubt in doubts if isinstance(doubt, PlayedAtRandom)]


def answer(results: Results) -> list[str]:
    return [in_words(finding, results) for finding in results.findings.answer]


def warnings(results: Results) -> list[str]:
    return [as_caveat(finding, results) for finding in results.findings.caveats]
