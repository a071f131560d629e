"""What the learned player reads: the state, with a few numbers that are worked out from it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.kit.bases import Result, faction_of, seat_after, team_of
from simcore.kit.counters import MAX_SEATS
from simcore.kit.game import MOST_HINTS, Game
from simcore.kit.marks import inlined
from simcore.kit.mechanics import is_over, mechanics_of
from simcore.kit.memory import clear, local
from simcore.kit.records import Record, array, nested
from simcore.players.aims import share_of
from simcore.players.script import ratings_of

RATING, SHORTFALL, RANK, FIRST_HINT = range(4)
"""The script's opinion of a move. A shortfall runs from 0, for its own choice, towards 1."""


class Table(Record):
    """Its seats count from the viewer's. `to_act` counts from 1, and is 0 once the game is over."""

    seat: int
    to_act: int
    best_rating: float
    second_shortfall: float
    win: float
    lead: float
    standings = array(np.float32, MAX_SEATS)
    factions = array(np.int16, MAX_SEATS)
    is_partner = array(bool, MAX_SEATS)


def notes_of(game: Game) -> type[Record]:
    ratings = ratings_of(game)
    return ratings.notes if ratings else Record


@functools.cache
def view_type(game: Game) -> type[Any]:
    class View(Record):
        opinion = array(float, FIRST_HINT + (MOST_HINTS if game.hint else 0))
        table = nested(Table)
        traits = nested(game.traits_record)
        state = nested(game.state)
        notes = nested(notes_of(game))

    return View


@dataclass(frozen=True)
class Onlooker:
    """Both take `(view, rules, viewer)`, and fill in the view's table from its state."""

    note_seats: Callable[[Any, Any, int], None]
    note_standings: Callable[[Any, Any, int], None]


@inlined
def note_actor(view: Any, rules: Any, viewer: int) -> None:
    places = view.state.actor - viewer
    view.table.to_act = 0 if is_over(view.state) else 1 + places + (places < 0) * rules.players


@functools.cache
def onlooker_of(game: Game) -> Onlooker:
    mechanics = mechanics_of(game)
    score_game, standing, outcome = mechanics.score_game, mechanics.standing, game.outcome
    has_own_standing, has_factions = game.standing is not None, game.factions is not None
    has_teams = game.teams is not None

    @inlined
    def note_seats(view: Any, rules: Any, viewer: int) -> None:
        table = view.table
        clear(table)
        table.seat, table.to_act = viewer, 1
        if has_factions or has_teams:
            for places in range(rules.players):
                seat = seat_after(rules, viewer, places)
                table.factions[places] = faction_of(rules, seat) + 1
                table.is_partner[places] = team_of(rules, seat) == team_of(rules, viewer)

    def note_standings(view: Any, rules: Any, viewer: int) -> None:
        table, result = view.table, local(Result)
        if not has_own_standing:
            outcome(view.state, rules, result)
        own, best_rival = 0.0, -np.inf
        for places in range(rules.players):
            seat = seat_after(rules, viewer, places)
            if has_own_standing:
                points = standing(view.state, rules, seat) + 0.0
            else:
                points = result.scores[team_of(rules, seat)]
            table.standings[places] = points
            if places == 0:
                own = points
            elif team_of(rules, seat) != team_of(rules, viewer):
                best_rival = max(best_rival, points)
        table.lead = own - best_rival if rules._team_count > 1 else 0.0
        if is_over(view.state):
            score_game(view.state, rules, result)
            table.win = share_of(result, rules, viewer) - 0.5

    return Onlooker(note_seats, note_standings)
