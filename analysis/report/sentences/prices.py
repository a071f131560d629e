"""What to print on a card."""

import itertools
import math

from analysis.findings.answers.prices import DEPENDS, CardPrice, Prices, are_apart, curve_of
from analysis.findings.results import Results
from analysis.measures.figures import UNDECIDED, Figure
from analysis.questions.analyses.cards.pricing import (
    BOTH_WAYS,
    FAIR,
    NO_DIFFERENCE,
    NOT_MEASURED,
    TOO_STRONG,
    TOO_WEAK,
)
from analysis.report import card_words as c
from analysis.report import wording as w
from analysis.report.wording import in_words

_MOST_NAMED = 3


def _valued(found: CardPrice) -> list[Figure]:
    return [figure for figure in found.figures if not math.isnan(figure.estimate)]


def _advised(found: CardPrice, results: Results) -> str:
    return c.to_print(results, found.value, _valued(found)[0])


def _range(found: CardPrice, results: Results) -> str:
    """Where the fair value lies, at each player count if those surely differ."""
    figures, valued = found.figures, _valued(found)
    differ = any(itertools.starmap(are_apart, itertools.combinations(figures, 2)))
    if differ or len(valued) < len(figures) or len({each.verdict for each in figures}) > 1:
        each = (
            f"{c.fair_value(results, figure).value} at {w.counted(figure.players, 'player')}"
            for figure in figures
        )
        return f"fair is {w.listed(each)}"
    low, high = min(valued, key=lambda f: f.low), max(valued, key=lambda f: f.high)
    least, most = c.numeral(results, low.low, low), c.numeral(results, high.high, low)
    return f"fair is {least}" if least == most else f"fair is between {least} and {most}"


def _makes_no_difference(figure: Figure, results: Results) -> str:
    first, *_, last = curve = curve_of(results, figure.group, figure.party)
    span = f"from {c.exact(float(first.versus))} to {c.exact(float(last.versus))}"
    column = w.plain(c.column_of(results))
    sentence = f"Changing the {column} of {figure.group} {span} makes no difference"
    is_exact = first.estimate == last.estimate
    if not is_exact:
        sentence += " that these games can show"
    if all(point.low > 0 for point in curve) or all(point.high < 0 for point in curve):
        sentence += f", and it is {TOO_STRONG if first.low > 0 else TOO_WEAK} either way"
    return f"{sentence}: price another column{'' if is_exact else ', or play more games'}"


def _works_both_ways(found: CardPrice, results: Results) -> str:
    figure = next(each for each in found.figures if each.verdict == BOTH_WAYS)
    sentence = (
        f"{found.card} could not be priced: raising its {w.plain(c.column_of(results))} helps it"
        " over some values and hurts it over others"
    )
    for point in curve_of(results, found.card, figure.party):
        if float(point.versus) == found.printed and (point.low > 0 or point.high < 0):
            where = w.at_counts([figure.players]) if found.figures[1:] else ""
            verdict = f"{TOO_STRONG if point.low > 0 else TOO_WEAK} {where}".strip()
            sentence += f". As printed it is {verdict}"
    return f"{sentence}. Its curve in the report has the values that were tried"


def _without_a_value(found: CardPrice, results: Results) -> str:
    card, column = found.card, w.plain(c.column_of(results))
    figure = next((f for f in found.figures if f.verdict == found.verdict), found.figures[0])
    if found.verdict == NO_DIFFERENCE:
        return _makes_no_difference(figure, results)
    if found.verdict == NOT_MEASURED:
        return f"{card} could not be priced: no other {column}, or no other card, could be tried"
    if found.verdict not in (TOO_STRONG, TOO_WEAK):
        return f"{card} could not be priced with so few games"
    is_least = math.isnan(figure.low)
    limit = c.at_value(results, figure.high if is_least else figure.low)
    return (
        f"{card} is {found.verdict} even {limit}, the {'least' if is_least else 'most'} that it"
        f" can be played with: no allowed value is fair, so change something else on the card"
    )


