"""A setup is all that a variant can change. A dotted key addresses each value in it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from analysis.study.errors import StudyError, located
from analysis.study.toml_file import flattened
from simcore.common.spelling import folded, match, unknown
from simcore.engine.match import OTHERS, Player
from simcore.kit.card_weights import CardWeights, card_weights_of
from simcore.kit.game import Game
from simcore.kit.rules import default_of, setting_by_seat
from simcore.kit.seat_keys import SeatKey, seat_key
from simcore.kit.settings import Setting
from simcore.kit.tables import Rows, TableSetting
from simcore.players.registry import kind_of, parameters_of, policy_names
from simcore.players.script import SCRIPT, card_values
from simcore.sheets.card_rows import CardSheet
from simcore.sheets.errors import UnclearTableError
from simcore.sheets.table_file import TableFile

TableReader = Callable[[TableFile], tuple[Rows, CardSheet | None]]
"""From a table's file to its rows, and where each came from."""

_SECTIONS = ("traits", "lineup", "policies")


def known(kind: str, name: Any, names: Any) -> str:
    found = match(str(name), names)
    if found is None:
        raise StudyError(unknown(kind, str(name), names))
    return found


def _accepted(setting: Setting, value: Any) -> Any:
    if isinstance(value, str) and value.strip() and setting.kind in ("bool", "names"):
        return setting.parse(value)
    return setting.accept(value)


