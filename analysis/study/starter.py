"""A commented first study for a game, with its card tables."""

import contextlib
import itertools
import json
import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.study.declaration import Declaration, declaration_of, usual_player_count
from analysis.study.errors import StudyError
from analysis.study.writing import card_table_bytes
from simcore.engine.match import Match
from simcore.kit.contest import Contest
from simcore.kit.game import Game
from simcore.kit.settings import RuleError
from simcore.players.aims import contest_of
from simcore.players.learned import LEARNED
from simcore.players.registry import policy_names


def unused_name(path: Path) -> Path:
    """This path, or if it is taken then the first free one of name_2, name_3 and so on."""
    numbered = (path.with_stem(f"{path.stem}_{number}") for number in itertools.count(2))
    return next(p for p in itertools.chain([path], numbered) if not os.path.lexists(p))


def write_starter(
    game: Game, reference: str, path: Path, analyses: list[str], sweeps: bool = True
) -> list[Path]:
    """`reference` is how the study is to name the game. Nothing is overwritten."""
    if os.path.lexists(path):
        raise StudyError(f"{path} exists already. Name another study with --out.")
    declared, files, table_names = declaration_of(game), {}, {}
    for key, rule in declared["rules"].items():
        if rule["kind"] == "table":
            # A file that is there already may be the game's own table, or another study's.
            file = unused_name(path.with_name(f"{path.stem}_{key}.csv"))
            table_names[key] = file.name
            files[file] = card_table_bytes(rule["default"], list(rule["columns"]))
    text = "\n".join(_lines(game, declared, reference, path, table_names, analyses, sweeps))
    files = {path: f"{text}\n".encode(), **files}
    path.parent.mkdir(parents=True, exist_ok=True)
    _write_all_or_none(files)
    return list(files)


def _write_all_or_none(files: dict[Path, bytes]) -> None:
    """A study without its tables would not run, and would be in the way of a second try."""
    with contextlib.ExitStack() as undoing:
        for file, content in files.items():
            with file.open("xb") as new:
                undoing.callback(file.unlink)
                new.write(content)
        undoing.pop_all()


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(entry)}' for key, entry in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in textwrap.wrap(re.sub(r"\s+", " ", text), 98)]


def _lines(
    game: Game,
    declared: Declaration,
    reference: str,
    path: Path,
    tables: dict[str, str],
    analyses: list[str],
    sweeps: bool,
) -> Iterator[str]:
    fewest, most = game.players
    players = usual_player_count(game)
    contest = contest_of(game, players)
    sweep = _first_sweep(game, players) if sweeps else None
    question = f"What does {sweep[0]} do to" if sweep else _usual_question(contest)
    yield from _comment(f"Run this with: birdsim run {path.name}")
    yield f"title = {_toml(f'''{question} {declared['title']}?''')}"
    yield f"game = {_toml(reference)}"
    yield "games = 20_000  # for each player count, policy and variant"
    yield "# stop_early = true  # play a variant only until its changes are clear"
    yield "seed = 1"
    yield f"players = [{players}]" + (f"  # any of {fewest} to {most}" if most > fewest else "")
    yield from _policy(game)
    yield '# focus = ["length"]  # the measures that the answer is to be about'
    yield f"# analyses = {json.dumps(analyses)}"
    yield "\n# The baseline. To change a rule, remove the # before it."
    yield "[rules]"
    yield from _settings(declared["rules"], tables)
    if declared["traits"]:
        yield "\n# What every player is like."
        yield "[traits]"
        yield from _settings(declared["traits"], {})
    if most > 1:
        yield from _lineup(game, contest, declared)
    yield '\n# Every combination is played. A key takes a list, or a range such as "0..6".'
    yield "[sweep]"
    if sweep:
        yield f"{sweep[0]} = {sweep[1]}"
        yield "\n# A named change, beside the sweep."
        yield f'# [[variants]]\n# name = "my idea"\n# rules = {{ {sweep[0]} = {sweep[1][0]} }}'
    yield "\n# What you want of the game. The report marks each variant against it."
    yield "[targets]"
    yield from (f"# {target}" for target in _targets(game, contest))


def _policy(game: Game) -> Iterator[str]:
    policy = game.default_policy if game.policies else LEARNED.name
    if not game.policies:
        yield from _comment(
            "The game has no script, so this player teaches itself the game, and then each variant."
            " The first run takes a minute or so for a small game, and ten or more for a large one."
            " Later runs reuse the training. Add --dry-run to the command for an estimate."
        )
    others = (name for name in policy_names(game) if name != policy)
    yield f"policy = {_toml(policy)}  # or {', '.join(others)}"


def _usual_question(contest: Contest) -> str:
    return "How hard is" if contest.is_common else "How fair is"


def _lineup(game: Game, contest: Contest, declared: Declaration) -> Iterator[str]:
    yield "\n# A player who differs from the rest."
    yield '# [[lineup]]\n# name = "newcomer"\n# policy = "random"'
    if contest.has_teams:
        yield "# team = 1  # the lineup's players are partners, unless their teams differ"
    if game.factions:
        first = declared["rules"][game.faction_table]["default"][0]["name"]
        yield f"# faction = {_toml(first)}"


def _targets(game: Game, contest: Contest) -> Iterator[str]:
    if contest.is_common and contest.can_be_won:
        yield "success_rate = { min = 0.4, max = 0.6 }"
    elif contest.is_common:
        yield "length = { max = 30 }"
    else:
        yield f"{'team_gap' if contest.has_teams else 'seat_gap'} = {{ max = 0.02 }}"
    if game.factions and (equal := contest.equal_share):
        yield f"faction_win_share = {{ min = {equal - 0.05:.2f}, max = {equal + 0.05:.2f} }}"


def _settings(settings: dict[str, Any], tables: dict[str, str]) -> Iterator[str]:
    for key, setting in settings.items():
        yield ""
        yield from _comment(
            f"{setting['doc']} ({setting['source']}). Allowed: {setting['allowed']}."
        )
        if key in tables:
            yield from _comment(setting["stand_in"])
            yield f"{key} = {_toml(tables[key])}"
        else:
            yield f"# {key} = {_toml(setting['default'])}"


def _first_sweep(game: Game, players: int) -> tuple[str, list[int]] | None:
    """The first whole-number rule that can be played a step lower and a step higher."""
    for key, setting in game.rule_settings.items():
        if setting.kind == "int" and isinstance(setting.default, int):
            step = max(1, setting.default // 4)
            values = [setting.default - step, setting.default + step]
            try:
                for value in values:
                    Match(game, players, {key: value}).check()
            except RuleError:
                continue
            return key, values
    return None
