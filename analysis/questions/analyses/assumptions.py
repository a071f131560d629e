"""Do the headline findings survive other bots, and other values of the assumed numbers?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from analysis.measures.figures import MATTERS, NEGLIGIBLE, UNDECIDED, Figure
from analysis.measures.intervals import ALPHA
from analysis.measures.ranking import headlines
from analysis.measures.tally import Tally
from analysis.runs.runner import Runner
from analysis.runs.store import Job
from analysis.study.errors import StudyError
from analysis.study.goals import Target, Tolerances
from analysis.study.setup import Setup
from analysis.study.study import BASELINE, Study, Variant
from analysis.study.sweep import variant_name
from simcore.engine.match import OTHERS

MEASURE = "under_assumption"
HOLDS, SHRINKS, REVERSES, GROWS = "holds", "shrinks", "reverses", "grows"

_MOST_FINDINGS = 4
_FEWEST_GAMES = 2000


@dataclass(frozen=True)
class Scenario:
    name: str
    policy: str | None = None
    key: str = ""
    value: Any = None


def findings_to_test(
    figures: list[Figure], tolerances: Tolerances, targets: list[Target]
) -> list[Figure]:
    """The headline comparisons. A study without variants has one: who is furthest from fair."""
    ranked = headlines(figures, tolerances, targets)
    if ranked:
        return ([figure for figure in ranked if figure.verdict == MATTERS] or ranked[:2])[
            :_MOST_FINDINGS
        ]
    shares = [
        figure
        for figure in figures
        if figure.measure == "player_win_share" and figure.group != OTHERS
    ]
    shares = shares or [figure for figure in figures if figure.measure == "win_share"]
    furthest = max(shares, key=lambda figure: abs(figure.estimate - 1 / figure.players))
    finding = _against_fair_share(furthest, furthest.players)
    finding.judge(tolerances.of(finding.measure, finding.group, finding.reference))
    return [finding]


def _against_fair_share(figure: Figure, players: int) -> Figure:
    fair = 1 / players
    return replace(
        figure,
        diff=figure.estimate - fair,
        diff_low=figure.low - fair,
        diff_high=figure.high - fair,
    )


def outcome(finding: Figure, retest: Figure) -> str:
    """What became of a finding. It holds while it is surely there, and half as large or more."""
    if finding.verdict != MATTERS:
        return {NEGLIGIBLE: HOLDS, MATTERS: GROWS}.get(retest.verdict, UNDECIDED)
    sign, size = (1 if finding.diff > 0 else -1), abs(finding.diff)
    least, most = sorted((sign * retest.diff_low, sign * retest.diff_high))
    if most < 0:
        return SHRINKS if retest.verdict == NEGLIGIBLE else REVERSES
    if sign * retest.diff < size / 2:
        return SHRINKS if most < size else UNDECIDED
    return HOLDS if least > 0 else UNDECIDED


def _scenarios(study: Study) -> Iterator[Scenario]:
    usual = [name for name in ("random", "casual", "skilled") if name in study.game.policy_names]
    for policy in dict.fromkeys([*usual, study.game.default_policy, *study.policies]):
        if study.baseline.player(policy).policy != "search":
            yield Scenario(f"policy={policy}", policy)
    traits = {f"traits.{key}": setting for key, setting in study.game.trait_settings.items()}
    for key, setting in (study.game.rule_settings | traits).items():
        switches = (False, True) if setting.kind == "bool" else setting.choices
        for value in setting.plausible or (switches if setting.kind != "names" else ()):
            if setting.source == "assumed" and value != study.baseline.get(key):
                yield Scenario(variant_name({key: value}), key=key, value=value)


def _jobs(study: Study, runner: Runner, finding: Figure, scenario: Scenario) -> list[Job]:
    """The baseline's job and the variant's, or none if the scenario doesn't apply to them."""
    variant: Variant = next(v for v in study.variants if v.name == finding.variant)
    changed = (".".join(study.baseline.address(key)) for key in variant.changes)
    if scenario.policy == finding.policy or any(
        f"{k}.".startswith(f"{scenario.key}.") for k in changed
    ):
        return []

    def job(setup: Setup) -> Job:
        setup = setup.with_changes({scenario.key: scenario.value}) if scenario.key else setup
        match = study.match(setup, finding.players, scenario.policy or finding.policy)
        games = finding.n * match.games_per_deal
        return runner.job(match, study.deals(match, max(games // 4, min(games, _FEWEST_GAMES))))

    try:
        jobs = [job(study.baseline), job(variant.setup)]
    except StudyError:
        runner.progress.note(f"{finding.variant} can't be dealt with {scenario.name}: not tested.")
        return []
    # A lineup that fills the table may leave the scenario nobody to change.
    usual = study.match(variant.setup, finding.players, finding.policy)
    return jobs if jobs[1].match.digest != usual.digest else []


def measure(study: Study, runner: Runner, figures: list[Figure]) -> list[Figure]:
    findings = findings_to_test(figures, study.tolerances, study.targets)
    tests = [
        (finding, scenario, jobs)
        for finding in findings
        for scenario in _scenarios(study)
        if (jobs := _jobs(study, runner, finding, scenario))
    ]
    runner.ensure((job for *_, jobs in tests for job in jobs), "Assumptions")
    runner.progress.working("Measuring")
    results = []
    for finding, scenario, (baseline, variant) in tests:
        alpha = ALPHA / sum(other is finding for other, *_ in tests)
        tally = Tally(runner.store, baseline)
        if finding.variant == BASELINE:
            adjusted = _matching(tally.figures(plain_alpha=alpha), finding)
            adjusted = _against_fair_share(adjusted, finding.players)
            plain = _matching(tally.figures(), finding)
            figure = replace(adjusted, low=plain.low, high=plain.high)
        else:
            figure = _matching(Tally(runner.store, variant, tally).figures(alpha), finding)
        figure.judge(study.tolerances.of(figure.measure, figure.group, figure.reference))
        figure.players, figure.policy, figure.variant = (
            finding.players,
            finding.policy,
            finding.variant,
        )
        results.append(replace(figure, measure=MEASURE, group=finding.key, versus=scenario.name))
    return results


def _matching(figures: list[Figure], finding: Figure) -> Figure:
    return next(figure for figure in figures if (figure.key, figure.versus) == (finding.key, ""))
