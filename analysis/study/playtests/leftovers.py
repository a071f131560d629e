"""Takes the rows that are no games out of a log: totals, remarks, other games, unfinished ones."""

import math
import re
from collections import defaultdict

from analysis.study.playtests.log import Column, Log, Row, has_value, mostly, quoted
from analysis.study.playtests.outcomes import is_an_outcome
from analysis.study.playtests.vocabulary import STATISTICS, Role, could_be_a_name, words_of
from simcore.sheets.errors import FileError
from simcore.sheets.leftovers import REMARK, TOTAL, Line, is_label_of_a_total, starts_as_a_remark
from simcore.sheets.numbers import number_in
from simcore.sheets.table_file import heading_key

_SUBJECTS = frozenset(("game", "games", "played", "score", "scores", "points", "length", "time"))
_PEOPLE = (Role.PLAYER, Role.PLAYERS, Role.SEAT)
_LABELS = (*_PEOPLE, Role.GAME, Role.DATE, Role.PART)
_OPINIONS = ("win", "high", "low", "best", "worst")
_LONGEST_FOOTER = 4
_YES = ("1", "true", "yes", "y", "x", "ja", "wahr", "✓", "✔")
_NO = ("0", "false", "no", "n", "nein", "falsch")
_GAVE_UP = (
    r"(unfinished|incomplete|abandoned|aborted|dnf|cancell?ed|called off|gave up|cut short"
    r"|(did ?n[o'’]t|not|never) (finish|complete)(e?d)?"
    r"|(stopped|quit) (early|after \w+)|abgebrochen)"
)
_SAYS_UNFINISHED = re.compile(
    rf"\W*((the )?game |we )?(was )?{_GAVE_UP}( (the )?game)?"
    r"($|\s*[^\w\s]| \d| (rounds?|turns?|after|at|in|on|due|because|when|halfway|early)\b)",
    re.IGNORECASE,
)
_HINTS_UNFINISHED = re.compile(
    rf"\b({_GAVE_UP}|(stopped|quit) (after|at)|had to (stop|quit|leave)|out of time)\b", re.I
)


def drop_leftovers(log: Log) -> None:
    _drop_hidden_rows(log)
    _drop_remarks(log)
    _drop_other_games(log)
    totals = _totals(log)
    if _is_a_score_pad(log, totals):
        _keep_totals(log, totals)
    else:
        _drop(log, totals, TOTAL)


def _drop(log: Log, rows: list[Row], why: str) -> None:
    """Such a row parts the games around it."""
    gone = set(rows)
    for row, following in zip(log.rows, log.rows[1:], strict=False):
        following.follows_a_break |= row in gone
    log.leave_out(rows, why)


def _drop_hidden_rows(log: Log) -> None:
    hidden = [row for row in log.rows if row.at in log.sheet.hidden_rows and not log.is_turned]
    if not log.sheet.filtered:
        log.leave_out(hidden, "hidden")
    elif hidden:
        log.doubts.append(f"a filter is on, so its hidden rows are read too: {len(hidden)}.")


def _drop_remarks(log: Log) -> None:
    _drop(log, [row for row in log.rows if _is_a_remark(log, row)], REMARK)
    for row in log.rows:
        if log.sheet.delimiter and any(row.cells[len(log.columns) :]):
            raise FileError(
                "more cells than the header has. Does one hold a"
                f" {log.sheet.delimiter!r}? Then it needs quotation marks.",
                log.place(row),
            )


def _is_a_remark(log: Log, row: Row) -> bool:
    if starts_as_a_remark(Line(row.cells, {})):
        return True
    texts = set(filter(None, row.cells))
    if len(texts) > 1 or number_in(text := texts.pop()) is not None:
        return False
    roles = {column.meaning.role for column in log.columns if row[column]}
    if roles == {Role.OUTCOME} and (len(text.split()) == 1 or _has_an_outcome(log, row)):
        return _is_a_statistic(text) and not _has_an_outcome(log, row)
    if sum(map(bool, row.cells)) > 1:
        return has_value(text) and not _SAYS_UNFINISHED.match(text)  # Merged across the sheet
    if roles & {Role.PLAYER, Role.PLAYERS}:
        return row.follows_a_break or not could_be_a_name(text)
    # Alone in a column that is read, it may be a game's one value.
    if roles & {Role.LENGTH, Role.SCORE}:
        figures, words = len(re.findall(r"\d+", text)), len(text.split())
        return (figures < 2 and words > 3) or (not figures and row.follows_a_break)
    return True


def _has_an_outcome(log: Log, row: Row) -> bool:
    return any(is_an_outcome(row, column) for column in log.columns)


