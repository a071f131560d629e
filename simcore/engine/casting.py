"""Who sits where in a game of teams, and who plays which faction."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.common.spelling import match, unknown
from simcore.kit.chance import branch
from simcore.kit.contest import Contest
from simcore.kit.counters import MAX_SEATS
from simcore.kit.records import Record, array
from simcore.kit.settings import RuleError
from simcore.kit.umpire import seat_faction_in

DRAWN = -1
# The teams times the seats of the largest, which is most for six teams and seven seats.
_MOST_SEATINGS = 42


class Casting(Record):
    """`seatings[rotation, seat]` is a member. `given` and `drawn` have each member's faction."""

    seating_count: int
    seatings = array(np.int8, _MOST_SEATINGS, MAX_SEATS)
    faction_count: int
    given = array(np.int16, MAX_SEATS)
    drawn = array(np.int16, MAX_SEATS)


def lineup_by_team(contest: Contest, wishes: Sequence[int | None]) -> list[list[int]]:
    """The lineup's members on each team. Those who name none stay together, where they fit."""
    sizes = [len(side) for side in contest.sides]
    teams: list[list[int]] = [[] for _ in sizes]
    at_count = f"at {contest.players} players"
    for member, team in enumerate(wishes):
        if team is None:
            continue
        if team >= len(teams):
            raise RuleError("lineup", f"there is no team {team + 1} {at_count}.")
        if len(teams[team]) == sizes[team]:
            raise RuleError("lineup", f"team {team + 1} has room for {sizes[team]} {at_count}.")
        teams[team].append(member)
    free = [member for member, team in enumerate(wishes) if team is None]
    rooms = [size - len(members) for size, members in zip(sizes, teams, strict=True)]
    for team in sorted(range(len(teams)), key=lambda team: rooms[team] < len(free)):
        teams[team] += free[: rooms[team]]
        free = free[rooms[team] :]
    return teams


def team_seatings(contest: Contest, lineup: list[list[int]]) -> list[list[int]]:
    """Partners move together: to each team that has room for them, and through its seats."""
    sides, seatings = contest.sides, []
    for shift in range(len(sides)):
        moved = zip(lineup, sides[shift:] + sides[:shift], strict=True)
        placed = [(members, seats) for members, seats in moved if members]
        if any(len(members) > len(seats) for members, seats in placed):
            continue
        for turn in range(max(len(seats) for _, seats in placed)):
            taken = {
                seats[(place + turn) % len(seats)]: member
                for members, seats in placed
                for place, member in enumerate(members)
            }
            others = iter(range(len(taken), contest.players))
            seatings.append(
                [taken[seat] if seat in taken else next(others) for seat in range(contest.players)]
            )
    return seatings


def given_factions(key: str, names: list[str], wishes: Sequence[str | None]) -> list[int]:
    """Each member's row of the table `key`, or `DRAWN`."""
    if len(names) < len(wishes):
        problem = f"{len(wishes)} players need as many factions, and the table has {len(names)}."
        raise RuleError(key, problem)
    rows: list[int] = []
    for wish in wishes:
        if wish is None:
            rows.append(DRAWN)
            continue
        name = match(wish, names)
        if name is None:
            raise RuleError("lineup", unknown("faction", wish, names))
        if names.index(name) in rows:
            raise RuleError("lineup", f"two players can't both be {name}.")
        rows.append(names.index(name))
    return rows


def deal_factions(work: Any, rules: Any, key: int) -> None:
    """A faction goes with its player, and so round the seats as a deal is rotated."""
    casting = work.casting
    for member in range(rules.players):
        casting.drawn[member] = casting.given[member]
    for member in range(rules.players):
        if casting.drawn[member] == DRAWN:
            casting.drawn[member] = _free_faction(casting, rules.players, key)
    for seat in range(rules.players):
        seat_faction_in(rules, seat, casting.drawn[work.seated[seat]])


def _free_faction(casting: Casting, players: int, key: int) -> int:
    """The one with the lowest lot. A faction that a variant adds leaves the others' lots alone."""
    chosen, lowest = DRAWN, 0
    for faction in range(casting.faction_count):
        is_free = True
        for member in range(players):
            if casting.drawn[member] == faction:
                is_free = False
        lot = branch(key, faction)
        if is_free and (chosen == DRAWN or lot < lowest):
            chosen, lowest = faction, lot
    return chosen
