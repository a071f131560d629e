"""The first screen's table, as cells that the page and the terminal both lay out."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from analysis.findings.answers.advice import VersionToPrint
from analysis.findings.answers.subjects import Subjects
from analysis.findings.compensation import SeatCompensation
from analysis.findings.playtests import PlaytestFit
from analysis.findings.results import Results
from analysis.measures.figures import BASELINE, Figure, Party
from analysis.measures.measure import CardCount
from analysis.measures.playtest_fit import FITS, MISFITS, SUCCESS
from analysis.measures.scorecard import MET, overall
from analysis.report import card_tables, card_words, digits, naming
from analysis.report import wording as w
from analysis.report.blocks import Badge, Cell, Estimate
from simcore.engine.match import OTHERS

_SHORT_NAMES = {
    "length": "length",
    "seat_gap": "gap between seats",
    "team_gap": "gap between teams",
    "tie_rate": "ties",
    "win_share": "{} wins",
    "player_win_share": "{} wins",
    "team_win_share": "{} wins",
    "faction_win_share": "{} wins",
    "end": "ends “{}”",
}


class Table(NamedTuple):
    """`styles` has a class for each line. `footer` says how far chance moves each column."""

    caption: str
    header: list[str]
    lines: list[list[Cell]]
    styles: list[str]
    footer: Sequence[Cell] = ()


@functools.lru_cache(2)
def subjects_of(results: Results) -> Subjects:
    return Subjects(results)


def short_name(results: Results, key: str) -> str:
    measure, _, group = key.partition(".")
    if measure not in _SHORT_NAMES or measure in results.game["counters"]:
        return w.without_article(w.subject_name(results, measure, group))
    if measure == "team_win_share" and group in results.lineup:
        return f"{group}’s team wins"
    if measure == "player_win_share" and group == OTHERS:
        return "each other player wins"
    is_a_designers = group in results.lineup or measure == "faction_win_share"
    return _SHORT_NAMES[measure].format(group if is_a_designers else w.plain(group))


def titled(results: Results, key: str) -> str:
    """With its unit, unless that is a percentage or goes without saying."""
    unit = w.unit_of(results, key.partition(".")[0])
    name = w.capitalised(short_name(results, key))
    return name if unit in ("", "%", "points") else f"{name}, {unit}"


@functools.lru_cache(2)
def version_rows(results: Results) -> dict[str, str]:
    """Each version's label. A swept one that is the very same as the baseline stands for it."""
    swept = (variant["name"] for variant in results.manifest["variants"] if variant["swept"])
    twin = next((name for name in swept if name in results.twins_of_the_baseline), None)
    rows = {name: naming.version_label(results, name) for name in results.findings.spotlight.rows}
    if twin:
        del rows[BASELINE]
        rows[twin] += " (baseline)"
    return rows


def _value(results: Results, figure: Figure | None) -> Cell:
    if figure is None:
        return Estimate("")
    noise = f" {_noise(results, [figure])}" if _is_rough(results, figure) else ""
    return Estimate(w.value_text(results, figure, unit=False) + noise.rstrip())


def _is_rough(results: Results, figure: Figure) -> bool:
    return (figure.party, figure.variant) in results.stopped_early and figure.low != figure.high


def _values(results: Results, party: Party, variant: str) -> list[Cell]:
    series = (subjects_of(results).series(key, party) for key in results.findings.spotlight.columns)
    return [_value(results, each.get(variant)) for each in series]


def _noise(results: Results, figures: list[Figure]) -> Cell:
    """The longest arm of their intervals, to the digits that the column has."""
    if not figures or not all(math.isfinite(f.low + f.high) for f in figures):
        return Estimate("")
    intervals = (digits.interval(results, figure) for figure in figures)
    arm = max(max(high - value, value - low) for value, low, high in intervals)
    if isinstance(results.measures[figures[0].measure].method, CardCount):
        return Estimate("exact")
    sign = "%" if results.is_share(figures[0].measure) else ""
    return Estimate(f"±{w.numeral(arm)}{sign}")


def _footer(results: Results, parties: list[Party], width: int) -> list[Cell]:
    series = subjects_of(results).series
    columns = (
        [figure for party in parties for figure in series(key, party).values()]
        for key in results.findings.spotlight.columns
    )
    cells = [_noise(results, [f for f in each if not _is_rough(results, f)]) for each in columns]
    return ["give or take", *cells, ""][:width]