def _drop_other_games(log: Log) -> None:
    """An app's export has every game that its owner played."""
    if log.file.columns.get("title") == "":
        return
    own = {heading_key(name) for name in (log.game.name, log.game.title or log.game.name)}
    for column in log.having(Role.TITLE, Role.GAME):
        titles = {heading_key(re.sub(r"\s*\(\d{4}\)$", "", c)): c for c in log.values(column)}
        ours = own & titles.keys() or {t for t in titles if any(name in t for name in own)}
        is_title = column.meaning.role == Role.TITLE or mostly(
            len(title) > 3 and not re.search(r"\d", title) for title in titles
        )
        if ours and (is_title or own & ours):
            kept, title, others = {heading_key(titles[key]) for key in ours} | ours, "", []
            for row in log.rows:
                title = row[column] or title
                if heading_key(title) not in kept and not _is_a_statistic(title):
                    others.append(row)
            log.leave_out(others, "another game")
            log.use([column], "title")
        elif is_title and (len(titles) > 1 or column.meaning.role == Role.TITLE):
            problem = (
                f"{quoted([column])} may name other games, and none is"
                f" {log.game.title or log.game.name}. If every row is this game, write:"
                + log.line(title="")
            )
            has_own_headings = any(c.is_certain for c in log.columns) and not log.is_an_export
            if column.meaning.role == Role.TITLE and len(titles) > 1 and not has_own_headings:
                raise FileError(problem, log.sheet.place)
            log.doubts.append(problem)


def _is_a_statistic(label: str) -> bool:
    words = set(words_of(label))
    is_plain = bool(words & STATISTICS) and words <= STATISTICS | _SUBJECTS | {"per", "of", "all"}
    return is_plain or label.casefold() == "games played" or is_label_of_a_total(label, _SUBJECTS)


def _totals(log: Log) -> list[Row]:
    keys = log.having(Role.GAME, Role.DATE)
    are_numbered = bool(keys) and _is_numbered(log.rows[0], keys)
    last_numbered = max((row.at for row in log.rows if _is_numbered(row, keys)), default=0)
    totals: list[Row] = []
    sums, count = defaultdict[int, float](float), 0
    for before, row in zip([None, *log.rows], log.rows, strict=False):
        numbers = {at: n for at, cell in enumerate(row.cells) if (n := number_in(cell)) is not None}
        texts = [column for column in log.columns if re.search(r"[^\W\d_]|∑", row[column])]
        texts = [column for column in texts if not is_an_outcome(row, column)]
        follows_a_total = bool(totals) and totals[-1] is before
        if _is_numbered(row, keys):
            # In a game's row, "average" may be someone's opinion of it.
            labels = [column for column in texts if column.meaning.role in _LABELS]
            is_total = any(_labels_a_total(row, column, False) for column in labels)
        elif row.at in log.sheet.summing_rows and not log.is_turned:
            is_total = True
        elif texts:
            is_in_a_footer = follows_a_total and row in log.rows[-_LONGEST_FOOTER:]
            is_total = any(_labels_a_total(row, column, is_in_a_footer) for column in texts)
            is_apart = follows_a_total or (row.follows_a_break and row.at > last_numbered)
            is_total |= is_apart and are_numbered and texts[0] in keys
        elif _has_an_outcome(log, row) and not row.follows_a_break:
            is_total = False
        else:
            is_apart = row.follows_a_break or follows_a_total or bool(keys)
            is_total = _sums_up(numbers, sums, count, or_averages=is_apart and len(numbers) > 1)
            is_total &= is_apart or row is log.rows[-1]
            is_total &= is_apart or not _repeats_a_game(log, row)
        if is_total:
            totals.append(row)
        else:
            count += 1
            for at, number in numbers.items():
                sums[at] += number
    return totals


def _repeats_a_game(log: Log, row: Row) -> bool:
    """Where games often score 0, the scores 0, 3, 0, 3 end in a game, and not in their sum."""
    has_sides = not any(contest.is_free_for_all for contest in log.contests)
    return has_sides and any(other.cells == row.cells for other in log.rows if other is not row)


def _is_numbered(row: Row, keys: list[Column]) -> bool:
    return any(re.search(r"\d", row[key]) for key in keys)


def _labels_a_total(row: Row, column: Column, is_in_a_footer: bool) -> bool:
    cell, role = row[column], column.meaning.role
    if role in (*_PEOPLE, Role.WINNER) and could_be_a_name(cell) and not is_in_a_footer:
        return False  # Max may be a player.
    is_first = not any(row.cells[: column.at]) and cell.casefold() not in _OPINIONS
    is_sure = cell.casefold().rstrip(":") in ("total", "totals") and role != Role.NOTES
    return (role in _LABELS or is_first or is_sure) and _is_a_statistic(cell)


