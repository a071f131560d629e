"""Which findings make the answer. Each is one sentence, and the first three are told."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.findings import baseline, effects
from analysis.findings.answers import advice, side_by_side, versions
from analysis.findings.answers.disagreement import disagreement
from analysis.findings.answers.interaction import Interaction, NoInteraction, interplay
from analysis.findings.answers.overshoot import Overshoot, overshoots
from analysis.findings.answers.prices import CardPrice, Prices, card_prices
from analysis.findings.answers.real_games import real_games_verdict
from analysis.findings.answers.subjects import Subjects
from analysis.findings.answers.swaps import tables_swapped
from analysis.findings.answers.trend import Trend, trends
from analysis.findings.answers.unanswerable import RunInstead, unanswerable
from analysis.findings.box_time import box_time
from analysis.findings.compensation import NoCompensation, SeatCompensation
from analysis.findings.factions import FactionBalance, FactionsInseparable
from analysis.findings.playtests import PlaytestFit
from analysis.measures.figures import BASELINE
from analysis.measures.scorecard import MET, MISSED
from analysis.questions.analysis import AboutParty, Analysis, Finding
from analysis.runs.folder import COMPARISON

MOST_SENTENCES = 3
TOLD_ONLY_IN_BRIEF = (
    advice.DoubtfulFix,
    advice.VersionToPrint,
    CardPrice,
    Prices,
    side_by_side.WhichIsBetter,
    versions.Ranking,
    Interaction,
    NoInteraction,
    Overshoot,
    RunInstead,
    Trend,
)
"""If the answer has no room for one of these, it is told below, since nothing else would say it."""


class Material(NamedTuple):
    """The findings that the rest of the report has too."""

    fits: list[PlaytestFit]
    concluded: list[tuple[Analysis, Sequence[Finding]]]
    factions: list[FactionBalance | FactionsInseparable]
    result: list[Finding]
    baseline: list[Finding]
    compensation: SeatCompensation | None


def _of_analyses(subjects: Subjects, material: Material) -> tuple[list[Finding], list[Finding]]:
    """One finding of each. Those that the study asks about, or that raise a doubt, are urgent."""
    asked = {key.partition(".")[0] for key in subjects.evidence.focus}
    asked |= {target.measure for target in subjects.evidence.targets}
    urgent: list[Finding] = []
    others: list[Finding] = []
    asked |= {"card_play_rate"} if subjects.evidence.manifest.get("cards") else set()
    for analysis, found in material.concluded:
        if analysis.name == "cards" and subjects.evidence.select("fair_value"):
            continue  # The prices say it better.
        doubts = list(filter(analysis.is_caveat, found))
        own = [f for f in found if not isinstance(f, AboutParty) or f.party in subjects.parties]
        is_asked = any(measure.name in asked for measure in analysis.measures)
        (urgent if doubts or is_asked else others).extend([*doubts, *own][:1])
    return urgent, others


def _of_versions(subjects: Subjects) -> tuple[list[Finding], list[Finding]]:
    """The gist, and what more there is to say."""
    evidence = subjects.evidence
    variants = evidence.manifest["variants"][1:]
    of_sweep: list[Finding] = [*trends(subjects), *interplay(subjects)]
    apart = [variant["name"] for variant in variants if not (of_sweep and variant["swept"])]
    # It is no news that a version which is the baseline changes least.
    apart = [name for name in apart if name not in evidence.twins_of_the_baseline]
    of_others: list[Finding] = list(versions.compared(subjects, apart))
    if not of_sweep and not of_others:
        first, *more = effects.without_a_headline(evidence, subjects.policy)
        return [first], more
    return [*of_sweep[:1], *of_others[:1]], [*of_sweep[1:], *of_others[1:]]


def _of_targets(subjects: Subjects) -> Iterator[Finding]:
    if subjects.evidence.targets:
        best = advice.version_to_print(subjects.evidence)
        yield best
        if "tuning" in subjects.evidence.manifest or (best.status == MET and best.is_printed):
            yield from advice.doubts_about(subjects.evidence, best.variant)


def _advice_leads(advised: list[Finding], gist: list[Finding]) -> bool:
    """A trend or a ranking leads up to the version to print. Bad news can't wait for it.

    Nor can a choice among fixes, since a ranking by size doesn't say which of them works."""
    best = [found for found in advised if isinstance(found, advice.VersionToPrint)]
    if any(found.status == MISSED for found in best):
        return True
    if any(isinstance(found, versions.Ranking) for found in gist[:1]):
        return any(found.mended for found in best)
    return not any(isinstance(found, Trend) for found in gist[:1])


