"""The player that needs no script: determinized rollouts, spent by sequential halving.

With scripted rollouts it improves on that script, and leaves the script's move only on evidence.
"""

import math
from collections.abc import Mapping
from typing import Any

from simcore.common.errors import RefusedValueError
from simcore.common.spelling import match, unknown
from simcore.kit.bases import GameRules, Result
from simcore.kit.chance import Stream, next_word
from simcore.kit.game import Game
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import copy_record, local
from simcore.kit.records import Array, Record, array
from simcore.kit.settings import Setting
from simcore.players.aims import make_value
from simcore.players.kind import Choice, PlayerKind
from simcore.players.learned import LEARNED
from simcore.players.members import AT_RANDOM, EVERYDAY, Kinds, pick_for
from simcore.players.random import RANDOM
from simcore.players.rollouts import rollout_for
from simcore.players.script import SCRIPT

_LARGEST_BUDGET = 100_000
MAX_CANDIDATES = 32
_FEWEST_CANDIDATES = 3
_FEWEST_ROLLOUTS_EACH = 3
# With a script, the halving gets less than the budget and a close call gets more, up to a limit.
# Most calls are not close, so a decision takes about its budget on average.
_BUDGETS_FOR_HALVING = 0.75
_BUDGETS_FOR_A_CLOSE_CALL = 2
# A standard error says little when only a few worlds told two moves apart.
_WORLDS_PUT_DOWN_TO_LUCK = 3


class _Memory(Record):
    """The rollouts are played as `rollout_kind` would, from that kind's memory in the member."""

    budget: int
    rollout_kind: int


class _RolloutPolicy(Setting):
    def accept(self, value: Any) -> str:
        policy = match(str(value), self.choices)
        if policy is None:
            raise RefusedValueError(unknown("rollout policy", str(value), self.choices))
        return policy


class _Search(PlayerKind):
    name = "search"
    looks_ahead = True

    def policies(self, game: Game) -> dict[str, str]:
        budget, rollout = game.search.budget, game.search.rollout
        return {self.name: f"Tries its moves in {budget} {rollout} rollouts a decision"}

    def parameters(self, game: Game, policy: str) -> dict[str, Setting]:
        usual, rollouts = game.search, tuple({RANDOM.name: 0, **game.policies, LEARNED.name: 0})
        largest = max(_LARGEST_BUDGET, usual.budget)
        return {
            "budget": Setting(None, (), "int", usual.budget, "Rollouts a decision", 1, largest),
            "rollout": _RolloutPolicy(
                None, (), "choice", usual.rollout, "Who plays the rollouts", choices=rollouts
            ),
        }

    def memory(self, game: Game) -> type[Record]:
        return _Memory

    def set_up(
        self, member: Any, game: Game, policy: str, values: Mapping[str, Any], rules: GameRules
    ) -> None:
        rollout = values["rollout"]
        kind = _rollout_kind(game, rollout)
        kind.set_up(member, game, rollout, kind.values(game, rollout, {}), rules)
        member.search.budget = values["budget"]
        member.search.rollout_kind = (*EVERYDAY, LEARNED).index(kind)

    def helpers(self, game: Game, parameters: Mapping[str, Any]) -> Kinds:
        kind = _rollout_kind(game, self.values(game, self.name, parameters)["rollout"])
        return () if kind in EVERYDAY else (kind,)

    def make_choice(self, game: Game) -> Choice:
        return _make_search(game, EVERYDAY)

    def make_choice_among(self, game: Game, quick: Kinds) -> Choice:
        return _make_search(game, quick)

    def quick_trial(self, game: Game, usual: str) -> dict[str, Any] | None:
        if usual in (game.search.rollout, game.default_policy):
            return {"budget": 4, "rollout": usual}
        return None


SEARCH = _Search()


def _rollout_kind(game: Game, policy: str) -> PlayerKind:
    if policy in game.policies:
        return SCRIPT
    return LEARNED if policy == LEARNED.name else RANDOM


class _Candidate(Record):
    """A move, and sums over the worlds of its value less that of the first candidate."""

    action: int
    gain: float
    absolute_gain: float
    squared_gain: float


class _Race(Record):
    """The first candidate is the rollout policy's own move, which runs to the end."""

    candidates = array(_Candidate, MAX_CANDIDATES)
    running: int
    worlds: int
    rollouts: int


