"""The deeper analyses. Each plays further games of the baseline, and adds rows to the summary."""

from analysis.measures.figures import Figure
from analysis.questions.analyses import assumptions, cards, choices, luck, skill, tension
from analysis.questions.cells import cells_by_party, placed
from analysis.questions.experiment import Experiment
from analysis.runs.runner import Runner
from analysis.study.study import Study

_FOR_EACH_TABLE = {
    "skill": skill.measure,
    "luck": luck.measure,
    "tension": tension.measure,
    "cards": cards.measure,
    "choices": choices.measure,
}


def measure_extras(study: Study, runner: Runner, figures: list[Figure]) -> list[Figure]:
    """`rows` are the study's own results."""
    extras = []
    for name in study.analyses:
        if name == "assumptions":
            extras += assumptions.measure(study, runner, figures)
            continue
        for baseline, *_ in cells_by_party(study):
            measured = _FOR_EACH_TABLE[name](Experiment(study, runner, baseline, name))
            extras += placed(measured, baseline, study.tolerances)
    return extras
