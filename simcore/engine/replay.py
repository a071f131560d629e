"""One game again, move by move, in Python."""

from collections.abc import Iterator
from typing import Any

from simcore.engine.batch import moves_of
from simcore.engine.match import Match
from simcore.kit.bases import Result, faction_of, finish
from simcore.kit.mechanics import is_over, mechanics_of
from simcore.kit.narration import UNTOLD, Event, listening, put_in_words
from simcore.kit.telling import move_in_words, table_of_game, words_of_game
from simcore.kit.views import TableView, table_of_fields
from simcore.kit.zones import declared_parts


class Replay:
    """The compiled engine supplies the moves. Applying them in Python lets the game speak.

    With `shows_fields`, a game that has no words for its table shows its state's own fields."""

    def __init__(
        self, match: Match, number: int, moves: list[int] | None = None, shows_fields: bool = False
    ) -> None:
        self.match, self.number, self._shows_fields = match, number, shows_fields
        self.moves = moves_of(match, number) if moves is None else moves
        self._words = words_of_game(match.game)
        self.rules = match.rules.copy()
        self.work = match.workspace()
        with listening() as self.events:
            match.engine.start_game(self.work, self.rules, *divmod(number, match.games_per_deal))
        self.state: Any = self.work.state
        self.result: Result = self.work.result
        self.seat_names = [self._seat_name(seat) for seat in range(match.players)]

    def _seat_name(self, seat: int) -> str:
        match, member, details = self.match, self.work.seated[seat], []
        if member < len(match.lineup):
            details.append(match.lineup[member].name)
        if match.factions:
            details.append(match.factions[faction_of(self.rules, seat)])
        if match.contest.has_teams:
            details.append(f"team {match.contest.side_of(seat) + 1}")
        return f"Player {seat + 1}" + (f" ({', '.join(details)})" if details else "")

    def steps(self) -> Iterator[int]:
        """Yield each action just before it is applied, and score the game after the last."""
        for action in self.moves:
            yield action
            self.apply(action)
        self.score()

    def apply(self, action: int) -> None:
        with listening() as self.events:
            mechanics_of(self.match.game).move(self.state, self.rules, action, self.work.chance)

    def score(self) -> None:
        game = self.match.game
        if not is_over(self.state):
            finish(self.state, len(game.ends))
        mechanics_of(game).score_game(self.state, self.rules, self.result)

    def in_words(self, action: int) -> str:
        move = move_in_words(self.match.game, self.state, self.rules, action)
        return f"{self.seat_names[self.state.actor]} {move}"

    def told(self) -> list[str]:
        """What the game has said of the set-up, or of the latest move."""
        return [self.sentence(event) for event in self.events]

    def sentence(self, event: Event, only_seats: bool = False) -> str:
        text = put_in_words(event, self.rules, self._words, self.seat_names, only_seats)
        return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(UNTOLD) else '.'}"

    def table(self, world: Any = None, viewer: int | None = None) -> TableView:
        """Of the game as it stands, or of an imagined `world`."""
        game, state = self.match.game, world or self.state
        if self._shows_fields and not (game.describe_table or declared_parts(game.state)):
            return table_of_fields(state, self.rules, self._words.get("card"))
        return table_of_game(game, state, self.rules, self.seat_names, viewer)
