"""How far a slider goes, and which values a sweep of it takes."""

import math
from decimal import Decimal
from typing import Any, NamedTuple

from analysis.studio.editing.bench import Bench
from analysis.study.errors import StudyError
from analysis.study.setup import Setup
from simcore.common.errors import UserError
from simcore.kit.settings import Setting
from simcore.players.registry import kind_of

_MOST_STEPS_SWEPT = 12
_MOST_WHOLE_STEPS_TUNED = 50
_STEPS_OF_A_SLIDER = 100
_LEAST_ROOM = 6


class Span(NamedTuple):
    low: float
    high: float
    step: float


def _round_step(least: float) -> float:
    power = Decimal(10) ** math.floor(math.log10(least))
    return float(next(power * n for n in (1, 2, 5, 10) if float(power * n) >= least * 0.999))


def span_of(setting: Setting, usual: float) -> Span:
    """A rule may allow a thousand where the box has three, which no finger could find again."""
    near = [usual, *(each for each in setting.plausible if isinstance(each, int | float))]
    reach = max(map(abs, near))
    room = max(reach, _LEAST_ROOM) if setting.kind == "int" else reach or 1
    low, high = setting.low, setting.high
    if high - low > (_MOST_STEPS_SWEPT if setting.kind == "int" else 1):
        low = max(low, 0 if min(near) > 0 else min(near) - room)
        high = min(high, max(near) + room)
    fine = _round_step((high - low or 1) / _STEPS_OF_A_SLIDER)
    return Span(low, high, 1 if setting.kind == "int" else fine)


def setting_at(setup: Setup, key: str) -> Setting:
    """Of a rule, a trait, a policy's weight, or the choice of a player's policy."""
    game = setup.game
    match setup.address(key):
        case ("traits", trait) | ("lineup", _, "traits", trait):
            return game.trait_settings[trait]
        case "lineup", _, "policy":
            choices = tuple(setup.policy_names)
            return Setting(None, kind="choice", doc="How this player decides", choices=choices)
        case "policies", policy, parameter:
            return setup.parameters_of(policy)[parameter]
        case rule, *_ if setting := game.rule_settings.get(rule.partition(".")[0]):
            if setting.kind != "table":
                return setting
    raise StudyError(f"{key} has no control.")


def at_count(value: Any, players: int) -> Any:
    if isinstance(value, dict):
        return {str(count): entry for count, entry in value.items()}.get(str(players))
    return value


def suggested_values(bench: Bench, key: str, to_tune: bool = False) -> str | list[Any]:
    """Those of the control's range that can be dealt, as a study would have them."""
    setting = setting_at(bench.baseline, key)
    values = _candidates(bench, key, setting, to_tune)
    dealt = [value for value in values if _can_be_dealt(bench, key, value)]
    if len(dealt) < 2:
        raise StudyError(f"No other value of {bench.name_of(key)} can be dealt on its own.")
    is_a_run = setting.kind == "int" and dealt == list(range(dealt[0], dealt[-1] + 1))
    return f"{dealt[0]}..{dealt[-1]}" if is_a_run else dealt


def _candidates(bench: Bench, key: str, setting: Setting, to_tune: bool) -> list[Any]:
    if setting.kind == "bool":
        return [False, True]
    if key.startswith("lineup.") and key.endswith(".policy"):
        kinds = {
            name: kind_of(bench.game, bench.baseline.player(name).policy)
            for name in setting.choices
        }
        return [name for name, kind in kinds.items() if not (kind.learns or kind.looks_ahead)]
    if setting.kind == "choice":
        return list(setting.choices)
    if setting.kind not in ("int", "float"):
        raise StudyError(f"{bench.name_of(key)} is a list. Pin each version of it instead.")
    usual = at_count(bench.baseline.get(key), bench.party.players)
    low, high, finest = span_of(setting, usual)
    # The tuner can't find the smallest change among values that it isn't given.
    most = _MOST_WHOLE_STEPS_TUNED if to_tune and setting.kind == "int" else _MOST_STEPS_SWEPT
    step = max(finest, _round_step((high - low or 1) / most))
    # The steps pass through the baseline, so that the sweep has it.
    steps = range(
        math.ceil((low - usual) / step - 1e-9), math.floor((high - usual) / step + 1e-9) + 1
    )
    values = (round(usual + step * number, 10) for number in steps)
    return [int(value) if setting.kind == "int" else value for value in values]


def _can_be_dealt(bench: Bench, key: str, value: Any) -> bool:
    try:
        setup = bench.baseline.with_changes({key: value})
        for players in {*bench.study.player_counts, bench.party.players}:
            bench.study.match(setup, players, "random")
    except UserError:
        return False
    return True
