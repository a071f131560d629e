"""The columns that mean something only in a solo, co-operative or team game."""

import re

from analysis.study.playtests.cells import is_bare_score
from analysis.study.playtests.log import Column, Log, mostly, quoted
from analysis.study.playtests.outcomes import holds_outcomes
from analysis.study.playtests.vocabulary import Meaning, Role, words_of
from simcore.sheets.numbers import number_in

_OF_A_SCORE = frozenset(("score", "scores", "points", "pts", "vp", "total", "final", "s"))
_A_TEAM = re.compile(r"(?:team|side|pair|partnership) (?:([1-9])|([a-h]))")
_PAIRS = (
    ("us", "them"),
    ("we", "they"),
    ("our", "their"),
    ("ns", "ew"),
    ("n", "e w"),  # The s of N/S goes with that of "Team 1's score".
    ("north south", "east west"),
    ("wir", "sie"),
)
_EVERYONE = ("team", "our", "group")


def mark_columns_of_sides(log: Log) -> None:
    if any(contest.has_teams for contest in log.contests):
        _mark_teams(log)
    if log.can_be_won:
        _mark_outcomes(log)
    if all(contest.is_common for contest in log.contests):
        for column in log.columns:
            if _whose(column) in _EVERYONE and _says_score(column):
                column.meaning = Meaning(Role.SCORE)


def _whose(column: Column) -> str:
    return " ".join(word for word in words_of(column.heading) if word not in _OF_A_SCORE)


def _says_score(column: Column) -> bool:
    return not (_OF_A_SCORE - {"s"}).isdisjoint(words_of(column.heading))


def _mark_outcomes(log: Log) -> None:
    for column in log.columns:
        if not holds_outcomes(log, column):
            continue
        could_be_scores = column.meaning.role == Role.SCORE and log.having(Role.SCORE) == [column]
        is_open = not log.file.columns.keys() & {"won", "score", "scores"}
        if could_be_scores and is_open and all(map(is_bare_score, log.values(column))):
            log.doubts.append(
                f"{quoted([column])} is read as 1 for a win and 0 for a loss. If it is the score,"
                f" write:{log.line(scores=column)}"
            )
        column.meaning = Meaning(Role.OUTCOME)


def _mark_teams(log: Log) -> None:
    """Under `Team 1` may also stand its players' names, its place, or a 1 for a win."""
    numeric = [c for c in log.columns if mostly(map(is_bare_score, log.values(c)))]
    teams, names = {}, set(map(_whose, numeric))
    for column in numeric:
        name = _whose(column)
        if found := _A_TEAM.fullmatch(name):
            teams[column] = int(found[1]) if found[1] else ord(found[2]) - ord("a") + 1
        elif pair := next((p for p in _PAIRS if name in p and names.issuperset(p)), None):
            teams[column] = pair.index(name) + 1
    is_asked = any(key.casefold().startswith("score") for key in log.file.columns)
    if len(set(teams.values())) < 2 or is_asked or log.having(Role.SEAT_SCORE):
        return
    rows = [{number_in(row[column]) for column in teams} - {None} for row in log.rows]
    places = set(range(1, len(teams) + 1))
    are_outcomes = all(row in ({0, 1}, places, set()) for row in rows)
    if are_outcomes and not any(map(_says_score, teams)):
        line = log.line(**{f"score_{team}": column for column, team in teams.items()})
        log.doubts.append(f"{quoted(teams)} seem to say who won. If they are scores, write:{line}")
        return
    for column, team in teams.items():
        column.meaning = Meaning(Role.SEAT_SCORE, team)
