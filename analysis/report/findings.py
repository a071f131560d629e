"""The answer, in sentences that come from the results."""

import math
from collections.abc import Iterator

from analysis.findings.results import Results
from analysis.measures import ordering
from analysis.measures.figures import MATTERS, NEGLIGIBLE, QUANTILES, UNDECIDED, Figure
from analysis.measures.intervals import ALPHA, critical
from analysis.measures.ranking import is_headline, is_standard, topic_of
from analysis.measures.scorecard import MET, MISSED, Mark, overall
from analysis.report import digits, games_needed, playtests
from analysis.report import wording as w
from analysis.report.caveats import usual_policy_plays
from analysis.report.extra_findings import extra_findings
from analysis.study.study import BASELINE

_MOST_EFFECTS_TOLD = 3


def answer(results: Results) -> list[str]:
    if refusal := games_needed.too_few(results):
        return [refusal]
    real = list(playtests.verdicts(results))
    if "tuning" in results.manifest:
        return [*_tuning(results), *real]
    effects, extras = [*_effects(results), *_targets(results)], list(extra_findings(results))
    if len(results.variants) == 1:
        # Without variants, the analyses and the playtests are what the study asks about.
        return [*extras, *real, *effects, *_baseline(results)]
    return [*effects, *_baseline(results), *extras, *real]


def _effects(results: Results) -> Iterator[str]:
    if len(results.variants) == 1:
        return
    mattering = [figure for figure in results.headlines if figure.verdict == MATTERS]
    yield from (_effect(results, figure) for figure in mattering[:_MOST_EFFECTS_TOLD])
    if further := mattering[_MOST_EFFECTS_TOLD:]:
        yield f"Other changes that matter include {w.listed(map(w.name_of, further))}."
    if mattering:
        yield from _steady(results)
    else:
        yield from _nothing_shown(results)


def _nothing_changes(results: Results, what: str) -> str:
    several = len(results.variants) > 2
    opening = "No variant changes" if several else f"“{results.variants[1]}” doesn’t change"
    return f"{opening} {what} by enough to matter."


def _steady(results: Results) -> Iterator[str]:
    """The topics on which every measure's change is negligible, in every variant."""
    topics = {"length": "the game’s length", "seat_gap": "the seats’ win shares"}
    for name in results.lineup:
        topics[f"player_win_share.{name}"] = w.measure_name("player_win_share", name)
    moving = {topic_of(r) for r in results.figures if is_standard(r) and r.verdict != NEGLIGIBLE}
    if steady := [name for topic, name in topics.items() if topic not in moving]:
        yield _nothing_changes(results, w.listed(steady, word="or"))


def _nothing_shown(results: Results) -> Iterator[str]:
    """When no headline matters."""
    everything = "win shares, length, endings or scores"
    told = [
        figure
        for figure in results.figures
        if is_standard(figure) or is_headline(figure, results.targets)
    ]
    open_cases = [figure for figure in told if figure.verdict == UNDECIDED]
    if lesser := [figure for figure in told if figure.verdict == MATTERS]:
        yield _effect(
            results, max(lesser, key=lambda figure: abs(figure.diff) / results.tolerance(figure))
        )
    elif open_cases:
        yield f"No difference is yet shown to be large enough to matter in {everything}."
    else:
        yield _nothing_changes(results, everything)
    if lesser or open_cases:
        yield from _steady(results)
    if counts := [n for n in results.game["counters"] if results.select(n, verdict=MATTERS)]:
        yield f"Some of the game’s own counts do change: {w.listed(map(w.plain, counts), 5)}."
    if open_cases:
        yield _still_open(results, open_cases)


def _still_open(results: Results, open_cases: list[Figure]) -> str:
    def interest(figure: Figure) -> tuple[bool, float]:
        is_told = is_headline(figure, results.targets) and figure.measure not in QUANTILES
        return is_told, abs(figure.diff) / results.tolerance(figure)

    figure = max(open_cases, key=interest)
    sentence = (
        f"Still open: what “{figure.variant}” does to {w.name_of(figure)}{w.at_party(results, figure)},"
        f" {w.change_text(results, figure)}."
    )
    if games := games_needed.to_settle(results, figure):
        sentence += f" About {games} games of each variant would settle it, four times in five."
        if results.manifest["study"].get("precision"):
            sentence += " Take out precision, which stops the run sooner."
    if len(open_cases) > 1:
        sentence += " Other comparisons are open too."
    return sentence


