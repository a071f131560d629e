"""The variants against the targets and against the baseline."""

from collections.abc import Iterator
from functools import partial

from analysis.findings import games_needed
from analysis.findings.effects import Effect
from analysis.findings.results import Results
from analysis.measures.figures import MATTERS, NEGLIGIBLE, UNDECIDED, Figure
from analysis.measures.measure import ByFaction, Matchup
from analysis.measures.ranking import is_headline
from analysis.measures.scorecard import MET, STATUSES, Mark, overall, worst_mark
from analysis.report import wording as w
from analysis.report.blocks import (
    Badge,
    Block,
    Cell,
    Chart,
    folded_away,
    grid,
    heading,
    note,
    paragraph,
)
from analysis.report.charts import effects as charts
from analysis.report.charts.style import tall

_MOST_MEASURES = 6
_MOST_CHARTS = 16


def tuning(results: Results) -> Iterator[Block]:
    record = results.manifest.get("tuning")
    if not record:
        return
    yield heading("The search")
    method = "Every one" if record["exhaustive"] else f"A guided sample of {record['tried']:,}"
    yield paragraph(
        f"{w.listed(record['keys'])} allow {record['combinations']:,} combinations. {method} was"
        f" tried, in {record['games']:,} games: {record['invalid']:,} could not be played as"
        f" meant, and {record['dropped_early']:,} were dropped early as hopeless. The finalists"
        " were then measured again on fresh seeds. best.toml is the first of them, as a study ready"
        " to run."
    )
    finalists = [
        (str(place), entry["name"], Badge(entry["status"]), f"{entry['distance']:.2f}")
        for place, entry in enumerate(record["ranking"], 1)
    ]
    yield grid(("", "Finalist", "Targets", "Size of change"), finalists)
    yield note(
        "The size of a change adds up each number’s move, as a share of its range. Finalists that"
        " miss a target are in the order of their measured miss, which luck can change."
    )


def _badge(results: Results, marks: list[Mark]) -> Badge | str:
    if not marks:
        return "baseline only"
    status = overall(marks)
    if status == MET:
        figures = sorted((mark.figure for mark in marks), key=lambda figure: figure.estimate)
        ends = (w.value_text(results, figure, unit=False) for figure in (figures[0], figures[-1]))
        return Badge(status, " to ".join(dict.fromkeys(ends)))
    figure = worst_mark(marks).figure
    counts = [mark.figure.players for mark in marks if mark.status == status]
    where = ""
    if len(set(counts)) > 1:
        where = f"{w.at_counts(counts)}, at worst"
    elif len(results.parties) > 1:
        where = f"{w.at_party(results, figure)}:"
    if isinstance(results.measures[figure.measure].method, ByFaction | Matchup):
        where += f" {' against '.join(filter(None, (figure.group, figure.versus)))}"
    return Badge(status, f"{where} {w.estimate(results, figure)}".strip())


def scorecard(results: Results) -> Iterator[Block]:
    if not results.targets:
        return
    yield heading("Against your targets")
    yield note(
        "A target is met when the whole interval complies, at every player count; missed when none"
        " of it does, at any one; and otherwise undecided."
    )
    baseline, *variants = results.variants
    if len(variants) > 20:
        variants.sort(key=lambda name: STATUSES.index(results.status(name)))

    def badges(variant: str) -> Iterator[Cell]:
        for target in results.targets:
            yield _badge(results, [m for m in results.marks[variant] if m.target == target])

    wanted = (w.without_article(w.target_text(results, target)) for target in results.targets)
    lines = [(name, *badges(name)) for name in (baseline, *variants)]
    yield grid(("Variant", *map(w.capitalised, wanted)), lines)


def _charted_measures(results: Results) -> list[str]:
    mattering = [effect.figure.key for effect in results.findings.of(Effect)]
    compared = {figure.key for figure in results.figures if is_headline(results, figure)}
    shares = (
        f"{side}_win_share.{name}" for side in ("player", "team") for name in results.lineup[:4]
    )
    result = ["success_rate", "score"]
    usual = [key for key in (*result, *shares, "length", "seat_gap", "team_gap") if key in compared]
    aimed_at = [target.key for target in results.targets if target.key in compared]
    return list(dict.fromkeys([*mattering[:2], *usual, *aimed_at, *mattering]))[:_MOST_MEASURES]


def _effect_charts(results: Results) -> Iterator[Chart]:
    kind, swept = charts.kind_for(results), charts.swept(results)
    others = len(results.variants) - 1
    height = min(others, charts.MOST_RANKED + 1) * (1.3 if len(results.player_counts) > 2 else 1)
    for measure in _charted_measures(results):
        for policy in results.policies:
            draw = partial(charts.effects, results, measure=measure, policy=policy)
            # A seat may exist only at some player counts, and a conditional counter in some games.
            own = [
                f for f in results.figures if (f.key, f.policy) == (measure, policy) and f.verdict
            ]
            counts = dict.fromkeys(f.players for f in own if f.variant in swept)
            if kind == "line" and counts:
                yield Chart(draw, (4.4, 3.4))
            if kind == "heat":
                yield from (Chart(partial(draw, players=n), (4.4, 3.4)) for n in counts)
            if own and (kind == "ranked" or others > len(swept)):
                yield Chart(partial(draw, ranked=True), tall(int(height) + 2))


def change_line(results: Results, figure: Figure) -> tuple[Cell, ...]:
    games = games_needed.to_settle(results, figure) if figure.verdict == UNDECIDED else None
    advice = f"(about {w.at_least(games)} games would likely settle it)" if games else ""
    return (
        figure.variant,
        w.party_name(results, figure.party),
        w.without_article(w.name_of(results, figure)),
        w.value_text(results, figure),
        w.change(results, figure, unit=False),
        Badge(figure.verdict, advice),
    )


CHANGE_HEADER = ("Variant", "Table", "Measure", "Value", "Change", "Verdict")


def effects(results: Results) -> Iterator[Block]:
    if not results.has_variants:
        return
    yield heading("What each change does")
    settling = "The games given for an undecided change settle it four times in five."
    if results.manifest.get("trainings"):
        settling = (
            "With learned players, an undecided change may need more games, more training_games,"
            " or both. Another seed shows how much rests on the luck of training."
        )
    yield note(
        "Each variant is played on the same deals as the baseline. A change matters when its whole"
        " interval lies outside the grey band, which is the smallest difference worth caring about"
        " (set it under [tolerance]). The intervals allow for the number of variants."
        f" {settling}"
    )
    drawn = list(_effect_charts(results))
    yield from drawn[:_MOST_CHARTS]
    if len(drawn) > _MOST_CHARTS:
        yield note(f"plot_effects, in the notebook, draws the other {len(drawn) - _MOST_CHARTS}.")
    figures = [figure for figure in results.figures if is_headline(results, figure)]
    figures.sort(key=results.size_in_tolerances, reverse=True)
    for verdict, title in (
        (MATTERS, "Changes that matter"),
        (UNDECIDED, "Undecided changes"),
        (NEGLIGIBLE, "Changes too small to matter"),
    ):
        if chosen := [figure for figure in figures if figure.verdict == verdict]:
            shown = grid(CHANGE_HEADER, [change_line(results, figure) for figure in chosen[:40]])
            more = [note("The largest 40. summary.csv has them all.")] if len(chosen) > 40 else []
            yield folded_away(f"{title} ({len(chosen):,})", shown, *more)
