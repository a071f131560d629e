"""Prints the tables of docs/performance.md. Run nothing else while it runs."""

import argparse
import platform

from analysis.runs.manifest import versions
from analysis.runs.workers import available_cores
from benchmarks import engine, learning, pig, runs, saving, strength, studio, whole

PARTS = {
    part.__name__: part
    for part in (
        whole.whole,
        whole.cores,
        engine.rates,
        engine.start,
        engine.compiling,
        runs.edit,
        studio.studio,
        studio.dragging,
        runs.variants,
        saving.saving,
        runs.rerun,
        runs.scale,
        pig.pig,
        strength.strength,
        learning.learning,
        learning.long_learning,
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; default all")
chosen = parser.parse_args().parts or list(PARTS)
for name in set(chosen) - PARTS.keys():
    parser.error(f"no part is called {name}")
print(f"{platform.machine()}, {available_cores()} cores, {versions()}\n")
for name in chosen:
    PARTS[name]()
