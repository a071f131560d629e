"""The report's sections, in order. One that has nothing to say yields nothing."""

from collections.abc import Callable, Iterator

from analysis.report.blocks import Block
from analysis.report.results import Results
from analysis.report.sections import baseline, closing, extras, opening, variants

SECTIONS: dict[str, Callable[[Results], Iterator[Block]]] = {
    "answer": opening.answer,
    "setup": opening.setup,
    "tuning": variants.tuning,
    "scorecard": variants.scorecard,
    "effects": variants.effects,
    "seats": baseline.seats,
    "length": baseline.length,
    "scores": baseline.scores,
    "counters": baseline.counters,
    "skill": extras.skill,
    "luck": extras.luck,
    "tension": extras.tension,
    "cards": extras.cards,
    "choices": extras.choices,
    "assumptions": extras.assumptions,
    "playtests": closing.playtests,
    "examples": closing.examples,
    "next_playtest": closing.next_playtest,
    "provenance": closing.provenance,
}
