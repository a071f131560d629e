"""Findings in words. Each module registers its kinds of finding with `in_words`."""

from analysis.findings.results import Results
from analysis.report import analyses
from analysis.report.sentences import baseline, caveats, effects, factions, playtests, targets
from analysis.report.wording import as_caveat, in_words

__all__ = [
    "analyses",
    "answer",
    "baseline",
    "caveats",
    "effects",
    "factions",
    "playtests",
    "targets",
    "warnings",
]


def answer(results: Results) -> list[str]:
    return [in_words(finding, results) for finding in results.findings.answer]


def warnings(results: Results) -> list[str]:
    return [as_caveat(finding, results) for finding in results.findings.caveats]