def _with_a_value(found: CardPrice, results: Results) -> str:
    card, printed = found.card, c.at_value(results, found.printed)
    advised, where = _advised(found, results), _range(found, results)
    if found.verdict == FAIR:
        return f"{card} is fine as it is, {printed} ({where})"
    if found.verdict == DEPENDS:
        return f"No one value suits {card} at every player count ({where}); {advised} comes nearest"
    if found.verdict == UNDECIDED:
        valued, more = _valued(found), "more games"
        doubt = f"These games can’t tell whether {card} is fair {printed}"
        if not any(each.low <= found.printed <= each.high for each in valued):
            doubt = f"{card} is probably not fair {printed}"
        if found.blurred_by:
            more += f", or mending {found.blurred_by} first,"
        return f"{doubt}: {where}, with {advised} the best guess, and {more} would narrow that"
    if advised == c.exact(found.printed):
        counts = w.at_counts([f.players for f in found.figures if f.verdict == found.verdict])
        return f"{card} is a little {found.verdict} {counts}, but is best left {printed} ({where})"
    least, most = found.usual
    is_rough = min(each.high - each.low for each in _valued(found)) > max(3, most - least) / 2
    about = "about " if is_rough else ""
    return f"{card} is {found.verdict} {printed}; print {about}{advised} ({where})"


def _of_its_use(found: CardPrice, results: Results) -> str:
    if found.card in c.seldom_to_be_had(results):
        return "As printed, players can hardly ever get it."
    if found.is_unplayed_when_fair:
        return "It is almost never played, even at its fair value, so check that at the table."
    if found.is_unplayed and not found.usual[0] <= found.value <= found.usual[1]:
        return (
            "As printed it is almost never played, so it may be better to make it easier to play."
        )
    return "As printed it is almost never played." if found.is_unplayed else ""


def _of_its_oddness(found: CardPrice, results: Results) -> str:
    (least, most), value = found.usual, round(found.value, 0 if c.is_whole(results) else 6)
    if found.verdict not in (TOO_STRONG, TOO_WEAK, UNDECIDED) or least == most:
        return ""
    if value > most:
        return f"No other card has more than {c.exact(most)}."
    return f"No other card has less than {c.exact(least)}." if value < least else ""


@in_words.register
def _card_price(found: CardPrice, results: Results) -> str:
    verdict = _without_a_value if math.isnan(found.value) else _with_a_value
    verdict = _works_both_ways if found.verdict == BOTH_WAYS else verdict
    parts = [f"{verdict(found, results)}.", _of_its_oddness(found, results)]
    parts.append(_of_its_use(found, results))
    if other := found.dissent:
        parts.append(f"With {other.policy} play, fair is {c.fair_value(results, other).value}.")
    if results.has_variants:
        parts.append("That is under the baseline’s rules.")
    return " ".join(filter(None, parts))


@in_words.register
def _prices(found: Prices, results: Results) -> str:
    def advice(price: CardPrice) -> str:
        if math.isnan(price.value):
            return f"{price.card}: no allowed value is fair"
        return f"{price.card}: print {_advised(price, results)}"

    is_told_card_by_card = len(found.prices) <= _MOST_NAMED
    parts = []
    for verdict, one, several in (
        (TOO_STRONG, "is too strong", "are too strong"),
        (TOO_WEAK, "is too weak", "are too weak"),
        (DEPENDS, "depends on the player count", "depend on the player count"),
        (FAIR, "is fine", "are fine"),
        (UNDECIDED, "needs more games", "need more games"),
        (NO_DIFFERENCE, "shows no effect of it", "show no effect of it"),
        (BOTH_WAYS, "is both helped and hurt by it", "are both helped and hurt by it"),
        (NOT_MEASURED, "could not be tried", "could not be tried"),
    ):
        if own := [price for price in found.prices if price.verdict == verdict]:
            part = f"{len(own)} {one if len(own) == 1 else several}"
            has_advice = is_told_card_by_card and verdict in (TOO_STRONG, TOO_WEAK, DEPENDS)
            parts.append(f"{part} ({'; '.join(map(advice, own))})" if has_advice else part)
    column = w.plain(c.column_of(results))
    sentence = f"Of the {len(found.prices)} cards priced by {column}, {w.listed(parts)}."
    if 2 * sum(price.verdict == UNDECIDED for price in found.prices) > len(found.prices):
        sentence += " Name the cards that you care about in [cards] only, or raise games."
    return sentence
