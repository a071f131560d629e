"""A plain sentence or two for each of the deeper analyses."""

import math
from collections.abc import Iterator

from analysis.measures.extras import assumptions
from analysis.measures.extras.luck import RANDOM_MOVE_RATE
from analysis.measures.rows import MATTERS, NEGLIGIBLE, UNDECIDED, Row
from analysis.report import wording as w
from analysis.report.results import Results, Table
from analysis.study.study import BASELINE

RARELY_PLAYED = 0.05


def skill(results: Results, table: Table) -> str:
    ladder = results.select("skill_ladder", table)
    weakest = next(row for row in ladder if row.group == "random")
    strongest = max(ladder, key=lambda row: row.low if not math.isnan(row.low) else 0)
    gap = strongest.low - weakest.high
    verdict = (
        "Skill pays"
        if gap > 0.1
        else "Skill pays a little"
        if gap > 0
        else "Skill is not shown to pay"
    )
    shares = [f"a random one wins {w.percent(weakest.estimate)}"]
    if strongest is not weakest:
        shares.append(f"“{strongest.group}” wins {w.percent(strongest.estimate)}")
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
    if math.isnan(chance.estimate):
        return "The outcome never varied, so there is nothing for luck to explain."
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
        f"A leader at halfway wins {w.percent(halfway.estimate)} of the time, and one with a tenth"
        f" to go {w.percent(late.estimate)}. The lead changes hands {changes.estimate:.1f} times a"
        f" game, and {w.percent(comebacks.estimate)} of wins come from behind at halfway."
    )


def tiers(rows: list[Row]) -> list[list[Row]]:
    """Strongest first. A tier holds the cards whose intervals overlap that of its best.

    Plain intervals serve: they share the control's noise, so two that don't overlap are some four
    standard errors apart."""
    groups: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: -row.estimate):
        if not groups or row.high < groups[-1][0].low:
            groups.append([])
        groups[-1].append(row)
    return groups


def card_tiers(results: Results, table: Table) -> list[list[Row]]:
    """By win share, or by score margin where that tells more cards apart."""
    return max(
        (tiers(results.select(m, table)) for m in ("card_effect", "card_score_effect")), key=len
    )


def rarely_played(results: Results, table: Table) -> list[Row]:
    return [row for row in results.select("card_play_rate", table) if row.high < RARELY_PLAYED]


def cards(results: Results, table: Table) -> str:
    ranked = sorted(results.select("card_effect", table), key=lambda row: -row.estimate)
    count = len(card_tiers(results, table))
    if count == 1:
        sentence = f"None of the {len(ranked)} cards is yet shown to be stronger than another."
    else:
        best, worst = ranked[0], ranked[-1]
        sentence = (
            f"The {len(ranked)} cards fall into {count} tiers. Being dealt {best.group} changes a"
            f" player’s win share by {w.change_text(results, best)}, and {worst.group} by"
            f" {w.change_text(results, worst, unit=False)}."
        )
    if rare := rarely_played(results, table):
        sentence += f" Almost never played: {w.listed((row.group for row in rare), 5)}."
    return sentence


def choices(results: Results, table: Table) -> str:
    rows = sorted(results.select("choice_cost", table), key=lambda row: -row.estimate)
    parts = []
    if rows[0].verdict == MATTERS and rows[0].diff > 0:
        parts.append(
            f"The option that matters most is “{w.plain(rows[0].group)}”: giving it up costs"
            f" {w.change_text(results, rows[0]).replace('+', '')} of win share."
        )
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
    own = [row for row in results.rows if row.measure != assumptions.MEASURE]
    return [
        (
            finding,
            results.select(
                assumptions.MEASURE,
                (finding.players, finding.policy),
                variant=finding.variant,
                group=finding.key,
            ),
        )
        for finding in assumptions.findings_to_test(own, results.tolerances, results.targets)
    ]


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
        assumptions.SHRINKS: "shrinks by more than half",
        assumptions.GROWS: "grows to matter",
        UNDECIDED: "is undecided",
    }
    by_outcome = {
        o: [t.versus for t in tests if assumptions.outcome(finding, t) == o] for o in verbs
    }
    exceptions = [
        f"{verbs[o]} under {w.listed(names, 4)}" for o, names in by_outcome.items() if names
    ]
    holding = len(tests) - sum(map(len, by_outcome.values()))
    holds = "holds" if finding.verdict == MATTERS else "stays too small to matter"
    if not exceptions:
        return f"{name} {holds} under all {len(tests)} other bots and assumed numbers tried."
    return (
        f"{name} {'; it '.join(exceptions)}. It {holds} under {holding} of the {len(tests)} tried."
    )


SENTENCES = {"skill": skill, "luck": luck, "tension": tension, "cards": cards, "choices": choices}


def extra_findings(results: Results) -> Iterator[str]:
    table = results.tables[0]
    where = f"At {w.table_name(results, table)}: " * (len(results.tables) > 1)
    for name in results.manifest["analyses"]:
        if name in SENTENCES:
            yield where + SENTENCES[name](results, table)
        else:
            yield from (robustness(*retest) for retest in retests(results)[:2])
