"""A plain sentence or two for each of the deeper analyses."""

import math
from collections.abc import Iterator

from analysis.measures import ordering
from analysis.measures.extras import assumptions
from analysis.measures.extras.luck import RANDOM_MOVE_RATE
from analysis.measures.ordering import tiers
from analysis.measures.rows import FEWEST_DEALS, MATTERS, NEGLIGIBLE, UNDECIDED, Row
from analysis.report import wording as w
from analysis.report.results import Results, Table
from analysis.study.study import BASELINE

RARELY_PLAYED = 0.05
_A_LITTLE = 0.1


def _share(results: Results, row: Row) -> str:
    return w.estimate_text(results, row).replace("none seen", w.value_text(results, row))


def skill(results: Results, table: Table) -> str:
    ladder = results.select("skill_ladder", table)
    weakest = next(row for row in ladder if row.group == "random")
    judged = [row for row in ladder if row.n >= FEWEST_DEALS]
    if weakest not in judged:
        return "There are too few games to tell whether skill pays."
    strongest = max(judged, key=lambda row: row.diff_low)
    if strongest.diff_low <= weakest.diff_high:
        verdict = "Skill is not shown to pay"
    elif strongest.diff_high - weakest.diff_low <= _A_LITTLE:
        verdict = "Skill pays a little"
    else:
        verdict = "Skill pays"
    shares = [f"a random one wins {_share(results, weakest)}"]
    if strongest is not weakest:
        shares.append(f"“{strongest.group}” wins {_share(results, strongest)}")
    return (
        f"{verdict}: among {weakest.versus} players, {w.listed(shares)}, where an equal share is"
        f" {w.percent(1 / table[0])}. {_dominance(results, table)}"
    ).strip()


def _dominance(results: Results, table: Table) -> str:
    matrix = results.select("deviator_win_share", table)
    styles = list(dict.fromkeys(row.group for row in matrix))
    if len(styles) < 3:
        return ""
    for style in styles:
        beats_all = all(row.diff_low > 0 for row in matrix if row.group == style)
        if beats_all and all(row.diff_high < 0 for row in matrix if row.versus == style):
            return f"One style dominates: {style} beats each other one, and none gains against it."
    unbeaten = [s for s in styles if not any(r.diff_low > 0 for r in matrix if r.versus == s)]
    if unbeaten:
        fields = w.listed(unbeaten, word="or")
        return f"No one style is shown to dominate, and none to beat a field of {fields}."
    return "No style dominates: a field of any one can be beaten by another."


def luck(results: Results, table: Table) -> str:
    chance, opening = results.select("luck_share", table)
    if chance.n < FEWEST_DEALS:
        return "There are too few games to tell how much is luck."
    if math.isnan(chance.estimate):
        return "The outcome never varied in these games, so there is nothing for luck to explain."
    return (
        f"Chance fixes {w.estimate_text(results, chance)} of the variation in who wins, and the"
        f" opening deal alone {w.estimate_text(results, opening)}, among players who make"
        f" {RANDOM_MOVE_RATE:.0%} of their moves at random. The rest goes with the players’ moves,"
        " which is not to say that it is all skill."
    )


def tension(results: Results, table: Table) -> str:
    halfway, late = (results.select("leader_win_share", table, group=g)[0] for g in ("50%", "90%"))
    changes, comebacks = (results.select(m, table)[0] for m in ("lead_changes", "comeback_rate"))
    return (
        f"A leader at halfway wins {_share(results, halfway)} of the time, and one with a tenth to"
        f" go {_share(results, late)}. The lead changes hands {w.estimate_text(results, changes)}"
        f" times a game, and {_share(results, comebacks)} of wins come from behind at halfway."
    )


def card_effects(results: Results, table: Table) -> list[Row]:
    """By win share, or by score margin where that tells more pairs of cards apart."""

    def pairs_told_apart(rows: list[Row]) -> int:
        return sum(best - 1 for best, _ in ordering.possible_ranks(rows).values())

    measures = ("card_effect", "card_score_effect")
    return max((results.select(measure, table) for measure in measures), key=pairs_told_apart)


def card_yardstick(rows: list[Row]) -> str:
    return "win share" if rows[0].measure == "card_effect" else "score margin"


def rarely_played(results: Results, table: Table) -> list[Row]:
    return [row for row in results.select("card_play_rate", table) if row.high < RARELY_PLAYED]


def _card_at_one_end(results: Results, word: str, contenders: list[Row]) -> str:
    first, *rivals = contenders
    card = f"{first.group}, at {w.change_text(results, first)}"
    if not rivals:
        return f"The {word} is {card}."
    others = w.listed((row.group for row in rivals), 3, "or")
    if len(rivals) > 3:
        others = f"any of {len(rivals)} others"
    return f"The {word} could be {card}, or {others}."