def _of_baseline(subjects: Subjects, found: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """What the study's focus asks for, and what else a designer would ask."""
    evidence = subjects.evidence
    usual = next(each for each in found if isinstance(each, baseline.AtBaseline))
    # The verdict on the playtests has given the length already.
    tells_length = subjects.can_vary("length") and not evidence.manifest["playtests"]
    by_measure: dict[str, Finding | None] = {
        "player_win_share": next((f for f in found if isinstance(f, baseline.LineupOrder)), None),
        "seat_gap": usual.seats,
        "length": _levels(subjects, "length") if tells_length else None,
    }
    asked = []
    for key in filter(subjects.can_vary, evidence.focus):
        usual_finding = by_measure.pop("seat_gap" if key == "win_share" else key, None)
        asked.append(usual_finding or _levels(subjects, key))
    others = list(filter(None, by_measure.values()))
    if not others and not evidence.manifest["playtests"]:
        others = list(filter(None, [_levels(subjects, "length")]))
    return list(filter(None, asked)), others


def _of_seats(subjects: Subjects, material: Material) -> tuple[list[Finding], list[Finding]]:
    """The points that would level them: first if they are the question, and else if they help."""
    evidence, found = subjects.evidence, material.compensation
    is_a_counter = "seat_compensation" in evidence.game["counters"]
    if "seat_compensation" in evidence.focus and not is_a_counter:
        return [found or NoCompensation()], []
    return [], [found] if found and found.gives_points else []


def _levels(subjects: Subjects, name: str) -> baseline.Levels | None:
    figures = [
        figure
        for party in subjects.parties
        for key in subjects.keys_of(name, party)
        if (figure := subjects.series(key, party).get(BASELINE))
    ]
    return baseline.Levels(figures) if figures else None


def _of_a_comparison(subjects: Subjects, alarms: Sequence[Finding]) -> list[Finding]:
    """A few versions get a sentence each, and more are ranked."""
    evidence = subjects.evidence
    others, room = len(evidence.variants) - 1, MOST_SENTENCES - bool(evidence.targets)
    if others > room:
        gist, more = _of_versions(subjects)
        return [*gist, *_of_targets(subjects), *alarms, *more]
    gist, more = side_by_side.one_by_one(subjects)
    return [*gist, *side_by_side.verdicts(subjects), *alarms, *more]


def candidates(subjects: Subjects, material: Material) -> Iterator[Finding]:
    """In the order in which they deserve a place."""
    evidence = subjects.evidence
    urgent, of_analyses = _of_analyses(subjects, material)
    alarms = [found for found in material.factions if found.is_alarming]
    if evidence.manifest["playtests"]:
        yield from real_games_verdict(evidence, material.fits)
    yield from filter(None, [disagreement(evidence)])
    if COMPARISON in evidence.manifest:
        yield from _of_a_comparison(subjects, alarms)
        return
    if "tuning" in evidence.manifest:
        yield from _of_targets(subjects)
        yield from alarms
        if (best := evidence.manifest["tuning"]["ranking"][0]["name"]) != BASELINE:
            yield versions.what_changes(subjects, best)
        return
    yield from card_prices(evidence)
    asked_for, head_starts = _of_seats(subjects, material)
    yield from asked_for
    for_the_box = list(box_time(evidence, material.fits))
    cannot_tell = list(unanswerable(subjects))
    if not subjects.moved:
        yield from alarms
        alarms = []
    yield from cannot_tell
    if evidence.has_variants:
        swapped = list(tables_swapped(evidence))
        gist, more = _of_versions(subjects)
        if cannot_tell and not subjects.moved:
            gist, more = [], []
        yield from swapped
        advised = list(_of_targets(subjects))
        if _advice_leads(advised, gist):
            yield from advised
            advised = []
        yield from gist[:1]
        yield from (*alarms, *advised, *urgent, *overshoots(subjects), *for_the_box)
        yield from (*gist[1:], *of_analyses, *more)
        brings_cards = [swap for each in swapped for swap in each.swaps if swap.difference.added]
        yield from (RunInstead("new cards", swap.variant) for swap in brings_cards[:1])
        return
    in_focus, usual = _of_baseline(subjects, material.baseline)
    yield from (*urgent, *_of_targets(subjects), *in_focus, *for_the_box)
    if "seat_gap" in subjects.asked_about(subjects.parties[0]):
        yield from head_starts
    else:
        after_the_edge = 1 + sum(isinstance(found, baseline.LineupOrder) for found in usual)
        usual[after_the_edge:after_the_edge] = head_starts
    yield from (*of_analyses, *material.result)
    yield from (found for found in material.factions if not found.is_alarming)
    yield from usual
