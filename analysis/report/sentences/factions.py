"""Whether the factions are level."""

from analysis.findings.factions import FactionBalance, FactionsInseparable
from analysis.findings.results import Results
from analysis.measures.figures import BASELINE, Figure
from analysis.report import wording as w
from analysis.report.wording import in_words


def _result(results: Results, figure: Figure) -> str:
    name, value = figure.group, w.share(results, figure)
    if figure.measure == "faction_win_share":
        return f"{name} wins {value} of its games"
    if figure.measure == "faction_success_rate":
        return f"{value} of the games with {name} are won"
    return f"games with {name} score {value}"


def _matchup(results: Results, figure: Figure) -> str:
    where, share = w.at_party(results, figure), w.share(results, figure)
    if len(results.contests[figure.players].sides) == 2:
        return f"{figure.group} wins {share} against {figure.versus}{where}."
    return (
        f"when {figure.group} meets {figure.versus}{where} and one of them wins, it is"
        f" {figure.group} {share} of the time."
    )


def _verdict(found: FactionBalance) -> str:
    if found.is_off:
        return "the factions are not level"
    if found.is_level:
        return "the factions are level on the whole"
    return "it would take more games to tell whether the factions are level"


@in_words.register
def _balance(found: FactionBalance, results: Results) -> str:
    if not found.figures:
        return "There are too few games to compare the factions."
    best, worst = found.figures[0], found.figures[-1]
    rules = "" if best.variant == BASELINE else f"with “{best.variant}”, "
    if not rules and results.has_variants:
        rules = "at the baseline, "
    sentence = (
        f"{w.capitalised(rules + _verdict(found))}{w.at_party(results, best)}:"
        f" {_result(results, best)}, and {_result(results, worst)}."
    )
    sentence += w.equal_share_note(results, best)
    if found.lopsided:
        opening = (
            "The clearest uneven match-up" if found.is_off else "But not every match-up is even"
        )
        sentence += f" {opening}: {_matchup(results, found.lopsided)}"
    if found.unjudged:
        sentence += f" Too seldom played to judge: {w.listed(found.unjudged)}."
    lineup = results.manifest["baseline"]["lineup"]
    if given := [
        f"{name} always plays {e['faction']}" for name, e in lineup.items() if "faction" in e
    ]:
        sentence += (
            f" That is not the factions’ doing alone: {w.listed(given)}, and no other faction"
            " is measured without that opponent."
        )
    return sentence


@in_words.register
def _inseparable(found: FactionsInseparable, results: Results) -> str:
    return (
        "The factions can’t be compared, since all of them play together in every game."
        " Study fewer players than there are factions."
    )
