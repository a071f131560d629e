"""Whether the real games fit, in sentences."""

from collections.abc import Iterator

from analysis.findings.results import Results
from analysis.measures.intervals import ALPHA
from analysis.measures.playtest_fit import Comparison, Fit
from analysis.measures.figures import PLAYTEST_MEASURES
from analysis.report import wording as w

# Real lengths that misfit by this factor may well be in another unit.
_FAR = 1.2
_FAR_FOR_A_CLOCK = 5


def verdicts(results: Results) -> Iterator[str]:
    """For the answer: of each measure the clearest case, and the others in brief."""
    for measure in PLAYTEST_MEASURES:
        cases = [case for case in results.playtest_comparisons or () if case.measure == measure]
        if not cases:
            continue
        first = min(cases, key=_clearest_first)
        sentence = f"Playtests: t{sentence_for(results, first)[1:]}"
        for fits, words in ((False, "don’t fit"), (True, "fit")):
            others = [c for c in cases if c is not first and c.fit and c.fit.fits == fits]
            if others:
                also = " either" if not fits else " too" if first.fit and first.fit.fits else ""
                sentence += f" They {words} {_at_parties(results, others)}{also}."
        yield sentence
    yield from not_compared(results)


def _clearest_first(case: Comparison) -> tuple[int, float, int]:
    if case.fit is None:
        return 2, 0, 0
    return (1, 0, -case.games) if case.fit.fits else (0, case.fit.chance, -case.games)


def _at_parties(results: Results, cases: list[Comparison]) -> str:
    if len(results.policies) == 1:
        return w.at_counts([case.players for case in cases])
    return w.listed(f"at {case.players} players with {case.policy} play" for case in cases)


def not_compared(results: Results) -> Iterator[str]:
    real_games = results.manifest["playtests"]
    if results.playtest_comparisons is None:
        yield "The playtests can’t be compared without the stored games. Run the study again."
    if unmatched := [g["players"] for g in real_games if g["players"] not in results.player_counts]:
        games = w.counted(len(unmatched), "real game")
        yield f"Not compared: {games} {w.at_counts(unmatched)}, which this study doesn’t play."


def sentence_for(results: Results, case: Comparison) -> str:
    where, fit = w.party_name(results, (case.players, case.policy)), case.fit
    if fit is None:
        return f"There are too few simulated games to judge the real {case.measure}s at {where}."
    unit = w.unit_of(results, case.measure)
    real, low, high = _numerals(fit)
    each = " a player" if case.measure == "score" else ""
    sentence = (
        f"The {case.measure}s at {where} {'fit' if fit.fits else 'don’t fit'}:"
        f" {w.counted(fit.games, 'real game')} averaged {real} {unit}{each},"
        f" where as many simulated ones average {low if low == high else f'{low} to {high}'}."
    )
    if unit == "seconds" and not fit.is_in_range and min(fit.real_mean, fit.simulated_mean) >= 60:
        minutes = [f"{seconds / 60:.1f}" for seconds in (fit.real_mean, fit.simulated_mean)]
        sentence += f" That is {minutes[0]} minutes against {minutes[1]}."
    if fit.strays and fit.is_in_range:
        verb = "is" if fit.strays == 1 else "are"
        opening = "Their mean is usual, but " if fit.has_too_many_strays else ""
        sentence += f" {opening}{fit.strays:,} of them {verb} unlike nearly all simulated games."
    if fit.is_in_range:
        return sentence
    question = _about_the_unit(unit, case.players, fit) if case.measure == "length" else ""
    return sentence + (question or _about_luck(results, fit))


def _numerals(fit: Fit) -> list[str]:
    """With enough decimals to show that a mean outside the range is outside."""
    values = fit.real_mean, fit.low, fit.high
    shown = [w.number(value, like=max(map(abs, values[1:]))) for value in values]
    for decimals in range(1, 7):
        if fit.is_in_range or shown[0] not in shown[1:]:
            break
        shown = [f"{value:,.{decimals}f}".replace("-", "−") for value in values]
    return shown


def _about_the_unit(unit: str, players: int, fit: Fit) -> str:
    real, simulated = fit.real_mean, fit.simulated_mean
    if unit == "seconds":
        is_far = real * _FAR_FOR_A_CLOCK < simulated
        advice = " Are these minutes? Then head their column “Minutes”."
        return advice if is_far else ""
    if unit in ("minutes", "hours") or simulated / _FAR < real < simulated * _FAR:
        return ""
    question = f" Are these minutes? The simulation counts {unit}."
    if unit == "turns" and simulated / _FAR < real * players < simulated * _FAR:
        return f" If they are each player’s turns, head their column “Turns each”.{question}"
    return question


def _about_luck(results: Results, fit: Fit) -> str:
    looks = sum(case.fit is not None for case in results.playtest_comparisons or ())
    if fit.has_too_many_strays or fit.chance < ALPHA / looks:
        return ""
    return f" Among {looks} comparisons, luck alone could give a miss as narrow as this."
