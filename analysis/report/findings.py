"""The answer, in sentences that come from the results."""

import math
from collections.abc import Iterator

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
    sentences = [*_effects(results), *_targets(results), *_baseline(results)]
    return sentences + list(extra_findings(results))


def _effects(results: Results) -> Iterator[str]:
    if len(results.variants) == 1:
        return
    mattering = [row for row in results.headlines if row.verdict == MATTERS]
    for row in mattering[:_MOST_EFFECTS_TOLD]:
        yield _effect(results, row)
    if further := mattering[_MOST_EFFECTS_TOLD:]:
        yield f"Also changed by enough to matter: {w.listed(map(w.name_of, further))}."
    verdicts = {
        top: {row.verdict for row in _on_topic(results, top)}
        for top in ("length", "seat_gap", *(f"player_win_share.{name}" for name in results.lineup))
    }
    steady = [
        w.measure_name(*top.split(".", 1)) for top, v in verdicts.items() if v == {NEGLIGIBLE}
    ]
    subject = "No variant" if len(results.variants) > 2 else f"“{results.variants[1]}” doesn’t"
    verb = "changes" if len(results.variants) > 2 else "change"
    open_cases = [
        r for r in results.rows if r.verdict == UNDECIDED and is_headline(r, results.targets)
    ]
    if not mattering and not open_cases:
        yield f"{subject} {verb} win shares, length, endings or scores by enough to matter."
        return
    if not mattering:
        yield "No difference is yet shown to be large enough to matter."
    if steady:
        yield f"{subject} {verb} {w.listed(steady, word='or')} by enough to matter."
    unsettled = [top for top, v in verdicts.items() if UNDECIDED in v and MATTERS not in v]
    candidates = [row for row in open_cases if row.key in unsettled or not mattering]
    if candidates:
        row = max(candidates, key=lambda row: abs(row.diff) / results.tolerance(row))
        yield (
            f"Undecided: what “{row.variant}” does to {w.name_of(row)} {w.at_table(results, row)},"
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
    before = w.value_text(
        results,
        row.measure,
        max(row.reference, 0) if results.is_share(row.measure) else row.reference,
        unit=False,
    )
    after = w.value_text(results, row.measure, row.estimate)
    sentence = (
        f"“{row.variant}” {'raises' if row.diff > 0 else 'lowers'} {w.name_of(row)} from {before} to"
        f" {after} {w.at_table(results, row)}, a change of {w.change_text(results, row)}."
    )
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
    return f"{w.name_of(row)} is {w.estimate_text(results, row)} {w.at_table(results, row)}"


def worst_mark(marks: list[Mark]) -> Mark:
    status = overall(marks)
    return max((mark for mark in marks if mark.status == status), key=lambda mark: mark.shortfall)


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
        meeting = [f"“{v}”" for v in results.variants[1:] if overall(results.marks[v]) == MET]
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
    opening = "At the baseline" if len(results.variants) > 1 else f"With {policy} play"
    yield f"{opening}, a game averages {' and '.join(spans)}. {seat_sentence(results, policy)}"
    for name in results.lineup[:3] if len(results.variants) == 1 else ():
        row = results.at_baseline("player_win_share", group=name)[0]
        yield (
            f"{w.capitalised(w.name_of(row))} is {w.estimate_text(results, row)}"
            f" {w.at_table(results, row)}, where an equal share is {w.percent(1 / row.players)}."
        )


def seat_sentence(results: Results, policy: str) -> str:
    gap = max(results.at_baseline("seat_gap", policy=policy), key=lambda row: (row.low, row.high))
    if not gap.low > 0:
        if math.isnan(gap.high):
            return "There are too few games to compare the seats."
        most = w.number(100 * gap.high, 10)
        return f"No seat is shown to have an edge: any gap is under {most} percentage points."
    seats = sorted(
        results.at_baseline("win_share", (gap.players, policy)), key=lambda r: r.estimate
    )
    best, worst = (
        f"{w.plain(row.group)} wins {w.percent(row.estimate)}" for row in (seats[-1], seats[0])
    )
    small = gap.high <= results.tolerances.of("seat_gap", "", gap.estimate)
    lead = "The seats differ most at" if len(results.player_counts) > 1 else "At"
    return f"{lead} {gap.players} players{':' if 'most' in lead else ','} {best} and {worst}{', too small a gap to matter' * small}."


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
        own = [mark for mark in marks if mark.target == target]
        tightest = max(
            own, key=lambda m: m.row.estimate if target.max is not None else -m.row.estimate
        )
        mark = tightest if overall(own) == MET else worst_mark(own)
        row = mark.row
        before = results.at_baseline(
            row.measure, (row.players, row.policy), group=row.group, versus=row.versus
        )
        was = (
            f", against {w.value_text(results, row.measure, before[0].estimate)} at the baseline"
            if before and name != BASELINE
            else ""
        )
        yield f"Target {mark.status} ({w.target_text(results, target)}): at worst, {mark_text(results, mark)}{was}."
    yield "These figures come from fresh seeds, which the search had not used."
