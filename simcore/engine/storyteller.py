"""Tells a replay as a story: whole, or as much of it as a page has room for."""

import itertools
from dataclasses import dataclass

from simcore.engine.glossary import cards_named_in
from simcore.engine.replay import Replay
from simcore.engine.story import Story, ToldMove, Turn, story_lines
from simcore.engine.turn_marks import Mark, TurnMarks
from simcore.engine.verdict import ending_of

_MOVES_THAT_SHOW_WHAT_A_TURN_IS = 200


@dataclass(frozen=True)
class Excerpt:
    """The first turns, up to so many moves, and then the last moves.

    Reaching those means playing all the others, so a game of over `most_played` does without."""

    first_turns: int
    first_moves: int
    last_moves: int
    most_played: int


def story_of(replay: Replay, every_table: bool = False, excerpt: Excerpt | None = None) -> Story:
    """Plays a fresh replay. The table is shown after each turn, or after every move."""
    total = len(replay.moves)
    story = Story(total, [], replay.told(), replay.table(), [], None)
    marks = marks_for(replay)
    limits = excerpt or Excerpt(total, total, total, total)
    mark: Mark | None = None
    actors: set[int] = set()
    latest: ToldMove | None = None
    turns_begun = 0
    for number, action in enumerate(replay.steps(), 1):
        earlier, mark = mark, marks.of_next_move(replay.state, replay.rules)
        begins_turn = mark != earlier
        turns_begun += begins_turn
        is_early = turns_begun <= limits.first_turns and number <= limits.first_moves
        is_told = is_early or total - limits.last_moves < number
        if latest:
            _settle(latest, replay, shows_table=every_table or begins_turn or not is_told)
        if not is_told:
            latest = None
            if total > limits.most_played:
                break
            continue
        if begins_turn or latest is None:
            story.turns.append(Turn(""))
            actors = set()
        actors.add(replay.state.actor)
        latest = ToldMove(number, f"{replay.in_words(action)}.")
        story.turns[-1].moves.append(latest)
        story.turns[-1].title = marks.title(mark, actors, replay.seat_names)
    else:
        if latest:
            _settle(latest, replay, shows_table=True)
        story.ending = ending_of(
            replay.match, replay.state, replay.rules, replay.result, replay.seat_names
        )
    story.cards = cards_named_in("\n".join(story_lines(story)), replay.match)
    return story


def _settle(move: ToldMove, replay: Replay, shows_table: bool) -> None:
    move.events = replay.told()
    if shows_table:
        move.table = replay.table()


def marks_for(replay: Replay) -> TurnMarks:
    return TurnMarks(replay.match.game, _early_lengths(replay))


def _early_lengths(replay: Replay) -> list[float]:
    game = replay.match.game
    if game.describe_turn or not game.length_unit:
        return []
    trial = Replay(replay.match, replay.number, replay.moves)
    steps = itertools.islice(trial.steps(), _MOVES_THAT_SHOW_WHAT_A_TURN_IS)
    return [*(trial.state.length for _ in steps), trial.state.length]
