"""Checks that each declared rule, table column and trait is really read by the game."""

import contextlib
import itertools
import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from simcore.common.places import InGame, Step
from simcore.common.whose import is_core
from simcore.compiler.builds import Build
from simcore.compiler.references import Fingerprint, names_in
from simcore.engine.batch import play
from simcore.engine.faults import GameError
from simcore.engine.match import Match, Player
from simcore.kit.card_weights import card_weights_of
from simcore.kit.game import Game
from simcore.kit.named_cards import named_cards_of
from simcore.kit.settings import RuleError, Setting
from simcore.kit.tables import TableSetting

_GAMES = 200
_GAMES_WITH_SEARCH = 20
_MOST_VALUES_NAMED = 8


@dataclass(frozen=True)
class _Trial(Step):
    """Values that a check tried."""

    values: str
    players: int
    policy: str

    def added_to(self, message: str) -> str:
        party = f"at {self.players} players and with policy {self.policy}"
        return f"With {self.values}, {party}:\n{message}"


def check_rules_matter(game: Game) -> None:
    keys = [*game.rule_settings, *(f"traits.{name}" for name in game.trait_settings)]
    for key, table in game.rule_settings.items():
        if isinstance(table, TableSetting):
            keys += [f"{key}.{name}" for name, c in table.columns.items() if c.kind != "text"]
    # Such a table can't lose the rows that are named, and their order need not count.
    with_named_cards = {named.table.key for named in named_cards_of(game.rules).values()}
    keys = [key for key in keys if key not in with_named_cards]
    # For each key that has changed no game yet, the values tried.
    idle: dict[str, list[str]] = {key: [] for key in keys}
    for usual in _usual_matches(game):
        with contextlib.suppress(RuleError):
            results = _results(usual) if idle else []
            idle = {k: tried for k, tried in idle.items() if not _matters(usual, results, k, tried)}
    shown = _names_read_outside_play(game)
    idle = {key: tried for key, tried in idle.items() if key.rpartition(".")[2] not in shown}
    if idle:
        cases = "; ".join(f"{key} ({_as_tried(tried)})" for key, tried in idle.items())
        raise GameError(f"no game changes with {cases}.{_hint(game, idle)}", InGame(game.name))


def _hint(game: Game, idle: Collection[str]) -> str:
    for key, weight in card_weights_of(game.weights).items():
        for column in weight.columns:
            if f"{weight.table.key}.{column}" in idle and column != weight.default:
                return f' If {column} holds weights, give the game a Policy with {key}="{column}".'
    return ""


def faults_at_limits(game: Game) -> Iterator[str]:
    """What goes wrong at the least or the greatest value that a rule allows, once for each rule."""
    for key, setting in game.rule_settings.items():
        if setting.kind not in ("int", "float"):
            continue
        limits = (setting.low, setting.high)
        try:
            for players, value in itertools.product(dict.fromkeys(game.players), limits):
                match = Match(game, players, {key: value}, Player(game.default_policy))
                with contextlib.suppress(RuleError):
                    _results(replace(match, build=Build.AUDIT))
        except GameError as error:
            yield str(error)


def _as_tried(values: list[str]) -> str:
    distinct = list(dict.fromkeys(values))
    if not distinct:
        return "no other value that was tried is allowed"
    more = ", and more" if len(distinct) > _MOST_VALUES_NAMED else ""
    return f"tried {', '.join(distinct[:_MOST_VALUES_NAMED])}{more}"


def _usual_matches(game: Game) -> Iterator[Match]:
    """The default rules come first. Some rules count only once a switch is thrown, and some are
    read only by another script or by a search, so those follow."""
    matches = [
        Match(game, players, others=Player(policy), build=Build.AUDIT)
        for players in game.player_counts
        for policy in dict.fromkeys(("random", game.default_policy))
    ]
    yield from matches
    for key, setting in game.rule_settings.items():
        is_off = setting.kind == "int" and setting.default == 0
        if setting.kind in ("bool", "choice") or is_off:
            yield from (changed for _, changed in _changed_matches(matches[-1], key))
    for policy in game.policies:
        if policy != game.default_policy:
            yield replace(matches[-1], others=Player(policy))
    yield replace(matches[0], others=Player("search", parameters={"budget": 16}))


def _names_read_outside_play(game: Game) -> set[str]:
    """What these parts do shows in an analysis or in rare games, and not in a batch's results."""
    parts: list[Any] = [game.resample, game.observe, game.standing, game.action_kind]
    parts += [game.cards.force] if game.cards else []
    functions = Fingerprint.of(*filter(None, parts)).bodies
    return {name for f in functions if not is_core(f.__code__.co_filename) for name in names_in(f)}


def _matters(usual: Match, results: list[Any], key: str, tried: list[str]) -> bool:
    for value, changed in _changed_matches(usual, key):
        try:
            if not all(map(np.array_equal, _results(changed, key, value), results)):
                return True
        except RuleError:
            continue
        tried.append(value)
    return False


def _results(match: Match, key: str = "", value: str = "") -> list[Any]:
    """A fault here comes of a value that the designer never set, so the message names it."""
    try:
        batch = play(match, _GAMES_WITH_SEARCH if match.looks_ahead else _GAMES)
    except GameError as error:
        switches = {k: _shown(v) for k, v in match.changes.items() if k != key.partition(".")[0]}
        values = " and ".join(f"{k} = {v}" for k, v in (switches | {key: value}).items() if k)
        trial = _Trial(values or "the default rules", match.players, match.others.policy)
        advice = (
            "If the game is not meant for that, narrow the rule's range, or raise RuleError in"
            " prepare."
        )
        raise type(error).of(error, trial, advice=advice) from None
    return [batch.lengths, batch.ends, batch.winners, batch.scores]


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _changed_matches(usual: Match, key: str) -> Iterator[tuple[str, Match]]:
    """Each with its changed value in words."""
    name, _, part = key.partition(".")
    if name == "traits":
        trait = usual.game.trait_settings[part]
        for value in _other_values(trait, trait.default, usual):
            yield _shown(value), replace(usual, others=replace(usual.others, traits={part: value}))
        return
    setting, current = usual.game.rule_settings[name], usual.values[name]
    if not isinstance(setting, TableSetting):
        others = _other_values(setting, current, usual)
        values = [(_shown(value), value) for value in others if value != current]
    elif part:
        values = _other_columns(setting.columns[part], part, current, usual)
    else:
        values = [
            ("all but the last row", current[:-1]),
            ("all but the first row", current[1:]),
            ("the rows in reverse", current[::-1]),
        ]
    for words, value in values:
        yield words, replace(usual, changes={**usual.changes, name: value})


def _other_columns(
    column: Setting, name: str, rows: list[Any], usual: Match
) -> list[tuple[str, Any]]:
    """The column changed in every row, and, for one that only suits some rows, in a few."""
    if not rows:
        return []
    values = _other_values(column, rows[0][name], usual) + [row[name] for row in rows[:3]]
    tables = [(f"{_shown(v)} in every row", [row | {name: v} for row in rows]) for v in values]
    for at in range(0, len(rows), max(1, len(rows) // 12)):
        for value in _other_values(column, rows[at][name], usual)[:2]:
            changed = [*rows[:at], rows[at] | {name: value}, *rows[at + 1 :]]
            tables.append((f"{_shown(value)} for {rows[at]['name']}", changed))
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
            ends = [type(current)(end) for end in (setting.low, setting.high)]
            return [current + 1, current - 1, *ends]
