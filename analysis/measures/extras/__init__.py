"""The deeper analyses. Each plays further games of the baseline, and adds rows to the summary."""

from analysis.measures.extras import assumptions, cards, choices, luck, skill, tension
from analysis.measures.extras.bench import Bench
from analysis.measures.rows import Row
from analysis.measures.summary import placed, tables_of
from analysis.runs.runner import Runner
from analysis.study.study import Study

_FOR_EACH_TABLE = {
    "skill": skill.measure,
    "luck": luck.measure,
    "tension": tension.measure,
    "cards": cards.measure,
    "choices": choices.measure,
}


def measure_extras(study: Study, runner: Runner, rows: list[Row]) -> list[Row]:
    """`rows` are the study's own results."""
    extras = []
    for name in study.analyses:
        if name == "assumptions":
            extras += assumptions.measure(study, runner, rows)
            continue
        for baseline, *_ in tables_of(study):
            measured = _FOR_EACH_TABLE[name](Bench(study, runner, baseline, name))
            extras += placed(measured, baseline, study.tolerances)
    return extras
