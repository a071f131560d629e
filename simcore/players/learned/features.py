"""Turns a view, or what a move changed in it, into features. It is driven by tables alone.

A feature is a value, and a key that picks a row of the network's weights. `learning/encoding.py`
makes the tables.
"""

import enum
from typing import Any

import numpy as np

from simcore.kit.marks import compiled_as, inlined, unchecked
from simcore.kit.memory import copy_record, count_bits, lowest_bit
from simcore.kit.records import Array, Record, array
from simcore.kit.vectors import (
    LINE,
    array_at,
    changed_bytes,
    copy_line,
    fraction_at,
    whole_at,
)

MOST_FEATURES = 1 << 14
MOST_CARD_KINDS = 1 << 10
TRAITS_OF_A_CARD = 8
MOST_BUCKETS = 512
KINDS = 64
_LARGEST = 8.0
_KEY_MASK = (1 << 24) - 1


class Form(enum.IntEnum):
    WHOLE = 0
    FRACTION = 1
    SEAT = 2
    MASK = 3
    PILE = 4


class Detail(enum.IntEnum):
    """How much is read of a pile."""

    SIZE = 0
    NAMES = 1
    TRAITS = 2


# Each is added to a key, to give one field several features. They lie far apart, with no pattern.
_BUCKET, _CHANGE, _CHANGE_BUCKET, _NEW_BUCKET = 1, 104_729, 350_381, 611_953
_CARD, _TOP, _GAINED, _LOST = 224_737, 479_909, 746_773, 882_377
_BY_SEAT, _BY_OTHER_SEAT, BY_KIND = 15_485_863, 32_452_843, 49_979_687


class Entry(Record):
    """One number or pile of a view. A pile's number is its size.

    `shared_key` is the same for all places in an array. `seat` and `other_seat` are whose it is, or
    -1. `kinds` has a bit for each kind of move whose change to it is worth reading."""

    offset: int
    stop: int
    size: int
    form: int
    key: int
    shared_key: int
    seat: int
    other_seat: int
    kinds: int
    scale: float
    low: float
    per_bucket: float
    per_new_bucket: float
    change_scale: float
    per_change_bucket: float

    cards: int
    card_size: int
    detail: int
    card_weight: float
    is_personal: int
    first_trait: int
    deck_size: int


class Trait(Record):
    """Something that a card says. The first is its name, and a value of 0 ends the list."""

    key: int
    value: float


class Tables(Record):
    """Addresses and sizes. `owners` has each byte's entry, and `live` those that vary in play."""

    entries: int
    entry_count: int
    owners: int
    view_size: int
    live: int
    live_count: int
    traits: int
    trait_count: int


class Features(Record):
    count: int
    keys = array(np.int32, MOST_FEATURES)
    values = array(np.float32, MOST_FEATURES)
    # All zero between uses.
    copies = array(np.int16, MOST_CARD_KINDS)


@unchecked
def begin(features: Features) -> None:
    features.count = 0
    for card in range(MOST_CARD_KINDS):
        features.copies[card] = 0


@unchecked
@inlined
def add(features: Features, key: int, value: float) -> None:
    count = features.count
    features.keys[count] = key & _KEY_MASK
    features.values[count] = value
    features.count = min(count + 1, MOST_FEATURES - 1)


@inlined
def _within(value: float, low: float, high: float) -> float:
    """Not a number counts as `low`."""
    return min(value, high) if value > low else low


@inlined
def _bucket(entry: Entry, value: float, per_bucket: float) -> int:
    return int(_within((value - entry.low) * per_bucket, 0.0, MOST_BUCKETS - 1.0))


@inlined
def _add_level(features: Features, key: int, entry: Entry, value: float, per_bucket: float) -> None:
    """Shared between two buckets, since steps in the critic would pass for real gains."""
    level = _within((value - entry.low) * per_bucket, 0.0, MOST_BUCKETS - 1.0)
    above = level - int(level)
    add(features, key + int(level), 1.0 - above)
    if per_bucket != 1:
        add(features, key + int(level) + 1, above)


@inlined
def _places(seat: int, viewer: int, players: int) -> int:
    return seat - viewer + (seat < viewer) * players


