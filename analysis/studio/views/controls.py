"""A control for each rule, trait, player and weight, made from the game's declaration."""

from collections.abc import Iterator, Mapping
from typing import Any

from analysis.report.naming import plain, possessive, value_label
from analysis.report.wording import capitalised, player_counts
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.draft import SETTING
from analysis.studio.editing.places import overruled_cells
from analysis.studio.editing.ranges import at_count, setting_at, span_of
from analysis.studio.editing.typed import as_typed
from simcore.kit.card_weights import CardWeights
from simcore.kit.seat_keys import SeatKey

Control = dict[str, Any]


def controls_of(bench: Bench) -> dict[str, Any]:
    game, setup = bench.game, bench.shown
    seated = dict.fromkeys(
        (setup.lineup.get(name, {}).get("policy") or bench.party.policy)
        for name in (*setup.lineup, "")
    )
    teams = max(len(each.sides) * each.has_teams for each in bench.study.contests.values())
    factions = bench.baseline.value_of(game.faction_table) if game.factions else []
    return {
        "rules": [_of_a_rule(bench, key) for key in game.rule_settings if key not in bench.tables],
        "traits": [_control(bench, f"traits.{key}", key) for key in game.trait_settings],
        "lineup": [_player(bench, name) for name in setup.lineup],
        "bots": [{"name": name, "controls": list(_weights(bench, name))} for name in seated],
        "teams": teams,
        "factions": [row["name"] for row in factions],
    }


def _of_a_rule(bench: Bench, rule: str) -> Control:
    players, rules = bench.party.players, bench.shown.rules
    is_by_count = isinstance(bench.shown.value_of(rule), Mapping)
    control = _control(bench, f"{rule}.{players}" if is_by_count else rule, rule)
    if is_by_count:
        control["label"] += f", at {player_counts([players])}"
    if bench.game.rule_settings[rule].by_seat:
        keys = (SeatKey(rule, seat, players) for seat in range(1, players + 1))
        control["seats"] = [
            _control(bench, str(key if str(key) in rules else key._replace(players=None)), "")
            | {"label": f"Seat {key.seat}", "doc": "", "usual": ""}
            for key in keys
        ]
    return control


def _player(bench: Bench, name: str) -> dict[str, Any]:
    entry, prefix = bench.baseline.lineup[name], f"lineup.{name}"
    policy = _control(bench, f"{prefix}.policy", "plays as") | {"usual": ""}
    if entry["policy"] is None:
        policy["choices"] = ["", *policy["choices"]]
    traits = [_control(bench, f"{prefix}.traits.{key}", key) for key in bench.game.trait_settings]
    return {
        "name": name,
        "team": entry.get("team"),
        "faction": entry.get("faction"),
        "controls": [policy, *traits],
    }


def _weights(bench: Bench, policy: str) -> Iterator[Control]:
    for key, setting in bench.baseline.parameters_of(policy).items():
        if not isinstance(setting, CardWeights):
            control = _control(bench, f"policies.{policy}.{key}", key)
            yield control | {"usual": f"usually {value_label(setting.default)}"}


def _control(bench: Bench, key: str, name: str) -> Control:
    setting, players = setting_at(bench.baseline, key), bench.party.players
    edit = bench.draft.get((SETTING, key))
    base = at_count(bench.baseline.get(key), players)
    value = edit.value if edit else at_count(bench.shown.get(key), players)
    control = {
        "key": key,
        "label": capitalised(plain(name)),
        "doc": setting.doc,
        "kind": setting.kind,
        "allowed": setting.allowed,
        "choices": list(setting.choices),
        "value": as_typed(value),
        "baseline": "as the others" if base is None else value_label(base),
        "usual": f"{setting.source} {value_label(at_count(setting.default, players))}",
        "is_changed": value != base,
        "can_be_reset": bool(edit) or (value != base and setting.kind == "numbers"),
        "is_swept": key in bench.study.sweep,
        "is_tuned": key in bench.study.tune,
    }
    if setting.kind in ("int", "float"):
        low, high, step = span_of(setting, base)
        is_allowed = type(value) in (int, float) and setting.low <= value <= setting.high
        ends = (low, high, value) if is_allowed else (low, high)
        control["slider"] = {"low": min(ends), "high": max(ends), "step": step}
    return control


def grids_of(bench: Bench) -> list[dict[str, Any]]:
    return [_grid(bench, key) for key in bench.tables]


def _grid(bench: Bench, key: str) -> dict[str, Any]:
    setting, found = bench.table_settings[key], bench.baseline.table_files.get(key)
    columns, cards = setting.columns, bench.tables[key].cards
    overruled = overruled_cells(bench.reading.document, bench.baseline, key) if found else ()
    return {
        "key": key,
        "label": capitalised(plain(key)),
        "doc": setting.doc,
        "origin": found.sheet.origin if found else "the game itself",
        "doubts": found.doubts if found else [],
        "overruled": [f"{possessive(cards[at].label)} {plain(name)}" for _, at, name in overruled],
        "columns": [
            {"key": name, "label": plain(name), "kind": each.kind, "choices": list(each.choices)}
            | {"doc": f"{each.doc}. Allowed: {each.allowed}."}
            for name, each in columns.items()
        ],
        "cards": [
            {
                "label": card.label,
                "nth": card.label.removeprefix(card.before["name"]) if card.before else "",
                "is_added": card.before is None,
                "is_removed": card.is_removed,
                "cells": [as_typed(card.cells.get(name)) for name in columns],
                "was": {
                    name: value_label(value)
                    for name, value in (card.before or {}).items()
                    if value != card.cells[name]
                },
            }
            for card in cards
        ],
    }
