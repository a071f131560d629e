"""How far to trust the answer, in one line."""

from analysis.findings.answers.real_games import RealGamesVerdict
from analysis.findings.calibration import Calibrated
from analysis.findings.caveats import (
    AbnormalEnd,
    AlwaysTied,
    Assumed,
    BotsUnchecked,
    FewDeals,
    IdleBot,
    NoLength,
    PlayedAtRandom,
    PlayedByBots,
    lengths_are_checked,
)
from analysis.findings.results import Results
from analysis.findings.training import ScriptStandsIn
from analysis.questions.analyses.assumptions import Robustness
from analysis.questions.analyses.exploit.concluding import Exploit
from analysis.questions.analysis import Finding
from analysis.report import glance
from analysis.report import wording as w
from analysis.report.sentences.calibration import in_a_few_words

_CLOCKS = ("seconds", "minutes", "hours")


def _alarm(results: Results, doubt: Finding) -> str:
    """In a few words, if it is a fault of this run and not one that every run has."""
    match doubt:
        case AlwaysTied():
            return "every game ends in a tie"
        case NoLength():
            return "every game has length 0"
        case IdleBot():
            return "a bot gets stuck in some games"
        case BotsUnchecked():
            return "the game’s code fails on some moves"
        case ScriptStandsIn():
            return "a script plays in place of some of the learned players"
        case Exploit():
            return "a learner beats these bots, so better players may find otherwise"
        case Robustness():
            return "a finding reverses with other bots or assumed numbers"
        case AbnormalEnd() if doubt.is_common:
            share, end = w.value_text(results, doubt.figure), w.plain(doubt.figure.group)
            return f"up to {share} of games end “{end}”"
        case PlayedAtRandom() if not doubt.better:
            return (
                'these bots move at random, which says little about people (try policy = "learned")'
            )
        case FewDeals():
            return f"there are only {w.counted(doubt.deals, 'deal')} for each version"
    return ""


def alarms(results: Results) -> list[Finding]:
    found = [doubt for doubt in results.findings.caveats if _alarm(results, doubt)]
    return sorted(found, key=lambda doubt: not isinstance(doubt, PlayedAtRandom))


def comes_first(results: Results) -> bool:
    """An answer from random play must not be read without its warning."""
    return any(isinstance(doubt, PlayedAtRandom) for doubt in alarms(results))


def _noise(results: Results) -> str:
    has_noise = any(str(cell) for cell in glance.table(results).footer[1:])
    rough = ", or by their own ± where a version stopped early" * bool(results.stopped_early)
    return f"chance could move the figures by the “give or take”{rough}" if has_noise else ""


def _clock(results: Results) -> str:
    """Where the playtests have lengths, the verdict on them says more."""
    is_told = "length" in results.findings.spotlight.columns
    is_logged = any(game["length"] for game in results.manifest["playtests"])
    is_known = is_logged or lengths_are_checked(results)
    if results.game["length_unit"] in _CLOCKS and is_told and not is_known:
        return "the clock is assumed, so real games may be far longer or shorter"
    return ""


def _calibration(results: Results) -> str:
    found = [each for each in results.findings.caveats if isinstance(each, Calibrated)]
    return in_a_few_words(found[0]) if found else ""


def _unchecked(results: Results) -> str:
    findings = results.findings
    if results.manifest["warnings"]["stand_in"]:
        return "some cards are stand-ins for the real ones"
    if _calibration(results):
        return _clock(results)
    verdicts = [each for each in findings.answer if isinstance(each, RealGamesVerdict)]
    if verdicts and not verdicts[0].fits:
        return "as the playtests don’t fit, use it only to compare versions"
    if verdicts:
        return _clock(results)
    if clock := _clock(results):
        return clock
    assumed = [each for each in findings.caveats if isinstance(each, Assumed)]
    if assumed and not assumed[0].were_tested:
        return "some numbers in the model are assumed"
    return ""


def trust(results: Results, has_give_or_take: bool = True) -> str:
    noise = _noise(results) if has_give_or_take else ""
    caveats = results.findings.caveats
    bots = next(doubt for doubt in caveats if isinstance(doubt, PlayedByBots))
    who = f"{w.listed(bots.policies, 3)} bots played, not people"
    if len(results.policies) > 1 and results.usual_policy_plays:
        who = f"the answer goes by {results.ablest_policy} bots, not people"
    if grave := alarms(results):
        doubts = [_alarm(results, grave[0]), noise if len(grave) == 1 else ""]
        if len(grave) > 1:
            doubts.append(_alarm(results, grave[1]))
        if not comes_first(results):
            doubts += [who, _clock(results)]
        doubts.append(_calibration(results))
        return f"Take care: {'; '.join(filter(None, doubts))}."
    doubts = [who, noise, _calibration(results), _unchecked(results)]
    return f"How far to trust it: {'; '.join(filter(None, doubts))}."
