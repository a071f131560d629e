"""Measures and numbers as a designer would say them."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal

from analysis.findings.results import Party, Results
from analysis.measures.figures import Figure
from analysis.report import digits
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


def name_of(figure: Figure) -> str:
    return measure_name(figure.measure, figure.group, figure.versus)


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


def numeral(shown: Decimal, signed: bool = False) -> str:
    if shown.is_nan():
        return "?"
    sign = "+" if signed and shown else ""
    return f"{shown or abs(shown):{sign},f}".replace("-", "−")


def number(value: float, like: float | None = None, signed: bool = False) -> str:
    """With the decimals that suit `like`, or the value itself."""
    decimals = digits.usual_decimals(value if like is None else like)
    return numeral(digits.rounded(value, decimals), signed)


def percent(share: float) -> str:
    if math.isnan(share):
        return "?"
    return f"{numeral(digits.rounded(100 * share, digits.percent_decimals(share)))}%"


def _with_unit(results: Results, measure: str, shown: Decimal, unit: bool) -> str:
    if results.is_share(measure):
        return "?" if shown.is_nan() else f"{numeral(shown)}%"
    return f"{numeral(shown)} {unit_of(results, measure)}".strip() if unit else numeral(shown)


def value_text(results: Results, figure: Figure, unit: bool = True) -> str:
    return _with_unit(results, figure.measure, digits.estimate(results, figure), unit)


def from_to(results: Results, figure: Figure) -> str:
    """From the baseline's value to the variant's."""
    before = _with_unit(results, figure.measure, digits.reference(results, figure), unit=False)
    return f"from {before} to {value_text(results, figure)}"


def _with_interval(shown: str, low: str, high: str) -> str:
    if low == high == "?":
        return f"{shown} (too few games for an interval)"
    if "?" in (low, high):
        return f"{shown} (at most {high})" if low == "?" else f"{shown} (at least {low})"
    return shown if low == high else f"{shown} ({low} to {high})"


def estimate_text(results: Results, figure: Figure, unit: bool = False) -> str:
    """A value with its interval."""
    _, low, high = (
        _with_unit(results, figure.measure, x, False) for x in digits.interval(results, figure)
    )
    is_count = results.is_share(figure.measure) and figure.measure not in ("luck_share", "seat_gap")
    if is_count and figure.estimate == figure.low == 0:
        return f"none seen (up to {high})"
    return _with_interval(value_text(results, figure, unit), low, high)


def change_text(results: Results, figure: Figure, unit: bool = True) -> str:
    """A difference with its interval."""
    diff, low, high = (numeral(x, signed=True) for x in digits.change(results, figure))
    amount = f"{diff} {change_unit(results, figure.measure)}".strip() if unit else diff
    return _with_interval(amount, low, high)


def party_name(results: Results, party: Party) -> str:
    players, policy = party
    return f"{players} players" + (f", {policy}" if len(results.policies) > 1 else "")


def at_party(results: Results, figure: Figure) -> str:
    """Which player count and policy, after a space; nothing if the study has but one."""
    policy = f" with {figure.policy} play" if len(results.policies) > 1 else ""
    return f" at {figure.players} players{policy}" * (len(results.parties) > 1)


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
