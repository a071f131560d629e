"""Logs with a row for each player."""

import itertools
import re

from analysis.study.playtests.cells import figure_in, is_a_list, is_bare_score, score_in
from analysis.study.playtests.log import Column, Log, Row, mostly, quoted
from analysis.study.playtests.plays import Play, PlayerCounts
from analysis.study.playtests.vocabulary import Role, is_no_score, words_of
from simcore.sheets.errors import FileError
from simcore.sheets.leftovers import TOTAL
from simcore.sheets.numbers import number_in

_TIME_AFTER_A_DATE = re.compile(r"[ T,]+\d\d?:\d\d.*")


def plays_by_player(log: Log, counts: PlayerCounts) -> list[Play] | None:
    """None if the log has a row for each game."""
    names = log.having(Role.PLAYER) + counts.single_names
    scores = [c for c in log.having(Role.SCORE) if mostly(map(figure_in, log.values(c)))]
    # A result may be a place.
    scores = [c for c in scores if c.key or not c.heading.casefold().startswith("result")]
    lists = [c for c in log.having(Role.SCORE) if mostly(map(is_a_list, log.values(c)))]
    if lists and log.game.whole_scores and "score" not in log.file.columns:
        return None
    are_side_by_side = len({column.heading for column in scores}) < len(scores)
    is_asked = any(column.key in ("score", "player") for column in log.columns)
    if are_side_by_side or not (names or scores):
        return None
    keys = _keys(log)
    has_seats = log.having(Role.SEAT_SCORE, Role.NAMED_SCORE, Role.SEAT)
    is_numbered = any(column.meaning.role == Role.GAME for column in keys)
    if not is_asked and not _has_a_row_a_player(log, names, scores, has_seats, is_numbered):
        return None
    groups = _grouped(log, keys)
    if not is_asked and not mostly(len(rows) > 1 for rows in groups):
        return None
    if not is_numbered:
        groups = _split(log, _blocks(log, groups, counts), names)
        if not is_asked and not mostly(len(rows) > 1 for rows in groups):
            return None
        if (keys or not log.having(Role.GAME)) and not counts.of(groups[0]):
            log.doubts.append(
                "no column numbers the games, so they are told apart by dates, blank rows and names"
                " that come again. If that is wrong, add a column Game."
            )
    for rows in groups:
        if names and len(rows) >= 2 * len({_who(row, names) for row in rows}) > 2:
            raise _cannot_group(log, rows[0])
    _doubt_reused_numbers(log, groups, names)
    groups = [_without_a_sum(rows, names, scores) for rows in groups]
    log.leave_out(set(log.rows).difference(*groups), TOTAL)
    log.use(keys, "games")
    log.use(names[:1], "players")
    if not scores:
        if unknown := unknown_numbers(log):
            line = log.line(score=unknown[0])
            log.doubts.append(
                f"no scores are read. If they are {quoted(unknown[:1])}, write:{line}"
            )
        return [Play(rows, seats=len(rows)) for rows in groups]
    column = final_of(log, scores, "score")
    log.use([column], "scores")
    return [Play(rows, _scores(log, rows, column), len(rows)) for rows in groups]


def unknown_numbers(log: Log) -> list[Column]:
    """Columns that could be scores, under headings that say nothing to us."""
    if any(key.casefold().startswith("score") for key in log.file.columns):
        return []
    return [
        column
        for column in log.having(Role.NONE, Role.NAMED_SCORE)
        if column not in log.used
        and not is_no_score(column.heading)
        and mostly(map(is_bare_score, log.values(column)))
    ]


def _has_a_row_a_player(
    log: Log, names: list[Column], scores: list[Column], seats: list[Column], is_numbered: bool
) -> bool:
    """A `Name` may be whoever kept the log, and a `Total` that of all players."""
    varied = any(len(set(log.values(c))) > 1 and "player" in words_of(c.heading) for c in names)
    if _has_a_length_a_row(log):
        return False
    if not scores:
        return is_numbered and varied and not log.having(Role.SCORE, Role.SEAT_SCORE, Role.SEAT)
    if any(column.is_certain for column in seats):
        return is_numbered and varied
    if names:
        return True
    has_ranks = any({"rank", "place", "position"} & set(words_of(c.heading)) for c in log.columns)
    has_others = any(
        mostly(map(figure_in, log.values(column))) for column in log.having(Role.NONE) + seats
    )
    return has_ranks or (is_numbered and not has_others)


def _has_a_length_a_row(log: Log) -> bool:
    """The players of one game would share it."""
    for column in log.having(Role.LENGTH):
        pairs = itertools.pairwise(number_in(row[column]) for row in log.rows)
        if column.is_certain and mostly(a and b and abs(a - b) > 1 for a, b in pairs):
            return True
    return False


def final_of(log: Log, columns: list[Column], key: str) -> Column:
    """Of several columns for one score, that which says that it is the total."""
    for words in ({"final", "grand"}, {"total", "gesamt", "summe", "sum"}, {"score"}):
        columns = [c for c in columns if words & set(words_of(c.heading))] or columns
    if len({tuple(row[column] for row in log.rows) for column in columns}) > 1:
        raise FileError(
            f"{key} could be any of {quoted(columns)}. Say which:" + log.line(**{key: columns[0]}),
            log.sheet.place,
        )
    return columns[0]


