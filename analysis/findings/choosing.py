"""Chooses a run's findings and puts them in order. No words are chosen here."""

from dataclasses import dataclass
from typing import TypeVar

from analysis.findings import (
    baseline,
    caveats,
    effects,
    factions,
    games_needed,
    playtests,
    targets,
    training,
)
from analysis.findings.evidence import Evidence
from analysis.questions.analysis import Finding

F = TypeVar("F")


@dataclass(frozen=True)
class Findings:
    """`answer` opens the report, `caveats` has the gravest first, and sections tell `details`."""

    answer: list[Finding]
    caveats: list[Finding]
    details: list[Finding]

    def of(self, kind: type[F]) -> list[F]:
        return [finding for finding in self.details if isinstance(finding, kind)]


def choose_findings(evidence: Evidence) -> Findings:
    concluded = [(each, each.conclude(evidence)) for each in evidence.analyses]
    of_analyses = [finding for each, found in concluded for finding in found[: each.told]]
    doubts = [finding for each, found in concluded for finding in found if each.is_caveat(finding)]
    headlines, fits = effects.headline_effects(evidence), playtests.playtest_fits(evidence)
    of_baseline = list(baseline.about_baseline(evidence))
    of_playtests = list(playtests.about_playtests(evidence, fits))
    of_result = list(baseline.about_the_result(evidence))
    of_factions = list(factions.about_factions(evidence))
    refusal = games_needed.too_few(evidence)
    answer: list[Finding]
    if refusal:
        answer = [refusal]
    elif "tuning" in evidence.manifest:
        answer = [*targets.about_tuning(evidence), *of_playtests]
    elif evidence.has_variants:
        answer = [*effects.about_effects(evidence, headlines), *targets.about_targets(evidence)]
        answer += [*of_result, *of_baseline, *of_analyses, *of_playtests]
    else:
        # Without variants, the analyses and the playtests are what the study asks about.
        answer = [*of_result, *of_analyses, *of_playtests]
        answer += [*targets.about_targets(evidence), *of_baseline]
    if not refusal:
        # After tuning, the verdict on the search still comes first.
        at = 1 if "tuning" in evidence.manifest else 0
        answer[at:at] = [found for found in of_factions if found.is_alarming]
        answer += [found for found in of_factions if not found.is_alarming]
    warnings = list(caveats.gravest_first(evidence, doubts))
    details: list[Finding] = [
        *filter(None, [refusal]),
        *headlines,
        *of_result,
        *of_factions,
        *of_baseline,
        *(finding for _, found in concluded for finding in found),
        *fits,
        *training.how_trained(evidence),
        *playtests.not_compared(evidence),
        *caveats.abnormal_ends(evidence),
        *(warning for warning in warnings if isinstance(warning, caveats.Assumed)),
    ]
    return Findings(answer, warnings, details)
