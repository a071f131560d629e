"""Parts of the state that declare who sees them, whose they are, and which cards they hold."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args, overload

import numpy as np

from simcore.common.spelling import unknown
from simcore.kit.cards import Pile
from simcore.kit.decks import CardSource, Deck, deck_of
from simcore.kit.records import Array, Field, Record, array, fields_of
from simcore.kit.settings import Setting

SeenBy = Literal["everyone", "owner", "others", "nobody"]


@dataclass(frozen=True)
class Declared(Field):
    """With `seats`, the first axis is the seat."""

    seen_by: SeenBy = "everyone"
    seats: int = 0
    deck: Deck | None = None
    name: str = ""

    def __set_name__(self, owner: type, name: str) -> None:
        object.__setattr__(self, "name", name)

    @property
    def is_hidden(self) -> bool:
        return self.seen_by != "everyone"


@dataclass(frozen=True)
class Zone(Declared):
    capacity: int = 0
    personal: bool | None = None


@dataclass(frozen=True)
class DeclaredNumber(Declared):
    """Each of the `bounds` is a number or a rule."""

    bounds: tuple[Any, ...] = ()


@functools.cache
def _zone_type(element: Any, capacity: int, is_hidden: bool) -> type[Pile]:
    """See `Pile` for what the sizes of these fields say."""
    parts = {"_seen": array(np.int16, capacity if is_hidden else 0), "_viewers": array(np.int16, 1)}
    return type("Pile", (Pile,), {"cards": array(element, capacity), **parts})


def element_for(deck: Deck) -> Any:
    return np.int8 if deck.capacity <= 128 else np.int16


def _check_sight(seen_by: str, seats: int) -> None:
    if seen_by not in get_args(SeenBy):
        raise TypeError(f"seen_by: {unknown('value', seen_by, get_args(SeenBy))}")
    if seen_by in ("owner", "others") and not seats:
        raise TypeError(f'seen_by="{seen_by}" needs seats=, the most players that the game takes')
    if seats is True:
        raise TypeError("seats is a number: the most players that the game takes")


@overload
def zone(cards: CardSource, capacity: int, *, seen_by: SeenBy = ...) -> Pile: ...
@overload
def zone(
    cards: CardSource, capacity: int, *, seen_by: SeenBy = ..., seats: int, personal: bool = ...
) -> Array: ...
def zone(
    cards: CardSource,
    capacity: int,
    *,
    seen_by: SeenBy = "everyone",
    seats: int = 0,
    personal: bool | None = None,
) -> Any:
    """Declare a pile, with who sees it and which cards it holds. It starts empty.

    From a game's zones, birdsim knows what each player can't see, checks that no card is lost, can
    deal a card on purpose, and shows the table in replays. So every card must always be in a zone,
    the ones that have left the game too. Move them with `move_card` and `move_cards`, and whoever
    saw a card goes on knowing it until its pile is shuffled.

    Args:
        cards: A card table, such as `Rules.birds`, a `Deck`, or an `IntEnum`.
        capacity: The most cards that it ever holds.
        seen_by: `"everyone"`, its `"owner"`, all the `"others"` but its owner, or `"nobody"`.
        seats: For a pile that each seat has, the most players that the game takes.
        personal: Needed where each seat has a pile that nobody sees. True if all know which cards
            a player owns, though not where they are, as in a deck-builder. False if they were
            dealt unseen from a common deck.

    Example:
        class State(GameState):
            deck = zone(Rules.birds, 60, seen_by="nobody")
            hands = zone(Rules.birds, 7, seen_by="owner", seats=4)  # state.hands[seat]
            discards = zone(Rules.birds, 60)
    """
    _check_sight(seen_by, seats)
    if seats and seen_by == "nobody" and personal is None:
        raise TypeError(
            "a pile for each seat that nobody sees needs personal=True, if all know which cards a"
            " player owns (as in a deck-builder), or personal=False, if they were dealt unseen"
        )
    if personal and not seats:
        raise TypeError("personal=True needs seats=")
    deck = deck_of(cards)
    kind = _zone_type(element_for(deck), capacity, seen_by != "everyone")
    shape = (seats,) if seats else ()
    return Zone(kind, shape, seen_by, seats, deck, capacity=capacity, personal=personal)


@overload
def number(
    *, seen_by: SeenBy = ..., between: tuple[int, int] = ..., of: CardSource = ...
) -> int: ...
@overload
def number(
    *,
    seen_by: SeenBy = ...,
    seats: int = ...,
    size: int = ...,
    between: tuple[int, int] = ...,
    of: CardSource = ...,
) -> Array: ...
def number(
    *,
    seen_by: SeenBy = "everyone",
    seats: int = 0,
    size: int = 0,
    between: tuple[int, int] | None = None,
    of: CardSource | None = None,
) -> Any:
    """Declare a whole number of the state, with who sees it. Replays show it. It starts at 0.

    A hidden one is imagined afresh, evenly and apart from all else, as a die is. For a secret that
    is dealt from a set, such as a role, use a `zone` that holds one card.

    Args:
        seen_by: `"everyone"`, its `"owner"`, all the `"others"` but its owner, or `"nobody"`.
        seats: For a number that each seat has, the most players that the game takes.
        size: For a list of such numbers, how many.
        between: The least and the greatest value of a hidden one. Either may be a rule, such as
            `Rules.sides`. A value outside them, such as 0 for a lost die, is no secret.
        of: A card table, `Deck` or `IntEnum` whose names its values have.

    Example:
        class State(GameState):
            coins = number(seats=4)  # state.coins[seat]
            dice = number(seen_by="owner", seats=4, size=5, between=(1, 6))  # state.dice[seat, die]
    """
    _check_sight(seen_by, seats)
    if seen_by != "everyone" and between is None:
        raise TypeError("a hidden number needs between=(least, greatest)")
    shape = tuple(length for length in (seats, size) if length)
    deck = None if of is None else deck_of(of)
    return DeclaredNumber(np.int64, shape, seen_by, seats, deck, bounds=tuple(between or ()))


@dataclass(frozen=True)
class Part:
    """A declared field, and the way to it from the state: each record's name, with its shape."""

    field: Declared
    inside: tuple[tuple[str, tuple[int, ...]], ...] = ()

    @property
    def path(self) -> str:
        return ".".join((*(name for name, _ in self.inside), self.field.name))


