"""What checked builds ask of a game between its moves.

Compiled code only raises. Each refusal's Python form, reached when that game is played again,
says what was wrong.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from simcore.kit.bases import OVER, GameState, Result
from simcore.kit.marks import checks_on, compiled_as, inlined
from simcore.kit.memory import copy_record, same_bytes
from simcore.kit.records import Array, Record
from simcore.kit.strict import SHARED, SlipError, is_strict, last_writer, strictly

_MEDDLING = "the policy writes to {name}. It may only read it: try moves on a copy in local(State)."


class StrayActionError(SlipError):
    """Its line is the one that `choose` returned from."""


def _raise(first: Any, second: Any) -> None:
    raise RuntimeError


def _raise_of_three(first: Any, second: Any, third: Any) -> None:
    raise RuntimeError


@inlined
def check_actor(state: GameState, rules: Any) -> None:
    if checks_on():
        in_order = state.actor == OVER if state._finished else 0 <= state.actor < rules.players
        if not in_order:
            _refuse_actor(state, rules)


@compiled_as(_raise)
def _refuse_actor(state: GameState, rules: Any) -> None:
    if state._finished:
        problem = "state.actor is set after finish, so the game would go on. Return after finish."
    else:
        problem = (
            f"state.actor is {state.actor}, but the seats are 0 to {rules.players - 1}."
            " Is a % rules.players missing? To end the game, call finish(state)."
        )
    raise SlipError(problem, last_writer(state, "actor"))


def contains(actions: Array, action: int) -> bool:
    return any(offered == action for offered in actions)


@compiled_as(_raise)
def refuse_action(action: int, actions: Array) -> None:
    raise StrayActionError(
        f"choose returned {action}, but was offered {[int(offered) for offered in actions]}."
        " It must take one of those, since search and the analyses leave some legal actions out."
    )


@compiled_as(_raise)
def refuse_winners(result: Result, rules: Any) -> None:
    raise SlipError(
        f"result.winners is {result.winners}, so the winners are not seats. It has a bit for each"
        " winner, as in 1 << seat.",
        last_writer(result, "winners"),
    )


@compiled_as(_raise)
def refuse_won(result: Result, rules: Any) -> None:
    raise SlipError(
        "result.won is for a solo game, or one with cooperative=True. Among rivals, set"
        " result.scores or result.winners.",
        last_writer(result, "won"),
    )


@compiled_as(_raise)
def refuse_won_by_seat(result: Result, rules: Any) -> None:
    raise SlipError(
        "a solo or co-operative game has no result.winners. Set result.won = True if it is won.",
        last_writer(result, "winners"),
    )


@compiled_as(_raise)
def refuse_result_by_seat(result: Result, rules: Any) -> None:
    if rules._team_count == 1:
        advice = "A co-operative game has one score for all: put it in result.scores[0]."
    else:
        advice = (
            "With teams, scores, tiebreaks and winners go by team, as in"
            " result.scores[team_of(rules, seat)] += points."
        )
    raise SlipError(f"outcome gives partners different results. {advice}", None)


def make_meddling_refusal(pick: Any) -> Callable[[Any, Any, Array], None]:
    @compiled_as(_raise_of_three)
    def refuse_meddling(work: Any, rules: Any, actions: Array) -> None:
        """The same choice again, on a state that can't be written to, finds the line."""
        state = strictly(work.before_choice.copy(), "state", read_only=_MEDDLING)
        member = work.members[work.seated[state.actor]]
        pick(member.kind, state, rules, member, actions, work.streams[state.actor])
        raise SlipError(_MEDDLING.format(name="the state"))

    return refuse_meddling


def _copy_traits(rules: Any, seat: int, traits: Record) -> None:
    copy_record(rules.traits[seat], traits)


@compiled_as(inlined(_copy_traits))
def seat_traits_in(rules: Any, seat: int, traits: Record) -> None:
    """A write to the rules, which strict ones must let through."""
    own = traits.copy()
    if is_strict(rules.traits):
        strictly(own, "rules.traits", read_only=SHARED)
    np.asarray(rules.traits)[seat] = own


def _store_faction(rules: Any, seat: int, faction: int) -> None:
    rules._factions[seat] = faction


@compiled_as(inlined(_store_faction))
def seat_faction_in(rules: Any, seat: int, faction: int) -> None:
    np.asarray(rules._factions)[seat] = faction


def _compare_with_given(work: Any, rules: Any, given_work: Any, given_rules: Any) -> None:
    for seat in range(rules.players):
        _copy_traits(given_rules, seat, work.members[work.seated[seat]].traits)
        _store_faction(given_rules, seat, rules._factions[seat])
        if not same_bytes(work.members[seat].script, given_work.members[seat].script):
            raise RuntimeError
    if not same_bytes(rules, given_rules):
        raise RuntimeError


@compiled_as(_compare_with_given)
def check_nothing_is_kept(work: Any, rules: Any, given_work: Any, given_rules: Any) -> None:
    """A game must leave the rules and weights as given. Strict records refuse the write itself."""
