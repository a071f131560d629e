"""From a designer's values to the rules record that a game reads."""

from collections.abc import Mapping
from typing import Any

from simcore.common.errors import RefusedValueError
from simcore.common.spelling import folded, unknown
from simcore.kit.game import Game, GameRules
from simcore.kit.named_cards import check_default_table, fill_named_cards
from simcore.kit.records import R
from simcore.kit.settings import RuleError, Setting, assign, settings_of
from simcore.kit.tables import TableSetting


def default_of(setting: Setting) -> Any:
    return setting.default_rows if isinstance(setting, TableSetting) else setting.default


def values_at(game: Game, players: int, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Every rule's value at this player count, checked and in its standard form."""
    if players not in game.player_counts:
        fewest, most = game.players
        raise RuleError("players", f"{players} is not allowed. Allowed: {fewest} to {most}.")
    _refuse_unknown("rule", changes, game.rule_settings)
    values = {}
    for key, setting in game.rule_settings.items():
        value = changes.get(key, default_of(setting))
        if isinstance(setting, TableSetting):
            values[key] = setting.accept_rows(key, value, as_text=False)
            if key not in changes:
                check_default_table(game.rules, setting)
        else:
            values[key] = _accepted(key, setting, _for_count(value, setting, players))
    _resolve_references(game, values)
    return values


def _refuse_unknown(kind: str, changes: Mapping[str, Any], settings: Mapping[str, Setting]) -> None:
    if strangers := [key for key in changes if key not in settings]:
        raise RuleError(strangers[0], unknown(kind, strangers[0], settings))


def _for_count(value: Any, setting: Setting, players: int) -> Any:
    if not isinstance(value, Mapping):
        return value
    by_count = {str(count): entry for count, entry in value.items()}
    if str(players) in by_count or value is setting.default:
        return by_count.get(str(players))
    return _for_count(setting.default, setting, players)


def _accepted(key: str, setting: Setting, value: Any) -> Any:
    try:
        return setting.accept(value)
    except RefusedValueError as error:
        raise RuleError(key, error.problem) from None


def _resolve_references(game: Game, values: dict[str, Any]) -> None:
    """Give each name one spelling, so that a game can compare them as they are."""
    spellings: dict[str, dict[str, str]] = {}
    tables = {k: s for k, s in game.rule_settings.items() if isinstance(s, TableSetting)}
    for key in tables:
        spellings[key] = {}
        for row in values[key]:
            row["name"] = spellings[key].setdefault(folded(row["name"]), row["name"])

    def resolved(names: list[str], target: str, key: str, *cell: Any) -> list[str]:
        for name in names:
            if folded(name) not in spellings[target]:
                problem = unknown(f"name in {target}", name, spellings[target].values())
                raise RuleError(key, problem, *cell)
        return [spellings[target][folded(name)] for name in names]

    for key, setting in game.rule_settings.items():
        if setting.refers_to:
            values[key] = resolved(values[key], setting.refers_to, key)
    for key, table in tables.items():
        for name, column in table.columns.items():
            if column.refers_to:
                for index, row in enumerate(values[key]):
                    row[name] = resolved(row[name], column.refers_to, key, index, name)


def build_rules(game: Game, players: int, values: Mapping[str, Any]) -> tuple[GameRules, list[str]]:
    """The record for the output of `values_at`, and the game's warnings about it."""
    rules = game.rules()
    rules.players = players
    for key, setting in game.rule_settings.items():
        if isinstance(setting, TableSetting):
            setting.fill(getattr(rules, key), values[key])
        else:
            assign(rules, key, setting, values[key])
    fill_named_cards(rules)
    warnings = game.prepare(rules) if game.prepare else None
    return rules, list(warnings or ())


def filled(record: type[R], changes: Mapping[str, Any], kind: str) -> R:
    """A record of traits or weights: the defaults with these changes."""
    settings, result = settings_of(record), record()
    _refuse_unknown(kind, changes, settings)
    for key, setting in settings.items():
        assign(result, key, setting, _accepted(key, setting, changes.get(key, setting.default)))
    return result