def declared_parts(record: type[Record]) -> list[Part]:
    return list(_parts(record, ()))


def _parts(record: type[Record], inside: tuple[Any, ...]) -> Iterator[Part]:
    for name, field in fields_of(record).items():
        if isinstance(field, Declared):
            yield Part(field, inside)
        elif field.holds_records:
            yield from _parts(field.element, (*inside, (name, field.shape)))


def holds_zones(record: type[Record]) -> bool:
    """Or is one."""
    if issubclass(record, Pile):
        return fields_of(record)["_viewers"].shape != (0,)
    return bool(zones_by_deck(record))


def zones_by_deck(record: type[Record]) -> dict[Deck, list[Part]]:
    by_deck: dict[Deck, list[Part]] = {}
    for part in declared_parts(record):
        if isinstance(part.field, Zone) and part.field.deck:
            by_deck.setdefault(part.field.deck, []).append(part)
    return by_deck


def declaration_problems(state: type[Record], rules: type[Record], players: int) -> Iterator[str]:
    own_rules = [id(field) for field in fields_of(rules).values()]
    for part in declared_parts(state):
        field = part.field
        if 0 < field.seats < players:
            yield f"state.{part.path} has seats={field.seats}, but up to {players} can play"
        for bound in field.bounds if isinstance(field, DeclaredNumber) else ():
            is_own_rule = isinstance(bound, Setting) and id(bound) in own_rules
            if not isinstance(bound, int) and not (is_own_rule and bound.kind == "int"):
                yield f"state.{part.path}: between takes whole numbers, or rules that are such"
