"""The features of a move itself: its kind, and its declared arguments or else its number."""

import zlib
from collections.abc import Callable
from typing import Any

from simcore.kit.game import Game
from simcore.kit.generated import generated
from simcore.kit.marks import inlined, unchecked
from simcore.kit.moves import Argument, Packing
from simcore.players.learned.features import (
    BY_KIND,
    TRAITS_OF_A_CARD,
    Change,
    Features,
    add,
    add_card,
)


def key_of(name: str) -> int:
    return zlib.crc32(name.encode()) & 0xFFFFFF


_KIND, _NUMBER, _HIGH_PART, _CARD = map(key_of, ("kind", "number", "high part", "card"))
_SPREAD = 2_654_435_761


@unchecked
@inlined
def _read_number(features: Features, senses: Any, state: Any, change: Change, action: int) -> None:
    """Games pack a move's parts into its bits, so the upper ones are a feature too."""
    shift = change.kind * BY_KIND
    add(features, _KIND + shift, 1.0)
    add(features, _NUMBER + shift + ((action & 0x7FFFFFFF) * _SPREAD >> 13), 1.0)
    if action >= 256:
        add(features, _HIGH_PART + shift + (action >> 8), 1.0)


@unchecked
@inlined
def _read_card(features: Features, senses: Any, kind: int, card: int) -> None:
    if 0 <= card < senses.deck_sizes[kind]:
        first = senses.first_traits[kind] + card * TRAITS_OF_A_CARD
        add_card(features, senses.tables, _CARD + kind * BY_KIND, first, TRAITS_OF_A_CARD, 1.0)


def _reading(key: int, value: str, argument: Argument, is_its_card: bool) -> list[str]:
    if zone := argument.zone:
        value = f"state.{zone.name}{'[change.viewer]' if zone.seats else ''}.cards[{value}]"
    if is_its_card:
        return [f"read_card(features, senses, change.kind, {value})"]
    if argument.is_seat:
        return [f"add(features, {key} + ({value} - change.viewer) % change.players, 1.0)"]
    lines = [f"add(features, {key} + {value}, 1.0)"]
    if not argument.deck and len(argument.values) > 4:
        largest = max(abs(argument.values[0]), abs(argument.values[-1]))
        lines.append(f"add(features, {key + BY_KIND}, 2 * ({value}) / {largest})")
    return lines


def _make_declared_reader(packing: Packing) -> Callable[..., None]:
    body = [f"add(features, {_KIND} + change.kind * {BY_KIND}, 1.0)"]
    for kind, declared in enumerate(packing.declared):
        card = declared.card_argument[0] if declared.card_argument else None
        body += [f"if change.kind == {kind}:", "    pass"]
        for name, argument in declared.arguments.items():
            key, value = key_of(f"{kind} {name}"), packing.bits[name].read_from("action")
            body += [f"    {line}" for line in _reading(key, value, argument, name == card)]
    signature = "read_move(features, senses, state, change, action)"
    return generated(signature, body, add=add, read_card=_read_card)


def make_move_reader(game: Game) -> Callable[..., None]:
    """`read_move(features, senses, state, change, action)`."""
    return _make_declared_reader(game.packing) if game.packing else _read_number
