"""A chart for each of the deeper analyses."""

import numpy as np

from analysis.measures import ordering
from analysis.measures.extras.assumptions import outcome
from analysis.measures.rows import Row
from analysis.report import extra_findings as found
from analysis.report import wording as w
from analysis.report.charts import style
from analysis.report.charts.style import BAND, COLOURS, INK, Axes
from analysis.report.results import Results, Table
from analysis.study.errors import StudyError

MOST_CARDS_NAMED = 24
_MOST_STYLES_NUMBERED = 9


def _rows(results: Results, measure: str, table: Table | None, analysis: str) -> list[Row]:
    rows = results.select(measure, table)
    if not rows:
        raise StudyError(f'this chart needs analyses = ["{analysis}"] in the study.')
    return rows


def _percentages(rows: list[Row]) -> np.ndarray:
    return 100 * np.array([(row.estimate, row.low, row.high) for row in rows])


def _differences(
    results: Results, ax: Axes, rows: list[Row], names: list[str], tolerance: float
) -> None:
    factor = w.scale_of(results, rows[0].measure)
    numbers = factor * np.array([(row.diff, row.diff_low, row.diff_high) for row in rows])
    style.dots_with_intervals(ax, range(len(rows)), numbers)
    ax.axvspan(-factor * tolerance, factor * tolerance, color=BAND, zorder=0)
    ax.axvline(0, color=INK, linewidth=0.7, zorder=1)
    style.names_down_the_side(ax, names)


def skill(
    results: Results, ax: Axes = None, *, players: int | None = None, policy: str | None = None
) -> Axes:
    """The ladder: one player of each strength against a field of the study's policy."""
    ax, table = style.styled(ax, "x"), results.table(players, policy)
    rows = _rows(results, "skill_ladder", table, "skill")
    style.dots_with_intervals(ax, range(len(rows)), _percentages(rows))
    line = ax.axvline(100 / table[0], color=INK, linestyle="--", linewidth=0.9)
    style.names_down_the_side(ax, [row.group for row in rows])
    ax.set_xlim(left=0)
    title = f"One player against {rows[0].versus} players: {w.table_name(results, table)}"
    alt = w.listed((f"{row.group} wins {w.value_text(results, row)}" for row in rows), 12)
    style.label(ax, title, "Win share (%)", "", f"{alt}.")
    style.legend(ax, [(line, "an equal share")], 1)
    return ax


def styles(
    results: Results, ax: Axes = None, *, players: int | None = None, policy: str | None = None
) -> Axes:
    """Each style as the lone deviator against a field of each other."""
    ax, table = style.styled(ax, ""), results.table(players, policy)
    rows, fair = _rows(results, "deviator_win_share", table, "skill"), 100 / table[0]
    names = list(dict.fromkeys(row.group for row in rows))
    shares = np.full((len(names), len(names)), fair)
    texts = np.full(shares.shape, "", dtype=object)
    for row in rows:
        at = names.index(row.group), names.index(row.versus)
        shares[at] = 100 * row.estimate
        if len(names) <= _MOST_STYLES_NUMBERED:
            texts[at] = w.value_text(results, row).removesuffix("%")
    style.heat_map(
        ax,
        shares,
        min(fair, max(2, np.abs(shares - fair).max())),
        texts,
        "Lone player’s win share (%)",
        fair,
    )
    labels = [style.as_text(name, 18, 1) for name in names]
    ax.set_xticks(
        range(len(names)), labels, rotation=40, ha="right", rotation_mode="anchor", fontsize=8
    )
    ax.set_yticks(range(len(names)), labels, fontsize=8)
    title = f"Style against style: {w.table_name(results, table)}"
    return style.label(ax, title, "Everyone else", "The lone player", found.skill(results, table))


def luck(results: Results, ax: Axes = None) -> Axes:
    """The share of the variation in who wins that chance fixes."""
    ax, entries = style.styled(ax, "x"), []
    rows = _rows(results, "luck_share", None, "luck")
    for index, group in enumerate(("all_chance", "opening_deal")):
        values, lows, highs = _percentages([row for row in rows if row.group == group]).T
        places = np.arange(len(values)) + (index - 0.5) * 0.36
        look = {
            "color": COLOURS[index],
            "hatch": "///" * index,
            "edgecolor": "white",
            "ecolor": INK,
        }
        bars = ax.barh(
            places, np.nan_to_num(values), 0.34, xerr=style.whiskers(values, lows, highs), **look
        )
        entries.append((bars, w.plain(group)))
    style.names_down_the_side(ax, [w.table_name(results, table) for table in results.tables])
    ax.set_xlim(0, 100)
    style.label(
        ax,
        "How much does chance fix?",
        "Share of the variation in who wins (%)",
        "",
        found.luck(results, results.tables[0]),
    )
    style.legend(ax, entries)
    return ax


