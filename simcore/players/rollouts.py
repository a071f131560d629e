"""Plays an imagined game to its end, to see what a move comes to."""

import functools
from collections.abc import Callable
from typing import Any

from simcore.kit.bases import Result
from simcore.kit.chance import Stream, branch, seed_streams, start
from simcore.kit.game import Game
from simcore.kit.mechanics import is_over, mechanics_of
from simcore.kit.memory import copy_record, local
from simcore.players.members import Kinds, pick_for

Rollout = Callable[[Any, Any, Any, int, int, int, Result], None]
"""`(world, rules, member, kind, action, key, result)`. All the luck follows from the key.

After the action, every seat plays as the member would if it were of that kind."""


@functools.cache
def rollout_for(game: Game, kinds: Kinds) -> Rollout:
    mechanics, pick, max_steps = mechanics_of(game), pick_for(game, kinds), game.max_steps
    find_options, move, score_game = mechanics.find_options, mechanics.move, mechanics.score_game
    State, Chance, Options = game.state, game.chance, mechanics.options

    def rollout(
        world: Any, rules: Any, member: Any, kind: int, action: int, key: int, result: Result
    ) -> None:
        state, chance, options, stream = local(State), local(Chance), local(Options), local(Stream)
        copy_record(state, world)
        seed_streams(chance, branch(key, 0))
        start(stream, branch(key, 1))
        handed_over = False
        for _ in range(max_steps):
            move(state, rules, action, chance)
            if is_over(state):
                break
            if not handed_over and state.actor != world.actor:
                # One die more in this turn would shift all the luck that follows it.
                seed_streams(chance, branch(key, 2))
                start(stream, branch(key, 3))
                handed_over = True
            actions = options.actions[: find_options(state, rules, options)]
            action = pick(kind, state, rules, member, actions, stream)
        score_game(state, rules, result)

    return rollout
