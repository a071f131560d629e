"""Whether each solo or co-operative game was won."""

import re

from analysis.study.playtests.log import Column, Log, Row, has_value, is_nothing, mostly, quoted
from analysis.study.playtests.plays import Play
from analysis.study.playtests.vocabulary import Role, words_of
from simcore.sheets.errors import FileError

_WON = "won|win|victory|success|succeeded|gewonnen|sieg"
_LOST = "lost|loss|lose|defeat|defeated|fail|failed|failure|verloren|niederlage"
_IN_A_HEADING = frozenset(
    f"{_WON}|{_LOST}|result|results|outcome|ergebnis|wins|losses|w|l".split("|")
)
_FILLER = frozenset(("did", "we", "i", "you", "the", "game", "team", "or", "y", "n", "yes", "no"))
_TICKS = "[✓✔✅☑]\ufe0f?"
# What follows a word or a stop is a remark, as in "Lost on turn 3" and "No, the alarm rang".
_REMARK = r"\s*([(,;:!.–-]\D.*|[!.])?"
_SAYS_WON = re.compile(rf"(we |i )?({_WON})\b(?!\s*[?/]).*|w{_REMARK}", re.I)
_SAYS_LOST = re.compile(rf"(we |i )?({_LOST})\b(?!\s*[?/]).*|l{_REMARK}", re.I)
_SAYS_YES = re.compile(rf"(yes|y|true|ja|wahr|1([.,]0+)?|{_TICKS}){_REMARK}", re.I)
_SAYS_NO = re.compile(rf"(no|n|false|nein|falsch|0([.,]0+)?|[✗✘✖❌×☐]\ufe0f?){_REMARK}", re.I)


def could_head_outcomes(heading: str) -> bool:
    words = set(words_of(heading)) - _FILLER
    return bool(words) and words <= _IN_A_HEADING


def holds_outcomes(log: Log, column: Column) -> bool:
    """A `Result` may be a score, and `Won` a number of tricks."""
    if not could_head_outcomes(column.heading):
        return False
    cells = log.values(column)
    if column.meaning.role == Role.SCORE and any(re.search("[2-9]|1[01]", c) for c in cells):
        return mostly(_SAYS_WON.fullmatch(c) or _SAYS_LOST.fullmatch(c) for c in cells)
    return mostly(_outcome_in(cell, column) is not None for cell in cells)


def is_an_outcome(row: Row, column: Column) -> bool:
    return column.meaning.role == Role.OUTCOME and _outcome_in(row[column], column) is not None


def _counts_losses(column: Column) -> bool:
    words = set(words_of(column.heading)) - _FILLER
    return bool(words) and words <= {*_LOST.split("|"), "losses"}


def _outcome_in(cell: str, column: Column) -> bool | None:
    if _SAYS_WON.fullmatch(cell) or _SAYS_LOST.fullmatch(cell):
        return bool(_SAYS_WON.fullmatch(cell))
    if _SAYS_YES.fullmatch(cell) or _SAYS_NO.fullmatch(cell):
        return bool(_SAYS_YES.fullmatch(cell)) != _counts_losses(column)
    return None


def read_outcomes(log: Log, plays: list[Play]) -> None:
    """Sets each play's `won`, where the log says."""
    columns = log.having(Role.OUTCOME)
    if not columns:
        return
    column, *others = columns
    outcomes = _read_column(log, column, plays)
    for other in others:
        pairs = zip(outcomes, _read_column(log, other, plays), strict=True)
        if any({first, second} == {True, False} for first, second in pairs):
            raise FileError(
                f"{quoted([column, other])} disagree about which games were won. Say which is"
                f" meant:{log.line(won=column)}",
                log.sheet.place,
            )
    log.use([column], "wins and losses")
    for play, won in zip(plays, outcomes, strict=True):
        play.won = won


def _read_column(log: Log, column: Column, plays: list[Play]) -> list[bool | None]:
    has_ticks = any(re.match(_TICKS, cell) for cell in log.values(column))
    outcomes = [_of_play(log, column, play, has_ticks) for play in plays]
    blank = [all(is_nothing(row[column]) for row in play.rows) for play in plays]
    unmarked = _counts_losses(column)
    # If only the wins are marked, the marked games alone would all be wins.
    if set(outcomes) == {not unmarked, None} and any(blank):
        log.doubts.append(
            f"games with nothing under {quoted([column])} are taken as"
            f" {'won' if unmarked else 'lost'}: {sum(blank)}. Write ? where it isn't known."
        )
        return [unmarked if empty else won for won, empty in zip(outcomes, blank, strict=True)]
    return outcomes


def _of_play(log: Log, column: Column, play: Play, has_ticks: bool) -> bool | None:
    found = set()
    for row in play.rows:
        cell = log.cell(row, column)
        # An x is a cross beside ticks. Elsewhere it could be a tick itself.
        is_x = cell.casefold() == "x"
        if not is_x and not has_value(cell):
            continue
        won = _outcome_in("no" if is_x and has_ticks else cell, column)
        if won is None:
            raise FileError(
                f"{cell[:60]!r} is not allowed. Allowed: won or lost, yes or no, or ? if it isn't"
                f" known. To leave wins and losses out, write:{log.line(won='')}",
                log.place(row, column),
            )
        found.add(won)
    if len(found) > 1:
        raise FileError(
            "this game's rows disagree about whether it was won. Make them agree, or to leave"
            f" wins and losses out, write:{log.line(won='')}",
            log.place(play.rows[0], column),
        )
    return found.pop() if found else None