@inlined
def _whose(entry: Entry, viewer: int, players: int) -> int:
    if entry.seat < 0:
        return 0
    shift = _places(entry.seat, viewer, players) * _BY_SEAT
    if entry.other_seat >= 0:
        shift += _places(entry.other_seat, viewer, players) * _BY_OTHER_SEAT
    return shift


@inlined
def _number(entry: Entry, memory: Array) -> float:
    if entry.form == Form.FRACTION:
        return fraction_at(memory, entry.offset, entry.size)
    return float(whole_at(memory, entry.offset, entry.size))


@inlined
def _card(entry: Entry, memory: Array, place: int) -> int:
    return whole_at(memory, entry.cards + place * entry.card_size, entry.card_size)


@inlined
def _pile_size(entry: Entry, memory: Array) -> int:
    """A size that a game has set wrongly must not lead outside the pile."""
    size = whole_at(memory, entry.offset, entry.size)
    return size if 0 <= size * entry.card_size <= entry.stop - entry.cards else 0


@unchecked
@inlined
def add_card(
    features: Features, tables: Tables, key: int, first_trait: int, most: int, weight: float
) -> None:
    traits = array_at(Trait, tables.traits, tables.trait_count)
    for at in range(first_trait, first_trait + most):
        trait = traits[at]
        if trait.value == 0:
            break
        add(features, key + trait.key, weight * trait.value)


@inlined
def _add_from_pile(
    features: Features, tables: Tables, entry: Entry, key: int, card: int, most: int, weight: float
) -> None:
    if card < entry.deck_size:
        add_card(features, tables, key, entry.first_trait + card * TRAITS_OF_A_CARD, most, weight)
    else:
        add(features, key + card, weight)


@inlined
def _add_bits(features: Features, key: int, mask: int, weight: float) -> None:
    mask &= (1 << 62) - 1
    while mask:
        add(features, key + lowest_bit(mask), weight)
        mask &= mask - 1


@inlined
def _tally(features: Features, entry: Entry, memory: Array, first: int, stop: int, by: int) -> None:
    for place in range(first, stop):
        card = _card(entry, memory, place)
        if card >= 0:
            features.copies[card % MOST_CARD_KINDS] += by


def _read_pile(features: Features, tables: Tables, entry: Entry, key: int, memory: Array) -> None:
    size, most = _pile_size(entry, memory), TRAITS_OF_A_CARD if entry.detail == Detail.TRAITS else 1
    _tally(features, entry, memory, 0, size, 1)
    for place in range(size):
        card = _card(entry, memory, place)
        if card >= 0 and (copies := features.copies[card % MOST_CARD_KINDS]):
            weight = min(copies * entry.card_weight, _LARGEST)
            _add_from_pile(features, tables, entry, key + _CARD, card, most, weight)
            features.copies[card % MOST_CARD_KINDS] = 0
    if size > 1 and (top := _card(entry, memory, size - 1)) >= 0:
        _add_from_pile(features, tables, entry, key + _TOP, top, 1, entry.card_weight)


@unchecked
def read_view(
    features: Features, tables: Tables, seen: Array, imagined: Array, viewer: int, players: int
) -> None:
    """A player's own face-down deck is read from the `imagined` view, and all else from `seen`."""
    entries = array_at(Entry, tables.entries, tables.entry_count)
    for number in array_at(np.int32, tables.live, tables.live_count):
        entry = entries[number]
        key, value = entry.key + _whose(entry, viewer, players), _number(entry, seen)
        if entry.form == Form.SEAT:
            add(features, key + _BUCKET + _places(int(value), viewer, players), 1.0)
        if value == 0:
            continue
        if entry.form == Form.MASK:
            _add_bits(features, key, whole_at(seen, entry.offset, entry.size), entry.card_weight)
            continue
        add(features, key, _within(value * entry.scale, -_LARGEST, _LARGEST))
        if entry.per_bucket:
            _add_level(features, key + _NEW_BUCKET, entry, value, entry.per_bucket)
        if entry.is_personal and entry.seat == viewer:
            _read_pile(features, tables, entry, key, imagined)
        elif entry.detail != Detail.SIZE:
            _read_pile(features, tables, entry, key, seen)


