"""A chart for each of the deeper analyses."""

import numpy as np

from analysis.findings.results import Party, Results
from analysis.measures import ordering
from analysis.measures.figures import Figure
from analysis.questions.analyses.assumptions import outcome
from analysis.report import extra_findings as found
from analysis.report import wording as w
from analysis.report.charts import style
from analysis.report.charts.style import BAND, COLOURS, INK, Axes
from analysis.study.errors import StudyError

MOST_CARDS_NAMED = 24
_MOST_STYLES_NUMBERED = 9


def _figures(results: Results, measure: str, party: Party | None, analysis: str) -> list[Figure]:
    figures = results.select(measure, party)
    if not figures:
        raise StudyError(f'this chart needs analyses = ["{analysis}"] in the study.')
    return figures


def _percentages(figures: list[Figure]) -> np.ndarray:
    return 100 * np.array([(figure.estimate, figure.low, figure.high) for figure in figures])


def _differences(
    results: Results, ax: Axes, figures: list[Figure], names: list[str], tolerance: float
) -> None:
    factor = w.scale_of(results, figures[0].measure)
    numbers = factor * np.array(
        [(figure.diff, figure.diff_low, figure.diff_high) for figure in figures]
    )
    style.dots_with_intervals(ax, range(len(figures)), numbers)
    ax.axvspan(-factor * tolerance, factor * tolerance, color=BAND, zorder=0)
    ax.axvline(0, color=INK, linewidth=0.7, zorder=1)
    style.names_down_the_side(ax, names)


def skill(
    results: Results, ax: Axes = None, *, players: int | None = None, policy: str | None = None
) -> Axes:
    """The ladder: one player of each strength against a field of the study's policy."""
    ax, party = style.styled(ax, "x"), results.party(players, policy)
    figures = _figures(results, "skill_ladder", party, "skill")
    style.dots_with_intervals(ax, range(len(figures)), _percentages(figures))
    line = ax.axvline(100 / party[0], color=INK, linestyle="--", linewidth=0.9)
    style.names_down_the_side(ax, [figure.group for figure in figures])
    ax.set_xlim(left=0)
    title = f"One player against {figures[0].versus} players: {w.party_name(results, party)}"
    alt = w.listed(
        (f"{figure.group} wins {w.value_text(results, figure)}" for figure in figures), 12
    )
    style.label(ax, title, "Win share (%)", "", f"{alt}.")
    style.legend(ax, [(line, "an equal share")], 1)
    return ax


def styles(
    results: Results, ax: Axes = None, *, players: int | None = None, policy: str | None = None
) -> Axes:
    """Each style as the lone deviator against a field of each other."""
    ax, party = style.styled(ax, ""), results.party(players, policy)
    figures, fair = _figures(results, "deviator_win_share", party, "skill"), 100 / party[0]
    names = list(dict.fromkeys(figure.group for figure in figures))
    shares = np.full((len(names), len(names)), fair)
    texts = np.full(shares.shape, "", dtype=object)
    for figure in figures:
        at = names.index(figure.group), names.index(figure.versus)
        shares[at] = 100 * figure.estimate
        if len(names) <= _MOST_STYLES_NUMBERED:
            texts[at] = w.value_text(results, figure).removesuffix("%")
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
    title = f"Style against style: {w.party_name(results, party)}"
    return style.label(ax, title, "Everyone else", "The lone player", found.skill(results, party))


def luck(results: Results, ax: Axes = None) -> Axes:
    """The share of the variation in who wins that chance fixes."""
    ax, entries = style.styled(ax, "x"), []
    figures = _figures(results, "luck_share", None, "luck")
    for index, group in enumerate(("all_chance", "opening_deal")):
        values, lows, highs = _percentages(
            [figure for figure in figures if figure.group == group]
        ).T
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
    style.names_down_the_side(ax, [w.party_name(results, party) for party in results.parties])
    ax.set_xlim(0, 100)
    style.label(
        ax,
        "How much does chance fix?",
        "Share of the variation in who wins (%)",
        "",
        found.luck(results, results.parties[0]),
    )
    style.legend(ax, entries)
    return ax


def tension(results: Results, ax: Axes = None) -> Axes:
    """How often the leader at each tenth of the game goes on to win."""
    ax, entries = style.styled(ax), []
    for index, party in enumerate(results.parties):
        values, lows, highs = _percentages(
            _figures(results, "leader_win_share", party, "tension")
        ).T
        line = ax.errorbar(
            range(10, 100, 10),
            values,
            style.whiskers(values, lows, highs),
            **style.series_style(index),
        )
        entries.append((line, w.party_name(results, party)))
    ax.set(xlim=(0, 100), ylim=(0, 102))
    style.label(
        ax,
        "Does the leader go on to win?",
        "Share of the game played (%)",
        "Leader’s win share (%)",
        found.tension(results, results.parties[0]),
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
    party = results.party(players, policy)
    tiers = ordering.tiers(_figures(results, measure, party, "cards"))
    figures = [figure for tier in tiers for figure in tier]
    named = len(figures) <= MOST_CARDS_NAMED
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
        style.names_down_the_side(ax, [figure.group for figure in figures])
    else:
        ax.set_ylim(len(figures) + 2, -1)
    what = "win share" if measure == "card_effect" else "score margin"
    title = f"What a card does to {what}: {w.party_name(results, party)}"
    span = f"as measured from {figures[0].group} down to {figures[-1].group}"
    alt = f"{len(figures)} cards in {w.counted(len(tiers), 'tier')}, {span}."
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
    ax, party = style.styled(ax, "x"), results.party(players, policy)
    figures = sorted(
        _figures(results, "choice_cost", party, "choices"), key=lambda figure: -figure.estimate
    )
    _differences(
        results,
        ax,
        figures,
        [f"never {w.plain(r.group)}" for r in figures],
        results.tolerance(figures[0]),
    )
    title = f"The cost of giving up an option: {w.party_name(results, party)}"
    return style.label(
        ax, title, "Win share lost (percentage points)", "", found.choices(results, party)
    )


def assumptions(results: Results, ax: Axes = None, *, finding: int = 1) -> Axes:
    """The first, second… headline finding under other bots and assumed numbers."""
    _figures(results, "under_assumption", None, "assumptions")
    ax, (original, tests) = style.styled(ax, "x"), found.retests(results)[finding - 1]
    names = ["as studied", *(f"{test.versus}: {outcome(original, test)}" for test in tests)]
    _differences(results, ax, [original, *tests], names, results.tolerance(original))
    ax.axvline(
        original.diff * w.scale_of(results, original.measure),
        color=COLOURS[1],
        linestyle="--",
        linewidth=0.9,
    )
    title = f"{w.capitalised(found.finding_name(original))}{w.at_party(results, original)}"
    x = f"Change ({w.change_unit(results, original.measure)})"
    return style.label(ax, title, x, "", found.robustness(original, tests))