def _on_topic(results: Results, key: str) -> list[Figure]:
    measure, _, group = key.partition(".")
    return [figure for figure in results.select(measure, group=group, versus="") if figure.verdict]


def _effect(results: Results, figure: Figure) -> str:
    verb = "raises" if figure.diff > 0 else "lowers"
    sentence = (
        f"“{figure.variant}” {verb} {w.name_of(figure)} {w.from_to(results, figure)}"
        f"{w.at_party(results, figure)}, a change of {w.change_text(results, figure)}."
    )
    if figure.measure.endswith("win_share"):
        sentence += f" An equal share is {w.percent(1 / figure.players)}."
    same_policy = [r for r in _on_topic(results, figure.key) if r.policy == figure.policy]
    mattering = [r for r in same_policy if r.verdict == MATTERS]
    elsewhere = [
        r for r in mattering if r.variant == figure.variant and r.players != figure.players
    ]
    if alike := [r.players for r in elsewhere if r.diff * figure.diff > 0]:
        sentence += f" It moves the same way {w.at_counts(alike)}."
    if unlike := [r.players for r in elsewhere if r.diff * figure.diff < 0]:
        sentence += f" It moves the other way {w.at_counts(unlike)}."
    if opposite := [
        r for r in mattering if r.players == figure.players and r.diff * figure.diff < 0
    ]:
        other = max(opposite, key=lambda r: abs(r.diff))
        sentence += f" By contrast, “{other.variant}” gives {w.value_text(results, other)}."
    return sentence


def mark_text(results: Results, mark: Mark) -> str:
    figure = mark.figure
    subject = "it" if figure.key == mark.target.key and not figure.versus else w.name_of(figure)
    return f"{subject} is {w.estimate_text(results, figure)}{w.at_party(results, figure)}"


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
        alike = dict.fromkeys(mark.target for mark in marks if mark.status == worst.status)
        if others := [w.target_text(results, other) for other in alike if other != worst.target]:
            sentence += f" The same goes for {w.listed((f'“{text}”' for text in others), 4)}."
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
    spans = [f"{w.estimate_text(results, r, unit=True)} at {r.players} players" for r in ends]
    has_variants = len(results.variants) > 1
    if not usual_policy_plays(results):
        opening = "At the baseline" if has_variants else "With this lineup"
    elif has_variants:
        opening = "At the baseline"
        if len(results.policies) > 1:
            opening += f", with {policy} play"
    elif any(entry["policy"] for entry in results.manifest["baseline"]["lineup"].values()):
        opening = f"With this lineup and otherwise {policy} play"
    else:
        opening = f"With {policy} play"
    yield f"{opening}, a game averages {' and '.join(spans)}. {seat_sentence(results)}"
    if results.lineup and not has_variants:
        yield _lineup_sentence(results)


def _lineup_sentence(results: Results) -> str:
    figures = ordering.highest_first(results.at_baseline("player_win_share", results.parties[0]))
    ranks = ordering.possible_ranks(figures)
    unsure = [figure.group for figure in figures if len(set(ranks[figure.group])) > 1]
    shares = w.listed(
        (f"{figure.group} {w.estimate_text(results, figure)}" for figure in figures), 12
    )
    if set(ranks.values()) == {(1, len(figures))}:
        order, doubt = "too close to rank", ""
    elif unsure:
        order, doubt = "as measured", f" The places of {w.listed(unsure, 12)} are not settled."
    else:
        order, doubt = "best first", ""
    return (
        f"Win shares{w.at_party(results, figures[0])}, {order}: {shares}.{doubt}"
        f" An equal share is {w.percent(1 / figures[0].players)}."
    )


def _is_clear(gap: Figure, looks: int) -> bool:
    """Whether a gap is above zero even when it is the largest of several tables'."""
    alpha, freedom = ALPHA / math.comb(gap.players, 2), gap.n - 1
    stretch = critical(alpha / looks, freedom) / critical(alpha, freedom)
    return gap.low > 0 and gap.estimate > stretch * (gap.estimate - gap.low)


