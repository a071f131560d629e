"""A game in words, as one seat sees it."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from simcore.engine.replay import Replay
from simcore.engine.seat.lookalikes import Lookalikes, legal_moves
from simcore.engine.seat.worlds import agreed_table, agreed_words, imagined, things_named
from simcore.engine.story import ToldMove
from simcore.kit.cards import TABLE
from simcore.kit.mechanics import mechanics_of
from simcore.kit.narration import UNTOLD, Event
from simcore.kit.telling import move_as_others_see_it, move_in_words
from simcore.kit.views import TableView

_WORLDS = 16
# A few may all agree on a mere good guess, which would then be shown just when it is right.
_WORLDS_FOR_A_DEDUCTION = 100
_UNSEEN_MOVE = "makes a move that you can't see"
_SECRET_PICK = "has chosen"


@dataclass(frozen=True)
class _Pick:
    """One of the moves that are made together. `choices` has the words of all that were open."""

    told: ToldMove
    seat: int
    words: str
    choices: dict[int, str]


class Witness:
    def __init__(self, replay: Replay, seat: int) -> None:
        self._replay, self._seat, self._game = replay, seat, replay.match.game
        self._is_vouched_for = bool(self._game.describe_openly) or not self._game.has_secrets
        self._lookalikes = Lookalikes(replay, seat)
        self._picks: list[_Pick] = []

    @property
    def first_secret_pick(self) -> int | None:
        """Its number, of those that are yet to be turned up."""
        return self._picks[0].told.number if self._picks else None

    def opening(self) -> list[str]:
        return self._heard(harmless=set())

    def view(self) -> tuple[TableView, dict[int, str]]:
        """The table, and the seat's moves in words. Only when it is the seat's turn."""
        replay, game = self._replay, self._game
        state, rules = replay.state, replay.rules
        worlds = [*imagined(game, state, rules, self._seat, _WORLDS), state]
        table = self._table_in(worlds)
        if game.has_secrets and things_named(table) - self._in_plain_sight():
            many = imagined(game, state, rules, self._seat, _WORLDS_FOR_A_DEDUCTION)
            table = self._table_in(itertools.chain(many, [state]))
        moves = {
            action: agreed_words(move_in_words(game, w, rules, action) for w in worlds) or UNTOLD
            for action in legal_moves(replay, state)
        }
        return table, moves

    def _table_in(self, worlds: Iterable[Any]) -> TableView:
        return agreed_table([self._replay.table(world, self._seat) for world in worlds])

    def _in_plain_sight(self) -> set[tuple[str, str, str]]:
        blanked = self._replay.state.copy()
        try:
            mechanics_of(self._game).observe(blanked, self._replay.rules, self._seat)
            return things_named(self._replay.table(blanked, self._seat))
        except Exception:
            return set()  # No game promises to describe a state whose secrets are blanked.

    def watch(self, action: int, number: int) -> ToldMove:
        """Applies the move. Its text is empty if the seat doesn't notice it."""
        replay, state = self._replay, self._replay.state
        actor, is_last_pick = state.actor, self._is_last_pick(action)
        words, harmless = self._seen_of(action)
        told = ToldMove(number, self._sentence(actor, words))
        if is_last_pick:
            self._reveal_picks(action)
        elif self._is_a_pick(action) and actor != self._seat:
            told.text = self._sentence(actor, _SECRET_PICK)
            choices = {move: self._words(state, move) for move in legal_moves(replay, state)}
            words = words if self._is_vouched_for else choices[action]
            self._picks.append(_Pick(told, actor, words, choices))
        replay.apply(action)
        told.events = self._heard(harmless)
        return told

    def _words(self, state: Any, action: int) -> str:
        return move_in_words(self._game, state, self._replay.rules, action)

    def _sentence(self, actor: int, words: str) -> str:
        stop = "" if words.endswith(UNTOLD) else "."
        return words and f"{self._replay.seat_names[actor]} {words}{stop}"

    def _seen_of(self, action: int) -> tuple[str, set[str]]:
        """The move's words, and those of its plain lines that betray nothing by being told."""
        replay, state = self._replay, self._replay.state
        if self._game.describe_openly and state.actor != self._seat:
            return move_as_others_see_it(self._game, state, replay.rules, action), set()
        if self._is_vouched_for:
            return self._words(state, action), set()
        tellings = list(self._lookalikes.of_move(action))
        lines = [set(map(self._without_values, each.events)) for each in tellings]
        words = agreed_words(each.words for each in tellings) or _UNSEEN_MOVE
        return words, set.intersection(*lines)

    def _without_values(self, event: Event) -> str:
        return self._replay.sentence(event, only_seats=True)

    def _heard(self, harmless: set[str]) -> list[str]:
        """Of the latest move. `harmless` has the plain lines that may be told without values."""
        heard = []
        for event in self._replay.events:
            is_plain = event.hearer is None
            if event.hearer in (TABLE, self._seat) or (is_plain and self._is_vouched_for):
                heard.append(self._replay.sentence(event))
            elif is_plain and self._without_values(event) in harmless:
                heard.append(self._without_values(event))
        return heard

    def _is_a_pick(self, action: int) -> bool:
        packing = self._game.packing
        return bool(packing and packing.together >> (action & packing.kind_mask) & 1)

    def _is_last_pick(self, action: int) -> bool:
        waiting = self._replay.match.players - int(self._replay.state._picked).bit_count()
        return self._is_a_pick(action) and waiting == 1

    def _reveal_picks(self, last_pick: int) -> None:
        for pick in self._picks:
            texts = [pick.words]
            if not self._is_vouched_for:
                texts += self._lookalikes.of_pick(pick.seat, pick.choices, last_pick)
            pick.told.text = self._sentence(pick.seat, agreed_words(texts) or _SECRET_PICK)
        self._picks = []
