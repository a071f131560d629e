"""Do the headline findings survive other bots, and other values of the assumed numbers?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from analysis.measures.figures import (
    BASELINE,
    MATTERS,
    NEGLIGIBLE,
    UNDECIDED,
    Figure,
    Party,
)
from analysis.measures.intervals import ALPHA
from analysis.measures.measure import ByAnalysis, Measure, Unit
from analysis.measures.ranking import headlines
from analysis.measures.registry import team_names
from analysis.measures.summary import Summary
from analysis.questions.analysis import (
    Analysis,
)
from analysis.questions.stored import Baseline
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from analysis.study.errors import StudyError
from analysis.study.setup import Setup
from analysis.study.study import Study, Variant
from analysis.study.sweep import variant_name
from simcore.engine.match import OTHERS
from simcore.players.learned import LEARNED
from simcore.players.registry import policy_names

MEASURE = "under_assumption"
HOLDS, SHRINKS, REVERSES, GROWS = "holds", "shrinks", "reverses", "grows"

_MOST_CLAIMS = 4
_FEWEST_GAMES = 2000


@dataclass(frozen=True)
class Scenario:
    name: str
    policy: str | None = None
    key: str = ""
    value: Any = None


def _claims_to_test(summary: Summary) -> list[Figure]:
    """The headline comparisons. A study without variants has one: who is furthest from fair."""
    if ranked := headlines(summary):
        mattering = [figure for figure in ranked if figure.verdict == MATTERS]
        return mattering[:_MOST_CLAIMS] or ranked[:2]
    shares = _shares_of_rivals(summary)
    if not shares:
        return [_level(summary)]
    claim = max((_against_fair_share(summary, s) for s in shares), key=lambda s: abs(s.diff))
    claim.judge(summary.tolerance(claim))
    return [claim]


def _shares_of_rivals(summary: Summary) -> list[Figure]:
    """The lineup's if there is one, or else the factions', the teams' and the seats'."""
    shares = [
        figure
        for measure in summary.measures
        if measure.is_win_share
        for figure in summary.select(measure.name)
        if figure.n and figure.group != OTHERS and summary.equal_share(figure)
    ]
    return [share for share in shares if _is_of_a_player(summary, share)] or shares


def _is_of_a_player(summary: Summary, share: Figure) -> bool:
    if share.measure == "team_win_share":
        return share.group not in team_names(summary.contests[share.players])
    return share.measure == "player_win_share"


def _level(summary: Summary) -> Figure:
    """With no rivals there is no fair share. The claim is that the result is what it is."""
    results = (summary.at_baseline(name) for name in ("success_rate", "score", "length"))
    figure = next(filter(None, results))[0]
    return replace(figure, diff=0.0, diff_low=0.0, diff_high=0.0, verdict=NEGLIGIBLE)


def is_level(summary: Summary, claim: Figure) -> bool:
    return claim.variant == BASELINE and summary.contests[claim.players].is_common


def _against_fair_share(summary: Summary, figure: Figure) -> Figure:
    fair = summary.equal_share(figure)
    assert fair
    return replace(
        figure,
        diff=figure.estimate - fair,
        diff_low=figure.low - fair,
        diff_high=figure.high - fair,
    )


def _outcome(claim: Figure, retest: Figure) -> str:
    """What became of a claim. It holds while it is surely there, and half as large or more."""
    if claim.verdict != MATTERS:
        return {NEGLIGIBLE: HOLDS, MATTERS: GROWS}.get(retest.verdict, UNDECIDED)
    sign, size = (1 if claim.diff > 0 else -1), abs(claim.diff)
    least, most = sorted((sign * retest.diff_low, sign * retest.diff_high))
    if most < 0:
        return SHRINKS if retest.verdict == NEGLIGIBLE else REVERSES
    if sign * retest.diff < size / 2:
        return SHRINKS if most < size else UNDECIDED
    return HOLDS if least > 0 else UNDECIDED


def _scenarios(study: Study) -> Iterator[Scenario]:
    usual = [name for name in ("random", "casual", "skilled") if name in policy_names(study.game)]
    for policy in dict.fromkeys([*usual, study.game.default_policy, *study.policies, LEARNED.name]):
        if not study.baseline.looks_ahead(policy):
            yield Scenario(f"policy={policy}", policy)
    traits = {f"traits.{key}": setting for key, setting in study.game.trait_settings.items()}
    for key, setting in (study.game.rule_settings | traits).items():
        switches = (False, True) if setting.kind == "bool" else setting.choices
        for value in setting.plausible or (switches if setting.kind != "names" else ()):
            if setting.source == "assumed" and value != study.baseline.get(key):
                yield Scenario(variant_name({key: value}), key=key, value=value)


def _jobs(
    study: Study, runner: Runner, summary: Summary, claim: Figure, scenario: Scenario
) -> list[Job]:
    """The baseline's job and the variant's, or none if the scenario doesn't apply to them."""
    variant: Variant = next(v for v in study.variants if v.name == claim.variant)
    changed = (".".join(study.baseline.address(key)) for key in variant.changes)
    if scenario.policy == claim.policy or any(
        f"{k}.".startswith(f"{scenario.key}.") for k in changed
    ):
        return []

    def job(setup: Setup) -> Job:
        setup = setup.with_changes({scenario.key: scenario.value}) if scenario.key else setup
        match = study.match(setup, claim.players, scenario.policy or claim.policy)
        games = summary.at_baseline("length", claim.party)[0].n * match.games_per_deal
        return runner.job(match, study.deals(match, max(games // 4, min(games, _FEWEST_GAMES))))

    try:
        jobs = [job(study.baseline), job(variant.setup)]
    except StudyError:
        runner.progress.note(f"{claim.variant} can't be dealt with {scenario.name}: not tested.")
        return []
    # A lineup that fills the table may leave the scenario nobody to change.
    usual = runner.trainer.equipped(study.match(variant.setup, claim.players, claim.policy))
    if is_level(summary, claim):
        jobs[0] = runner.job(usual, jobs[1].deals)
    return jobs if jobs[1].match.digest != usual.digest else []


def _play(study: Study, runner: Runner, summary: Summary) -> list[Figure]:
    tests = [
        (claim, scenario, jobs)
        for claim in _claims_to_test(summary)
        for scenario in _scenarios(study)
        if (jobs := _jobs(study, runner, summary, claim, scenario))
    ]
    runner.ensure((job for *_, jobs in tests for job in jobs), "Assumptions")
    runner.progress.working("Measuring")
    results = []
    for claim, scenario, (usual, variant) in tests:
        alpha = ALPHA / sum(other is claim for other, *_ in tests)
        baseline = Baseline(runner, usual)
        if claim.variant == BASELINE and not is_level(summary, claim):
            adjusted = _matching(baseline.tally.figures(plain_alpha=alpha), claim)
            plain = _matching(baseline.tally.figures(), claim)
            figure = replace(_against_fair_share(summary, adjusted), low=plain.low, high=plain.high)
        else:
            figure = _matching(baseline.compared_with(variant).figures(alpha), claim)
        figure.judge(summary.tolerance(figure))
        results.append(replace(figure, measure=MEASURE, group=claim.key, versus=scenario.name))
    return results


def _matching(figures: list[Figure], claim: Figure) -> Figure:
    found = next(figure for figure in figures if (figure.key, figure.versus) == (claim.key, ""))
    return replace(found, players=claim.players, policy=claim.policy, variant=claim.variant)


@dataclass(frozen=True)
class Retest:
    """`figure.versus` names the scenario."""

    figure: Figure
    outcome: str


@dataclass(frozen=True)
class Robustness:
    claim: Figure
    retests: list[Retest]

    def scenarios(self, outcome: str) -> list[str]:
        return [retest.figure.versus for retest in self.retests if retest.outcome == outcome]


def _conclude(summary: Summary) -> list[Robustness]:
    tested: dict[tuple[Party, str, str], list[Figure]] = {}
    for figure in summary.select(MEASURE):
        tested.setdefault((figure.party, figure.variant, figure.group), []).append(figure)
    if tested and summary.has_variants:
        # The folder says which were tested: another release may have ranked them otherwise.
        claims = [_original(summary, *place) for place in tested]
    else:
        claims = _claims_to_test(summary)
    findings = []
    for claim in claims:
        figures = tested.get((claim.party, claim.variant, claim.key), [])
        findings.append(Robustness(claim, [Retest(f, _outcome(claim, f)) for f in figures]))
    return findings


def _original(summary: Summary, party: Party, variant: str, key: str) -> Figure:
    measure, _, group = key.partition(".")
    return summary.select(measure, party, variant=variant, group=group, versus="")[0]


ANALYSIS = Analysis(
    "assumptions",
    position=6,
    measures=[Measure(MEASURE, Unit.COUNT, ByAnalysis(can_be_a_goal=False))],
    play=_play,
    finding=Robustness,
    conclude=_conclude,
    told=2,
    is_caveat=lambda finding: bool(finding.scenarios(REVERSES)),
)
