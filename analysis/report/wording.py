"""Measures and numbers as a designer would say them."""

import math
from collections.abc import Iterable, Sequence

from analysis.measures.rows import Row
from analysis.report.results import Results, Table
from analysis.study.goals import Target

_NAMES = {
    "length": "the mean game length",
    "length_p10": "the length of a short game (10th percentile)",
    "length_p50": "the median game length",
    "length_p90": "the length of a long game (90th percentile)",
    "seat_gap": "the gap between the best and worst seat",
    "tie_rate": "the share of tied games",
    "margin": "the winning margin",
}
_SCORES = ("score", "player_score", "margin", "card_score_effect")


def plain(name: str) -> str:
    return name.replace("_", " ")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[object], most: int = 8, word: str = "and") -> str:
    names = [str(item) for item in items]
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f" {word} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def roughly(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def measure_name(measure: str, group: str = "", versus: str = "") -> str:
    if measure in _NAMES:
        return _NAMES[measure]
    if measure == "end":
        return f"the share of games that end “{plain(group)}”" if group else "each way of ending"
    if measure in ("win_share", "score"):
        return f"{plain(group) or 'each seat'}’s {plain(measure)}"
    if measure in ("player_win_share", "player_score"):
        owner = {"others": "each other player", "": "each player"}.get(group, group)
        return f"{owner}’s {plain(measure.removeprefix('player_'))}"
    details = ", ".join(part for part in (group, versus) if part and part != "all")
    return plain(measure) + (f" ({details})" if details else "")


def name_of(row: Row) -> str:
    return measure_name(row.measure, row.group, row.versus)


def unit_of(results: Results, measure: str) -> str:
    if results.is_share(measure):
        return "%"
    if measure.startswith("length"):
        return results.game["length_unit"]
    counter = results.game["counters"].get(measure, {})
    return "points" if measure in _SCORES or counter.get("role") == "points" else ""


def change_unit(results: Results, measure: str) -> str:
    return "percentage points" if results.is_share(measure) else unit_of(results, measure)


def scale_of(results: Results, measure: str) -> int:
    return 100 if results.is_share(measure) else 1


def number(value: float, like: float | None = None, signed: bool = False) -> str:
    """Three figures of `like`, or of the value itself."""
    if math.isnan(value):
        return "?"
    size = abs(value if like is None or math.isnan(like) else like)
    decimals = 0 if size == 0 else min(4, max(0, 2 - math.floor(math.log10(size))))
    text = f"{value:{'+' if signed else ''},.{decimals}f}".replace("-", "−")
    return text.lstrip("+−") if not any(digit in text for digit in "123456789") else text


def percent(share: float) -> str:
    """One decimal, or as many as keep a rare thing from looking impossible."""
    if math.isnan(share):
        return "?"
    rarity = round(100 * min(abs(share), abs(1 - share)), 6)
    decimals = max(1, -math.floor(math.log10(rarity))) if rarity else 1
    return f"{100 * share:.{decimals}f}%".replace("-0.0%", "0.0%").replace("-", "−")


def value_text(results: Results, measure: str, value: float, unit: bool = True) -> str:
    if results.is_share(measure):
        return percent(value)
    whole = measure.startswith("length_p") and value.is_integer()
    text = f"{value:,.0f}" if whole else number(value)
    return f"{text} {unit_of(results, measure) * unit}".strip()


def estimate_text(results: Results, row: Row) -> str:
    """A value with its interval."""
    if (
        results.is_share(row.measure)
        and row.estimate == 0
        and row.low == 0
        and row.measure != "luck_share"
    ):
        return f"none seen (below {percent(row.high)})"
    value, low, high = (
        value_text(results, row.measure, x, False) for x in (row.estimate, row.low, row.high)
    )
    return value if low == high else f"{value} ({low} to {high})"


def signed(results: Results, measure: str, *values: float) -> list[str]:
    scaled = [value * scale_of(results, measure) for value in values]
    size = 10 * max((abs(value) for value in scaled if not math.isnan(value)), default=0)
    size = min(max(size, 1), 10) if results.is_share(measure) else min(size, max(10, size / 10))
    return [number(value, size, signed=True) for value in scaled]


def change_text(results: Results, row: Row, unit: bool = True) -> str:
    """A difference with its interval."""
    diff, low, high = signed(results, row.measure, row.diff, row.diff_low, row.diff_high)
    amount = f"{diff} {change_unit(results, row.measure) * unit}".strip()
    return amount if low == high else f"{amount} ({low} to {high})"


def table_name(results: Results, table: Table) -> str:
    players, policy = table
    return f"{players} players" + (f", {policy}" if len(results.policies) > 1 else "")


def at_table(results: Results, row: Row) -> str:
    """Which player count and policy, after a space; nothing if the study has but one."""
    policy = f" with {row.policy} play" if len(results.policies) > 1 else ""
    return f" at {row.players} players{policy}" * (len(results.tables) > 1)


def at_counts(counts: Sequence[int]) -> str:
    return f"at {listed(sorted(set(counts)))} players"


def target_text(results: Results, target: Target) -> str:
    least, most = (
        None if bound is None else f"{bound * scale_of(results, target.measure):.6g}"
        for bound in (target.min, target.max)
    )
    bounds = (
        f"from {least} to {most}"
        if least and most
        else f"at least {least}"
        if least
        else f"at most {most}"
    )
    unit = unit_of(results, target.measure)
    suffix = unit if unit in ("%", "") else f" {unit}"
    return f"{measure_name(target.measure, target.group)} {bounds}{suffix}"
