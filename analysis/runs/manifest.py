"""What a run records of its study, and the record of whose code this user has run."""

import contextlib
import functools
import importlib.metadata
import platform
from pathlib import Path
from typing import Any

from analysis.runs.files import relative_path
from analysis.runs.integrity import Manifest
from analysis.study.errors import StudyError
from analysis.study.study import Study
from analysis.study.toml_file import shown
from simcore.common.spelling import folded
from simcore.compiler import cache
from simcore.engine.loading import LoadedGame
from simcore.engine.sources import files_hash
from simcore.kit.seat_keys import seat_key
from simcore.kit.tables import TableSetting


@functools.cache
def versions() -> dict[str, str]:
    found = {"python": platform.python_version()}
    for package in ("birdsim", "numba", "numpy", "polars", "scipy"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found[package] = importlib.metadata.version(package)
    return found


def describe_baseline(study: Study) -> dict[str, Any]:
    baseline = study.baseline
    rules = {key: baseline.value_of(key) for key in study.game.rule_settings}
    rules |= {key: value for key, value in baseline.rules.items() if seat_key(key)}
    return {
        "rules": rules,
        "traits": baseline.traits,
        "lineup": baseline.lineup,
        "policies": baseline.policies,
    }


def describe_study(study: Study, folder: Path) -> Manifest:
    source, baseline = study.source, study.baseline
    return {
        "title": study.title,
        "study": study.file.model_dump(exclude_defaults=True)
        | {"games": study.file.games, "seed": study.file.seed},
        "study_path": study.path and relative_path(study.path, folder),
        "set": dict(study.overrides),
        "players": study.player_counts,
        "policies": study.policies,
        "analyses": study.analyses,
        "baseline": describe_baseline(study),
        "weights": _weights(study),
        "sweep": study.sweep,
        "swept_from": {key: _present_value(study, key) for key in study.sweep},
        "variants": [
            {"name": variant.name, "changes": variant.changes, "swept": variant.swept}
            | ({"crossed": variant.crossed} if variant.crossed else {})
            for variant in study.variants
        ],
        "tables": study.tables,
        "targets": [vars(target) for target in study.targets],
        "tolerance": study.tolerances.given,
        **({"focus": study.focus} if study.focus else {}),
        **({"cards": study.cards.on_record} if study.file.cards else {}),
        "playtests": study.playtests,
        **study.calibration.for_manifest(baseline),
        "read": study.receipts,
        "warnings": _warnings(study),
        "game": study.declaration,
        "source": {
            "hash": source.source_hash,
            "path": source.path and relative_path(source.path, folder),
            "files": files_hash(source.files),
        },
        "versions": versions(),
    }


def _weights(study: Study) -> dict[str, dict[str, Any]]:
    """Those that the game's code gives the scripts that play, which an edit to it may change."""
    baseline = study.baseline
    seated = (baseline.player(p, name) for p in study.policies for name in (*baseline.lineup, ""))
    return {
        policy: {
            name: setting.default
            for name, setting in baseline.parameters_of(policy).items()
            if isinstance(setting.default, int | float)
        }
        for policy in dict.fromkeys(player.policy for player in seated)
        if policy in study.game.policies
    }


def _present_value(study: Study, key: str) -> Any:
    is_table = isinstance(study.game.rule_settings.get(key), TableSetting)
    with contextlib.suppress(StudyError, KeyError):
        return None if is_table else study.baseline.get(key)
    return None


def _warnings(study: Study) -> dict[str, list[str]]:
    stand_ins: dict[str, list[str]] = {}
    for key, table in study.game.rule_settings.items():
        if isinstance(table, TableSetting) and table.stand_in:
            usual = {folded(row["name"]) for row in table.default_rows}
            used = {id(rows): rows for v in study.variants if (rows := v.setup.value_of(key))}
            # A stand-in that was written out and edited is a stand-in still. A real table may
            # share its names, but not most of its rows.
            defaults = {shown(row) for row in table.default_rows}
            for rows in used.values():
                same_names = sum(folded(row["name"]) in usual for row in rows) == len(rows)
                if same_names or 2 * sum(shown(row) in defaults for row in rows) > len(rows):
                    stand_ins.setdefault(table.stand_in, []).append(key)
                    break
    at_baseline = [w for c in study.cells if not c.variant.changes for w in c.match.warnings]
    in_variants = [
        f"In {cell.variant.name}: {warning}"
        for cell in study.cells
        for warning in cell.match.warnings
        if warning not in at_baseline
    ]
    return {
        "stand_in": [f"{text} Affected: {', '.join(keys)}." for text, keys in stand_ins.items()],
        "rules": list(dict.fromkeys([*study.notes, *at_baseline, *in_variants]))[:40],
    }


def remember_as_run(source: LoadedGame) -> None:
    """Note that this user has chosen to run this code, so that `replay` may do so too."""
    if source.path is not None:
        with contextlib.suppress(OSError):
            mark = _mark(files_hash(source.files))
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()


def was_run(files: str) -> bool:
    """Whether this user has run the game whose files have this hash."""
    return _mark(files).exists()


def _mark(files: str) -> Path:
    return cache.folder() / "games-run" / files
