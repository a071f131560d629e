"""Scores and players, as people write them in a cell."""

import re

from analysis.study.playtests.log import Column, Log, Row, has_value
from simcore.sheets.errors import FileError
from simcore.sheets.numbers import with_decimal_point

_LARGEST = 10**9
_FIGURE = r"[-+−–]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?"
_MARK = r"(?:\s*(?:\*|!|🏆|👑|pts?\.?|points?|vps?|"
_MARK += r"\((?:w|win|won|winner|tie|tiebreak|1st|2nd|3rd|\dth)\)))*"
_NAME = r"[^\W\d]\w*+(?:[ .'’-]++[^\W\d]\w*+)*\.?(?: \d(?= ?[:=(]))?"
_SCORE = re.compile(rf"\*?(?:{_NAME}(?:\s*[:=(]\s*|\s+-\s+|\s+))?({_FIGURE})\)?{_MARK}", re.I)
_SCORE_THEN_NAME = re.compile(rf"({_FIGURE}) \({_NAME}\)")
_NAME_ALONE = re.compile(rf"{_NAME}(?:[:=]?\s*\?)?")
_COUNT = re.compile(r"(\d{1,9})(?:[.,]0*)?[ -]?(?:p|pl|players?|people|spieler)?\.?", re.IGNORECASE)
_COUNT_THEN_NAMES = re.compile(r"(\d\d?)p? ?[(:].*")
_COUNT_WORDS = ("solo", "one", "two", "three", "four", "five", "six", "seven", "eight")
_BETWEEN_NAMES = re.compile(r"[,;|/&+]|\s(?:and|und|vs\.?)\s")


def figure_in(cell: str) -> str | None:
    """The score in "41", "41*" or "Ann: 41"."""
    found = len(cell) < 100 and (_SCORE.fullmatch(cell) or _SCORE_THEN_NAME.fullmatch(cell))
    return found[1] if found else None


def is_bare_score(cell: str) -> bool:
    """With no name before it, so that "Room 4" is none."""
    return bool(figure_in(cell)) and not cell[0].isalpha()


def is_a_list(cell: str) -> bool:
    return sum(bool(figure_in(part)) for part in parts_of(cell)) > 1


def score_in(log: Log, row: Row, column: Column, part: str | None = None) -> float | None:
    """That of the cell, or of this `part` of it. None if it is missing."""
    text, where = log.cell(row, column) if part is None else part, log.place(row, column)
    if not has_value(text):
        return None
    if figure := figure_in(text):
        figure = with_decimal_point(figure, log.sheet, where)
        score = float(re.sub("[−–]", "-", figure).replace(",", "."))
        if abs(score) <= _LARGEST:
            return score
    raise FileError(
        f"{text[:60]!r} is not allowed. Allowed: a score, or ? for one that is missing.", where
    )


def parts_of(cell: str) -> list[str]:
    """A list of scores, each with its name if it has one. A gap stays."""
    text = cell.strip("|;,/ ")[:2000]
    if re.fullmatch(r"\d+( ?[-–] ?\d+)+", text) and not re.search(r" [-–]\d", text):
        is_date = re.fullmatch(r"\d{4}-\d\d-\d\d", text)
        return [text] if is_date else re.split(r" ?[-–] ?", text)
    parts = []
    for part in re.split(r"\s*[|;,/]\s*|\s(?:and|vs\.?|to)\s", text):
        if figure_in(part) or not re.search(r"\d", part):
            parts.append(part)
        elif re.search(r"[^\W\d]", part):
            parts += re.split(r"(?<=[\d)*])\s+(?=[^\W\d])", part)
        else:
            parts += part.split()
    return parts


def scores_in(log: Log, row: Row, column: Column) -> list[float | None]:
    cell, where = log.cell(row, column), log.place(row, column)
    if not has_value(cell):
        return []
    if re.search(r"\d,\d", cell) and (not log.game.whole_scores or re.search(r"[|;/]", cell)):
        raise FileError(f"{cell!r} is ambiguous. Write decimals with a point, as 3.5|4.", where)
    parts = parts_of(cell)
    if len(parts) == 1 and re.fullmatch(r"\d{4}-\d\d-\d\d|\d+:\d\d:\d\d", cell):
        raise FileError(
            f"a spreadsheet has turned these scores into {cell}. Type them as 41|38|35.", where
        )
    is_named = any(figure_in(part) and re.match(r"[^\W\d]", part) for part in parts)
    return [
        None
        if is_named and not figure_in(part) and _NAME_ALONE.fullmatch(part)
        else score_in(log, row, column, part)
        for part in parts
    ]


def count_in(cell: str) -> int | None:
    if found := _COUNT.fullmatch(cell) or _COUNT_THEN_NAMES.fullmatch(cell):
        return int(found[1])
    word = cell.casefold().removesuffix(" players")
    return max(1, _COUNT_WORDS.index(word)) if word in _COUNT_WORDS else None


def names_in(cell: str) -> list[str]:
    """Nothing for "me + 2 kids" or "3.5", which are no list of names."""
    names = [name.strip() for name in _BETWEEN_NAMES.split(cell) if name.strip()]
    return [] if any(re.match(r"[-\d]", name) for name in names) else names