def _read_pile_change(
    features: Features, tables: Tables, entry: Entry, key: int, before: Array, after: Array
) -> None:
    old_size, new_size, same = _pile_size(entry, before), _pile_size(entry, after), 0
    while same < min(old_size, new_size) and _card(entry, before, same) == _card(
        entry, after, same
    ):
        same += 1
    _tally(features, entry, before, same, old_size, -1)
    _tally(features, entry, after, same, new_size, 1)
    for place in range(same, old_size + new_size - same):
        if place < old_size:
            card = _card(entry, before, place)
        else:
            card = _card(entry, after, place - old_size + same)
        if card >= 0 and (copies := features.copies[card % MOST_CARD_KINDS]):
            way, weight = _GAINED if copies > 0 else _LOST, min(float(abs(copies)), _LARGEST)
            _add_from_pile(features, tables, entry, key + way, card, TRAITS_OF_A_CARD, weight)
            features.copies[card % MOST_CARD_KINDS] = 0


@inlined
def _read_change(
    features: Features, tables: Tables, entry: Entry, shift: int, before: Array, after: Array
) -> None:
    key, shared = entry.key + shift, entry.shared_key + shift
    if entry.form == Form.MASK:
        was = whole_at(before, entry.offset, entry.size) & (1 << 62) - 1
        now = whole_at(after, entry.offset, entry.size) & (1 << 62) - 1
        _add_bits(features, shared + _GAINED, now & ~was, 1.0)
        _add_bits(features, shared + _LOST, was & ~now, 1.0)
        add(features, shared + _NEW_BUCKET + count_bits(now), 1.0)
        return
    if entry.form == Form.PILE:
        _read_pile_change(features, tables, entry, shared, before, after)
    new = _number(entry, after)
    if change := new - _number(entry, before):
        add(features, key + _CHANGE, _within(change * entry.change_scale, -_LARGEST, _LARGEST))
        if entry.per_change_bucket:
            steps = _within(change * entry.per_change_bucket, -12.0, 12.0)
            add(features, shared + _CHANGE_BUCKET + int(steps + 12.5), 1.0)
        if entry.per_new_bucket:
            _add_level(features, shared + _GAINED, entry, new, entry.per_new_bucket)


@unchecked
def read_opinion(features: Features, tables: Tables, opinion: Array, kind: int) -> None:
    """Its entries are the first. It is left at zero.

    Each feature is written, and then counted unless it is zero, since a branch would cost more."""
    entries = array_at(Entry, tables.entries, tables.entry_count)
    count = min(features.count, MOST_FEATURES - 1 - 2 * len(opinion))
    for index in range(len(opinion)):
        entry, value = entries[index], opinion[index]
        if entry.kinds >> kind & 1:
            key = entry.key + kind * BY_KIND
            features.keys[count] = key & _KEY_MASK
            features.values[count] = _within(value * entry.scale, -_LARGEST, _LARGEST)
            count += value != 0
            bucket = _bucket(entry, value, entry.per_new_bucket)
            features.keys[count] = key + _BUCKET + bucket & _KEY_MASK
            features.values[count] = 1.0
            count += (value != 0) & (entry.per_new_bucket != 0)
        opinion[index] = 0
    features.count = count


class Change(Record):
    """Who made a move, and of which kind."""

    viewer: int
    players: int
    kind: int


@unchecked
def read_changes(
    features: Features, tables: Tables, before: Array, after: Array, change: Change
) -> None:
    """Compiled, it also undoes the changes."""
    entries = array_at(Entry, tables.entries, tables.entry_count)
    owners = array_at(np.int32, tables.owners, tables.view_size + LINE)
    viewer, players, kind, done = change.viewer, change.players, change.kind, 0
    for line in range(0, len(before), LINE):
        changed = changed_bytes(before, after, line)
        if not changed:
            continue
        while changed:
            at = line + lowest_bit(changed)
            changed &= changed - 1
            if at >= done and owners[at] >= 0:
                entry = entries[owners[at]]
                done = entry.stop
                if entry.kinds >> kind & 1:
                    shift = _whose(entry, viewer, players)
                    _read_change(features, tables, entry, shift, before, after)
        copy_line(after, before, line)


@inlined
def _already_undone(trial: Any, world: Any) -> None:
    pass


@compiled_as(_already_undone)
def undo(trial: Any, world: Any) -> None:
    copy_record(trial, world)
