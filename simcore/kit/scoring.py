"""From a game's `outcome` to its winners."""

from collections.abc import Callable
from typing import Any

from simcore.kit.bases import GameState, Result, team_of
from simcore.kit.game import Game
from simcore.kit.marks import checks_on
from simcore.kit.memory import clear, local
from simcore.kit.umpire import refuse_result_by_seat, refuse_winners, refuse_won, refuse_won_by_seat


def _leaders(result: Result, players: int) -> int:
    best, leaders = 0, 1
    for seat in range(1, players):
        ahead = result.scores[seat] - result.scores[best]
        if ahead == 0:
            ahead = result.tiebreaks[seat] - result.tiebreaks[best]
        if ahead > 0:
            best, leaders = seat, 1 << seat
        elif ahead == 0:
            leaders |= 1 << seat
    return leaders


def _check_is_by_team(result: Result, rules: Any) -> None:
    """Past the teams' own entries, a seat has nothing, or just what its team has."""
    for seat in range(rules._team_count, rules.players):
        team = team_of(rules, seat)
        own_score = result.scores[seat] != 0 and result.scores[seat] != result.scores[team]
        own_tiebreak = (
            result.tiebreaks[seat] != 0 and result.tiebreaks[seat] != result.tiebreaks[team]
        )
        own_win = result.winners >> seat & 1 > result.winners >> team & 1
        if own_score or own_tiebreak or own_win:
            refuse_result_by_seat(result, rules)


def _give_to_seats(result: Result, rules: Any, winning_teams: int) -> None:
    result.winners = 0
    # No team's number is above its seats', so going down overwrites nothing that is still needed.
    for seat in range(rules.players - 1, -1, -1):
        team = team_of(rules, seat)
        result.scores[seat] = result.scores[team]
        result.winners |= (winning_teams >> team & 1) << seat


def make_scorer(game: Game) -> Callable[[Any, Any, Result], None]:
    """Whatever the kind of game, the result comes out by seat."""
    outcome = game.outcome
    never_competes, never_solo = game.cooperative or game.players[1] == 1, game.players[0] > 1

    def score_game(state: GameState, rules: Any, result: Result) -> None:
        clear(result)
        outcome(state, rules, result)
        if checks_on() and result.won:
            refuse_won(result, rules)
        if result.winners == 0:
            result.winners = _leaders(result, rules.players)
        elif checks_on() and result.winners >> rules.players:
            refuse_winners(result, rules)

    def score_teams(state: GameState, rules: Any, result: Result) -> None:
        clear(result)
        outcome(state, rules, result)
        if checks_on():
            if never_competes and result.winners:
                refuse_won_by_seat(result, rules)
            if never_solo and not never_competes and result.won:
                refuse_won(result, rules)
            if result.winners >> rules.players:
                refuse_winners(result, rules)
            _check_is_by_team(result, rules)
        if rules._team_count == 1:
            _give_to_seats(result, rules, 1 if result.won else 0)
        else:
            _give_to_seats(result, rules, result.winners or _leaders(result, rules._team_count))

    return score_game if game.is_always_free_for_all else score_teams


def make_standing(game: Game) -> Callable[[Any, Any, int], float]:
    outcome = game.outcome

    def score_so_far(state: GameState, rules: Any, seat: int) -> float:
        result = local(Result)
        outcome(state, rules, result)
        return result.scores[seat]

    def teams_score_so_far(state: GameState, rules: Any, seat: int) -> float:
        return score_so_far(state, rules, team_of(rules, seat))

    return game.standing or (score_so_far if game.is_always_free_for_all else teams_score_so_far)
