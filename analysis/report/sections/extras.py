"""A section for each of the deeper analyses that the study asked for."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from analysis.report import extra_findings as found
from analysis.report import wording as w
from analysis.report.blocks import (
    Block,
    Chart,
    Estimate,
    folded_away,
    heading,
    note,
    paragraph,
    table,
)
from analysis.report.charts import extras as charts
from analysis.report.charts.style import tall
from analysis.report.results import Results, Table
from analysis.report.sections.baseline import panels

_MOST_PANELS = 4


def _opening(results: Results, analysis: str, title: str) -> Iterator[Block]:
    yield heading(title)
    for at in results.tables[:8]:
        where = f"At {w.table_name(results, at)}: " * (len(results.tables) > 1)
        yield paragraph(where + found.SENTENCES[analysis](results, at))


def _asked(results: Results, analysis: str) -> bool:
    return analysis in results.manifest["analyses"]


def skill(results: Results) -> Iterator[Block]:
    if _asked(results, "skill"):
        yield from _opening(results, "skill", "Does skill pay?")
        yield from panels(results, charts.skill, (4.4, 3.8), _MOST_PANELS)
        if results.select("deviator_win_share"):
            yield from panels(results, charts.styles, (4.4, 3.8), _MOST_PANELS)
        yield note(
            "“search 50” is a player who tries its moves in 50 imagined games before each decision."
            " If the share still climbs as that number doubles, there is more to learn."
        )


def luck(results: Results) -> Iterator[Block]:
    if _asked(results, "luck"):
        yield from _opening(results, "luck", "How much is luck?")
        yield Chart(partial(charts.luck, results), tall(2 * len(results.tables)))
        yield note(
            "Each deal is replayed with the same decks and dice, and other whims. Where one odd"
            " move changes who gets every later card, that luck is counted as the players’ doing."
        )


def tension(results: Results) -> Iterator[Block]:
    if _asked(results, "tension"):
        yield from _opening(results, "tension", "Is it decided early?")
        yield Chart(partial(charts.tension, results), (4.4, 3.4))


def cards(results: Results) -> Iterator[Block]:
    if not _asked(results, "cards"):
        return
    yield from _opening(results, "cards", "Which cards are strong?")
    size = tall(
        min(len(results.select("card_effect", results.tables[0])), charts.MOST_CARDS_NAMED // 2) + 3
    )
    for measure in ("card_effect", "card_score_effect"):
        yield from panels(results, partial(charts.cards, measure=measure), size, _MOST_PANELS)
    yield note(
        "Each card is dealt to a player on purpose, and compared with the same deal left alone. A"
        " tier holds the cards that can’t be told from its best one; within it, order means little."
    )
    for at in results.tables[:_MOST_PANELS]:
        yield from _tier_tables(results, at)


def _tier_tables(results: Results, at: Table) -> Iterator[Block]:
    tiers, rare = (
        found.card_tiers(results, at),
        {row.group for row in found.rarely_played(results, at)},
    )
    wins, margins, rates = (
        {row.group: row for row in results.select(measure, at)}
        for measure in ("card_effect", "card_score_effect", "card_play_rate")
    )
    by = "win share" if tiers[0][0].measure == "card_effect" else "score margin"
    yield heading(f"Tiers by {by}: {w.table_name(results, at)}", 3)
    overview = [
        (str(n), str(len(tier)), w.listed((r.group for r in tier), 12))
        for n, tier in enumerate(tiers, 1)
    ]
    yield table(("Tier", "Cards", "From the strongest"), overview)
    header = ["Tier", "Card", "Win share (percentage points)", "Score margin (points)"] + [
        "Played, when held"
    ] * bool(rates)
    rows: list[Any] = []
    for number, tier in enumerate(tiers, 1):
        for card in (row.group for row in tier):
            effects = [Estimate(w.change_text(results, e[card], False)) for e in (wins, margins)]
            rate = w.percent(rates[card].estimate) if card in rates else ""
            rows.append(
                (
                    str(number),
                    card,
                    *effects,
                    *[rate + " (almost never)" * (card in rare)] * bool(rates),
                )
            )
    yield folded_away("Every card", table(header, rows, 1000))


def choices(results: Results) -> Iterator[Block]:
    if _asked(results, "choices"):
        yield from _opening(results, "choices", "Which options matter?")
        size = tall(len(results.game["action_kinds"]) + 2)
        yield from panels(results, charts.choices, size, _MOST_PANELS)
        yield note(
            "One player never takes that kind of action, unless nothing else is allowed."
            " The grey band is too small to matter."
        )


def assumptions(results: Results) -> Iterator[Block]:
    if not _asked(results, "assumptions"):
        return
    yield heading("Should you believe it?")
    yield note(
        "The headline comparisons, run again with other bots and with each assumed number at the"
        " low and the high end of what is plausible, one at a time."
    )
    retests = found.retests(results)
    yield from (paragraph(found.robustness(*retest)) for retest in retests)
    for number, (_, tests) in enumerate(retests, 1):
        if tests:
            yield Chart(partial(charts.assumptions, results, finding=number), tall(len(tests) + 3))
