"""Real games, a row each, with any of players, length and scores."""

import re
from pathlib import Path
from typing import Any

from analysis.study.errors import StudyError, located
from simcore.counters import MAX_SEATS
from simcore.game import Game
from simcore.settings import Setting
from simcore.sheets.cards import find_cards
from simcore.sheets.table_file import TableFile

_SEAT_SCORES = [f"score_{seat + 1}" for seat in range(MAX_SEATS)]
_COLUMNS = ["players", "length", "scores", *_SEAT_SCORES]
_LENGTH = Setting(None, kind="float", low=0, high=10**9)
_SCORE = Setting(None, kind="float", low=-(10**9), high=10**9)


def read_playtests(path: Path, game: Game, study_counts: list[int]) -> list[dict[str, Any]]:
    columns = dict.fromkeys(_COLUMNS, Setting(None, kind="float", default=0))
    columns |= dict.fromkeys(("name", "scores"), Setting(None, kind="text", default=""))
    table = find_cards(path, TableFile("playtests", path.name), columns)
    counts = Setting(None, kind="int", low=game.players[0], high=game.players[1])
    playtests = []
    for index, row in enumerate(table.rows):
        cells: dict[str, Any] = {}
        for column, text in row.items():
            with located(table.place(index, column)):
                if text and column == "scores":
                    cells[column] = [_SCORE.parse(score) for score in _listed(text, game)]
                elif text:
                    setting = {"players": counts, "length": _LENGTH}.get(column, _SCORE)
                    cells[column] = setting.parse(text)
        scores = cells.get("scores") or [cells[name] for name in _SEAT_SCORES if name in cells]
        with located(table.place(index)):
            players = _player_count(cells.get("players"), scores, study_counts)
            counts.accept(players)
        playtests.append({"players": players, "length": cells.get("length"), "scores": scores})
    if not playtests:
        raise StudyError(f"{table.sheet.where}: there are no games under the header.")
    return playtests


def _listed(text: str, game: Game) -> list[str]:
    if not game.whole_scores and re.search(r"\d,\d", text):
        raise StudyError(f"{text!r} is ambiguous. Write decimals with a point, as 3.5|4.")
    return re.split(r"[|;,/\s]+", text.strip("|;,/ "))


def _player_count(given: int | None, scores: list[float], study_counts: list[int]) -> int:
    if given and scores and len(scores) != given:
        raise StudyError(f"{len(scores)} scores for {given} players. Give all the scores or none.")
    if not given and not scores and len(study_counts) > 1:
        raise StudyError("the study has several player counts, so this game needs its players.")
    return given or len(scores) or study_counts[0]