def tension(results: Results, ax: Axes = None) -> Axes:
    """How often the leader at each tenth of the game goes on to win."""
    ax, entries = style.styled(ax), []
    for index, table in enumerate(results.tables):
        values, lows, highs = _percentages(_rows(results, "leader_win_share", table, "tension")).T
        line = ax.errorbar(
            range(10, 100, 10),
            values,
            style.whiskers(values, lows, highs),
            **style.series_style(index),
        )
        entries.append((line, w.table_name(results, table)))
    ax.set(xlim=(0, 100), ylim=(0, 102))
    style.label(
        ax,
        "Does the leader go on to win?",
        "Share of the game played (%)",
        "Leader’s win share (%)",
        found.tension(results, results.tables[0]),
    )
    style.legend(ax, entries)
    return ax


def cards(
    results: Results,
    ax: Axes = None,
    *,
    measure: str = "card_effect",
    players: int | None = None,
    policy: str | None = None,
) -> Axes:
    """Every card's `card_effect` or `card_score_effect`, strongest first and marked by tier."""
    table = results.table(players, policy)
    tiers = ordering.tiers(_rows(results, measure, table, "cards"))
    rows = [row for tier in tiers for row in tier]
    named = len(rows) <= MOST_CARDS_NAMED
    ax, entries, first = style.styled(ax, "x"), [], 0
    for index, tier in enumerate(tiers):
        numbers = w.scale_of(results, measure) * np.array(
            [(r.diff, r.diff_low, r.diff_high) for r in tier]
        )
        dots = style.dots_with_intervals(
            ax, np.arange(len(tier)) + first + (not named), numbers, index
        )
        if not named:
            dots[0].set_markersize(2.5)
            dots[2][0].set(linewidth=0.5, alpha=0.5)
        entries.append((dots, f"tier {index + 1}"))
        first += len(tier)
    ax.axvline(0, color=INK, linewidth=0.7, zorder=1)
    if named:
        style.names_down_the_side(ax, [row.group for row in rows])
    else:
        ax.set_ylim(len(rows) + 2, -1)
    what = "win share" if measure == "card_effect" else "score margin"
    title = f"What a card does to {what}: {w.table_name(results, table)}"
    span = f"as measured from {rows[0].group} down to {rows[-1].group}"
    alt = f"{len(rows)} cards in {w.counted(len(tiers), 'tier')}, {span}."
    style.label(
        ax,
        title,
        f"Change ({w.change_unit(results, measure)})",
        "" if named else "Cards, as measured",
        alt,
    )
    if 1 < len(entries) <= len(COLOURS):
        style.legend(ax, entries, 4)
    return ax


def choices(
    results: Results, ax: Axes = None, *, players: int | None = None, policy: str | None = None
) -> Axes:
    """What a player loses by never taking each kind of action."""
    ax, table = style.styled(ax, "x"), results.table(players, policy)
    rows = sorted(_rows(results, "choice_cost", table, "choices"), key=lambda row: -row.estimate)
    _differences(
        results, ax, rows, [f"never {w.plain(r.group)}" for r in rows], results.tolerance(rows[0])
    )
    title = f"The cost of giving up an option: {w.table_name(results, table)}"
    return style.label(
        ax, title, "Win share lost (percentage points)", "", found.choices(results, table)
    )


def assumptions(results: Results, ax: Axes = None, *, finding: int = 1) -> Axes:
    """The first, second… headline finding under other bots and assumed numbers."""
    _rows(results, "under_assumption", None, "assumptions")
    ax, (original, tests) = style.styled(ax, "x"), found.retests(results)[finding - 1]
    names = ["as studied", *(f"{test.versus}: {outcome(original, test)}" for test in tests)]
    _differences(results, ax, [original, *tests], names, results.tolerance(original))
    ax.axvline(
        original.diff * w.scale_of(results, original.measure),
        color=COLOURS[1],
        linestyle="--",
        linewidth=0.9,
    )
    title = f"{w.capitalised(found.finding_name(original))}{w.at_table(results, original)}"
    x = f"Change ({w.change_unit(results, original.measure)})"
    return style.label(ax, title, x, "", found.robustness(original, tests))
