"""What a game is written with. These names are public; the modules behind them are not."""

from simcore.kit.bases import (
    GameRules,
    GameState,
    PolicyWeights,
    Result,
    faction_of,
    finish,
    seat_after,
    seat_traits,
    team_of,
)
from simcore.kit.card_weights import card_weights
from simcore.kit.cards import (
    TABLE,
    Pile,
    cards_in,
    draw,
    find,
    forget,
    move_cards,
    pile,
    piles,
    put,
    put_copies,
    reshuffle,
    shuffle,
    shuffle_in,
    sort,
    take,
    take_in_order,
)
from simcore.kit.chance import Chance, Stream, below, exponential, happens, normal, uniform
from simcore.kit.counters import counter, seat_counter
from simcore.kit.decks import Deck
from simcore.kit.game import Cards, End, Game, Policy, Search
from simcore.kit.hands import conceal, conceal_hands, is_hidden, redeal, swap_into_hand
from simcore.kit.knowledge import EVERYONE, knows, move_card, move_card_at, show
from simcore.kit.marks import inlined
from simcore.kit.memory import clear, copy_record, count_bits, local, local_array, lowest_bit
from simcore.kit.moves import SEAT, Moves, Options, move
from simcore.kit.named_cards import card
from simcore.kit.narration import tell
from simcore.kit.records import Array, Record, array
from simcore.kit.settings import RuleError, names, rule, weight
from simcore.kit.tables import Row, column, table
from simcore.kit.zones import number, zone

__all__ = [
    "EVERYONE",
    "SEAT",
    "TABLE",
    "Array",
    "Cards",
    "Chance",
    "Deck",
    "End",
    "Game",
    "GameRules",
    "GameState",
    "Moves",
    "Options",
    "Pile",
    "Policy",
    "PolicyWeights",
    "Record",
    "Result",
    "Row",
    "RuleError",
    "Search",
    "Stream",
    "array",
    "below",
    "card",
    "card_weights",
    "cards_in",
    "clear",
    "column",
    "conceal",
    "conceal_hands",
    "copy_record",
    "count_bits",
    "counter",
    "draw",
    "exponential",
    "faction_of",
    "find",
    "finish",
    "forget",
    "happens",
    "inlined",
    "is_hidden",
    "knows",
    "local",
    "local_array",
    "lowest_bit",
    "move",
    "move_card",
    "move_card_at",
    "move_cards",
    "names",
    "normal",
    "number",
    "pile",
    "piles",
    "put",
    "put_copies",
    "redeal",
    "reshuffle",
    "rule",
    "seat_after",
    "seat_counter",
    "seat_traits",
    "show",
    "shuffle",
    "shuffle_in",
    "sort",
    "swap_into_hand",
    "table",
    "take",
    "take_in_order",
    "team_of",
    "tell",
    "uniform",
    "weight",
    "zone",
]
