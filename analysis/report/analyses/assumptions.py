"""Do the findings survive other bots and other assumed numbers?"""

from collections.abc import Iterator
from functools import partial

from analysis.findings.results import Results
from analysis.measures.figures import BASELINE, MATTERS, UNDECIDED, Figure
from analysis.questions.analyses.assumptions import (
    GROWS,
    HOLDS,
    MEASURE,
    REVERSES,
    SHRINKS,
    Robustness,
    is_level,
)
from analysis.report import wording as w
from analysis.report.blocks import Block, Chart, heading, note, paragraph
from analysis.report.charts import marks, style
from analysis.report.charts.style import COLOURS, Axes, tall
from analysis.report.display import Display, figures_for_chart

_EXCEPTIONS = {
    REVERSES: "reverses",
    SHRINKS: "shrinks",
    GROWS: "matters",
    UNDECIDED: "is undecided",
}


def _subject(results: Results, claim: Figure) -> str:
    if is_level(results, claim):
        return w.capitalised(w.name_of(results, claim))
    if claim.variant == BASELINE:
        return f"The distance of {w.name_of(results, claim)} from an equal share"
    return f"The effect of “{claim.variant}” on {w.name_of(results, claim)}"


def _sentence(found: Robustness, results: Results) -> str:
    subject, tried = _subject(results, found.claim), len(found.retests)
    if not tried:
        return f"{subject} has no other policy or assumed number to be tested under."
    holding = found.scenarios(HOLDS)
    holds = "holds" if found.claim.verdict == MATTERS else "is too small to matter"
    verbs = _EXCEPTIONS
    if is_level(results, found.claim):
        holds, verbs = "stays about the same", _EXCEPTIONS | {GROWS: "changes"}
    if len(holding) == tried == 1:
        return f"{subject} {holds} under {holding[0]}, the one alternative tried."
    if len(holding) == tried:
        return f"{subject} {holds} under all {tried} other bots and assumed numbers tried."
    exceptions = [
        f"{verb} under {w.listed(names, 4)}"
        for outcome, verb in verbs.items()
        if (names := found.scenarios(outcome))
    ]
    sentence = f"{subject} {'; it '.join(exceptions)}."
    if holding:
        sentence += f" It {holds} under {len(holding)} of the {tried} tried."
    return sentence


@w.as_caveat.register
def _reversal(found: Robustness, results: Results) -> str:
    scenarios = w.listed(found.scenarios(REVERSES), 4)
    return f"{_subject(results, found.claim)} reverses under {scenarios}."


def _section(results: Results) -> Iterator[Block]:
    yield heading("Should you believe it?")
    yield note(
        "The headline comparisons, run again with other bots and with each assumed number at the"
        " low and the high end of what is plausible, one at a time."
    )
    findings = results.findings.of(Robustness)
    yield from (paragraph(_sentence(found, results)) for found in findings)
    for number, found in enumerate(findings, 1):
        if found.retests:
            yield Chart(partial(_chart, results, finding=number), tall(len(found.retests) + 3))


def _chart(results: Results, ax: Axes = None, *, finding: int = 1) -> Axes:
    """A headline finding under other bots and assumed numbers.

    Args:
        finding: Which of the tested findings, from 1.
    """
    figures_for_chart(results, MEASURE, None, "assumptions")
    ax, found = style.styled(ax, "x"), results.findings.of(Robustness)[finding - 1]
    claim, retests = found.claim, found.retests
    names = ["as studied", *(f"{each.figure.versus}: {each.outcome}" for each in retests)]
    marks.draw_changes(results, ax, [claim, *(each.figure for each in retests)], names)
    as_studied = claim.diff * w.scale_of(results, claim.measure)
    ax.axvline(as_studied, color=COLOURS[1], linestyle="--", linewidth=0.9)
    title = f"{_subject(results, claim)}{w.at_party(results, claim)}"
    across = f"Change ({w.change_unit(results, claim.measure)})"
    return style.label(ax, title, across, "", _sentence(found, results))


DISPLAY = Display(_sentence, _section, {"assumptions": _chart})
