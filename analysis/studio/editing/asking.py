"""Edits to what the study asks: its variants, sweeps, targets, lineup and size."""

from typing import Any, Literal

from analysis.report.naming import plain, possessive
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.draft import (
    LINEUP,
    PART,
    SETTING,
    SWEEP,
    TARGETS,
    TOP,
    TUNE,
    VARIANTS,
    Edit,
    Key,
)
from analysis.studio.editing.ranges import suggested_values
from analysis.studio.editing.typed import number_in, plain_text, values_in
from analysis.studio.folder import spreadsheets_in
from analysis.study.errors import StudyError
from analysis.study.schema import check_distinct
from analysis.study.setup import known

_LABELS = {"players": "player counts", "policy": "bots", "playtests": "playtest log"}


def put(bench: Bench, key: Key, label: str, value: Any) -> None:
    was = bench.present(key)
    if value == was:
        bench.draft.drop(*key)
    else:
        bench.draft.put(Edit(key=key, label=label, was=was, value=value))


def set_key(bench: Bench, name: Literal["title", "games", "seed"], typed: str) -> None:
    value = plain_text(typed) if name == "title" else number_in(typed)
    put(bench, (TOP, name), name, None if value == "" else value)


def set_list(bench: Bench, name: Literal["players", "policy"], values: list[int | str]) -> None:
    if not values:
        raise StudyError(f"A study needs at least one of these {_LABELS[name]}.")
    is_as_written = values == [bench.present((TOP, name))]
    put(bench, (TOP, name), _LABELS[name], values[0] if is_as_written else values)


def set_log(bench: Bench, name: str) -> None:
    if name not in spreadsheets_in(bench.disk.path.parent):
        raise StudyError("A playtest log must be a spreadsheet in the study's folder.")
    put(bench, (TOP, "playtests"), _LABELS["playtests"], name)


def set_range(bench: Bench, section: Literal["sweep", "tune"], key: str, typed: str | None) -> None:
    """With nothing typed, it takes the control's range."""
    key = ".".join(bench.baseline.address(key))
    if key in bench.tables:
        raise StudyError("To choose among files, edit the study's own file.")
    values = suggested_values(bench, key, section == TUNE) if typed is None else values_in(typed)
    put(bench, (section, key), _range_label(bench, section, key), values)


def remove_range(bench: Bench, section: Literal["sweep", "tune"], key: str) -> None:
    put(bench, (section, key), _range_label(bench, section, key), None)


def _range_label(bench: Bench, section: str, key: str) -> str:
    return f"the {'sweep' if section == SWEEP else 'tuner’s range'} of {bench.name_of(key)}"


def set_target(bench: Bench, key: str, name: str, least: str, most: str, scale: float) -> None:
    """The bounds are in the unit that the page shows, which is `scale` times the study's."""
    is_a_share = bench.study.measures[
        known("measure", key.partition(".")[0], _measures(bench))
    ].is_share
    bounds = {
        side: _bound(typed, scale, is_a_share)
        for side, typed in (("min", least), ("max", most))
        if typed.strip()
    }
    if not bounds:
        raise StudyError("Give a least value, a most, or both.")
    put(bench, (TARGETS, key), f"the target on {plain_text(name)}", bounds)


def _measures(bench: Bench) -> list[str]:
    return [measure.name for measure in bench.study.measures]


def _bound(typed: str, scale: float, is_a_share: bool) -> float | str:
    number = number_in(typed.strip().removesuffix("%"))
    if isinstance(number, str) or (is_a_share and not 0 <= number <= 100):
        wanted = "a percentage from 0 to 100" if is_a_share else "a number"
        raise StudyError(f"“{plain_text(typed)}” is not {wanted}.")
    if typed.strip().endswith("%") and not is_a_share:
        return f"{number}%"
    value = float(f"{number / scale:.12g}") if scale > 0 else number
    return int(value) if value == int(value) else value


def remove_target(bench: Bench, key: str, name: str) -> None:
    put(bench, (TARGETS, key), f"the target on {plain_text(name)}", None)


def pin(bench: Bench, name: str) -> None:
    """The change becomes a variant, and the controls go back to the baseline."""
    name = plain_text(name) or bench.name_of_the_set_up
    bench.check()
    check_distinct([*(each.name for each in bench.study.file.variants), name], "variant")
    put(bench, (VARIANTS, name), f"the variant “{name}”", bench.as_variant(name))
    bench.draft.drop_the_set_up()


def remove_variant(bench: Bench, name: str) -> None:
    put(bench, (VARIANTS, name), f"the variant “{name}”", None)


def add_player(bench: Bench, name: str) -> None:
    if not (name := plain_text(name)):
        raise StudyError("Give the player a name, such as “child” or “newcomer”.")
    check_distinct([*bench.baseline.lineup, name], "player")
    put(bench, (LINEUP, name), f"the player “{name}”", {"name": name})


def remove_player(bench: Bench, name: str) -> None:
    name, draft = known("player", name, bench.baseline.lineup), bench.draft
    for edit in draft.of_kind(SETTING, SWEEP, TUNE):
        if edit.key[1].startswith((f"lineup.{name}.traits.", f"lineup.{name}.policy")):
            draft.drop(*edit.key)
    draft.drop(PART, name)
    put(bench, (LINEUP, name), f"the player “{name}”", None)


def set_part(bench: Bench, name: str, part: Literal["team", "faction"], typed: str) -> None:
    name = known("player", name, bench.baseline.lineup)
    value = number_in(typed) if part == "team" else typed
    put(bench, (PART, name, part), f"{possessive(name)} {plain(part)}", value or None)


def keep_mine(bench: Bench, key: list[str]) -> None:
    """The edit is to replace what another program wrote."""
    if edit := bench.draft.get(tuple(key)):
        edit.was, edit.row = bench.present(edit.key), bench.row_at(edit.key)
