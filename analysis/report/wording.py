"""Measures and numbers as a designer would say them."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal

from analysis.measures.rows import Row
from analysis.report import figures
from analysis.report.results import Results, Table
from analysis.study.goals import Target
from simcore.common.spelling import counted as counted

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


def quoted(names: Iterable[str]) -> list[str]:
    return [f"“{name}”" for name in names]


def roughly(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


def at_least(count: float) -> str:
    """Two figures, rounded up."""
    step = 10 ** max(0, math.floor(math.log10(count)) - 1)
    return f"{math.ceil(count / step) * step:,}"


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


def digits(figure: Decimal, signed: bool = False) -> str:
    if figure.is_nan():
        return "?"
    sign = "+" if signed and figure else ""
    return f"{figure or abs(figure):{sign},f}".replace("-", "−")


def number(value: float, like: float | None = None, signed: bool = False) -> str:
    """With the decimals that suit `like`, or the value itself."""
    decimals = figures.usual_decimals(value if like is None else like)
    return digits(figures.rounded(value, decimals), signed)


def percent(share: float) -> str:
    if math.isnan(share):
        return "?"
    return f"{digits(figures.rounded(100 * share, figures.percent_decimals(share)))}%"


def _with_unit(results: Results, measure: str, figure: Decimal, unit: bool) -> str:
    if results.is_share(measure):
        return "?" if figure.is_nan() else f"{digits(figure)}%"
    return f"{digits(figure)} {unit_of(results, measure)}".strip() if unit else digits(figure)


def value_text(results: Results, row: Row, unit: bool = True) -> str:
    return _with_unit(results, row.measure, figures.estimate(results, row), unit)


def from_to(results: Results, row: Row) -> str:
    """From the baseline's value to the variant's."""
    before = _with_unit(results, row.measure, figures.reference(results, row), unit=False)
    return f"from {before} to {value_text(results, row)}"


def _with_interval(figure: str, low: str, high: str) -> str:
    if low == high == "?":
        return f"{figure} (too few games for an interval)"
    if "?" in (low, high):
        return f"{figure} (at most {high})" if low == "?" else f"{figure} (at least {low})"
    return figure if low == high else f"{figure} ({low} to {high})"


def estimate_text(results: Results, row: Row, unit: bool = False) -> str:
    """A value with its interval."""
    _, low, high = (
        _with_unit(results, row.measure, x, False) for x in figures.interval(results, row)
    )
    is_count = results.is_share(row.measure) and row.measure not in ("luck_share", "seat_gap")
    if is_count and row.estimate == row.low == 0:
        return f"none seen (up to {high})"
    return _with_interval(value_text(results, row, unit), low, high)


def change_text(results: Results, row: Row, unit: bool = True) -> str:
    """A difference with its interval."""
    diff, low, high = (digits(x, signed=True) for x in figures.change(results, row))
    amount = f"{diff} {change_unit(results, row.measure)}".strip() if unit else diff
    return _with_interval(amount, low, high)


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
