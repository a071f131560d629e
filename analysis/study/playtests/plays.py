"""One game as the log has it, and its number of players."""

from dataclasses import dataclass, field

from analysis.study.playtests.cells import count_in, names_in
from analysis.study.playtests.log import Column, Log, Row, has_value, mostly, quoted
from analysis.study.playtests.vocabulary import Role
from simcore.sheets.errors import FileError
from simcore.sheets.table_file import heading_key


@dataclass
class Play:
    """`seats` is how many players its rows or its scores show, if they show any.

    Where `needs_every_score`, the missing ones are the lowest, so the rest would mislead."""

    rows: list[Row]
    scores: list[float] = field(default_factory=list)
    seats: int = 0
    needs_every_score: bool = False
    won: bool | None = None


class PlayerCounts:
    """What the log's columns of players say. A count goes before a list of names."""

    def __init__(self, log: Log) -> None:
        self._log = log
        columns = log.having(Role.PLAYERS)
        self._counts = [c for c in columns if mostly(map(count_in, log.values(c)))]
        self.lists = [
            column
            for column in columns
            if any(len(names_in(cell)) > 1 for cell in log.values(column))
            and column not in self._counts
        ]
        self.single_names = [c for c in columns if c not in self._counts + self.lists]
        own = [column for column in self._counts if heading_key(column.heading) == "players"]
        self._counts = own or self._counts
        if len({tuple(row[column] for row in log.rows) for column in self._counts}) > 1:
            raise FileError(
                f"the number of players could be any of {quoted(self._counts)}."
                f" Say which:{log.line(players=self._counts[0])}",
                log.sheet.place,
            )

    def of(self, rows: list[Row]) -> int | None:
        for column in self._counts + self.lists:
            counts = {self._in(row, column) for row in rows if has_value(row[column])}
            counts.discard(None)
            if len(counts) > 1:
                raise FileError(
                    "this game's rows disagree about its"
                    f" players. If they are several games, number them:{self._log.line(game='…')}",
                    self._log.place(rows[0], column),
                )
            if counts:
                self._log.use([column], "players")
                return counts.pop()
        return None

    def of_one_name(self, row: Row) -> int | None:
        """For a game whose players nothing else shows."""
        for column in self.lists + self.single_names:
            if has_value(row[column]) and heading_key(column.heading) != "names":
                if column in self.single_names:
                    raise self._unreadable(row, column)
                return 1
        return None

    def _unreadable(self, row: Row, column: Column) -> FileError:
        return FileError(
            f"{row[column][:60]!r} is not allowed. Allowed: a"
            " number of players, or their names with commas between.",
            self._log.place(row, column),
        )

    def _in(self, row: Row, column: Column) -> int | None:
        cell = self._log.cell(row, column)
        count, names = count_in(cell), names_in(cell)
        if count is None and len(names) == 1 and column in self.lists:
            return None  # One player, or "the usual"
        if count is None and len(names) < 2:
            raise self._unreadable(row, column)
        return len(names) if count is None else count
