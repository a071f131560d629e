"""How a failed check names the game that shows it."""

from simcore.common.places import AtCode, InGame, Phrase
from simcore.common.spelling import counted
from simcore.engine.faults import GameError
from simcore.engine.match import Match

WHY_DIFFERENT = (
    " Python and compiled code differ when a record is assigned with = and not copy_record, and"
    " when a sum outgrows 64 bits."
)


def failure(match: Match, number: int | None, problem: str, *code: AtCode) -> GameError:
    which = "" if number is None else f", game {number}"
    name, party = (
        match.game.name,
        f"{counted(match.players, 'player')}, policy {match.others.policy}",
    )
    return GameError(problem, InGame(name, quiet=True), Phrase(f"{name} ({party}{which})"), *code)
