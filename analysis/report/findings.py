"""The answer, in sentences that come from the results."""

import math
from collections.abc import Iterator

from analysis.measures.intervals import ALPHA, critical
from analysis.measures.ranking import is_headline
from analysis.measures.rows import MATTERS, NEGLIGIBLE, UNDECIDED, Row
from analysis.measures.scorecard import MET, MISSED, Mark, overall
from analysis.report import wording as w
from analysis.report.extra_findings import extra_findings
from analysis.report.results import Results
from analysis.study.study import BASELINE

_MOST_EFFECTS_TOLD = 3


def answer(results: Results) -> list[str]:
    if "tuning" in results.manifest:
        return list(_tuning(results))
    effects, extras = [*_effects(results), *_targets(results)], list(extra_findings(results))
    if len(results.variants) == 1:
        # Without variants, the analyses are what the study asks about.
        return [*extras, *effects, *_baseline(results)]
    return [*effects, *_baseline(results), *extras]


def _effects(results: Results) -> Iterator[str]:
    if len(results.variants) == 1:
        return
    mattering = [row for row in results.headlines if row.verdict == MATTERS]
    yield from (_effect(results, row) for row in mattering[:_MOST_EFFECTS_TOLD])
    if further := mattering[_MOST_EFFECTS_TOLD:]:
        yield f"Also changed by enough to matter: {w.listed(map(w.name_of, further))}."
    several = len(results.variants) > 2
    nothing_changes = "No variant changes" if several else f"“{results.variants[1]}” doesn’t change"
    open_cases = [
        row
        for row in results.rows
        if row.verdict == UNDECIDED and is_headline(row, results.targets)
    ]
    if not mattering and not open_cases:
        yield f"{nothing_changes} win shares, length, endings or scores by enough to matter."
        return
    if not mattering:
        yield "No difference is yet shown to be large enough to matter."
    topics = ("length", "seat_gap", *(f"player_win_share.{name}" for name in results.lineup))
    steady = [t for t in topics if {row.verdict for row in _on_topic(results, t)} == {NEGLIGIBLE}]
    if steady:
        names = (w.measure_name(*topic.split(".", 1)) for topic in steady)
        yield f"{nothing_changes} {w.listed(names, word='or')} by enough to matter."
    if not mattering:
        row = max(open_cases, key=lambda row: abs(row.diff) / results.tolerance(row))
        yield (
            f"Still open: what “{row.variant}” does to {w.name_of(row)}{w.at_table(results, row)},"
            f" {w.change_text(results, row)}. {to_settle(results, row)}"
        )


def to_settle(results: Results, row: Row) -> str:
    games = games_to_settle(results, row)
    if games is None:
        return "It lies too near the tolerance for more games to settle it."
    return f"About {games} games would settle it."


def games_to_settle(results: Results, row: Row) -> str | None:
    if math.isnan(row.diff_low):
        return "1,000"
    games = row.deals_to_settle(results.tolerance(row)) * results.games_per_deal(row)
    return w.roughly(games) if games < 1e9 else None


def _on_topic(results: Results, key: str) -> list[Row]:
    measure, _, group = key.partition(".")
    return [row for row in results.select(measure, group=group, versus="") if row.verdict]


def _effect(results: Results, row: Row) -> str:
    before = w.value_text(results, row.measure, row.reference, unit=False)
    after = w.value_text(results, row.measure, row.estimate)
    verb = "raises" if row.diff > 0 else "lowers"
    sentence = (
        f"“{row.variant}” {verb} {w.name_of(row)} from {before} to {after}"
        f"{w.at_table(results, row)}, a change of {w.change_text(results, row)}."
    )
    if row.measure.endswith("win_share"):
        sentence += f" An equal share is {w.percent(1 / row.players)}."
    same_policy = [r for r in _on_topic(results, row.key) if r.policy == row.policy]
    mattering = [r for r in same_policy if r.verdict == MATTERS]
    elsewhere = [r for r in mattering if r.variant == row.variant and r.players != row.players]
    if alike := [r.players for r in elsewhere if r.diff * row.diff > 0]:
        sentence += f" It moves the same way {w.at_counts(alike)}."
    if unlike := [r.players for r in elsewhere if r.diff * row.diff < 0]:
        sentence += f" It moves the other way {w.at_counts(unlike)}."
    if opposite := [r for r in mattering if r.players == row.players and r.diff * row.diff < 0]:
        other = max(opposite, key=lambda r: abs(r.diff))
        value = w.value_text(results, row.measure, other.estimate)
        sentence += f" At the other extreme, “{other.variant}” gives {value}."
    return sentence


def mark_text(results: Results, mark: Mark) -> str:
    row = mark.row
    subject = "it" if row.key == mark.target.key and not row.versus else w.name_of(row)
    return f"{subject} is {w.estimate_text(results, row)}{w.at_table(results, row)}"


