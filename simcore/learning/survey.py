"""Works out, from sampled views, what each field of a game is and how it is best read."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from simcore.kit.records import Array
from simcore.learning.leaves import Leaf
from simcore.learning.practice import AFTER, BEFORE, OTHER_AFTER, OTHER_BEFORE, SEEN
from simcore.players.learned.features import MOST_BUCKETS, Detail, Form

_BUCKETS_OF_A_WHOLE, _BUCKETS_OF_A_FRACTION = 12, 8
_BUCKETS_OF_A_NEW_VALUE = 40
_FEWEST_CHANGES_TO_JUDGE = 6
_RELIABLE = 0.6
_SMALL_PILE, _LARGE_PILE = 6, 40


@dataclass(frozen=True)
class Facts:
    """Of one leaf. The defaults serve for a field that was never seen to vary.

    `live` has the places that vary, and `noisy_kinds` a bit for each kind of move whose change to
    it is mostly chance. `changed_by` has those that were seen to change it reliably. `features` is
    about how many it adds to a view, `change_features` to a move, and `rows` how many it has."""

    form: int
    was_seen: bool = False
    seat_axes: list[int] = field(default_factory=list)
    live: list[int] = field(default_factory=list)
    noisy_kinds: int = 0
    changed_by: int = 0
    scale: float = 0.25
    low: float = 0.0
    per_bucket: float = 1.0
    per_new_bucket: float = 1.0
    change_scale: float = 1.0
    per_change_bucket: float = 1.0
    detail: int = Detail.NAMES
    card_weight: float = 1.0
    highest_card: int = -1
    features: float = 0.0
    change_features: float = 0.0
    rows: int = 0
    is_read: bool = True

    def carried_to(self, variant: "Facts") -> "Facts":
        """Weights mean what they did only while the field is read as it was."""
        if not self.was_seen:
            return variant
        highest = max(self.highest_card, variant.highest_card)
        return replace(self, live=sorted({*self.live, *variant.live}), highest_card=highest)


@dataclass(frozen=True)
class Samples:
    """`views[sample]` is as `practice.SAMPLE` has it, and `kinds` has the kinds of move."""

    views: Array
    kinds: Array
    players: int

    @property
    def viewers(self) -> Array:
        return self.views["table"]["seat"][:, SEEN]


def unsurveyed(leaf: Leaf) -> Facts:
    form = Form.PILE if leaf.is_pile else Form.FRACTION if leaf.dtype.kind == "f" else Form.WHOLE
    axes = [] if leaf.declared_seat_axis is None else [leaf.declared_seat_axis]
    return Facts(int(form), seat_axes=axes, detail=Detail.NAMES if leaf.is_pile else Detail.SIZE)


def facts_of(leaf: Leaf, samples: Samples) -> Facts:
    facts, stored = unsurveyed(leaf), leaf.in_views(samples.views)
    numbers = stored["size"] if leaf.is_pile else stored
    # It tells piles apart whatever their order.
    marks = numbers + _known_cards_mark(stored) if leaf.is_pile else numbers
    changed = marks[:, AFTER] != marks[:, BEFORE]
    varies = (marks[:, SEEN] != marks[:1, SEEN]).any(axis=0)
    if not varies.any() and not changed.any():
        return facts
    facts = replace(facts, was_seen=True, live=np.flatnonzero(varies).tolist())
    if leaf.path[0] == "state" and leaf.declared_seat_axis is None:
        facts = replace(facts, seat_axes=_seat_axes(changed, varies, samples))
    if not leaf.is_opinion:
        facts = _with_reliability(facts, marks, changed, samples.kinds)
    in_use = varies | changed.any(axis=0)
    before, after = (numbers[:, view][changed] for view in (BEFORE, AFTER))
    values = np.concatenate([numbers[:, SEEN][..., in_use].ravel(), after])
    present = float((numbers[:, SEEN][..., varies] != 0).sum() / len(numbers))
    if facts.form == Form.WHOLE and _is_a_mask(values, before, after):
        bits = float(_bits_in(values[values != 0]).mean())
        weight, rows = _bag_weight(bits), int(_bits_in(np.bitwise_or.reduce(values)))
        sizes: dict[str, Any] = {"features": present * bits, "rows": rows * (int(in_use.sum()) + 2)}
        return replace(facts, form=int(Form.MASK), card_weight=weight, **sizes)
    facts = _with_scales(
        facts, leaf, values.astype(float), before.astype(float), after.astype(float)
    )
    kinds_of_value = len(np.unique(np.floor((values - facts.low) * facts.per_bucket)))
    new_values = len(np.unique(np.floor((after - facts.low) * facts.per_new_bucket)))
    rows = int(varies.sum()) * (2 + kinds_of_value) + new_values * (1 + 2 * leaf.is_opinion)
    facts = replace(facts, features=2 * present, rows=rows)
    if leaf.is_pile:
        return _with_cards(facts, leaf, stored)
    is_a_seat = facts.form == Form.WHOLE and set(values) == set(range(samples.players))
    if is_a_seat and samples.players > 1 and leaf.path[0] == "state" and leaf.offsets.ndim == 0:
        return replace(facts, form=int(Form.SEAT))
    return facts


def _known_cards(piles: Array) -> Array:
    cards = piles["cards"]
    return np.where(np.arange(cards.shape[-1]) < piles["size"][..., None], cards, -1)


def _known_cards_mark(piles: Array) -> Array:
    mark = np.zeros(piles.shape, np.int64)
    for view in range(piles.shape[1]):
        cards = _known_cards(piles[:, view])[..., : piles["size"].max()].astype(np.int64) + 1
        mark[:, view] = (cards * (cards + 7919)).sum(axis=-1) << 10
    return mark


def _seat_axes(changed: Array, varies: Array, samples: Samples) -> list[int]:
    """An axis is of seats if where a move changes it goes round the table with the mover."""
    players, viewers, axes = samples.players, samples.viewers, []
    for axis in range(varies.ndim):
        used = np.moveaxis(varies | changed.any(axis=0), axis, 0)
        if players < 2 or len(used) < players or used[players:].any():
            continue
        by_place = np.moveaxis(changed, axis + 1, 1)[:, :players]
        counts = by_place.reshape(len(changed), players, -1).sum(axis=2).astype(float)
        turned = np.take_along_axis(counts, (np.arange(players) + viewers[:, None]) % players, 1)
        if np.square(turned.sum(axis=0)).sum() > 1.15 * np.square(counts.sum(axis=0)).sum():
            axes.append(axis)
    return axes[:2]


def _with_reliability(facts: Facts, marks: Array, changed: Array, kinds: Array) -> Facts:
    marks = np.nan_to_num(marks, posinf=0, neginf=0)
    first, second = (
        marks[:, after].astype(float) - marks[:, before]
        for before, after in ((BEFORE, AFTER), (OTHER_BEFORE, OTHER_AFTER))
    )
    changes = changed.reshape(len(kinds), -1).sum(axis=1)
    repeats = (changed & np.isclose(first, second, rtol=1e-9)).reshape(len(kinds), -1).sum(axis=1)
    noisy = reliable = read = 0
    for kind in np.unique(kinds).tolist():
        seen, again = changes[kinds == kind].sum(), repeats[kinds == kind].sum()
        if seen >= _FEWEST_CHANGES_TO_JUDGE and again < _RELIABLE * seen:
            noisy |= 1 << kind
        elif again:
            reliable |= 1 << kind
            read += int(seen)
    features = (8 if facts.form == Form.PILE else 3) * read / len(kinds)
    return replace(facts, noisy_kinds=noisy, changed_by=reliable, change_features=features)


def _bits_in(masks: Array) -> Array:
    words = np.atleast_1d(masks).astype(np.int64)
    return np.unpackbits(words.view(np.uint8).reshape(-1, 8), axis=1).sum(axis=1).squeeze()


def _is_a_mask(values: Array, before: Array, after: Array) -> bool:
    """A set of bits takes large steps that flip few of them."""
    if values.max() < 512:
        return False
    if values.max() >= 1 << 24:
        return True
    steps = np.abs(after.astype(np.int64) - before)
    return len(steps) > 0 and np.median(_bits_in(before ^ after)) <= 2 and np.median(steps) >= 16


def _typical(values: Array) -> float:
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    if not len(sizes):
        return 1.0
    return float(np.sqrt(np.square(sizes.clip(max=np.quantile(sizes, 0.95))).mean()))


def _with_scales(facts: Facts, leaf: Leaf, values: Array, before: Array, after: Array) -> Facts:
    known = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    typical_change = _typical(after - before)
    if (known == np.rint(known)).all():
        low, span = known.min(), np.ptp(known)
        per_bucket = 1 / max(1.0, np.ceil(span / _BUCKETS_OF_A_WHOLE))
        # An amount grows by steps. A number that is put into an empty place may well be a card.
        is_exact = span < MOST_BUCKETS and len(before) > 0 and np.mean(before <= 0) > 0.8
        per_new_bucket = 1.0 if is_exact else 1 / max(1.0, np.ceil(span / _BUCKETS_OF_A_NEW_VALUE))
        per_change_bucket = min(1.0, 6 / typical_change)
    else:
        low, high = np.quantile(known, [0.02, 0.98])
        per_bucket = per_new_bucket = _BUCKETS_OF_A_FRACTION / ((high - low) or 1.0)
        per_change_bucket = 2 / typical_change
    if set(np.unique(known)) <= {0, 1} and leaf.offsets.ndim == 0:
        per_bucket = per_new_bucket = per_change_bucket = 0.0
    return replace(
        facts,
        scale=1 / _typical(known),
        low=float(low),
        per_bucket=float(per_bucket),
        per_new_bucket=0.0 if leaf.path[:2] == ("state", "counters") else float(per_new_bucket),
        change_scale=1 / typical_change,
        per_change_bucket=0.0 if leaf.is_opinion else float(per_change_bucket),
    )


def _bag_weight(size: float) -> float:
    """So that a large bag weighs no more than a few single features."""
    return min(1.0, 2 / max(size, 1.0) ** 0.5)


def _with_cards(facts: Facts, leaf: Leaf, piles: Array) -> Facts:
    cards = _known_cards(piles[:, BEFORE if leaf.is_personal else SEEN])
    known = (cards >= 0).sum(axis=-1)
    size = float(known[known > 0].mean()) if known.any() else 0.0
    kinds = len(np.unique(cards))
    detail = Detail.TRAITS if size <= _SMALL_PILE else Detail.NAMES
    if size == 0 or (size > _LARGE_PILE and kinds > _LARGE_PILE):
        detail = Detail.SIZE
    in_order = np.sort(cards, axis=-1)
    distinct = ((np.diff(in_order, axis=-1, prepend=-1) != 0) & (in_order >= 0)).sum() / len(cards)
    each = {Detail.SIZE: 0, Detail.NAMES: 1, Detail.TRAITS: 3}[detail]
    return replace(
        facts,
        detail=int(detail),
        card_weight=_bag_weight(size),
        highest_card=int(_known_cards(piles[:, AFTER]).max()),
        features=facts.features + each * float(distinct),
        rows=facts.rows + kinds * (2 * len(facts.live) + 2),
    )
