"""A game's moves and cards in words: its own, or those that its declarations give."""

from typing import Any

from simcore.kit.game import Game
from simcore.kit.narration import Words
from simcore.kit.zones import declared_parts


def move_in_words(game: Game, state: Any, rules: Any, action: int) -> str:
    packing = game.packing
    if game.describe:
        return game.describe(state, rules, packing.unpacked(action) if packing else action)
    return packing.in_words(state, rules, action) if packing else f"plays {action}"


def words_of_game(game: Game) -> Words:
    """For `tell`: each deck by its word, and `card` for the first one."""
    decks = [part.field.deck for part in declared_parts(game.state) if part.field.deck]
    for move in game.packing.declared if game.packing else ():
        decks += [argument.deck for argument in move.arguments.values() if argument.deck]
    first = {"card": decks[0].name} if decks else {}
    return {**first, **{deck.word: deck.name for deck in decks}, **game.words}
