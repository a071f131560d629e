"""A game's moves, cards and table in words: its own, or those that its declarations give."""

from collections.abc import Mapping, Sequence
from typing import Any

from simcore.kit.cards import TABLE
from simcore.kit.game import Game
from simcore.kit.narration import Words
from simcore.kit.views import COMMON, TableView, declared_table
from simcore.kit.zones import declared_parts


def move_in_words(game: Game, state: Any, rules: Any, action: int) -> str:
    packing = game.packing
    if game.describe:
        return game.describe(state, rules, packing.unpacked(action) if packing else action)
    return packing.in_words(state, rules, action) if packing else f"plays {action}"


def move_as_others_see_it(game: Game, state: Any, rules: Any, action: int) -> str:
    """For a game that has `describe_openly`. Nothing if they don't notice the move."""
    assert game.describe_openly
    move = game.packing.unpacked(action) if game.packing else action
    words = game.describe_openly(state, rules, move)
    return move_in_words(game, state, rules, action) if words is None else words


def named_things(given: Any, function: str) -> list[tuple[str, Any]]:
    """What a game's `score_parts` or `describe_table` gave: pairs, or a dict."""
    things = list(given.items() if isinstance(given, Mapping) else given or ())
    for thing in things:
        if not isinstance(thing, tuple | list) or len(thing) != 2:
            raise ValueError(f"{function} must yield pairs of a name and a value, not {thing!r}")
    return [(str(name), value) for name, value in things]


def table_of_game(
    game: Game, state: Any, rules: Any, seat_names: Sequence[str], viewer: int | None = None
) -> TableView:
    """A `viewer` counts only for declared zones: a game's own words may name anything."""
    describe = game.describe_table
    if describe is None:
        return declared_table(state, rules, game.state, seat_names, viewer)
    owners = {COMMON: TABLE} | {name: seat for seat, name in enumerate(seat_names)}
    table = []
    for owner, seat in owners.items():
        things = named_things(describe(state, rules, seat), "describe_table")
        table.append((owner, [(name, str(value)) for name, value in things if str(value)]))
    return [(owner, things) for owner, things in table if things]


def words_of_game(game: Game) -> Words:
    """For `tell`: each deck by its word, and `card` for the first one."""
    decks = [part.field.deck for part in declared_parts(game.state) if part.field.deck]
    for move in game.packing.declared if game.packing else ():
        decks += [argument.deck for argument in move.arguments.values() if argument.deck]
    first = {"card": decks[0].name} if decks else {}
    return {**first, **{deck.word: deck.name for deck in decks}, **game.words}
