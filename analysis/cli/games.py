"""`games`, `new`, `import` and `verify` at the terminal."""

import importlib
import importlib.util
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.cli.terminal import printable, wrapped
from analysis.commands.starting import start_study
from analysis.runs.files import content_of, write_atomically
from analysis.runs.workers import interruptibly
from analysis.study.declaration import declaration_of
from analysis.study.errors import StudyError, located
from analysis.study.reading import find_game
from analysis.study.toml_file import shown
from analysis.study.writing import card_table_bytes
from simcore.common.places import InFile
from simcore.conformance import checks_for, warnings_about
from simcore.engine.faults import GameError, GameSlipError
from simcore.engine.loading import built_in_names
from simcore.kit.card_weights import card_weights_of
from simcore.kit.game import Game
from simcore.kit.settings import RuleError
from simcore.kit.zones import zones_by_deck
from simcore.players.registry import parameters_of, policy_names
from simcore.players.script import SLIP_RATE, SLIPS
from simcore.sheets.opening import read_sheets


def listing() -> str:
    games = [find_game(name).game for name in built_in_names()]
    lines = [f"{g.name:<14}{g.title}, {g.players[0]} to {g.players[1]} players" for g in games]
    return "\n".join([*lines, "", "birdsim games GAME lists what can be changed."])


def _settings(settings: dict[str, Any], indent: str = "  ") -> Iterator[str]:
    for key, setting in settings.items():
        default = setting["default"]
        value = f"a table of {len(default)} rows" if setting["kind"] == "table" else shown(default)
        source = f"  ({setting['source']})" if len(indent) == 2 else ""
        assigned = "" if default is None else f" = {value}"
        deeper = f"{indent}    "
        yield f"{indent}{key}{assigned}{source}"
        yield wrapped(f"{setting['doc']}. Allowed: {setting['allowed']}.", deeper, deeper)
        yield from _settings(setting.get("columns", {}), deeper)


def _weights(game: Game) -> dict[str, str]:
    docs = {key: weight.doc for key, weight in game.weight_settings.items()}
    for key, weight in card_weights_of(game.weights).items():
        docs[key] += (
            f". One for each card, usually {shown(weight.default)}. Allowed: {weight.allowed}"
        )
    if game.policies:
        docs.setdefault(SLIP_RATE, f"{SLIPS.doc}, usually none. Allowed: {SLIPS.allowed}")
    return docs


def _other_parameters(game: Game) -> dict[str, str]:
    return {
        f"{policy}.{key}": f"{setting.doc}. Allowed: {setting.allowed}"
        for policy in policy_names(game)
        if policy not in game.policies
        for key, setting in parameters_of(game, policy).items()
    }


def _who_plays(game: Game) -> str:
    fewest, most = game.players
    details = ["solo" if most == 1 else f"{fewest} to {most} players"]
    if game.cooperative:
        details.append("co-operative")
    if game.teams is not None:
        details.append("in teams")
    if game.factions:
        details.append(f"with factions from {game.faction_table}")
    return ", ".join(details)


def reference(name: str) -> str:
    source = find_game(name).game
    game = declaration_of(source)
    lines = [f"{game['title']} ({game['name']}), {_who_plays(source)}"]
    for title in ("rules", "traits"):
        if game[title]:
            lines += ["", title.capitalize(), *_settings(game[title])]
    for title, entries in (
        ("Policies", game["policies"]),
        ("Policy weights", _weights(source)),
        ("Keys of the other policies", _other_parameters(source)),
        ("Ends", {key: end["doc"] for key, end in game["ends"].items()}),
        ("Counters", {key: counter["doc"] for key, counter in game["counters"].items()}),
    ):
        described = [wrapped(f"{key}: {doc}.", "  ", "      ") for key, doc in entries.items()]
        if described:
            lines += ["", title, *described]
    return "\n".join(lines)


def new(name: str, out: Path | None) -> None:
    files = start_study(find_game(name), out)
    path = files[0]
    for written in files:
        print(f"Wrote {written}")
    needs_quotes = re.search(r"[\s\[\]()&']", str(path))
    print("Next: birdsim run", f'"{path}"' if needs_quotes else path)


def import_cards(name: str, file: Path, out: Path) -> None:
    """A built-in game that can be imported has a module `importer`, as Wingspan has."""
    source = find_game(name)
    module = f"simcore.games.{source.game.name}.importer"
    if source.path or importlib.util.find_spec(module) is None:
        raise StudyError(f"{source.game.name} has no card list to import.")
    importer = importlib.import_module(module)
    sheets = read_sheets(file)
    with located(InFile(file)):
        imported = importer.import_sheets(sheets)
    rows, problems = imported.rows, imported.problems
    table: Any = source.game.rule_settings[importer.TABLE]
    content = card_table_bytes(rows, list(table.columns))
    if out.exists() and content_of(out) != content:
        raise StudyError(f"{out} exists already, and is not overwritten. Give --out another name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically({out: content})
    print(
        f"Wrote {len(rows)} {'card' if len(rows) == 1 else 'cards'} to {out}."
        f' In a study: {importer.TABLE} = "{out.as_posix()}" under [rules].'
    )
    for note in imported.notes:
        print(wrapped(note))
    if problems:
        print(f"{len(problems)} could not be read in full. Mend their rows before using the table:")
        print("\n".join(f"  {printable(problem)}" for problem in problems))


def verify(name: str) -> bool:
    """Stops at the first failure, since one fault tends to fail every later check."""
    source = find_game(name)
    game = source.game
    print(
        f"Checking {game.title or game.name}. Compiling with bounds checks can take a minute.",
        flush=True,
    )
    try:
        for title, check in checks_for(source):
            interruptibly(check)
            print(f"ok      {title}", flush=True)
    except (GameError, RuleError) as error:
        print(f"FAILED  {title}\n", flush=True)
        if isinstance(error, GameSlipError):
            raise
        print(printable(str(error)))
        return False
    for fault in warnings_about(game):
        print(f"warning {printable(fault)}")
    if not game.census and not zones_by_deck(game.state):
        print("note    the game has no census, so components were not counted")
    if not game.resample and not game.declares_secrets:
        consequence = "everything counts as known to all, and search sees it"
        print(f"note    the game has no resample and no hidden zone, so {consequence}")
    return True
