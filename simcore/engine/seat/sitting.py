"""One game in which a person plays a seat, and the match's bots the others."""

from collections.abc import Iterable

from simcore.engine.match import Match
from simcore.engine.replay import Replay
from simcore.engine.seat.bots import Bots
from simcore.engine.seat.lookalikes import legal_moves
from simcore.engine.seat.witness import Witness
from simcore.engine.story import Ending, Turn
from simcore.engine.storyteller import marks_for
from simcore.engine.turn_marks import Mark
from simcore.engine.verdict import ending_of
from simcore.kit.mechanics import is_over
from simcore.kit.views import TableView


class Sitting:
    """It has the deal of the match's game of this `number`, after any `earlier` moves.

    `opening` and `turns` have what the seat has seen so far, and `last_choice` is the number there
    of the person's latest. `moves` has all that was played."""

    def __init__(self, match: Match, number: int, seat: int, earlier: Iterable[int] = ()) -> None:
        self.match, self.seat = match, seat
        self._marks = marks_for(Replay(match, number))
        self._replay = replay = Replay(match, number, [], shows_fields=True)
        replay.seat_names[seat] = _as_you(replay.seat_names[seat])
        self._bots, self._witness = Bots(replay), Witness(replay, seat)
        self.opening = self._witness.opening()
        self.turns: list[Turn] = []
        self.moves = replay.moves
        self.last_choice = self._noticed = 0
        self._mark: Mark | None = None
        self._actors: set[int] = set()
        for action in earlier:
            self.play(action)

    @property
    def is_over(self) -> bool:
        return is_over(self._replay.state) or len(self.moves) >= self.match.game.max_steps

    @property
    def must_choose(self) -> bool:
        """Whether it waits for the person. A move that they have no choice in is made for them."""
        is_their_turn = not self.is_over and self._replay.state.actor == self.seat
        return is_their_turn and len(self.legal) > 1

    @property
    def legal(self) -> list[int]:
        return legal_moves(self._replay, self._replay.state)

    def go_on(self) -> None:
        """One move that is not the person's to choose."""
        self.play(self._bots.choose())

    def play(self, action: int) -> None:
        replay = self._replay
        if self.is_over or action not in self.legal:
            raise ValueError(f"the move {action} is not on offer")
        mark, actor = self._marks.of_next_move(replay.state, replay.rules), replay.state.actor
        if self.must_choose:
            # What others had chosen in secret is news once it is turned up.
            self.last_choice = self._witness.first_secret_pick or self._noticed + 1
        told = self._witness.watch(action, self._noticed + 1)
        self.moves.append(action)
        if not told.text:
            # A line of its own, or a gap in the numbers, would betray the move.
            (self.turns[-1].moves[-1].events if self.turns else self.opening).extend(told.events)
            return
        self._noticed += 1
        if mark != self._mark:
            self.turns.append(Turn(""))
            self._mark, self._actors = mark, set()
        self._actors.add(actor)
        self.turns[-1].moves.append(told)
        self.turns[-1].title = self._marks.title(mark, self._actors, replay.seat_names)

    def view(self) -> tuple[TableView, dict[int, str]]:
        """The table and the moves on offer, while it `must_choose`."""
        assert self.must_choose
        return self._witness.view()

    def result(self) -> tuple[TableView, Ending]:
        """Once it is over, when all cards are shown."""
        assert self.is_over
        replay = self._replay
        replay.score()
        ending = ending_of(self.match, replay.state, replay.rules, replay.result, replay.seat_names)
        return replay.table(), ending


def _as_you(name: str) -> str:
    return f"{name[:-1]}, you)" if name.endswith(")") else f"{name} (you)"
