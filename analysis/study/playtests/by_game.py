"""Logs with a row for each game."""

import re
from collections import defaultdict

from analysis.study.playtests.by_player import final_of, unknown_numbers
from analysis.study.playtests.cells import (
    figure_in,
    is_a_list,
    is_bare_score,
    names_in,
    score_in,
    scores_in,
)
from analysis.study.playtests.log import Column, Log, Row, has_value, is_nothing, mostly, quoted
from analysis.study.playtests.plays import Play, PlayerCounts
from analysis.study.playtests.vocabulary import Role, could_be_a_name, words_of
from simcore.sheets.errors import FileError
from simcore.sheets.numbers import number_in
from simcore.sheets.table_file import heading_key

_OUTCOMES = frozenset(("rank", "place", "position", "win", "won"))


def plays_by_game(log: Log, counts: PlayerCounts, study_counts: list[int]) -> list[Play]:
    seats, lists = _seat_columns(log), _list_column(log, counts)
    seats = _with_the_winner(log, seats, study_counts)
    if seats or lists:
        log.use([*seats.values(), *lists], "scores")
        names = _name_columns(log, seats)
        return [
            _listed(log, row, lists[0], counts)
            if lists and (has_value(row[lists[0]]) or not seats)
            else _seated(log, row, seats, names)
            for row in log.rows
        ]
    has_one_score = all(contest.is_common for contest in log.contests) and log.having(Role.SCORE)
    if not has_one_score and (people := _people(log, counts, study_counts)):
        log.use(people, "scores")
        _doubt_the_neighbours(log, people)
        return [_of_people(log, row, people) for row in log.rows]
    if lone := [c for c in log.having(Role.SCORE) if any(map(figure_in, log.values(c)))]:
        if all(log.sides_at(count) == 1 for count in study_counts):
            log.use(lone[:1], "scores")
            return [_of_people(log, row, lone[:1]) for row in log.rows]
        _doubt_a_lone_score(log, lone[0])
    elif all(contest.is_common for contest in log.contests):
        if (unknown := unknown_numbers(log)) and any(c.has_scores for c in log.contests):
            line = log.line(scores=unknown[0])
            log.doubts.append(f"no score is read. If it is {quoted(unknown[:1])}, write:{line}")
    elif len(unknown := unknown_numbers(log)) > 1 and not any("score_1" in d for d in log.doubts):
        log.doubts.append(
            f"no scores are read. If they are under {quoted(unknown)}, write:"
            + _line_for_scores(log, unknown)
        )
    return unscored_plays(log)


def unscored_plays(log: Log) -> list[Play]:
    names = _name_columns(log, {})
    return [_seated(log, row, {}, names) for row in log.rows]


def _may_guess(log: Log) -> bool:
    return not any(key.casefold().startswith("score") for key in log.file.columns)


def _holds_scores(log: Log, column: Column) -> bool:
    return mostly(map(figure_in, log.values(column)))


def _are_places(log: Log, columns: list[Column]) -> bool:
    """Whether every row has 1, 2, 3 in some order, or only marks who won."""
    rows = [[number_in(row[c]) for c in columns if has_value(row[c])] for row in log.rows]
    return all(set(row) <= {0, 1} for row in rows) or all(
        1 in row and set(row) <= set(range(1, len(row) + 1)) for row in rows if row
    )


def _seat_columns(log: Log) -> dict[int, Column]:
    by_seat = defaultdict(list)
    for column in log.columns:
        if column.meaning.role == Role.SEAT_SCORE:
            by_seat[column.meaning.seat].append(column)
    if by_seat and any(map(log.values, (c for each in by_seat.values() for c in each))):
        return {
            seat: final_of(log, [c for c in each if c.is_certain] or each, f"score_{seat}")
            for seat, each in sorted(by_seat.items())
        }
    if not _may_guess(log):
        return {}
    # "Name, Score, Name, Score", or one heading that is merged over several columns.
    repeated = [c for c in log.having(Role.SCORE) if _holds_scores(log, c)]
    repeated = [c for c in repeated if sum(o.heading == c.heading for o in repeated) > 1]
    if repeated:
        heading = final_of(log, list({c.heading: c for c in repeated}.values()), "score").heading
        return dict(enumerate((c for c in log.columns if c.heading == heading), 1))
    plain = [
        column
        for column in log.having(Role.SEAT)
        if _holds_scores(log, column)
        and not {"name", "username"} & set(words_of(column.heading))
        and not mostly(re.fullmatch(r"[^\d:=(]+ \d", c) for c in log.values(column))
    ]
    if len(plain) < 2 or _are_places(log, plain):
        return {}
    return {column.meaning.seat: column for column in plain}


