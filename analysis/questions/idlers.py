"""Watches the first games of a study's cells for scripts that have got stuck."""

from dataclasses import asdict
from typing import Any

from analysis.measures.figures import BASELINE
from analysis.runs.progress import Progress
from analysis.runs.workers import interruptibly
from analysis.study.study import Study
from simcore.engine.faults import GameError
from simcore.engine.idling import find_idlers

_GAMES_OF_A_CELL = 200
_GAMES_OF_ALL_VARIANTS = 1000


def watch_for_idlers(study: Study, progress: Progress) -> dict[str, Any]:
    """For the manifest: each player's worst cell, and the `fault` that ended the watch, if any."""
    variant_cells = sum(cell.variant.name != BASELINE for cell in study.cells)
    share = min(_GAMES_OF_A_CELL, max(1, _GAMES_OF_ALL_VARIANTS // max(1, variant_cells)))
    cases: list[dict[str, Any]] = []

    def watch() -> None:
        for cell in study.cells:
            progress.stop_if_cancelled()
            games = _GAMES_OF_A_CELL if cell.variant.name == BASELINE else share
            place = {"players": cell.players, "table": cell.policy, "variant": cell.variant.name}
            stored = study.deals(cell.match) * cell.match.games_per_deal
            cases.extend(place | asdict(i) for i in find_idlers(cell.match, min(games, stored)))

    progress.working("Checking the bots")
    fault = None
    try:
        interruptibly(watch, progress)
    except GameError as error:
        # It lies on a path that the study's own games never took, so their figures stand.
        fault = error.headline
    cases.sort(key=lambda case: (case["games"], case["variant"] == BASELINE))
    worst = {(case["name"], case["policy"]): case for case in cases}
    return {"cases": list(worst.values()), "fault": fault}
