"""Who plays against whom: each for themselves, in teams, or all against the game."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

Teams = int | Sequence[int] | Mapping[int, int | Sequence[int]]


@dataclass(frozen=True)
class Contest:
    """A game at one player count. `teams` has each seat's team, and is empty in a free-for-all.

    A solo or co-operative game is one team, which may have no way to win, or no score."""

    players: int
    teams: tuple[int, ...] = ()
    can_be_won: bool = True
    has_scores: bool = True

    @functools.cached_property
    def sides(self) -> list[list[int]]:
        """The seats that win together."""
        teams = self.teams or range(self.players)
        seats = range(self.players)
        return [[seat for seat in seats if teams[seat] == team] for team in range(max(teams) + 1)]

    def side_of(self, seat: int) -> int:
        return self.teams[seat] if self.teams else seat

    @property
    def is_free_for_all(self) -> bool:
        return not self.teams

    @property
    def is_common(self) -> bool:
        """Solo or co-operative: all have the same result."""
        return len(self.sides) == 1

    @property
    def has_teams(self) -> bool:
        return bool(self.teams) and not self.is_common

    @property
    def equal_share(self) -> float | None:
        """What one of several like players wins from all seats, where the sides alone fix that."""
        is_even = len({len(side) for side in self.sides}) == 1
        return 1 / len(self.sides) if is_even and not self.is_common else None


def teams_at(teams: Teams | None, players: int) -> tuple[int, ...]:
    """Each seat's team, from a game's `teams`."""
    given = teams.get(players) if isinstance(teams, Mapping) else teams
    if given is None:
        return ()
    if isinstance(given, int):
        return tuple(seat % given for seat in range(players))
    return tuple(given[:players])


def problems_with_teams(teams: Teams, counts: range) -> Iterator[str]:
    for given in teams.values() if isinstance(teams, Mapping) else [teams]:
        is_list = isinstance(given, Sequence) and all(isinstance(team, int) for team in given)
        if not is_list and not (isinstance(given, int) and given >= 2):
            yield (
                "teams is a number from 2 up, or each seat's team such as (0, 1, 1, 1), or a dict"
                " of those by player count"
            )
    if isinstance(teams, Mapping) and (strangers := [n for n in teams if n not in counts]):
        yield f"teams names {strangers[0]!r} players, which the game doesn't allow"
    for players in counts:
        by_seat = teams_at(teams, players)
        order = list(dict.fromkeys(by_seat))
        if players == 1 or (isinstance(teams, Mapping) and players not in teams):
            continue
        if len(by_seat) < players:
            yield f"teams names the teams of {len(by_seat)} seats, but {players} can play"
        if order != list(range(len(order))):
            yield "teams are numbered from 0, in the order of their first seats"
        if len(order) < 2:
            yield f"at {players} players there is only one team. Is the game cooperative=True?"
