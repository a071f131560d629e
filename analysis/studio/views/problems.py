"""An error in the page's words, and the control or the cell that it is to be shown beside."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from analysis.report.naming import plain
from analysis.report.wording import player_counts
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.draft import OF_THE_SET_UP, SETTING
from analysis.study.paths import is_the_studios
from simcore.common.errors import UserError
from simcore.common.places import AtKey, InFile, InOption, InSection, InVariant
from simcore.engine.faults import GameError


def _as_named(step: Any) -> Any:
    """The designer never sees the studio's own copies of their tables."""
    is_a_copy = isinstance(step, InFile) and is_the_studios(step.path)
    return replace(step, path=Path("the edited table")) if is_a_copy else step


def in_words(error: Exception) -> str:
    if isinstance(error, OSError) and not isinstance(error, UserError):
        return f"{error.filename or 'A file'}: {error.strerror or error}."
    if not isinstance(error, UserError):
        return f"birdsim has a fault of its own here ({type(error).__name__}: {error})."
    # The page gives its edits to a command with --set, which the designer never typed.
    steps = [_as_named(step) for step in error.place if not isinstance(step, InOption)]
    return str(UserError(error.problem, *steps, advice=error.advice))


def without_the_study(error: UserError) -> str:
    """Since the fault isn't in the file, and the page has no sections."""
    if isinstance(error, GameError):
        return in_words(error)
    steps = [
        step
        for step in error.place
        if not isinstance(step, InSection)
        and not (isinstance(step, InFile) and step.path.suffix == ".toml")
    ]
    return in_words(UserError(error.problem, *steps, advice=error.advice))


def of_an_edit(error: Exception) -> str:
    if not isinstance(error, UserError):
        return in_words(error)
    text = without_the_study(error)
    # A key or a file's name keeps its spelling.
    return text[:1].upper() + text[1:] if text.startswith(error.problem) else text


def of_the_set_up(bench: Bench, error: UserError) -> dict[str, Any]:
    """`beside` has the keys of the control that the game blames, and of the latest edit."""
    edits, blamed = bench.draft.of_kind(*OF_THE_SET_UP), error.step(AtKey)
    latest = [edit.key[1] for edit in edits[-1:]]
    if blamed is None or isinstance(error, GameError) or not edits:
        return {"text": in_words(error), "beside": latest, "cell": None}
    cell = _cell(bench, blamed)
    if cell:
        what = ", ".join(filter(None, (cell["name"], plain(cell["column"] or ""))))
        keys = [cell["table"]]
    else:
        what, keys = _name(bench, blamed.key), [blamed.key]
    where = error.step(InVariant)
    if where and where.players and where.players != bench.party.players:
        what = f"at {player_counts([where.players])}, which the study also plays, {what}"
    is_refused = any(edit.key == (SETTING, blamed.key) for edit in edits) or cell
    return {
        "text": f"{what[:1].upper()}{what[1:]}: {error.problem}",
        "beside": keys if is_refused and not (where and where.players) else [*keys, *latest],
        "cell": cell,
    }


def _name(bench: Bench, key: str) -> str:
    try:
        return bench.name_of(".".join(bench.baseline.address(key)))
    except UserError:
        return plain(key)


def _cell(bench: Bench, blamed: AtKey) -> dict[str, Any] | None:
    table, _, rest = blamed.key.partition(".")
    if table not in bench.tables:
        return None
    cards = bench.tables[table].in_play
    name, _, column = rest.rpartition(".")
    for at, card in enumerate(cards):
        if at == blamed.row or (rest and card.label in (name, rest)):
            at_fault = blamed.column or (column if card.label == name else None)
            place = {"table": table, "card": card.label, "is_added": card.before is None}
            return place | {"name": str(card.cells["name"]), "column": at_fault}
    return None