def _sums_up(
    numbers: dict[int, float], sums: dict[int, float], count: int, or_averages: bool
) -> bool:
    """Whether a row without a label has the sums, or the means, of those above it."""
    if count < (2 if len(numbers) > 1 else 3) or not any(numbers.values()):
        return False
    if all(math.isclose(number, sums[at]) for at, number in numbers.items()):
        return True
    has_fractions = not all(number.is_integer() for number in numbers.values())
    are_means = all(abs(number - sums[at] / count) < 0.051 for at, number in numbers.items())
    return or_averages and has_fractions and are_means


def _is_a_score_pad(log: Log, totals: list[Row]) -> bool:
    """Whether rows are the parts of a score, such as eggs or a round, and only totals are games."""
    parts = log.having(Role.PART)
    if any(part.key for part in parts):
        return True
    if log.file.columns.get("part") == "" or any(column.key == "game" for column in log.columns):
        return False
    if log.having(Role.PLAYER) and log.having(Role.SCORE):
        return False
    if not parts:
        first, rows = log.columns[0], set(log.rows) - set(totals)
        has_keys = log.having(Role.GAME, Role.DATE, Role.PLAYER, Role.PLAYERS, Role.LENGTH)
        is_labelled = all(row[first] and not re.search(r"\d", row[first]) for row in rows)
        return bool(totals) and is_labelled and not has_keys and first.meaning.role == Role.NONE
    cells = log.values(parts[0])
    games = log.having(Role.GAME)
    if not (games or number_in(cells[0]) == 1 or any(map(_is_a_statistic, cells))):
        return False
    if len(set(cells)) == 1 or any(len(set(log.values(g))) == len(log.rows) for g in games):
        return False
    if sum(map(_is_a_statistic, cells)) > 1 or (totals and not any(map(number_in, cells))):
        return True
    problem = (
        f"its rows may be parts of a game, going by {quoted(parts[:1])}. If only the rows of totals"
        ' are games, write the line below. If each row is one, write it with part = "".'
        + log.line(part=parts[0])
    )
    if log.having(Role.PLAYER):
        problem += (
            f"\nIf it numbers the games, with a row for each player:{log.line(game=parts[0])}"
        )
    if not any(column.is_certain for column in log.columns):
        raise FileError(problem, log.sheet.place)
    log.doubts.append(problem)
    return False


def _keep_totals(log: Log, totals: list[Row]) -> None:
    sums = {row for row in totals if {"total", "totals", "sum", "gesamt", "summe"} & _words(row)}
    if not sums:
        raise FileError("no row is a game's total. Add one, labelled Total.", log.sheet.place)
    # What is said once of a game stands in its first row.
    shared = log.having(Role.GAME, Role.DATE, Role.PLAYERS, Role.LENGTH)
    said: dict[Column, str] = {}
    for row in log.rows:
        said |= {column: row[column] for column in shared if row[column]}
        if row in sums:
            row.cells = [said.get(column, row[column]) for column in log.columns]
            said = {}
    log.leave_out([row for row in log.rows if row not in sums], "part of a score")


def _words(row: Row) -> set[str]:
    return {word for cell in row.cells for word in words_of(cell)}


def is_unfinished(log: Log, row: Row) -> bool:
    for column in log.columns:
        cell, role = row[column].casefold(), column.meaning.role
        if role in (Role.UNFINISHED, Role.FINISHED):
            log.use([column], "unfinished games")
        if role == Role.FINISHED and cell in _NO:
            return True
        if role == Role.UNFINISHED and (cell in _YES or (column.key and cell not in ("", *_NO))):
            return True
    return log.file.columns.get("unfinished") != "" and any(map(_SAYS_UNFINISHED.match, row.cells))


def note_doubtful_rows(log: Log) -> None:
    hinted = [row for row in log.rows if any(map(_HINTS_UNFINISHED.search, row.cells))]
    if hinted and "unfinished" not in log.file.columns:
        others = f" So may {', '.join(map(log.name_of, hinted[1:10]))}." if hinted[1:] else ""
        log.doubts.append(
            f"{log.name_of(hinted[0])} is read as a whole game, but may be unfinished.{others} To"
            " leave a game out, begin its note with “Unfinished:”."
        )
    for column in log.having(Role.VERSION):
        if len(versions := list(dict.fromkeys(log.values(column)))) > 1:
            log.doubts.append(
                f"{quoted([column])} has several values ({', '.join(versions[:4])}), but every"
                " game is compared with the baseline."
            )
