"""Checks that each declared rule, table column and trait is really read by the game."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from simcore.batch import play
from simcore.compiler.marks import Build
from simcore.faults import GameError
from simcore.game import Game
from simcore.match import Match, Player
from simcore.settings import RuleError, Setting
from simcore.tables import TableSetting

_GAMES = 200


def check_rules_matter(game: Game) -> None:
    idle = {*game.rule_settings, *(f"traits.{name}" for name in game.trait_settings)}
    for key, table in game.rule_settings.items():
        if isinstance(table, TableSetting):
            columns = {name for name, column in table.columns.items() if column.kind != "text"}
            idle |= {f"{key}.{name}" for name in columns}
    for usual in _usual_matches(game):
        with contextlib.suppress(RuleError):
            results = _results(usual) if idle else []
            idle = {key for key in idle if not _matters(usual, results, key)}
    if idle:
        raise GameError(f"{game.name}: no game changes with {', '.join(sorted(idle))}.")


def _usual_matches(game: Game) -> Iterator[Match]:
    """The default rules, and then each switch thrown, since some rules count only under another."""
    matches = [
        Match(game, players, others=Player(policy), build=Build.AUDIT)
        for players in game.player_counts
        for policy in dict.fromkeys(("random", game.default_policy))
    ]
    yield from matches
    for key, setting in game.rule_settings.items():
        if setting.kind in ("bool", "choice"):
            yield from _changed_matches(matches[-1], key)


def _matters(usual: Match, results: list[Any], key: str) -> bool:
    for changed in _changed_matches(usual, key):
        try:
            if not all(map(np.array_equal, _results(changed), results)):
                return True
        except RuleError:
            continue
    return False


def _results(match: Match) -> list[Any]:
    batch = play(match, _GAMES)
    return [batch.lengths, batch.ends, batch.winners, batch.scores]


def _changed_matches(usual: Match, key: str) -> Iterator[Match]:
    name, _, part = key.partition(".")
    if name == "traits":
        trait = usual.game.trait_settings[part]
        for value in _other_values(trait, trait.default, usual):
            yield replace(usual, others=replace(usual.others, traits={part: value}))
        return
    setting, current = usual.game.rule_settings[name], usual.values[name]
    if not isinstance(setting, TableSetting):
        values = _other_values(setting, current, usual)
    elif part:
        values = _other_columns(setting.columns[part], part, current, usual)
    else:
        values = [current[:-1], current[1:], current[::-1]]
    for value in values:
        yield replace(usual, changes={**usual.changes, name: value})


def _other_columns(column: Setting, name: str, rows: list[Any], usual: Match) -> list[Any]:
    """The column changed in every row, and, for one that only suits some rows, in a few."""
    values = _other_values(column, rows[0][name], usual) + [row[name] for row in rows[:3]]
    tables = [[row | {name: value} for row in rows] for value in values]
    for at in range(0, len(rows), max(1, len(rows) // 12)):
        for value in _other_values(column, rows[at][name], usual)[:2]:
            tables.append([*rows[:at], rows[at] | {name: value}, *rows[at + 1 :]])
    return tables


def _other_values(setting: Setting, current: Any, usual: Match) -> list[Any]:
    match setting.kind:
        case "bool":
            return [not current]
        case "choice":
            return [choice for choice in setting.choices if choice != current]
        case "numbers":
            nudged = [[*current[:-1], entry + step] for entry in current[-1:] for step in (1, -1)]
            shifted = [[entry + step for entry in current] for step in (1, -1)]
            return [*nudged, *shifted, current[1:], current[:-1]]
        case "names":
            rows = usual.values[setting.refers_to] if setting.refers_to else []
            known = list(dict.fromkeys([*setting.choices, *(row["name"] for row in rows)]))
            return [known[:1], known[-3:], known[:1] * len(current), current[:-1], known]
        case _:
            return [current + 1, current - 1, setting.low, setting.high]
