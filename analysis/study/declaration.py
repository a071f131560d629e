"""A game's declaration as plain data, for manifests, help, starter files and the docs."""

from typing import Any

from simcore.kit.game import Game
from simcore.kit.rules import default_of
from simcore.kit.settings import Setting
from simcore.kit.tables import TableSetting
from simcore.players.registry import policies_of

Declaration = dict[str, Any]


def declaration_of(game: Game) -> Declaration:
    policies = {name: kind.policies(game)[name] for name, kind in policies_of(game).items()}
    return {
        "name": game.name,
        "title": game.title or game.name,
        "players": list(game.players),
        "length_unit": game.length_unit or "moves",
        "rules": {key: _described(setting) for key, setting in game.rule_settings.items()},
        "traits": {key: _described(setting) for key, setting in game.trait_settings.items()},
        "weights": {key: _described(setting) for key, setting in game.weight_settings.items()},
        "policies": policies,
        "ends": {end.name: {"doc": end.doc, "abnormal": end.abnormal} for end in game.all_ends},
        "counters": {
            name: {"doc": counter.doc, "role": counter.role, "per_seat": counter.per_seat}
            for name, counter in game.counters.items()
        },
        "action_kinds": [kind.name.lower() for kind in game.action_kinds or ()],
        "caveats": list(game.caveats),
    }


def _described(setting: Setting) -> dict[str, Any]:
    default = default_of(setting)
    if isinstance(default, dict):
        default = {str(count): value for count, value in default.items()}
    described = {
        "kind": setting.kind,
        "default": default,
        "doc": setting.doc,
        "allowed": setting.allowed,
        "source": setting.source,
        "plausible": list(setting.plausible),
    }
    if isinstance(setting, TableSetting):
        described["columns"] = {name: _described(c) for name, c in setting.columns.items()}
        described["stand_in"] = setting.stand_in
    return described
