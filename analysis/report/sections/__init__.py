"""The report's sections, in order. One that has nothing to say yields nothing."""

from collections.abc import Callable, Iterator

from analysis.findings.results import Results
from analysis.report import games_needed
from analysis.report.blocks import Block
from analysis.report.sections import baseline, closing, extras, opening, variants

Section = Callable[[Results], Iterator[Block]]


def _of_findings(section: Section) -> Section:
    """Left out of a study that is too small to have any."""
    return lambda results: iter(()) if games_needed.too_few(results) else section(results)


SECTIONS: dict[str, Section] = {
    "answer": opening.answer,
    "setup": opening.setup,
    "tuning": _of_findings(variants.tuning),
    "scorecard": _of_findings(variants.scorecard),
    "effects": _of_findings(variants.effects),
    "seats": _of_findings(baseline.seats),
    "length": _of_findings(baseline.length),
    "scores": _of_findings(baseline.scores),
    "counters": _of_findings(baseline.counters),
    "skill": _of_findings(extras.skill),
    "luck": _of_findings(extras.luck),
    "tension": _of_findings(extras.tension),
    "cards": _of_findings(extras.cards),
    "choices": _of_findings(extras.choices),
    "assumptions": _of_findings(extras.assumptions),
    "playtests": _of_findings(closing.playtests),
    "examples": closing.examples,
    "next_playtest": _of_findings(closing.next_playtest),
    "provenance": closing.provenance,
}
