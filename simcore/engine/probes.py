"""Interventions and measurements that only the deeper analyses compile into the engine."""

from collections.abc import Callable
from typing import Any

from simcore.kit.bases import team_of
from simcore.kit.game import Game
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import count_bits
from simcore.kit.records import Array

TENTHS = 9
"""The leaders are noted when each of the first nine tenths of a game has been played."""


def make_action_filter(game: Game) -> Callable[[Any, Any, int, Array], int]:
    action_kind = mechanics_of(game).action_kind

    def drop_banned(state: Any, rules: Any, banned_kinds: int, actions: Array) -> int:
        """Move the allowed actions to the front. A player left with none may take any."""
        kept = 0
        for action in actions:
            kind = action_kind(state, rules, action)
            if not (0 <= kind < 63 and banned_kinds >> kind & 1):
                actions[kept] = action
                kept += 1
        return kept if kept else len(actions)

    return drop_banned


def first_seats_of(rules: Any, seats: int) -> int:
    """A bit for the first seat of each team that has one of these seats."""
    teams, firsts = 0, 0
    for seat in range(rules.players):
        teams |= (seats >> seat & 1) << team_of(rules, seat)
    for seat in range(rules.players):
        if teams >> team_of(rules, seat) & 1:
            firsts |= 1 << seat
            teams ^= 1 << team_of(rules, seat)
    return firsts


def make_lead_watcher(game: Game) -> Callable[[Any, Any, Array, int], int]:
    standing, has_teams = mechanics_of(game).standing, game.teams is not None

    def note_leaders(state: Any, rules: Any, history: Array, noted: int) -> int:
        """Add (length, leaders) to the history if the game has grown longer."""
        if noted and history[noted - 1, 0] == state.length:
            return noted
        best, leaders = 0.0, 0
        for seat in range(rules.players):
            value = standing(state, rules, seat)
            if seat == 0 or value > best:
                best, leaders = value, 1 << seat
            elif value == best:
                leaders |= 1 << seat
        if has_teams:
            leaders = first_seats_of(rules, leaders)
        history[noted, 0] = state.length
        history[noted, 1] = leaders
        return noted + 1

    return note_leaders


def sum_up_leads(history: Array, noted: int, length: float, winners: int, out: Array) -> None:
    """Write the leaders at each tenth, and then how often the sole lead changed hands."""
    at = 0
    for tenth in range(TENTHS):
        while at + 1 < noted and history[at + 1, 0] * 10 <= length * (tenth + 1):
            at += 1
        out[tenth] = int(history[at, 1]) if noted else winners
    changes, holder = 0, 0
    for index in range(noted + 1):
        leaders = int(history[index, 1]) if index < noted else winners
        if count_bits(leaders) == 1:
            if holder != 0 and leaders != holder:
                changes += 1
            holder = leaders
    out[TENTHS] = changes
