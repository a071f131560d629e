"""How the game plays under the study's own rules."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from analysis.findings.results import Results
from analysis.measures.figures import MATTERS, Figure
from analysis.report import findings
from analysis.report import wording as w
from analysis.report.blocks import (
    Block,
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
from analysis.report.charts.style import NARROW, tall
from analysis.report.sections.variants import CHANGE_HEADER, change_row

_MOST_PANELS = 6


def panels(
    results: Results,
    chart: Callable[..., Any],
    size: tuple[float, float] = NARROW,
    most: int = _MOST_PANELS,
) -> Iterator[Block]:
    """The chart for each player count and policy."""
    for players, policy in results.parties[:most]:
        yield Chart(partial(chart, results, players=players, policy=policy), size)
    if len(results.parties) > most:
        yield note(
            f"The first {most} of {len(results.parties)} player counts and policies are drawn."
        )


def _by_party(results: Results, title: str, lines: dict[str, list[Figure]], most: int = 40) -> Html:
    """A line for each measure, and a column for each player count and policy."""

    def cells(figures: list[Figure]) -> Iterator[Estimate]:
        found = {
            (figure.players, figure.policy): w.estimate_text(results, figure) for figure in figures
        }
        return (Estimate(found.get(party, "")) for party in results.parties)

    header = (title, *(w.party_name(results, party) for party in results.parties))
    return grid(
        header, [(name, *cells(figures)) for name, figures in lines.items() if figures], most
    )


def seats(results: Results) -> Iterator[Block]:
    yield heading("Who wins at the baseline")
    yield paragraph(findings.seat_sentence(results))
    yield from panels(results, charts.seats)
    if results.lineup:
        yield heading("The lineup", 3)
        yield from panels(results, charts.lineup)
    lines = {"Best seat less worst": results.at_baseline("seat_gap")}
    for name in (*results.lineup, "others"):
        for measure in ("player_win_share", "player_score"):
            figures = results.at_baseline(measure, group=name)
            lines[w.capitalised(w.measure_name(measure, name))] = figures
    yield _by_party(results, "", lines)


def length(results: Results) -> Iterator[Block]:
    yield heading("How long games last, and how they end")
    is_fixed = all(len(results.bins("length", party)) == 1 for party in results.parties)
    if is_fixed and not any(abs(figure.diff) > 0 for figure in results.select("length")):
        yield paragraph("Every simulated game at one player count had the same length.")
    else:
        yield from panels(results, charts.length, (4.4, 3.3))
    unit = results.game["length_unit"]
    names = {
        "length": "Mean",
        "length_p10": "Short (1 in 10)",
        "length_p50": "Median",
        "length_p90": "Long (1 in 10)",
    }
    lines = {f"{name}, {unit}": results.at_baseline(measure) for measure, name in names.items()}
    for name, end in results.game["ends"].items():
        lines[f"{end['doc']} (“{w.plain(name)}”)"] = results.at_baseline("end", group=name)
    yield _by_party(results, "At the baseline", lines)


def scores(results: Results) -> Iterator[Block]:
    yield heading("Margins, ties and points")
    players, policy = results.parties[0]
    yield Chart(partial(charts.margins, results, players=players, policy=policy))
    if charts.point_sources(results):
        yield Chart(partial(charts.points, results), tall(len(charts.point_bars(results)) + 2))
    lines = {
        "Winning margin, points": results.at_baseline("margin"),
        "Games with a shared win": results.at_baseline("tie_rate"),
        "Seat 1’s score": results.at_baseline("score", group="seat_1"),
    }
    yield _by_party(results, "At the baseline", lines)


def counters(results: Results) -> Iterator[Block]:
    declared = results.game["counters"]
    if not declared:
        return
    yield heading("What happens in a game")
    yield note("The game’s own counts at the baseline, as means for one game.")
    single, histograms = {}, {}
    for name, counter in declared.items():
        title = counter["doc"] + ", for one player" * counter["per_seat"]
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
    moved = [r for name in declared for r in results.select(name, verdict=MATTERS, versus="")]
    for figure in sorted(moved, key=lambda figure: -abs(figure.diff) / results.tolerance(figure)):
        strongest.setdefault(figure.key, figure)
    if strongest:
        changes = grid(
            CHANGE_HEADER, [change_row(results, figure) for figure in strongest.values()]
        )
        yield folded_away("The largest change measured in each count", changes)