def seat_sentence(results: Results) -> str:
    gaps = results.at_baseline("seat_gap")
    clear = [gap for gap in gaps if _is_clear(gap, len(gaps))]
    if not clear:
        if any(math.isnan(gap.high) for gap in gaps):
            return "There are too few games to compare the seats."
        most = w.numeral(max(digits.interval(results, gap)[2] for gap in gaps))
        return f"No seat is shown to have an edge: any gap is at most {most} percentage points."
    gap = max(clear, key=lambda figure: figure.low)
    rivals = [other for other in gaps if other is not gap]
    best, worst = ordering.contenders(results.at_baseline("win_share", (gap.players, gap.policy)))
    sentence = " and ".join(
        f"{w.plain(figure.group)} wins {w.value_text(results, figure)}"
        for figure in (best[0], worst[0])
    )
    if rivals:
        how = "most" if all(other.high < gap.low for other in rivals) else "most clearly"
        sentence = f"The seats differ {how}{w.at_party(results, gap)}: {sentence}"
    if all(each.high <= results.tolerances.of("seat_gap", "", each.estimate) for each in gaps):
        sentence += ", too small a gap to matter"
    sentence = f"{w.capitalised(sentence)}."
    for word, seats in (("best", best[1:]), ("worst", worst[1:])):
        # The gap is shown, so the seat at one end is not the one at the other.
        if names := [w.plain(s.group) for s in seats if s not in (best[0], worst[0])]:
            sentence += f" The {word} could also be {w.listed(names, word='or')}."
    if results.lineup and results.manifest["study"].get("seating") == "fixed":
        sentence += (
            f" That is not the seats’ doing alone: the first go to {w.listed(results.lineup)}."
        )
    return sentence


def _miss(results: Results, name: str) -> tuple[float, float]:
    """The least and the most by which a finalist misses the targets, in tolerances."""
    least = most = 0.0
    for mark in results.marks[name]:
        bound = mark.target.max or mark.target.min or 0
        tolerance = results.tolerances.of(mark.figure.measure, mark.figure.group, bound)
        least += mark.excess_range[0] / tolerance
        most += mark.excess_range[1] / tolerance
    return least, most


def _tuning_verdict(results: Results) -> str:
    best, *others = results.manifest["tuning"]["ranking"]
    name = best["name"]
    if best["status"] == MET and name == BASELINE:
        return "The baseline meets every target already, so nothing needs to change."
    if best["status"] == MET:
        sentence = f"“{name}” meets every target, and is the smallest change shown to."
        smaller = [
            other["name"]
            for other in others
            if other["status"] == UNDECIDED and other["distance"] < best["distance"]
        ]
        if smaller:
            sentence += f" Smaller, but too close to call: {w.listed(w.quoted(smaller), 3)}."
        return sentence
    if best["status"] == UNDECIDED:
        return f"“{name}” may meet every target, but is too close to call. More games may tell."
    most = _miss(results, name)[1]
    rivals = [other["name"] for other in others if _miss(results, other["name"])[0] <= most]
    sentence = f"Nothing that was tried meets every target. “{name}” comes nearest"
    if rivals:
        sentence += f" as measured, but can’t be told from {w.listed(w.quoted(rivals), 3, 'or')}"
    return f"{sentence}."


def _tuning(results: Results) -> Iterator[str]:
    name = results.manifest["tuning"]["ranking"][0]["name"]
    marks = results.marks[name]
    yield _tuning_verdict(results)
    for target in results.targets:
        mark = worst_mark([mark for mark in marks if mark.target == target])
        figure = mark.figure
        place = {"group": figure.group, "versus": figure.versus}
        usual = results.at_baseline(figure.measure, (figure.players, figure.policy), **place)
        was = [w.value_text(results, before) for before in usual]
        against = f", against {was[0]} at the baseline" if was and name != BASELINE else ""
        wanted = w.target_text(results, target)
        yield f"Target {mark.status} ({wanted}): {mark_text(results, mark)}{against}."
    yield "These figures come from fresh seeds, which the search had not used."
