"""The answer so far, and the figures behind it, in the report's own words and digits."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from analysis.findings.answers.advice import DoubtfulFix, VersionToPrint
from analysis.findings.answers.swaps import TablesSwapped
from analysis.findings.answers.unanswerable import CannotTell, RunInstead
from analysis.findings.effects import StillOpen
from analysis.findings.games_needed import TooFewGames
from analysis.findings.results import Results
from analysis.measures.figures import BASELINE, Figure, Party
from analysis.measures.goals import Target
from analysis.measures.scorecard import overall
from analysis.report import digits, glance, sentences
from analysis.report import wording as w
from analysis.report.blocks import Estimate
from analysis.report.naming import version_label
from analysis.report.sections.opening import chart_and_table
from analysis.report.sentences.trust import trust
from simcore.engine.match import OTHERS

_LEAST_INTEREST_OF_A_MAIN_ROW = 0.5
_MOST_MAIN_ROWS, _MOST_OTHER_ROWS = 16, 80
_TOLERANCES_ON_THE_AXIS = 25
_ON_THIS_PAGE = {
    "cards": "To find what a card is worth, use Price, under “Targets and tools”.",
    "new cards": "To find what the new cards are worth, use Price, under “Targets and tools”.",
    "weights": "Instead, add a player under “Players”, and change that one alone.",
    "same rules": "",
    "same games": "Try a larger change, other player counts or other bots.",
    "fixed length": "",
    "no seats": "Instead, add a player under “Players”, and watch that one’s win share.",
}
_NOT_OF_THE_SET_UP = (VersionToPrint, DoubtfulFix, TablesSwapped)
_TRUE_ONLY_OF_ALL_THE_GAMES = ("same games", "fixed length")


class Games(NamedTuple):
    """Of each version, at one player count."""

    played: int
    wanted: int


def _answer(results: Results, games: Games, left_out: tuple[type, ...] = ()) -> Iterator[str]:
    premature = _TRUE_ONLY_OF_ALL_THE_GAMES if games.played < games.wanted else ()
    for found in results.findings.answer:
        match found:
            case CannotTell(reason=why) | RunInstead(reason=why) if why in premature:
                pass
            case RunInstead(reason=why):
                yield from filter(None, [_ON_THIS_PAGE[why]])
            case StillOpen() if premature:
                # An early look's wide interval would overstate how many games it takes.
                yield w.in_brief(replace(found, games_to_settle=None), results)
            case _ if not isinstance(found, left_out):
                yield w.in_brief(found, results)


def _common(results: Results, games: Games) -> dict[str, Any]:
    party = f"{w.player_counts(results.player_counts)}, {results.policies[0]} bots"
    return {"party": party, **games._asdict()}


def of_the_versions(results: Results, games: Games, players: int) -> dict[str, Any]:
    shown = _common(results, games) | {
        "answer": list(_answer(results, games, (TablesSwapped,))),
        "versions": [{"name": v, "label": version_label(results, v)} for v in results.variants],
    }
    if results.findings.of(TooFewGames):
        return shown
    party = Party(players, results.policies[0])
    return shown | {"glance": chart_and_table(results, party).text, "trust": trust(results)}


def of_the_set_up(results: Results, games: Games, targets: list[Target]) -> dict[str, Any]:
    """Advice on what to print is left out, since it must rest on all the player counts."""
    (party,), variant = results.parties, results.variants[-1]
    figures = [each for each in results.figures_in(party, variant) if not each.versus and each.n]
    figures.sort(
        key=lambda f: (not results.is_asked_about(f), -results.measures[f.measure].interest)
    )
    main = [figure for figure in figures if _is_main(results, figure)][:_MOST_MAIN_ROWS]
    others = [figure for figure in figures if figure not in main][:_MOST_OTHER_ROWS]
    notable = results.cell(party, variant)["notable"]
    return _common(results, games) | {
        "answer": list(_answer(results, games, _NOT_OF_THE_SET_UP)),
        "has_change": variant != BASELINE,
        "rows": [_row(results, figure) for figure in main],
        "other_rows": [_row(results, figure) for figure in others],
        "band": _on_the_axis(1),
        "trust": trust(results, has_give_or_take=False),
        "warnings": [*sentences.alarms(results), *results.manifest["warnings"]["rules"]],
        "targets": [_target(results, target) for target in targets],
        "notable": [{"label": _notable(kind), "number": g["game"]} for kind, g in notable.items()],
    }


def _notable(kind: str) -> str:
    names = {"typical": "A typical game", "longest": "The longest"}
    return names.get(kind) or f"One that ends “{w.plain(kind.removeprefix('end.'))}”"


def _is_main(results: Results, figure: Figure) -> bool:
    if results.is_asked_about(figure):
        return True
    if figure.group == OTHERS or (figure.measure == "seat_gap" and results.seats_are_alike):
        return False
    if figure.measure == "end":
        is_seen = figure.estimate > 0 or abs(figure.diff) > 0
        return is_seen and figure.group in results.abnormal_ends
    if figure.measure == "win_share":
        return not (results.seats_are_alike or results.lineup)
    if figure.measure == "score":
        return results.contests[figure.players].is_common
    return results.measures[figure.measure].interest >= _LEAST_INTEREST_OF_A_MAIN_ROW


def _pair(estimate: Estimate) -> list[str]:
    return [estimate.value, estimate.interval]


def _value(results: Results, figure: Figure) -> list[str]:
    # At an early look, a rare thing's lower bound would be printed as 0.000001%.
    is_all_but_zero = results.is_share(figure.measure) and figure.low < figure.estimate / 20
    return _pair(w.share(results, replace(figure, low=0.0) if is_all_but_zero else figure))


def _on_the_axis(tolerances: float) -> float:
    """From -1 to 1. It is squeezed far out, so it stays put while an interval narrows."""
    place = math.asinh(tolerances) / math.asinh(_TOLERANCES_ON_THE_AXIS)
    return round(max(-1, min(1, place)), 4)


def _row(results: Results, figure: Figure) -> dict[str, Any]:
    marks = (mark for mark in results.marks[figure.variant] if mark.figure is figure)
    row: dict[str, Any] = {
        "key": figure.key,
        "name": w.capitalised(glance.short_name(results, figure.key)),
        "subject": w.name_of(results, figure),
        "unit": w.unit_of(results, figure.measure),
        "scale": digits.scale_of(results, figure.measure),
        "value": _value(results, figure),
        "targets": [{"status": m.status, "wanted": w.wanted_of(results, m)} for m in marks],
    }
    if not math.isnan(figure.diff):
        row |= {"baseline": w.reference_text(results, figure), "verdict": figure.verdict}
        base = results.figures_in(figure.party, BASELINE)
        row["baseline_range"] = next(
            (_value(results, each)[1] for each in base if each.key == figure.key and each.n), ""
        )
        row["change"] = _pair(w.change(results, figure, unit=False))
        ends = (figure.diff_low, figure.diff, figure.diff_high)
        if not any(map(math.isnan, ends)):
            row["bar"] = [_on_the_axis(end / results.tolerance(figure)) for end in ends]
    return row


def _target(results: Results, target: Target) -> dict[str, Any]:
    if target not in results.targets:
        name = w.plain(target.key)
        return {"key": target.key, "name": name, "wanted": "only the report can judge this"}
    name = w.subject_name(results, target.measure, target.group)
    marks = [mark for mark in results.marks[results.variants[-1]] if mark.target == target]
    wanted = w.target_bounds(results, target)
    return {"key": target.key, "name": name, "wanted": wanted, "status": overall(marks)}
