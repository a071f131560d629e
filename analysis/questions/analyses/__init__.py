"""The deeper analyses. Each module here defines one, as `ANALYSIS`, and is found by that alone."""

import importlib
import pkgutil

from analysis.questions.analysis import Analysis


def _found() -> dict[str, Analysis]:
    modules = (f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__))
    found: list[Analysis] = [importlib.import_module(name).ANALYSIS for name in modules]
    return {each.name: each for each in sorted(found, key=lambda each: each.position)}


ANALYSES = _found()
