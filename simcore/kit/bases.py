"""The records that a game subclasses or fills in, and the small helpers that read them."""

import numpy as np

from simcore.kit.counters import MAX_SEATS
from simcore.kit.marks import inlined
from simcore.kit.records import Array, Record, array

OVER = -1


class GameRules(Record):
    """All that a designer may change. Subclass it, with a `rule(...)` for each such thing.

    Plain fields are for `prepare` to fill. A game only reads its rules.

    Attributes:
        players: How many are playing.
        traits: What each seat's player is like, if the subclass declares it with `seat_traits`.

    Example:
        class Rules(GameRules):
            goal = rule(100, "Points to bank for the win", 1, 1000)
    """

    players: int
    traits = array(Record, MAX_SEATS)
    # In a free-for-all each seat is a team. A solo or co-operative game has one.
    _team_count: int
    _teams = array(np.int8, MAX_SEATS)
    _factions = array(np.int16, MAX_SEATS)


def seat_traits(traits: type[Record]) -> Array:
    """Declare how players differ as people, such as in memory or aim.

    The engine fills in the traits of whoever sits in each seat, before `reset`.

    Args:
        traits: A record with a `rule(...)` for each trait.

    Returns:
        The field to name `traits` in the rules. Read it as `rules.traits[seat]`.

    Example:
        class Traits(Record):
            aim = rule(0.5, "Chance to hit", 0, 1)

        class Rules(GameRules):
            traits = seat_traits(Traits)
    """
    return array(traits, MAX_SEATS)


@inlined
def seat_after(rules: GameRules, seat: int, places: int = 1) -> int:
    """Count clockwise round the table.

    Args:
        rules: The rules, which know how many are playing.
        seat: The seat to count from. The first is 0.
        places: How far to count, from 0 up to a full circle.

    Returns:
        The seat that is reached.

    Example:
        state.actor = seat_after(rules, state.actor)
    """
    reached = seat + places
    return reached - rules.players if reached >= rules.players else reached


@inlined
def team_of(rules: GameRules, seat: int) -> int:
    """Find a seat's team, in a game that declares `teams`.

    Args:
        rules: The rules, which know the teams.
        seat: The seat. The first is 0.

    Returns:
        Its team. The first is 0. Where each plays for themselves, that is the seat itself.

    Example:
        state.tricks[team_of(rules, winner)] += 1
    """
    return rules._teams[seat]


@inlined
def faction_of(rules: GameRules, seat: int) -> int:
    """Find a seat's faction, in a game that declares `factions`. They are dealt before `reset`.

    Args:
        rules: The rules, which know who plays which faction in this game.
        seat: The seat. The first is 0.

    Returns:
        The number of its row in the table of factions.

    Example:
        state.coins[seat] = rules.factions.rows[faction_of(rules, seat)].coins
    """
    return rules._factions[seat]


class GameState(Record):
    """All that changes during a game. Subclass it, with a field for each such thing.

    Every field is zero when `reset` is called.

    Attributes:
        actor: The seat that decides next. The first is 0.
        end: Which of the game's `ends` it came to. `finish` sets it.
        length: How long the game has lasted. A game with a `length_unit` adds to it itself.
        counters: What the report should count, if the subclass declares a record of counters.

    Example:
        class State(GameState):
            banked = array(int, 2)
            turn_total: int
    """

    actor: int
    end: int
    length: float
    counters: Record
    _finished: bool
    # Of a step in which all choose at once: a bit for each seat that has, and what they chose.
    _picking: bool
    _picked: int
    _first_to_pick: int
    _picks = array(np.int32, MAX_SEATS)


@inlined
def finish(state: GameState, end: int = 0) -> None:
    """End the game. Don't set `state.actor` afterwards.

    Args:
        state: The game's state.
        end: Why it ended, as a position in the game's `ends`. The first is 0.

    Example:
        if state.deck.size == 0:
            finish(state)
    """
    state.actor = OVER
    state.end = end
    state._finished = True


class Result(Record):
    """How a game came out, for `outcome` to fill in.

    The highest score wins, then the highest tiebreak, and then the win is shared. In a game of
    teams, read "team" for "seat" below. A solo or co-operative game has just `scores[0]`.

    Attributes:
        scores: Each seat's score. More is better, so a race can score `-state.length`.
        tiebreaks: For each seat, a number that decides between equal scores.
        winners: Only for a game that is won some other way: `1 << seat` for each winner, added up.
        won: Whether a solo or co-operative game was won. One that never sets it has no success
            rate, and is judged by its score and its length.

    Example:
        def outcome(state, rules, result):
            for seat in range(rules.players):
                result.scores[seat] = state.banked[seat]
    """

    scores = array(float, MAX_SEATS)
    tiebreaks = array(float, MAX_SEATS)
    winners: int
    won: bool


class PolicyWeights(Record):
    """The numbers that steer scripted players. Subclass it, with a `weight(...)` for each.

    Attributes:
        script: The `script` of the policy that is playing.

    Example:
        class Weights(PolicyWeights):
            hold_at = weight(20, "Stop once the turn's total is this much", 1, 1000)
    """

    script: int