def _make_search(game: Game, quick: Kinds) -> Choice:
    resample, pick, State = mechanics_of(game).resample, pick_for(game, quick), game.state
    play_out, value = rollout_for(game, quick), make_value(game)

    def rollout(world: Any, rules: Any, member: Any, action: int, key: int) -> float:
        result = local(Result)
        play_out(world, rules, member, member.search.rollout_kind, action, key, result)
        return value(result, rules, world.actor)

    def shortlist(
        state: Any, rules: Any, member: Any, actions: Array, race: _Race, stream: Stream
    ) -> None:
        """Every move, in the rollout policy's order.

        If they are too many to judge, the last place is drawn by lot, so that none is ruled out."""
        room = max(_FEWEST_CANDIDATES, member.search.budget // _FEWEST_ROLLOUTS_EACH)
        race.running = min(len(actions), MAX_CANDIDATES, room)
        for index in range(race.running):
            left = actions[: len(actions) - index]
            kind = member.search.rollout_kind if index < race.running - 1 else AT_RANDOM
            action = pick(kind, state, rules, member, left, stream)
            race.candidates[index].action = action
            _drop(left, action)

    def try_a_world(state: Any, rules: Any, member: Any, race: _Race, stream: Stream) -> None:
        """Every candidate meets the same world and luck, so that only the move differs."""
        world = local(State)
        copy_record(world, state)
        resample(world, rules, state.actor, stream)
        key = next_word(stream)
        usual_value = rollout(world, rules, member, race.candidates[0].action, key)
        for index in range(1, race.running):
            candidate = race.candidates[index]
            gain = rollout(world, rules, member, candidate.action, key) - usual_value
            candidate.gain += gain
            candidate.absolute_gain += abs(gain)
            candidate.squared_gain += gain * gain
        race.worlds += 1
        race.rollouts += race.running

    def halve(state: Any, rules: Any, member: Any, race: _Race, stream: Stream) -> None:
        """Leave the first candidate and its best challenger."""
        budget = member.search.budget
        if member.search.rollout_kind != AT_RANDOM:
            budget = int(budget * _BUDGETS_FOR_HALVING)
        for rounds_left in range(_rounds_for(race.running), 0, -1):
            for _ in range(max(1, (budget - race.rollouts) // (rounds_left * race.running))):
                try_a_world(state, rules, member, race, stream)
            _rank_challengers(race)
            race.running = race.running // 2 + 1

    def search(state: Any, rules: Any, member: Any, actions: Array, stream: Stream) -> int:
        race = local(_Race)
        shortlist(state, rules, member, actions, race, stream)
        halve(state, rules, member, race, stream)
        usual, challenger = race.candidates[0], race.candidates[1]
        if member.search.rollout_kind == AT_RANDOM:
            return challenger.action if challenger.gain > 0 else usual.action
        most_rollouts = _BUDGETS_FOR_A_CLOSE_CALL * member.search.budget
        while race.rollouts + 2 <= most_rollouts and _is_close(challenger, race.worlds):
            try_a_world(state, rules, member, race, stream)
        return challenger.action if _is_ahead(challenger, race.worlds, 1) else usual.action

    return search


def _is_ahead(challenger: _Candidate, worlds: int, standard_errors: int) -> bool:
    """Whether it leads by this many standard errors, even without a few lucky worlds."""
    if challenger.gain <= 0:
        return False
    error = math.sqrt(max(0.0, challenger.squared_gain - challenger.gain**2 / worlds))
    # The size of a difference where there is one: a whole win, if only wins count.
    typical_gain = challenger.squared_gain / challenger.absolute_gain
    return challenger.gain > standard_errors * error + _WORLDS_PUT_DOWN_TO_LUCK * typical_gain


def _is_close(challenger: _Candidate, worlds: int) -> bool:
    return challenger.gain > 0 and not _is_ahead(challenger, worlds, 2)


def _drop(actions: Array, taken: int) -> None:
    kept = 0
    for action in actions:
        if action != taken:
            actions[kept] = action
            kept += 1


def _rounds_for(running: int) -> int:
    rounds = 1
    while running > 2:
        running = running // 2 + 1
        rounds += 1
    return rounds


def _rank_challengers(race: _Race) -> None:
    """Best first. Level ones keep their order, which is the rollout policy's."""
    candidates, held = race.candidates, local(_Candidate)
    for end in range(2, race.running):
        copy_record(held, candidates[end])
        at = end
        while at > 1 and held.gain > candidates[at - 1].gain:
            copy_record(candidates[at], candidates[at - 1])
            at -= 1
        copy_record(candidates[at], held)
