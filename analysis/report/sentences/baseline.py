"""Length, seats and lineup under the study's own rules."""

import math

from analysis.findings.baseline import AtBaseline, LineupOrder, NoSeatEdge, SeatEdge
from analysis.findings.results import Results
from analysis.report import digits
from analysis.report import wording as w
from analysis.report.wording import in_words


def _opening(results: Results) -> str:
    policy = results.policies[0]
    if results.has_variants:
        names_policy = results.usual_policy_plays and len(results.policies) > 1
        return f"At the baseline, with {policy} play" if names_policy else "At the baseline"
    if not results.usual_policy_plays:
        return "With this lineup"
    if results.own_policies:
        return f"With this lineup and otherwise {policy} play"
    return f"With {policy} play"


@in_words.register
def _at_baseline(found: AtBaseline, results: Results) -> str:
    spans = (f"{w.estimate(results, f, unit=True)} at {f.players} players" for f in found.lengths)
    seats = in_words(found.seats, results)
    return f"{_opening(results)}, a game averages {' and '.join(spans)}. {seats}"


@in_words.register
def _no_seat_edge(found: NoSeatEdge, results: Results) -> str:
    if any(math.isnan(gap.high) for gap in found.gaps):
        return "There are too few games to compare the seats."
    most = w.numeral(max(digits.interval(results, gap)[2] for gap in found.gaps))
    return f"No seat is shown to have an edge: any gap is at most {most} percentage points."


@in_words.register
def _seat_edge(edge: SeatEdge, results: Results) -> str:
    ends = (edge.best, edge.worst)
    sentence = " and ".join(f"{w.plain(s.group)} wins {w.value_text(results, s)}" for s in ends)
    if len(results.parties) > 1:
        how = "most" if edge.is_widest else "most clearly"
        sentence = f"The seats differ {how}{w.at_party(results, edge.gap)}: {sentence}"
    if edge.is_too_small_to_matter:
        sentence += ", too small a gap to matter"
    sentence = f"{w.capitalised(sentence)}."
    for word, seats in (("best", edge.could_be_best), ("worst", edge.could_be_worst)):
        if seats:
            sentence += f" The {word} could also be {w.listed(map(w.plain, seats), word='or')}."
    if results.has_fixed_seats:
        lineup = w.listed(results.lineup)
        sentence += f" That is not the seats’ doing alone: the first go to {lineup}."
    return sentence


@in_words.register
def _lineup_order(found: LineupOrder, results: Results) -> str:
    first = found.shares[0]
    shares = w.listed((f"{share.group} {w.estimate(results, share)}" for share in found.shares), 12)
    order, doubt = "best first", ""
    if not found.is_ranked:
        order = "too close to rank"
    elif found.unsettled:
        order = "as measured"
        doubt = f" The places of {w.listed(found.unsettled, 12)} are not settled."
    return (
        f"Win shares{w.at_party(results, first)}, {order}: {shares}.{doubt}"
        f" An equal share is {w.percent(1 / first.players)}."
    )