def _titles(results: Results) -> list[str]:
    return [titled(results, key) for key in results.findings.spotlight.columns]


def of_versions(results: Results, party: Party) -> Table:
    advice = [each for each in results.findings.answer if isinstance(each, VersionToPrint)]
    chosen = [each.variant for each in advice if each.status == MET and each.is_printed]
    rows, has_several = version_rows(results), len(results.parties) > 1
    header = ["Version", *_titles(results)]
    lines: list[list[Cell]] = [
        [label, *_values(results, party, variant)] for variant, label in rows.items()
    ]
    caption = f"At {w.party_name(results, party)}" if has_several else ""
    if results.targets:
        header.append("Targets")
        if has_several:
            where = "player count" if len(results.policies) == 1 else "table"
            caption += f" (a target must hold at every {where})"
        for line, variant in zip(lines, rows, strict=True):
            line.append(Badge(results.status(variant)))
    styles = ["stands-out" if name in chosen else "" for name in rows]
    return Table(caption, header, lines, styles, _footer(results, [party], len(header)))


def _of_parties(results: Results) -> Table:
    lines: list[list[Cell]] = [
        [w.party_name(results, party), *_values(results, party, BASELINE)]
        for party in results.parties
    ]
    header = ["Table", *_titles(results)]
    footer = _footer(results, results.parties, len(header))
    for found in results.findings.answer:
        if isinstance(found, SeatCompensation) and found.gives_points:
            points = {each.figures[0].party: each.points for each in found.by_count}
            header.append("Points to give, by seat")
            for line, party in zip(lines, results.parties, strict=True):
                line.append(Estimate(", ".join(map(str, points.get(party, ())))))
    if results.targets:
        header.append("Targets")
        for line, party in zip(lines, results.parties, strict=True):
            marks = [mark for mark in results.marks[BASELINE] if mark.figure.party == party]
            line.append(Badge(overall(marks)) if marks else "")
    footer += [""] * (len(header) - len(footer))
    return Table("", header, lines, [""] * len(lines), footer)


def _mean(results: Results, measure: str, value: float) -> Cell:
    if measure == SUCCESS:
        return Estimate(w.percent(value))
    return Estimate(w.number(value * digits.scale_of(results, measure)))


def _of_playtests(results: Results) -> Table:
    lines: list[list[Cell]] = []
    cases = (found.case for found in results.findings.of(PlaytestFit))
    for case in sorted(cases, key=lambda each: each.measure):
        if fit := case.fit:
            what = f"{titled(results, case.measure)}: {w.party_name(results, case.party)}"
            means = (_mean(results, case.measure, m) for m in (fit.real_mean, fit.simulated_mean))
            verdict = Badge(FITS if fit.fits else MISFITS)
            lines.append([what, Estimate(f"{fit.games:,}"), *means, verdict])
    return Table("", ["", "Your games", "Yours", "Simulated", "Fit"], lines, [""] * len(lines))


def is_of_cards(results: Results) -> bool:
    """Whether the table has a line for each card that the study asks about."""
    asked = results.manifest.get("cards")
    return bool(asked and (asked["priced"] or (asked["only"] and not results.has_variants)))


def _of_cards(results: Results, party: Party) -> Table:
    asked = results.manifest["cards"]
    how = card_words.how_got(results, asked["priced"])
    if asked["priced"]:
        caption = f"Measured when {how}" if how else "Fair values"
        caption += f", with {party.policy} play" if results.policies[1:] else ""
        header, lines = card_tables.of_prices(results)
    else:
        caption = f"Against an average card, at {w.party_name(results, party)}"
        header, lines = card_tables.of_effects(results, party)
    return Table(caption, header, lines, [""] * len(lines))


def table(results: Results) -> Table:
    """At the party that the answer is most about."""
    spotlight = results.findings.spotlight
    if is_of_cards(results):
        return _of_cards(results, spotlight.party)
    if results.has_variants:
        return of_versions(results, spotlight.party)
    return _of_playtests(results) if spotlight.chart == "playtests" else _of_parties(results)