def _with_the_winner(
    log: Log, seats: dict[int, Column], study_counts: list[int]
) -> dict[int, Column]:
    """The winning score is no sample of the scores, but it completes those of the other places."""
    winners, losers = log.having(Role.WINNING_SCORE), log.having(Role.LOSING_SCORE)
    if winners and seats and 1 not in seats:
        return {1: winners[0]} | seats
    # The loser is the only other player in a game of two alone.
    if winners and losers and not seats and study_counts == [2]:
        return {1: winners[0], 2: losers[0]}
    return seats


def _name_columns(log: Log, seats: dict[int, Column]) -> dict[Column, int]:
    """The columns that name who sat in a seat, with the seat."""
    names = {c: c.meaning.seat for c in log.having(Role.SEAT) if c not in seats.values()}
    if len(set(names.values())) < 2:
        names = {}
    for seat, column in seats.items():
        before = log.columns[column.at - 1]
        if column.meaning.role == Role.SCORE and before.meaning.role == Role.PLAYER:
            names[before] = seat
    log.use(names, "players")
    return names


def _seated(log: Log, row: Row, seats: dict[int, Column], names: dict[Column, int]) -> Play:
    """A blank before the last seat that is taken is a missing score."""
    scores = [score for c in seats.values() if (score := score_in(log, row, c)) is not None]
    named = {seat for column, seat in names.items() if not is_nothing(row[column])}
    taken = {seat for seat, column in seats.items() if not is_nothing(row[column])}
    # Formulas and apps fill the seats that nobody took with 0.
    empty = {seat for seat in taken - named if named and row[seats[seat]] == "0"}
    empty = {seat for seat in empty if seat > max(named)}
    for _ in empty:
        scores.remove(0)
    is_ranked = any(column.meaning.is_ranked for column in seats.values())
    absent = {seat for seat, c in seats.items() if row[c] and is_nothing(row[c])} - named
    last = max(named | taken - empty, default=0)
    is_by_name = named and not is_ranked
    count = len(named | taken - empty) if is_by_name else last - sum(seat < last for seat in absent)
    return Play([row], scores, count, is_ranked)


def _list_column(log: Log, counts: PlayerCounts) -> list[Column]:
    """That with all of a game's scores in one cell, if there is one."""
    spare = log.having(Role.NAMED_SCORE, Role.NONE) if _may_guess(log) else []
    scored = log.having(Role.SCORE) + [c for c in spare if "scores" in words_of(c.heading)]
    columns = [
        column
        for column in scored
        if mostly(map(is_a_list, log.values(column)))
        or (column.is_certain and not _holds_scores(log, column))
    ]
    columns = [column for column in columns if column.is_certain] or columns
    if columns:
        return [final_of(log, columns, "scores")]
    if not _may_guess(log):
        return []
    # "Ann (41), Bo (38)", but not "Kid 1, Kid 2".
    return [
        column
        for column in counts.lists
        if mostly(is_a_list(cell) and re.search("[:(=]", cell) for cell in log.values(column))
    ][:1]


def _listed(log: Log, row: Row, column: Column, counts: PlayerCounts) -> Play:
    listed, players = scores_in(log, row, column), counts.of([row])
    if listed and players and len(listed) not in (players, log.sides_at(players)):
        raise FileError(
            f"{len(listed)} scores for {players} players. Give all the scores or"
            " none, with ? for one that is missing.",
            log.place(row),
        )
    return Play([row], [score for score in listed if score is not None], len(listed))


def _of_people(log: Log, row: Row, people: list[Column]) -> Play:
    """A blank is someone who didn't play."""
    scores = [score for c in people if (score := score_in(log, row, c)) is not None]
    return Play([row], scores, sum(not is_nothing(row[column]) for column in people))


def _name_of(column: Column) -> str:
    return heading_key(column.meaning.name or column.heading)


