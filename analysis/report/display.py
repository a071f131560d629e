"""How a deeper analysis is shown, and what the displays share."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from analysis.findings.results import Results
from analysis.measures.figures import Figure, Party
from analysis.questions.analysis import AboutParty
from analysis.report import wording as w
from analysis.report.blocks import Block, Chart, heading, note, paragraph
from analysis.report.charts.style import NARROW, Axes
from analysis.study.errors import StudyError

MOST_PANELS = 4
_MOST_PARTIES_TOLD = 8

P = TypeVar("P", bound=AboutParty)


@dataclass(frozen=True)
class Display:
    """Its module, under `analyses/`, has the analysis's name and calls it `DISPLAY`.

    Attributes:
        sentence: One finding in words, from the finding and the results.
        section: Its section of the report, which is left out unless the study asked for it.
        charts: Each becomes a method of `Run`, with `plot_` before its name.
    """

    sentence: Callable[[Any, Results], str]
    section: Callable[[Results], Iterator[Block]]
    charts: Mapping[str, Callable[..., Axes]]

    def in_words(self, finding: Any, results: Results) -> str:
        sentence = self.sentence(finding, results)
        if isinstance(finding, AboutParty) and len(results.parties) > 1:
            return f"At {w.party_name(results, finding.party)}: {sentence}"
        return sentence


def opening(results: Results, title: str, kind: type[AboutParty]) -> Iterator[Block]:
    yield heading(title)
    for finding in results.findings.of(kind)[:_MOST_PARTIES_TOLD]:
        yield paragraph(w.in_words(finding, results))


def finding_at(results: Results, kind: type[P], party: Party) -> P:
    return next(finding for finding in results.findings.of(kind) if finding.party == party)


def figures_for_chart(
    results: Results, measure: str, party: Party | None, analysis: str
) -> list[Figure]:
    figures = results.select(measure, party)
    if not figures:
        raise StudyError(f'this chart needs analyses = ["{analysis}"] in the study.')
    return figures


def with_rivals(results: Results) -> list[Party]:
    return [party for party in results.parties if not results.contests[party.players].is_common]


def panels(
    results: Results,
    chart: Callable[..., Any],
    size: tuple[float, float] = NARROW,
    most: int = MOST_PANELS,
    parties: list[Party] | None = None,
) -> Iterator[Block]:
    """The chart for each party, or for each of these."""
    parties = results.parties if parties is None else parties
    for players, policy in parties[:most]:
        yield Chart(partial(chart, results, players=players, policy=policy), size)
    if len(parties) > most:
        yield note(f"The first {most} of {len(parties)} player counts and policies are drawn.")