def cards(results: Results, table: Table) -> str:
    rows = card_effects(results, table)
    best, worst = ordering.contenders(rows)
    if len(best) == len(rows):
        sentence = f"None of the {len(rows)} cards is yet shown to be stronger than another."
    else:
        above, below = sum(r.diff_low > 0 for r in rows), sum(r.diff_high < 0 for r in rows)
        sentence = (
            f"Of the {len(rows)} cards, {above} {'is' if above == 1 else 'are'} shown to raise the"
            f" {card_yardstick(rows)} of a player who is dealt one, and {below} to lower it."
            f" {_card_at_one_end(results, 'strongest', best)}"
            f" {_card_at_one_end(results, 'weakest', worst)}"
        )
        if (count := len(tiers(rows))) > 1:
            sentence += f" They fall into {count} tiers."
    if rare := rarely_played(results, table):
        sentence += f" Almost never played: {w.listed((row.group for row in rare), 5)}."
    return sentence


def choices(results: Results, table: Table) -> str:
    rows = ordering.highest_first(results.select("choice_cost", table))
    parts = []
    if costly := [row for row in rows if row.verdict == MATTERS and row.diff > 0]:
        name = w.plain(costly[0].group)
        cost = f"{w.change_text(results, costly[0]).replace('+', '')} of win share"
        rivals = [w.plain(r.group) for r in ordering.contenders(rows)[0] if r is not costly[0]]
        if rivals:
            others = w.listed(w.quoted(rivals), word="or")
            parts.append(f"Giving up “{name}” costs {cost}; {others} may matter as much.")
        else:
            parts.append(f"The option that matters most is “{name}”: giving it up costs {cost}.")
    for opening, chosen in (
        ("Next to nothing is lost without", [r for r in rows if r.verdict == NEGLIGIBLE]),
        ("These bots do better without", [r for r in rows if r.verdict == MATTERS and r.diff < 0]),
    ):
        if chosen:
            parts.append(
                f"{opening} {w.listed((f'“{w.plain(r.group)}”' for r in chosen), word='or')}."
            )
    return " ".join(parts) or "There are too few games to tell which options matter."


def retests(results: Results) -> list[tuple[Row, list[Row]]]:
    """Each finding that was tested, with its result under each scenario."""
    tested: dict[tuple[int, str, str, str], list[Row]] = {}
    for row in results.select(assumptions.MEASURE):
        tested.setdefault((row.players, row.policy, row.variant, row.group), []).append(row)
    if tested and len(results.variants) > 1:
        # The folder says which were tested: another release may have ranked them otherwise.
        return [(_original(results, tests[0]), tests) for tests in tested.values()]
    own = [row for row in results.rows if row.measure != assumptions.MEASURE]
    return [
        (row, tested.get((row.players, row.policy, row.variant, row.key), []))
        for row in assumptions.findings_to_test(own, results.tolerances, results.targets)
    ]


def _original(results: Results, test: Row) -> Row:
    measure, _, group = test.group.partition(".")
    table = test.players, test.policy
    return results.select(measure, table, variant=test.variant, group=group, versus="")[0]


def finding_name(finding: Row) -> str:
    if finding.variant == BASELINE:
        return f"the distance of {w.name_of(finding)} from an equal share"
    return f"the effect of “{finding.variant}” on {w.name_of(finding)}"


def robustness(finding: Row, tests: list[Row]) -> str:
    name = w.capitalised(finding_name(finding))
    if not tests:
        return f"{name} has no other policy or assumed number to be tested under."
    verbs = {
        assumptions.REVERSES: "reverses",
        assumptions.SHRINKS: "shrinks",
        assumptions.GROWS: "matters",
        UNDECIDED: "is undecided",
    }
    by_outcome = {
        o: [t.versus for t in tests if assumptions.outcome(finding, t) == o] for o in verbs
    }
    exceptions = [
        f"{verbs[o]} under {w.listed(names, 4)}" for o, names in by_outcome.items() if names
    ]
    holding = len(tests) - sum(map(len, by_outcome.values()))
    holds = "holds" if finding.verdict == MATTERS else "is too small to matter"
    if not exceptions and len(tests) == 1:
        return f"{name} {holds} under {tests[0].versus}, the one alternative tried."
    if not exceptions:
        return f"{name} {holds} under all {len(tests)} other bots and assumed numbers tried."
    sentence = f"{name} {'; it '.join(exceptions)}."
    if holding:
        sentence += f" It {holds} under {holding} of the {len(tests)} tried."
    return sentence


SENTENCES = {"skill": skill, "luck": luck, "tension": tension, "cards": cards, "choices": choices}


def extra_findings(results: Results) -> Iterator[str]:
    table = results.tables[0]
    where = f"At {w.table_name(results, table)}: " * (len(results.tables) > 1)
    for name in results.manifest["analyses"]:
        if name in SENTENCES:
            yield where + SENTENCES[name](results, table)
        else:
            yield from (robustness(*retest) for retest in retests(results)[:2])
