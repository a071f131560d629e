"""A plain sentence or two for each of the deeper analyses."""

import math
from collections.abc import Iterator

from analysis.findings.results import Party, Results
from analysis.measures import ordering
from analysis.measures.figures import FEWEST_DEALS, MATTERS, NEGLIGIBLE, UNDECIDED, Figure
from analysis.measures.ordering import tiers
from analysis.questions.analyses import assumptions
from analysis.questions.analyses.luck import RANDOM_MOVE_RATE
from analysis.report import wording as w
from analysis.study.study import BASELINE

RARELY_PLAYED = 0.05
_A_LITTLE = 0.1


def _share(results: Results, figure: Figure) -> str:
    return w.estimate_text(results, figure).replace("none seen", w.value_text(results, figure))


def skill(results: Results, party: Party) -> str:
    ladder = results.select("skill_ladder", party)
    weakest = next(figure for figure in ladder if figure.group == "random")
    judged = [figure for figure in ladder if figure.n >= FEWEST_DEALS]
    if weakest not in judged:
        return "There are too few games to tell whether skill pays."
    strongest = max(judged, key=lambda figure: figure.diff_low)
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
        f" {w.percent(1 / party[0])}. {_dominance(results, party)}"
    ).strip()


def _dominance(results: Results, party: Party) -> str:
    matrix = results.select("deviator_win_share", party)
    styles = list(dict.fromkeys(figure.group for figure in matrix))
    if len(styles) < 3:
        return ""
    for style in styles:
        beats_all = all(figure.diff_low > 0 for figure in matrix if figure.group == style)
        if beats_all and all(figure.diff_high < 0 for figure in matrix if figure.versus == style):
            return f"One style dominates: {style} beats each other one, and none gains against it."
    unbeaten = [s for s in styles if not any(r.diff_low > 0 for r in matrix if r.versus == s)]
    if unbeaten:
        fields = w.listed(unbeaten, word="or")
        return f"No one style is shown to dominate, and none to beat a field of {fields}."
    return "No style dominates: a field of any one can be beaten by another."


def luck(results: Results, party: Party) -> str:
    chance, opening = results.select("luck_share", party)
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


def tension(results: Results, party: Party) -> str:
    halfway, late = (results.select("leader_win_share", party, group=g)[0] for g in ("50%", "90%"))
    changes, comebacks = (results.select(m, party)[0] for m in ("lead_changes", "comeback_rate"))
    return (
        f"A leader at halfway wins {_share(results, halfway)} of the time, and one with a tenth to"
        f" go {_share(results, late)}. The lead changes hands {w.estimate_text(results, changes)}"
        f" times a game, and {_share(results, comebacks)} of wins come from behind at halfway."
    )


def card_effects(results: Results, party: Party) -> list[Figure]:
    """By win share, or by score margin where that tells more pairs of cards apart."""

    def pairs_told_apart(figures: list[Figure]) -> int:
        return sum(best - 1 for best, _ in ordering.possible_ranks(figures).values())

    measures = ("card_effect", "card_score_effect")
    return max((results.select(measure, party) for measure in measures), key=pairs_told_apart)


def card_yardstick(figures: list[Figure]) -> str:
    return "win share" if figures[0].measure == "card_effect" else "score margin"


def rarely_played(results: Results, party: Party) -> list[Figure]:
    return [
        figure for figure in results.select("card_play_rate", party) if figure.high < RARELY_PLAYED
    ]


def _card_at_one_end(results: Results, word: str, contenders: list[Figure]) -> str:
    first, *rivals = contenders
    card = f"{first.group}, at {w.change_text(results, first)}"
    if not rivals:
        return f"The {word} is {card}."
    others = w.listed((figure.group for figure in rivals), 3, "or")
    if len(rivals) > 3:
        others = f"any of {len(rivals)} others"
    return f"The {word} could be {card}, or {others}."


def cards(results: Results, party: Party) -> str:
    figures = card_effects(results, party)
    best, worst = ordering.contenders(figures)
    if len(best) == len(figures):
        sentence = f"None of the {len(figures)} cards is yet shown to be stronger than another."
    else:
        above, below = sum(r.diff_low > 0 for r in figures), sum(r.diff_high < 0 for r in figures)
        sentence = (
            f"Of the {len(figures)} cards, {above} {'is' if above == 1 else 'are'} shown to raise the"
            f" {card_yardstick(figures)} of a player who is dealt one, and {below} to lower it."
            f" {_card_at_one_end(results, 'strongest', best)}"
            f" {_card_at_one_end(results, 'weakest', worst)}"
        )
        if (count := len(tiers(figures))) > 1:
            sentence += f" They fall into {count} tiers."
    if rare := rarely_played(results, party):
        sentence += f" Almost never played: {w.listed((figure.group for figure in rare), 5)}."
    return sentence


def choices(results: Results, party: Party) -> str:
    figures = ordering.highest_first(results.select("choice_cost", party))
    parts = []
    if costly := [figure for figure in figures if figure.verdict == MATTERS and figure.diff > 0]:
        name = w.plain(costly[0].group)
        cost = f"{w.change_text(results, costly[0]).replace('+', '')} of win share"
        rivals = [w.plain(r.group) for r in ordering.contenders(figures)[0] if r is not costly[0]]
        if rivals:
            others = w.listed(w.quoted(rivals), word="or")
            parts.append(f"Giving up “{name}” costs {cost}; {others} may matter as much.")
        else:
            parts.append(f"The option that matters most is “{name}”: giving it up costs {cost}.")
    for opening, chosen in (
        ("Next to nothing is lost without", [r for r in figures if r.verdict == NEGLIGIBLE]),
        (
            "These bots do better without",
            [r for r in figures if r.verdict == MATTERS and r.diff < 0],
        ),
    ):
        if chosen:
            parts.append(
                f"{opening} {w.listed((f'“{w.plain(r.group)}”' for r in chosen), word='or')}."
            )
    return " ".join(parts) or "There are too few games to tell which options matter."


def retests(results: Results) -> list[tuple[Figure, list[Figure]]]:
    """Each finding that was tested, with its result under each scenario."""
    tested: dict[tuple[int, str, str, str], list[Figure]] = {}
    for figure in results.select(assumptions.MEASURE):
        tested.setdefault((figure.players, figure.policy, figure.variant, figure.group), []).append(
            figure
        )
    if tested and len(results.variants) > 1:
        # The folder says which were tested: another release may have ranked them otherwise.
        return [(_original(results, tests[0]), tests) for tests in tested.values()]
    own = [figure for figure in results.figures if figure.measure != assumptions.MEASURE]
    return [
        (figure, tested.get((figure.players, figure.policy, figure.variant, figure.key), []))
        for figure in assumptions.findings_to_test(own, results.tolerances, results.targets)
    ]


def _original(results: Results, test: Figure) -> Figure:
    measure, _, group = test.group.partition(".")
    party = test.players, test.policy
    return results.select(measure, party, variant=test.variant, group=group, versus="")[0]


def finding_name(finding: Figure) -> str:
    if finding.variant == BASELINE:
        return f"the distance of {w.name_of(finding)} from an equal share"
    return f"the effect of “{finding.variant}” on {w.name_of(finding)}"


def robustness(finding: Figure, tests: list[Figure]) -> str:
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
    party = results.parties[0]
    where = f"At {w.party_name(results, party)}: " * (len(results.parties) > 1)
    for name in results.manifest["analyses"]:
        if name in SENTENCES:
            yield where + SENTENCES[name](results, party)
        else:
            yield from (robustness(*retest) for retest in retests(results)[:2])
