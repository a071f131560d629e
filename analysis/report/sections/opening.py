"""The first screen, and the findings in full that follow it."""

from collections.abc import Iterator
from functools import partial

from analysis.findings.answers.versions import Ranking
from analysis.findings.baseline import LineupOrder, side_shares
from analysis.findings.factions import FactionBalance
from analysis.findings.games_needed import TooFewGames
from analysis.findings.results import Results
from analysis.measures.figures import Party
from analysis.report import glance, sentences
from analysis.report import wording as w
from analysis.report.analyses import DISPLAYS
from analysis.report.blocks import (
    Block,
    Chart,
    Group,
    Html,
    Switch,
    View,
    bullets,
    flattened,
    grid,
    heading,
    note,
    paragraph,
)
from analysis.report.charts import baseline, distributions, kinds
from analysis.report.charts import opening as charts
from analysis.report.sections.setup import RECEIPTS_AT_THE_TOP, games_in
from analysis.report.sentences.terms import terms
from analysis.report.sentences.trust import comes_first, trust

_MOST_CELLS_IN_VIEWS = 6000
_USUAL = charts.WIDTH, charts.HEIGHT


def _of_the_result(results: Results) -> Chart:
    """A study with no variants: who wins, or else its lead figure."""
    party, lead = results.findings.spotlight.party, results.findings.spotlight.columns[0]
    if any(isinstance(each, LineupOrder) for each in results.findings.answer):
        return Chart(partial(baseline.lineup, results, **party._asdict()), _USUAL)
    is_about_sides = lead in ("seat_gap", "team_gap") and bool(side_shares(results, party))
    if is_about_sides and not (results.targets and len(results.parties) > 1):
        return Chart(partial(baseline.seats, results, **party._asdict()), _USUAL)
    if lead == "length" and len(results.parties) == 1:
        return Chart(partial(distributions.length, results), _USUAL)
    return Chart(partial(charts.parties, results), charts.size_for(len(results.parties)))


def _chart(results: Results) -> Chart:
    kind, told = results.findings.spotlight.chart, results.findings.answer
    if kind in DISPLAYS:
        drawn = (each for each in flattened(DISPLAYS[kind].section(results)))
        return next((each for each in drawn if isinstance(each, Chart)), _of_the_result(results))
    if kind == "factions":
        figures = next(each for each in told if isinstance(each, FactionBalance)).figures
        draw = partial(kinds.factions, results, **figures[0].party._asdict())
        return Chart(draw, charts.size_for(len(figures)))
    ranked = [each.ranks for each in told if isinstance(each, Ranking)]
    own = {
        "trend": (charts.trend, _USUAL),
        "interaction": (charts.interaction, (charts.WIDTH, charts.HEIGHT + 0.2)),
        "ranking": (charts.ranking, charts.size_for(max(map(len, ranked), default=0))),
        "versions": (charts.versions, charts.size_for(len(results.variants) + 1)),
        "disagreement": (charts.disagreement, charts.size_for(len(results.policies))),
        "playtests": (charts.playtests, _USUAL),
    }
    if kind not in own:
        return _of_the_result(results)
    return Chart(partial(own[kind][0], results), own[kind][1])


def _grid(table: glance.Table) -> Html:
    caption, header, lines, styles, footer = table
    return grid(header, lines, caption=caption, styles=styles, footer=footer)


def _table(results: Results) -> Block:
    party = results.findings.spotlight.party
    others = [each for each in results.parties if each != party]
    is_too_large = len(results.variants) * len(results.parties) > _MOST_CELLS_IN_VIEWS
    if not (results.has_variants and others) or is_too_large or glance.is_of_cards(results):
        return _grid(glance.table(results))
    views = [View([_grid(glance.of_versions(results, p))], *p) for p in (party, *others)]
    return Switch(views, show_all=False)


def chart_and_table(results: Results, only: Party | None = None) -> Block:
    """A page without the report's script can show the versions of `only` one party."""
    table = _grid(glance.of_versions(results, only)) if only else _table(results)
    return Group("glance", [_chart(results), Group("figures", [table])])


def facts(results: Results) -> str:
    parts = [results.game["title"], w.player_counts(results.player_counts)]
    games = w.counted(games_in(results), "simulated game")
    return " · ".join(
        [*parts, f"{games}, and more for the analyses" if results.analyses else games]
    )


def answer(results: Results) -> Iterator[Block]:
    yield heading(results.manifest["title"], 1)
    blocks: list[Block] = [bullets(sentences.answer(results), "answer")]
    if not results.findings.of(TooFewGames):
        blocks.append(chart_and_table(results))
        line = paragraph(trust(results), "trust caveat" if sentences.alarms(results) else "trust")
        blocks.insert(0 if comes_first(results) else len(blocks), line)
    yield from blocks
    yield from map(note, terms(results))
    yield note(facts(results))
    yield from map(note, results.manifest.get("read", [])[:RECEIPTS_AT_THE_TOP])


def findings(results: Results) -> Iterator[Block]:
    yield heading("The findings in full")
    yield from (paragraph(alarm, "caveat") for alarm in sentences.alarms(results))
    yield bullets(sentences.further(results))
    yield note(
        "Figures in brackets are 95% intervals: the range that the luck of the draw leaves open."
    )
