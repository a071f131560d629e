"""How the game plays under the study's own rules."""

from collections.abc import Iterator
from functools import partial

from analysis.findings.baseline import AtBaseline
from analysis.findings.results import Results
from analysis.measures.figures import MATTERS, Figure
from analysis.measures.measure import Unit
from analysis.report import wording as w
from analysis.report.blocks import (
    Block,
    Cell,
    Chart,
    Estimate,
    Html,
    folded_away,
    grid,
    heading,
    note,
    paragraph,
)
from analysis.report.charts import baseline as charts
from analysis.report.charts.style import tall
from analysis.report.display import panels
from analysis.report.sections.variants import CHANGE_HEADER, change_line

_MOST_PANELS = 6


def _by_party(results: Results, title: str, lines: dict[str, list[Figure]], most: int = 40) -> Html:
    """A line for each measure, and a column for each party."""

    def cells(figures: list[Figure]) -> Iterator[Estimate]:
        found = {figure.party: w.estimate(results, figure) for figure in figures}
        return (found.get(party, Estimate("")) for party in results.parties)

    header = (title, *(w.party_name(results, party) for party in results.parties))
    filled: list[list[Cell]] = [
        [name, *cells(figures)] for name, figures in lines.items() if figures
    ]
    return grid(header, filled, most)


def _captioned(results: Results, *units: Unit) -> dict[str, list[Figure]]:
    """The baseline's figures for the measures in these units that ask to be listed."""
    lines: dict[str, list[Figure]] = {}
    for measure in (m for unit in units for m in results.measures if m.caption and m.unit is unit):
        unit = "" if measure.is_share else w.unit_of(results, measure.name)
        for figure in results.at_baseline(measure.name):
            caption = ", ".join(filter(None, (measure.caption, w.plain(figure.group), unit)))
            lines.setdefault(caption, []).append(figure)
    return lines


def seats(results: Results) -> Iterator[Block]:
    yield heading("Who wins at the baseline")
    yield paragraph(w.in_words(results.findings.of(AtBaseline)[0].seats, results))
    yield from panels(results, charts.seats, most=_MOST_PANELS)
    if results.lineup:
        yield heading("The lineup", 3)
        yield from panels(results, charts.lineup, most=_MOST_PANELS)
    lines = {"Best seat less worst": results.at_baseline("seat_gap")}
    for name in (*results.lineup, "others"):
        for measure in ("player_win_share", "player_score"):
            figures = results.at_baseline(measure, group=name)
            lines[w.capitalised(results.measures[measure].in_words(name))] = figures
    yield _by_party(results, "", lines)


def length(results: Results) -> Iterator[Block]:
    yield heading("How long games last, and how they end")
    is_fixed = all(len(results.bins("length", party)) == 1 for party in results.parties)
    if is_fixed and not any(abs(figure.diff) > 0 for figure in results.select("length")):
        yield paragraph("Every simulated game at one player count had the same length.")
    else:
        yield from panels(results, charts.length, (4.4, 3.3), _MOST_PANELS)
    lines = _captioned(results, Unit.LENGTH)
    for name, end in results.game["ends"].items():
        lines[f"{end['doc']} (“{w.plain(name)}”)"] = results.at_baseline("end", group=name)
    yield _by_party(results, "At the baseline", lines)


def scores(results: Results) -> Iterator[Block]:
    yield heading("Margins, ties and points")
    players, policy = results.parties[0]
    yield Chart(partial(charts.margins, results, players=players, policy=policy))
    if charts.point_sources(results):
        yield Chart(partial(charts.points, results), tall(len(charts.point_bars(results)) + 2))
    lines = _captioned(results, Unit.POINTS, Unit.SHARE, Unit.COUNT)
    lines["Seat 1’s score"] = results.at_baseline("score", group="seat_1")
    yield _by_party(results, "At the baseline", lines)


def counters(results: Results) -> Iterator[Block]:
    declared = results.game["counters"]
    if not declared:
        return
    yield heading("What happens in a game")
    yield note("The game’s own counts at the baseline, as means for one game.")
    single, histograms = {}, {}
    for name, counter in declared.items():
        title = f"{counter['doc']}, for one player" if counter["per_seat"] else counter["doc"]
        by_label: dict[str, list[Figure]] = {}
        for figure in results.at_baseline(name, group="all"):
            by_label.setdefault(figure.versus, []).append(figure)
        if "" in by_label:
            single[title] = by_label[""]
        elif by_label:
            histograms[title] = by_label
    if single:
        yield _by_party(results, "", single)
    for title, lines in histograms.items():
        if len(lines) > 25:
            lines = dict(sorted(lines.items(), key=lambda line: -line[1][0].estimate))
        yield folded_away(title, _by_party(results, "", lines, 25))
    strongest: dict[str, Figure] = {}
    moved = [f for name in declared for f in results.select(name, verdict=MATTERS, versus="")]
    for figure in sorted(moved, key=results.size_in_tolerances, reverse=True):
        strongest.setdefault(figure.key, figure)
    if strongest:
        changes = grid(
            CHANGE_HEADER, [change_line(results, figure) for figure in strongest.values()]
        )
        yield folded_away("The largest change measured in each count", changes)