def worst_mark(marks: list[Mark]) -> Mark:
    status = overall(marks)
    return max((mark for mark in marks if mark.status == status), key=lambda mark: mark.excess)


def _targets(results: Results) -> Iterator[str]:
    if not results.targets:
        return
    marks = results.marks[BASELINE]
    if overall(marks) == MET:
        sentence = "The baseline meets every target."
    else:
        worst = worst_mark(marks)
        verb = "misses" if worst.status == MISSED else "is too close to call on"
        target = w.target_text(results, worst.target)
        sentence = f"The baseline {verb} a target ({target}): {mark_text(results, worst)}."
    if len(results.variants) > 1:
        meeting = [f"“{v}”" for v in results.variants[1:] if results.status(v) == MET]
        sentence += (
            f" Every target is met by {w.listed(meeting, 4)}."
            if meeting
            else " No variant is shown to meet every target."
        )
    yield sentence


def _baseline(results: Results) -> Iterator[str]:
    policy = results.policies[0]
    lengths = results.at_baseline("length", policy=policy)
    ends = [lengths[0], lengths[-1]] if len(lengths) > 1 else lengths
    spans = [f"{w.value_text(results, 'length', r.estimate)} at {r.players} players" for r in ends]
    opening = f"With {policy} play"
    if len(results.variants) > 1:
        opening = "At the baseline" + f", with {policy} play" * (len(results.policies) > 1)
    yield f"{opening}, a game averages {' and '.join(spans)}. {seat_sentence(results)}"
    if results.lineup and len(results.variants) == 1:
        rows = results.at_baseline("player_win_share", results.tables[0])
        rows = sorted(rows, key=lambda row: -row.estimate)
        shares = w.listed((f"{row.group} {w.estimate_text(results, row)}" for row in rows), 12)
        yield (
            f"Win shares{w.at_table(results, rows[0])}, best first: {shares}."
            f" An equal share is {w.percent(1 / rows[0].players)}."
        )


def _is_clear(gap: Row, looks: int) -> bool:
    """Whether a gap is above zero even when it is the largest of several tables'."""
    alpha, freedom = ALPHA / math.comb(gap.players, 2), gap.n - 1
    stretch = critical(alpha / looks, freedom) / critical(alpha, freedom)
    return gap.low > 0 and gap.estimate > stretch * (gap.estimate - gap.low)


def seat_sentence(results: Results) -> str:
    gaps = results.at_baseline("seat_gap")
    clear = [gap for gap in gaps if _is_clear(gap, len(gaps))]
    if not clear:
        most = max(gap.high for gap in gaps)
        if math.isnan(most):
            return "There are too few games to compare the seats."
        points = f"{math.ceil(1000 * most) / 10:g} percentage points"
        return f"No seat is shown to have an edge: any gap is under {points}."
    gap = max(clear, key=lambda row: row.low)
    seats = results.at_baseline("win_share", (gap.players, gap.policy))
    best, worst = (
        f"{w.plain(row.group)} wins {w.percent(row.estimate)}"
        for row in (pick(seats, key=lambda row: row.estimate) for pick in (max, min))
    )
    small = gap.high <= results.tolerances.of("seat_gap", "", gap.estimate)
    opening = f"The seats differ most{w.at_table(results, gap)}: " * (len(gaps) > 1)
    sentence = w.capitalised(f"{opening}{best} and {worst}{', too small a gap to matter' * small}.")
    if results.lineup and results.manifest["study"].get("seating") == "fixed":
        sentence += (
            f" That is not the seats’ doing alone: the first go to {w.listed(results.lineup)}."
        )
    return sentence


def _tuning(results: Results) -> Iterator[str]:
    best = results.manifest["tuning"]["ranking"][0]
    marks, name = results.marks[best["name"]], best["name"]
    if best["status"] == MET and name == BASELINE:
        yield "The baseline meets every target already, so nothing needs to change."
    elif best["status"] == MET:
        yield f"“{name}” meets every target, and is the smallest change found that does."
    elif best["status"] == UNDECIDED:
        yield f"“{name}” may meet every target, but is too close to call. More games would tell."
    else:
        yield f"Nothing that was tried meets every target. “{name}” comes nearest."
    for target in results.targets:
        mark = worst_mark([mark for mark in marks if mark.target == target])
        row = mark.row
        place = {"group": row.group, "versus": row.versus}
        usual = results.at_baseline(row.measure, (row.players, row.policy), **place)
        was = [w.value_text(results, row.measure, before.estimate) for before in usual]
        against = f", against {was[0]} at the baseline" if was and name != BASELINE else ""
        wanted = w.target_text(results, target)
        yield f"Target {mark.status} ({wanted}): {mark_text(results, mark)}{against}."
    yield "These figures come from fresh seeds, which the search had not used."
