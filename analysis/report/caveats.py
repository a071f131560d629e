"""The doubts that an interval doesn't cover, gravest first."""

import re
from collections.abc import Iterator
from typing import Any

from analysis.findings.results import Results
from analysis.measures.figures import FEWEST_DEALS, Figure
from analysis.questions.analyses import assumptions
from analysis.report import wording as w
from analysis.report.extra_findings import finding_name, retests
from analysis.study.study import BASELINE
from simcore.common.spelling import folded
from simcore.engine.match import OTHERS

_COMMON = 0.01
_FEW_DEALS = 1000


def abnormal_ends(results: Results) -> list[Figure]:
    """For each kind of stall or cap that occurred, the cell where it is commonest."""
    kinds = [name for name, end in results.game["ends"].items() if end["abnormal"]]
    seen = (
        [figure for figure in results.select("end", group=kind) if figure.estimate]
        for kind in kinds
    )
    return [max(figures, key=lambda figure: figure.estimate) for figures in seen if figures]


def assumed(results: Results) -> dict[str, dict[str, Any]]:
    """The settings that no source gives, leaving out safety caps and card tables."""
    return {
        key: setting
        for key, setting in (results.game["rules"] | results.game["traits"]).items()
        if setting["source"] == "assumed"
        and (setting["plausible"] or setting["kind"] in ("bool", "choice"))
    }


def usual_policy_plays(results: Results) -> bool:
    """A lineup may fill the table with policies of its own."""
    lineup = results.manifest["baseline"]["lineup"].values()
    return max(results.player_counts) > sum(bool(entry["policy"]) for entry in lineup)


def _bots(results: Results) -> list[str]:
    """Every policy that has a seat, at the baseline or in a variant."""
    names = list(results.policies) if usual_policy_plays(results) else []
    names += [entry["policy"] for entry in results.manifest["baseline"]["lineup"].values()]
    names += [
        value
        for variant in results.manifest["variants"]
        for key, value in variant["changes"].items()
        if re.fullmatch(r"(rules\.)?lineup\..+\.policy", key, re.IGNORECASE)
    ]
    return list({folded(name): name for name in names if name}.values())


def _end_warning(results: Results, figure: Figure) -> str:
    where = "at the baseline" if figure.variant == BASELINE else f"with “{figure.variant}”"
    doc = results.game["ends"][figure.group]["doc"]
    return (
        f"Up to {w.value_text(results, figure)} of games end “{w.plain(figure.group)}” ({where}"
        f"{w.at_party(results, figure)}): {doc[:1].lower()}{doc[1:]}. They are scored as they stand,"
        " and count in every figure."
    )


def _reversals(results: Results) -> Iterator[str]:
    for finding, tests in retests(results) if "assumptions" in results.manifest["analyses"] else ():
        under = [t.versus for t in tests if assumptions.outcome(finding, t) == assumptions.REVERSES]
        if under:
            yield f"{w.capitalised(finding_name(finding))} reverses under {w.listed(under, 4)}."


def _idle_bots(results: Results) -> list[str]:
    """A folder from 0.1.0 has no such record."""
    watched = results.manifest.get("idlers", {"cases": [], "fault": None})
    texts = list(map(_idler_warning, watched["cases"]))
    if watched["fault"]:
        texts.append(
            "The game's code fails on a move that the bots never made, so they could not be checked"
            f" for idle turns. Run birdsim verify. {watched['fault']}"
        )
    return texts


def _idler_warning(case: dict[str, Any]) -> str:
    who = case["policy"] if case["name"] == OTHERS else f"{case['name']}, playing {case['policy']}"
    where = "at the baseline" if case["variant"] == BASELINE else f"with “{case['variant']}”"
    return (
        f"A bot ({who}) gets stuck: in {case['games']} of the first {case['watched']} games {where}"
        f" at {case['players']} players, it takes {case['turns']} turns in a row that change"
        " nothing, though it has other moves. The figures may describe the bot and not the game."
        f" To see it, replay game {case['number']}, and follow player {case['seat'] + 1} from move"
        f" {case['move'] + 1}."
    )


def _signs_of_a_slip(results: Results) -> Iterator[str]:
    """Seats that always tie would pass for perfectly fair."""
    ties, lengths = results.at_baseline("tie_rate"), results.at_baseline("length")
    if all(figure.estimate == 1 and figure.n >= FEWEST_DEALS for figure in ties):
        yield (
            "Every game at the baseline ends in a tie, so the win shares say little."
            " Does the game’s outcome set the scores?"
        )
    if all(figure.estimate == 0 for figure in lengths):
        yield "Every game at the baseline has length 0. Does the game add to state.length?"


def warnings(results: Results) -> list[str]:
    found, ends = results.manifest["warnings"], abnormal_ends(results)
    texts = [*_signs_of_a_slip(results), *_idle_bots(results), *_reversals(results)]
    fewest = min(cell["deals"] for cell in results.manifest["cells"])
    if fewest < _FEW_DEALS:
        doubt = "the intervals are wide" if fewest >= FEWEST_DEALS else "nothing can be judged"
        texts.append(f"With only {w.counted(fewest, 'deal')} for each variant, {doubt}.")
    if found["stand_in"]:
        texts.append(" ".join(found["stand_in"]))
    texts += [_end_warning(results, figure) for figure in ends if figure.estimate >= _COMMON]
    texts += results.game["caveats"]
    bots = w.listed(_bots(results), 20)
    texts.append(
        f"These games were played by bots ({bots}), not people. The intervals cover sampling noise"
        " only: not what the bots get wrong, and not the numbers that were assumed."
    )
    if numbers := assumed(results):
        tested = "assumptions" in results.manifest["analyses"]
        advice = (
            ""
            if tested
            else ' Add analyses = ["assumptions"] to see whether the findings need them.'
        )
        texts.append(f"Assumed, since no source gives them: {w.listed(numbers, 20)}.{advice}")
    return (
        texts
        + [_end_warning(results, figure) for figure in ends if figure.estimate < _COMMON]
        + found["rules"]
    )