def _people(log: Log, counts: PlayerCounts, study_counts: list[int]) -> list[Column]:
    """The columns that are headed by players' own names."""
    if not _may_guess(log):
        return []
    spare = log.having(Role.NAMED_SCORE, Role.NONE)
    numeric = [column for column in spare if mostly(map(is_bare_score, log.values(column)))]
    numeric = [c for c in numeric if c.meaning.role == Role.NAMED_SCORE] or numeric
    mentioned = {
        heading_key(name)
        for column in counts.lists + log.having(Role.WINNER, Role.SEAT)
        for cell in log.values(column)
        for name in names_in(cell)
    }
    known = [column for column in numeric if _name_of(column) in mentioned]
    if counts.lists and len(known) > 1:
        return [] if _are_places(log, known) else known
    names = [*log.game.rule_settings, *log.game.counters]
    of_the_game = {word.removesuffix("s") for name in names for word in words_of(name)}
    of_the_game = {word for word in of_the_game if len(word) > 2} - {"max", "min"}
    people = [
        column
        for column in numeric
        if column in known
        or (
            could_be_a_name(name := column.meaning.name or column.heading)
            and of_the_game.isdisjoint(word.removesuffix("s") for word in words_of(name))
        )
    ]
    if len(people) < 2 or _are_places(log, people):
        return []
    line = _line_for_scores(log, people)
    filled = {row: sum(not is_nothing(row[column]) for column in people) for row in log.rows}
    stated = {row: count for row in log.rows if filled[row] and (count := counts.of([row]))}
    if stated:
        agrees = mostly(
            filled[row] in (count, log.sides_at(count)) for row, count in stated.items()
        )
    elif any(column.is_certain for column in log.columns) and not known:
        agrees = set(filled.values()) <= {0, *study_counts, *map(log.sides_at, study_counts)}
    else:
        agrees = max(filled.values()) <= log.game.players[1]
    are_ratings = all(number_in(cell) in range(1, 6) for c in people for cell in log.values(c))
    if (
        not agrees
        or (not known and (are_ratings or _may_be_parts(log)))
        or not _stand_together(log, people)
    ):
        log.doubts.append(
            f"{quoted(people)} are not read. If some are players' scores, name those:{line}"
        )
        return []
    if len(known) < len(people) and not all("score" in c.heading.casefold() for c in people):
        whose = "teams" if all(contest.has_teams for contest in log.contests) else "players"
        log.doubts.append(
            f"{quoted(people)} are taken as {whose}' scores. If one is not, take it out of the"
            f' line below. If none is, write it with only scores = "".{line}'
        )
    return people


def _line_for_scores(log: Log, columns: list[Column]) -> str:
    return log.line(**{f"score_{seat}": column for seat, column in enumerate(columns, 1)})


def _doubt_the_neighbours(log: Log, people: list[Column]) -> None:
    """A player whose name we don't take for one would be missing from every game."""
    places = {people[0].at - 1, people[-1].at + 1}
    if beside := [column for column in unknown_numbers(log) if column.at in places]:
        everyone = sorted([*people, *beside], key=lambda column: column.at)
        log.doubts.append(
            f"{quoted(beside)} is not read as a player. If it is one, write:"
            + _line_for_scores(log, everyone)
        )


def _may_be_parts(log: Log) -> bool:
    """Whether a row may be one player's after all, and its numbers the parts of their score."""
    is_named = any(len(set(log.values(column))) > 1 for column in log.having(Role.PLAYER))
    repeats = any(2 * len(set(log.values(c))) <= len(log.rows) for c in log.having(Role.GAME))
    return is_named or (repeats and bool(log.having(Role.SCORE)))


def _stand_together(log: Log, people: list[Column]) -> bool:
    """Bare names have nothing between them but their places, and people who never played."""
    between = log.columns[people[0].at : people[-1].at]
    between = [c for c in between if _OUTCOMES.isdisjoint(words_of(c.heading))]
    is_bare = people[0].meaning.role == Role.NONE
    return not is_bare or all(column in people or not log.values(column) for column in between)


def _doubt_a_lone_score(log: Log, column: Column) -> None:
    side = "team" if all(contest.has_teams for contest in log.contests) else "player"
    problem = (
        f"{quoted([column])} has one score for a game, which may be the winner's or the table's"
        f" sum, and can't be compared. If it is any one {side}'s, whether they won or lost, write:"
        + log.line(score=column)
    )
    if column.is_certain:
        raise FileError(problem, log.sheet.place)
    log.doubts.append(problem)
