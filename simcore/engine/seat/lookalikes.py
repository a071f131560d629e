"""How much of a move a seat may be told, in a game that doesn't say.

A move is tried beside others, and in imagined games. Where two leave the seat with the same view,
it may hear only the words that they share.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from simcore.engine.replay import Replay
from simcore.engine.seat.worlds import imagined
from simcore.kit.chance import seed_streams
from simcore.kit.mechanics import mechanics_of
from simcore.kit.memory import clear
from simcore.kit.narration import Event, listening
from simcore.kit.records import pack
from simcore.kit.telling import move_in_words

_WORLDS = 8
_MOST_RIVALS = 40


@dataclass(frozen=True)
class Telling:
    words: str
    events: list[Event]


@dataclass(frozen=True)
class _Outcome:
    """`whole` is the state that a move leaves, and `seen` the seat's view of it."""

    whole: bytes
    seen: bytes
    events: list[Event]


def legal_moves(replay: Replay, state: Any) -> list[int]:
    mechanics = mechanics_of(replay.match.game)
    options = mechanics.options()
    return [int(a) for a in options.actions[: mechanics.find_options(state, replay.rules, options)]]


class Lookalikes:
    """Ask it before the move is applied."""

    def __init__(self, replay: Replay, seat: int) -> None:
        self._replay, self._seat, self._game = replay, seat, replay.match.game

    def of_move(self, action: int) -> Iterator[Telling]:
        """The real one, and each that would look just like it."""
        state, rules = self._replay.state, self._replay.rules
        real = self._outcome(state, action)
        yield self._telling(state, action, real)
        for rival in self._rivals(state, action):
            outcome = self._outcome(state, rival)
            # A choice that leaves no trace at all, as a wrong guess does, was made aloud.
            if outcome.seen == real.seen and outcome.whole != real.whole:
                yield self._telling(state, rival, outcome)
        for number, world in enumerate(imagined(self._game, state, rules, self._seat, _WORLDS)):
            # Another's secret pick is taken back, and they may no longer be the one to move.
            if world.actor != state.actor:
                continue
            is_possible = action in legal_moves(self._replay, world)
            for move in [action] if is_possible else self._rivals(world, action):
                outcome = self._outcome(world, move, luck=number % 2 * number)
                if outcome.seen == real.seen:
                    yield self._telling(world, move, outcome)

    def of_pick(self, picker: int, others: dict[int, str], last_pick: int) -> Iterator[str]:
        """The words of the `others` that the picker could have chosen, unnoticed even now."""
        state = self._replay.state
        real = self._outcome(state, last_pick)
        for pick, words in list(others.items())[:_MOST_RIVALS]:
            world = state.copy()
            world._picks[picker] = pick
            outcome = self._outcome(world, last_pick)
            if outcome.seen == real.seen and outcome.whole != real.whole:
                yield words

    def _rivals(self, state: Any, action: int) -> list[int]:
        """Spread over the list, since neighbours share most of their words."""
        rivals = [move for move in legal_moves(self._replay, state) if move != action]
        return rivals[:: 1 + len(rivals) // _MOST_RIVALS]

    def _telling(self, state: Any, action: int, outcome: _Outcome) -> Telling:
        return Telling(move_in_words(self._game, state, self._replay.rules, action), outcome.events)

    def _outcome(self, state: Any, action: int, luck: int = 0) -> _Outcome:
        """With the real chance, or with another for each `luck`."""
        mechanics, rules = mechanics_of(self._game), self._replay.rules
        after, chance = state.copy(), self._replay.work.chance.copy()
        if luck:
            seed_streams(chance, luck)
        with listening() as events:
            mechanics.move(after, rules, action, chance)
        clear(after.counters)
        whole = pack(after).tobytes()
        mechanics.observe(after, rules, self._seat)
        return _Outcome(whole, pack(after).tobytes(), events)