def _doubt_reused_numbers(log: Log, groups: list[list[Row]], names: list[Column]) -> None:
    """A game whose rows come in separate runs, or name a player twice, may be several games."""
    places = {row: at for at, row in enumerate(log.rows)}
    for rows in groups:
        steps = [places[b] - places[a] for a, b in itertools.pairwise(rows)]
        is_in_runs = steps.count(1) > 1 and max(steps) > 1
        if is_in_runs or (names and len({_who(row, names) for row in rows}) < len(rows)):
            log.doubts.append(
                f"{log.name_of(rows[0])} to {log.name_of(rows[-1])} have {len(rows)} players that"
                " are read as one game. If they are several, give each its own number."
            )
            return


def _without_a_sum(rows: list[Row], names: list[Column], scores: list[Column]) -> list[Row]:
    """A game's last row may have no name, and the sum or the mean of the others."""
    *players, last = rows
    if not names or len(players) < 2 or last[names[0]] or not players[0][names[0]]:
        return rows
    for column in scores:
        total, figure = sum(number_in(row[column]) or 0 for row in players), number_in(last[column])
        if figure and (figure == total or abs(figure - total / len(players)) < 0.051):
            return players
    return rows


def _scores(log: Log, rows: list[Row], column: Column) -> list[float]:
    return [score for row in rows if (score := score_in(log, row, column)) is not None]


def _keys(log: Log) -> list[Column]:
    """The columns that tell games apart. One that numbers the rows does not."""
    if asked := [column for column in log.columns if column.key == "game"]:
        return asked + [c for c in log.having(Role.DATE) if len(set(_days(log, c))) < len(log.rows)]
    keys = []
    for column in log.having(Role.GAME, Role.DATE):
        different = len(set(_days(log, column)))
        is_per_row = different == len(log.rows)
        if (different > 1 and not is_per_row) or (
            different == 1 and column.meaning.role == Role.DATE
        ):
            keys.append(column)
    # If every row has a number or a date of its own, and nothing groups them, each is a game.
    named = [c for c in log.having(Role.GAME) if set(words_of(c.heading)) - {"id", "number", "no"}]
    apart = [c for c in named if len(set(log.values(c))) == len(log.rows)]
    return apart + keys if apart or keys else log.having(Role.DATE)


def _days(log: Log, column: Column) -> list[str]:
    return [_TIME_AFTER_A_DATE.sub("", cell) for cell in log.values(column)]


def _grouped(log: Log, keys: list[Column]) -> list[list[Row]]:
    """A blank key is that of the row above, as in a merged cell. Numbers may restart each day."""
    groups: dict[tuple[str, ...], list[Row]] = {}
    key = [""] * len(keys)
    has_numbers = any(column.meaning.role == Role.GAME for column in keys)
    by_day = [c for c in keys if has_numbers or len(set(log.values(c))) == len(log.rows)]
    for row in log.rows:
        cells = [_TIME_AFTER_A_DATE.sub("", row[c]) if c in by_day else row[c] for c in keys]
        key = [cell or above for cell, above in zip(cells, key, strict=True)]
        groups.setdefault(tuple(key), []).append(row)
    return list(groups.values())


def _who(row: Row, names: list[Column]) -> str:
    return row[names[0]].casefold() or f"row {row.at}"


def _blocks(log: Log, groups: list[list[Row]], counts: PlayerCounts) -> list[list[Row]]:
    """Rows that no number tells apart, cut at each break and after each full game."""
    dates, blocks = log.having(Role.DATE), list[list[Row]]()
    for rows in groups:
        # A date that is not repeated in every row starts a game wherever it stands.
        starters = [column for column in dates if not all(row[column] for row in rows)]
        for row in rows:
            is_new = row is rows[0] or row.follows_a_break or any(row[c] for c in starters)
            if is_new or counts.of(blocks[-1][:1]) == len(blocks[-1]):
                blocks.append([])
            blocks[-1].append(row)
    return blocks


def _split(log: Log, blocks: list[list[Row]], names: list[Column]) -> list[list[Row]]:
    """Where the same people come again, they played again."""
    games, has_parts = list[list[Row]](), log.having(Role.PART)
    for block in blocks:
        people = {_who(row, names) for row in block} if names else set()
        size = len(people) or len(block)
        parts = [block[at : at + size] for at in range(0, len(block), size)]
        are_rematches = not names or all({_who(r, names) for r in part} == people for part in parts)
        if not are_rematches or (len(parts) > 1 and has_parts) or size > log.game.players[1]:
            raise _cannot_group(log, block[0])
        games += parts
    return games


def _cannot_group(log: Log, row: Row) -> FileError:
    spare = [c for c in log.having(Role.NONE, Role.PART) if len(set(log.values(c))) > 1]
    repeating = [c for c in spare if 2 * len(set(log.values(c))) <= len(log.rows)]
    return FileError(
        "it is not clear which rows make one game. Give each player one row in"
        " a game, and each game a number in a column Game. If another column numbers them, say"
        f" which:{log.line(game=repeating[0] if repeating else '…')}",
        log.place(row),
    )
