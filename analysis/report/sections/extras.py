"""A section for each of the deeper analyses that the study asked for."""

from collections.abc import Iterator
from functools import partial

from analysis.findings.results import Party, Results
from analysis.measures import ordering
from analysis.report import extra_findings as found
from analysis.report import wording as w
from analysis.report.blocks import (
    Block,
    Cell,
    Chart,
    Estimate,
    folded_away,
    grid,
    heading,
    note,
    paragraph,
)
from analysis.report.charts import extras as charts
from analysis.report.charts.style import tall
from analysis.report.sections.baseline import panels

_MOST_PANELS = 4


def _opening(results: Results, analysis: str, title: str) -> Iterator[Block]:
    yield heading(title)
    for at in results.parties[:8]:
        where = f"At {w.party_name(results, at)}: " * (len(results.parties) > 1)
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
        yield Chart(partial(charts.luck, results), tall(2 * len(results.parties)))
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
        min(len(results.select("card_effect", results.parties[0])), charts.MOST_CARDS_NAMED // 2)
        + 3
    )
    for measure in ("card_effect", "card_score_effect"):
        yield from panels(results, partial(charts.cards, measure=measure), size, _MOST_PANELS)
    yield note(
        "Each card is dealt to a player on purpose, and compared with the same deal left alone."
        " The intervals allow for the number of cards. A new tier starts only where every card"
        " above is shown to beat every card below, so cards that shade into each other share one."
    )
    for at in results.parties[:_MOST_PANELS]:
        yield from _tier_tables(results, at)


def _tier_tables(results: Results, at: Party) -> Iterator[Block]:
    effects = found.card_effects(results, at)
    tiers, ranks = ordering.tiers(effects), ordering.possible_ranks(effects)
    rare = {figure.group for figure in found.rarely_played(results, at)}
    wins, margins, rates = (
        {figure.group: figure for figure in results.select(measure, at)}
        for measure in ("card_effect", "card_score_effect", "card_play_rate")
    )
    yield heading(f"Cards by {found.card_yardstick(effects)}: {w.party_name(results, at)}", 3)
    ordered = ordering.highest_first(effects)
    groups = {
        "Shown to be above average": [figure for figure in ordered if figure.diff_low > 0],
        "Not told from average": [
            figure for figure in ordered if figure.diff_low <= 0 <= figure.diff_high
        ],
        "Shown to be below average": [figure for figure in ordered if figure.diff_high < 0],
    }
    if len(tiers) > 1:
        groups |= {f"Tier {number}": tier for number, tier in enumerate(tiers, 1)}
    overview = [
        (name, str(len(figures)), w.listed((figure.group for figure in figures), 12))
        for name, figures in groups.items()
        if figures
    ]
    yield grid(("", "Cards", "Highest measured first"), overview)
    header = ["Card", "Could rank", "Win share (percentage points)", "Score margin (points)"]
    if rates:
        header.append("Played, when held")
    lines = []
    for card in (figure.group for figure in ordered):
        line: list[Cell] = [card, " to ".join(map(str, dict.fromkeys(ranks[card])))]
        line += [Estimate(w.change_text(results, e[card], False)) for e in (wins, margins)]
        if rates:
            rate = w.value_text(results, rates[card]) if card in rates else ""
            line.append(f"{rate} (almost never)" if card in rare else rate)
        lines.append(line)
    yield folded_away("Every card", grid(header, lines, 1000))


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