@dataclass(frozen=True)
class Setup:
    """`lineup` maps names to `policy` and `traits`; `policies`, to `base` and what differs."""

    game: Game
    read_table: TableReader
    rules: Mapping[str, Any] = field(default_factory=dict)
    traits: Mapping[str, Any] = field(default_factory=dict)
    lineup: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    policies: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    table_files: Mapping[str, CardSheet | None] = field(default_factory=dict)

    @property
    def policy_names(self) -> list[str]:
        return list(dict.fromkeys([*policy_names(self.game), *self.policies]))

    def value_of(self, rule: str) -> Any:
        return self.rules.get(rule, default_of(self.game.rule_settings[rule]))

    def player(self, policy: str, name: str = OTHERS) -> Player:
        """The player of this name, in a party where `policy` is the usual one."""
        own = self.lineup.get(name, {})
        policy = own.get("policy") or policy
        parameters = dict(self.policies.get(policy, {}))
        base = parameters.pop("base", policy)
        if base != policy and kind_of(self.game, base).learns and self._base_of(base) == base:
            # Otherwise a newcomer could be trained for longer, or for other ends, than the experts.
            parameters = {**self.policies.get(base, {}), **parameters}
            parameters.pop("base", None)
        return Player(base, name, parameters, {**self.traits, **own.get("traits", {})})

    def looks_ahead(self, policy: str) -> bool:
        """Whether this policy plays games out to decide, and so is slow."""
        return kind_of(self.game, self._base_of(policy)).looks_ahead

    def parameters_of(self, policy: str) -> Mapping[str, Setting]:
        """The keys that `[policies.NAME]` takes for this policy."""
        return parameters_of(self.game, self._base_of(policy))

    def _base_of(self, policy: str) -> str:
        return self.policies.get(policy, {}).get("base", policy)

    def with_changes(self, changes: Mapping[str, Any]) -> "Setup":
        setup = self
        # A whole table or list first, so that a change to one of its cells is not lost.
        for key, value in sorted(flattened(changes), key=lambda change: change[0].count(".")):
            with located(key):
                address = setup.address(key)
                setup = setup._changed(address, value)
        return setup

    def address(self, key: str) -> tuple[str, ...]:
        """The key's parts, spelt as the game and the study spell them."""
        head, _, rest = key.partition(".")
        if folded(head) == "rules" and rest:
            head, _, rest = rest.partition(".")
        game = self.game
        if not rest and not match(head, game.rule_settings) and match(head, game.trait_settings):
            raise StudyError(f"{head!r} is a trait. Put it under [traits], or write traits.{head}.")
        head = known("rule", head, [*game.rule_settings, *(_SECTIONS if rest else ())])
        if head == "traits":
            return head, known("trait", rest, game.trait_settings)
        if head == "lineup":
            return self._lineup_address(rest)
        if head == "policies":
            return self._policy_address(rest)
        setting = game.rule_settings[head]
        if rest and isinstance(setting, TableSetting):
            row, _, column = rest.rpartition(".")
            if folded(rest.partition(".")[0]) in ("file", "sheet") and not row:
                raise UnclearTableError(
                    f'write {head} = {{ file = "a.xlsx", sheet = "Pond" }}, all in one.'
                )
            if not row:
                raise StudyError(f'a cell is addressed as "{head}.NAME.COLUMN".')
            return head, row, known("column", column, setting.columns)
        if place := seat_key(f"{head}.{rest}"):
            setting_by_seat(game, place)
            return (str(place),)
        if setting.by_seat and rest and not rest.isdecimal():
            raise StudyError(
                f'write "{head}.seat_2" for the second seat, "{head}.4" for games of four players,'
                f' or "{head}.4.seat_2" for both.'
            )
        return (head, rest) if rest else (head,)

    def _policy_address(self, rest: str) -> tuple[str, ...]:
        """The name of a policy, or of a card, may have dots of its own."""
        parts = rest.split(".")
        splits = (at for at in range(len(parts) - 1, 0, -1) if self._is_policy(parts[:at]))
        at = next(splits, len(parts) - 1)
        name = known("policy", ".".join(parts[:at]), self.policy_names)
        settings, card = self.parameters_of(name), ".".join(parts[at + 1 :])
        is_a_script = kind_of(self.game, self._base_of(name)) is SCRIPT
        parameter = known("weight" if is_a_script else "parameter", parts[at], settings)
        setting = settings[parameter]
        if not card:
            return "policies", name, parameter
        if not isinstance(setting, CardWeights):
            raise StudyError(f"{parameter} is one value, and has none for each card.")
        # A variant may bring a table of its own, so a stranger is not refused yet.
        return "policies", name, parameter, match(card, self._card_names(setting)) or card

    def _is_policy(self, parts: list[str]) -> bool:
        return match(".".join(parts), self.policy_names) is not None

    def _card_names(self, weight: CardWeights) -> list[str]:
        return [row["name"] for row in self.value_of(weight.table.key)]

    def _lineup_address(self, rest: str) -> tuple[str, ...]:
        found = re.fullmatch(r"(.+)\.(?:policy|traits\.([^.]+))", rest, re.IGNORECASE)
        if found is None:
            raise StudyError("allowed: lineup.NAME.policy or lineup.NAME.traits.TRAIT.")
        name = known("player", found[1], self.lineup)
        if found[2] is None:
            return "lineup", name, "policy"
        return "lineup", name, "traits", known("trait", found[2], self.game.trait_settings)

    def get(self, key: str) -> Any:
        """The present value at this key."""
        game = self.game
        match self.address(key):
            case "traits", trait:
                return self.traits.get(trait, game.trait_settings[trait].default)
            case "lineup", name, "policy":
                return self.lineup[name].get("policy")
            case "lineup", name, "traits", trait:
                return self.lineup[name]["traits"].get(trait, self.get(f"traits.{trait}"))
            case "policies", name, parameter:
                default = self.parameters_of(name)[parameter].default
                return self.policies.get(name, {}).get(parameter, default)
            case "policies", name, weight, card:
                return self._card_weight(name, weight, card)
            case table, row, column:
                return self.value_of(table)[self.row_number(table, row)][column]
            case rule, part:
                value = self.value_of(rule)
                if isinstance(value, list):
                    return value[_entry_number(part, value)]
                return self._by_count(rule)[part]
            case (key,) if place := seat_key(key):
                return self._seats_value(place)
            case address:
                value = self.value_of(address[0])
                return self._by_count(address[0]) if isinstance(value, Mapping) else value

    def _changed(self, address: tuple[str, ...], value: Any) -> "Setup":
        game = self.game
        match address:
            case "traits", trait:
                value = _accepted(game.trait_settings[trait], value)
                return replace(self, traits={**self.traits, trait: value})
            case "lineup", name, "policy":
                entry = {**self.lineup[name], "policy": known("policy", value, self.policy_names)}
                return replace(self, lineup={**self.lineup, name: entry})
            case "lineup", name, "traits", trait:
                value = _accepted(game.trait_settings[trait], value)
                traits = {**self.lineup[name]["traits"], trait: value}
                entry = {**self.lineup[name], "traits": traits}
                return replace(self, lineup={**self.lineup, name: entry})
            case "policies", name, parameter:
                own = {"base": name, **self.policies.get(name, {})}
                own[parameter] = _accepted(self.parameters_of(name)[parameter], value)
                return replace(self, policies={**self.policies, name: own})
            case "policies", name, weight, card:
                return self._with_card_weight(name, weight, card, value)
            case table, row, column:
                return self._with_rule(table, self._with_cell(table, row, column, value))
            case rule, part:
                return self._with_rule(rule, self._with_part(rule, part, value))
            case (key,) if place := seat_key(key):
                return self._with_rule(key, _accepted(game.rule_settings[place.rule], value))
        rule, setting = address[0], game.rule_settings[address[0]]
        if setting.by_seat and isinstance(value, list):
            raise StudyError(f'give each seat its value on its own line, as "{rule}.seat_2" = 1.')
        if not isinstance(setting, TableSetting):
            return self._with_rule(rule, _accepted(setting, value))
        if not isinstance(value, str | Mapping):
            raise StudyError(f"allowed: {setting.allowed}, named in quotes.")
        rows, origin = self.read_table(TableFile.of(rule, value))
        return replace(self._with_rule(rule, rows), table_files={**self.table_files, rule: origin})

    def _seats_value(self, place: SeatKey) -> Any:
        for key in (place, place._replace(players=None)):
            if str(key) in self.rules:
                return self.rules[str(key)]
        return self.get(f"{place.rule}.{place.players}" if place.players else place.rule)

    def _card_weight(self, policy: str, weight: str, card: str) -> float:
        setting = card_weights_of(self.game.weights)[weight]
        names, table = self._card_names(setting), setting.table.key
        row = self.value_of(table)[names.index(known(f"name in {table}", card, names))]
        changes = self.policies.get(policy, {})
        return card_values(self.game, self._base_of(policy), weight, changes).of(row)

    def _with_card_weight(self, policy: str, weight: str, card: str, value: Any) -> "Setup":
        setting = card_weights_of(self.game.weights)[weight]
        key = f"{weight}.{known(f'name in {setting.table.key}', card, self._card_names(setting))}"
        own = {"base": policy, **self.policies.get(policy, {})}
        own[match(key, own) or key] = setting.for_one_card.accept(value)
        return replace(self, policies={**self.policies, policy: own})

    def _with_rule(self, rule: str, value: Any) -> "Setup":
        return replace(self, rules={**self.rules, rule: value})

    def row_number(self, table: str, row: str) -> int:
        names = [entry["name"] for entry in self.value_of(table)]
        numbered = None if match(row, names) else re.fullmatch(r"(.+?)\s*#(\d{1,6})", row)
        name = folded(known(f"name in {table}", numbered[1] if numbered else row, names))
        places = [at for at, other in enumerate(names) if folded(other) == name]
        nth = int(numbered[2]) if numbered else int(len(places) == 1)
        if not 1 <= nth <= len(places):
            name, count = names[places[0]], len(places)
            raise StudyError(f"{name!r} is in {count} rows. Allowed: {name}#1 to {name}#{count}.")
        return places[nth - 1]

    def _with_cell(self, table: str, row: str, column: str, value: Any) -> Rows:
        setting: Any = self.game.rule_settings[table]
        rows, at = list(self.value_of(table)), self.row_number(table, row)
        rows[at] = {**rows[at], column: _accepted(setting.columns[column], value)}
        return rows

    def _by_count(self, rule: str) -> dict[str, Any]:
        value = self.value_of(rule)
        if isinstance(value, Mapping):
            return {str(count): entry for count, entry in value.items()}
        return {str(count): value for count in self.game.player_counts}

    def _with_part(self, rule: str, part: str, value: Any) -> Any:
        """One entry of a list, or the rule's value at one player count."""
        setting, current = self.game.rule_settings[rule], self.value_of(rule)
        if isinstance(current, list) and not isinstance(value, list):
            entries = list(current)
            entries[_entry_number(part, entries)] = value
            # Other entries may be about to change too, so the order is checked at the end.
            return replace(setting, rising=False).accept(entries)
        by_count = self._by_count(rule)
        return by_count | {known("player count", part, by_count): _accepted(setting, value)}


def _entry_number(part: str, entries: list[Any]) -> int:
    return int(known("entry", part, [str(at + 1) for at in range(len(entries))])) - 1
