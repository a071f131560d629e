"""How a failed check names the game that shows it."""

from simcore.engine.faults import GameError
from simcore.engine.match import Match

WHY_DIFFERENT = (
    " Python and compiled code differ when a record is assigned with = and not copy_record, and"
    " when a sum outgrows 64 bits."
)


def failure(match: Match, number: int | None, problem: str) -> GameError:
    which = "" if number is None else f", game {number}"
    where = f"{match.players} players, policy {match.others.policy}{which}"
    return GameError(f"{match.game.name} ({where}): {problem}")
