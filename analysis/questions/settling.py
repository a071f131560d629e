"""When to look at a variant, and whether what the study asks of it is settled.

Stopping on a result would spoil an interval that was made for one look. So the looks are few and
fixed, and share the chance of a miss among them, which makes the interval of every look hold at
once. Wherever a variant stops, its intervals then hold.
"""

from collections.abc import Iterator
from typing import NamedTuple

from analysis.measures.figures import MATTERS, NEGLIGIBLE, UNDECIDED, Figure
from analysis.measures.measure import LengthQuantile
from analysis.measures.ranking import is_headline, surely_matters
from analysis.measures.scorecard import Mark, overall
from analysis.measures.summary import Summary

_FEWEST_DEALS_AT_A_LOOK = 1000
_EARLY_LOOKS = 4
_SHARE_OF_AN_EARLY_LOOK = 0.05
_FEWEST_DEALS_WATCHED = 50
_SHARE_OF_WATCHING = 0.2


class Look(NamedTuple):
    """`share` is its part of the chance of a miss."""

    deals: int
    share: float


def looks_up_to(ceiling: int) -> list[Look]:
    """Each has twice the deals of the last. Most of the chance is kept for the final one."""
    early = [ceiling >> halvings for halvings in range(_EARLY_LOOKS, 0, -1)]
    looks = [Look(n, _SHARE_OF_AN_EARLY_LOOK) for n in early if n >= _FEWEST_DEALS_AT_A_LOOK]
    return [*looks, Look(ceiling, 1 - _SHARE_OF_AN_EARLY_LOOK * len(looks))]


def looks_while_watched(ceiling: int) -> list[Look]:
    """As `looks_up_to`, but from the fewest deals that give an interval, for someone who waits."""
    halved = (ceiling >> halvings for halvings in range(ceiling.bit_length(), 0, -1))
    early = [deals for deals in halved if deals >= _FEWEST_DEALS_WATCHED]
    looks = [Look(deals, _SHARE_OF_WATCHING / len(early)) for deals in early]
    return [*looks, Look(ceiling, 1 - _SHARE_OF_WATCHING if early else 1.0)]


def is_settled(summary: Summary, figures: list[Figure], marks: list[Mark], misses: bool) -> bool:
    """Of one variant at one party. One that `misses` a target at any need only answer the focus."""
    if not misses and overall(marks) == UNDECIDED:
        return False
    # The answer would pass over a change that the summary says matters.
    if any(m.figure.verdict == MATTERS and not surely_matters(summary, m.figure) for m in marks):
        return False
    changes = [figure for figure in figures if is_headline(summary, figure)]
    in_focus = list(filter(summary.is_in_focus, changes))
    # One that meets its targets may be printed, so all that it does must be known.
    is_narrowed = misses or (in_focus and not marks)
    watched = in_focus if is_narrowed else _of_note(summary, changes)
    return all(f.verdict == NEGLIGIBLE or surely_matters(summary, f) for f in watched)


def _of_note(summary: Summary, changes: list[Figure]) -> Iterator[Figure]:
    """A quantile mostly repeats the mean length, and may hop between two values for ever."""
    for figure in changes:
        is_a_quantile = isinstance(summary.measures[figure.measure].method, LengthQuantile)
        if summary.is_asked_about(figure) or not is_a_quantile:
            yield figure
