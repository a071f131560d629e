"""Makes the tables by which the learned player reads a game, from a survey of it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from simcore.engine.match import Match
from simcore.kit.decks import Deck, deck_of
from simcore.kit.records import Array, dtype_of
from simcore.kit.tables import TableSetting
from simcore.kit.vectors import LINE
from simcore.learning.card_traits import Card, cards_named, column_scales, traits_of
from simcore.learning.leaves import Leaf, leaves_of
from simcore.learning.survey import Facts, unsurveyed
from simcore.players.learned.features import Detail, Entry, Trait
from simcore.players.learned.moves import key_of
from simcore.players.learned.trained import Encoding
from simcore.players.learned.view import view_type

EVERY_KIND = (1 << 63) - 1
_FEWEST_ROWS, _MOST_ROWS = 1 << 10, 1 << 15
_FEATURES_AT_FULL_WEIGHT = 16
# In a larger state, trying each move costs more than it adds to the game's hints.
_MOST_BYTES_TO_COMPARE = 20_000
_SCALES = ("scale", "low", "per_bucket", "per_new_bucket", "change_scale", "per_change_bucket")


@dataclass(frozen=True)
class Survey:
    """All that was found out about a game before training. It can be stored as JSON.

    `usual_gap` is how far the script's second choice tends to be rated below its first."""

    facts: dict[str, Facts] = field(default_factory=dict)
    column_scales: dict[str, dict[str, float]] = field(default_factory=dict)
    sees_standings: bool = True
    imagines: bool = True
    usual_gap: float = 1.0
    kinds_seen: int = 0
    moves_a_game: float = 0.0
    usual_lead: float = 0.0
    lead_spread: float = 1.0
    usual_score: float = 0.0
    score_spread: float = 1.0
    view_weight: float = 1.0

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        facts = {name: Facts(**each) for name, each in stored["facts"].items()}
        return replace(cls(**stored), facts=facts)

    def carried_to(self, variant: "Survey") -> "Survey":
        facts = {name: own.carried_to(variant.facts[name]) for name, own in self.facts.items()}
        return replace(
            self,
            facts=facts,
            sees_standings=self.sees_standings and variant.sees_standings,
            moves_a_game=max(self.moves_a_game, variant.moves_a_game),
            usual_lead=variant.usual_lead,
            usual_score=variant.usual_score,
        )

    @property
    def rows(self) -> int:
        """Enough that few features share one."""
        needed = 2 * sum(facts.rows for facts in self.facts.values() if facts.is_read)
        return int(np.clip(1 << needed.bit_length(), _FEWEST_ROWS, _MOST_ROWS))

    def completed(self, match: Match, for_a_view: float = 120, for_a_move: float = 40) -> "Survey":
        """Within a budget of features. Bulky fields cost most, and seldom say most."""
        if match.game.hint and dtype_of(view_type(match.game)).itemsize > _MOST_BYTES_TO_COMPARE:
            for_a_move = 0
        facts = dict(self.facts)
        for name in _beyond(for_a_view, {name: each.features for name, each in facts.items()}):
            facts[name] = replace(facts[name], is_read=False, features=0.0)
        costs = {name: each.change_features for name, each in facts.items()}
        for name in _beyond(for_a_move, costs):
            facts[name] = replace(facts[name], noisy_kinds=EVERY_KIND, changed_by=0)
        features, decks = sum(each.features for each in facts.values()), _Decks(match, self)
        return replace(
            self,
            facts=facts,
            imagines=for_a_move > 0,
            view_weight=min(1.0, (_FEATURES_AT_FULL_WEIGHT / max(features, 1.0)) ** 0.5),
            column_scales={deck.word: column_scales(decks.cards(deck)) for deck in decks.places},
        )


def _beyond(budget: float, costs: dict[str, float]) -> list[str]:
    """What is left over when the table is taken first, and then the cheapest."""
    names = sorted(costs, key=lambda name: (not name.startswith("table."), costs[name]))
    spent = np.cumsum([costs[name] for name in names])
    return [name for name, total in zip(names, spent, strict=True) if total > budget]


class _Decks:
    """The traits of every deck that a pile or a move draws on, in one table."""

    def __init__(self, match: Match, survey: Survey) -> None:
        self._match, self._survey = match, survey
        self._tables = {
            deck_of(setting): match.values[key]
            for key, setting in match.game.rule_settings.items()
            if isinstance(setting, TableSetting)
        }
        self.places: dict[Deck, tuple[int, int]] = {}
        self.traits = np.zeros(1, dtype_of(Trait))
        packing = match.game.packing
        arguments = [move.card_argument for move in (packing.declared if packing else ())]
        self.of_moves = [self._place(argument and argument[1].deck) for argument in arguments]
        piles = (leaf for leaf in leaves_of(match.game) if leaf.is_pile)
        self.of_piles = {leaf: self._place(leaf.deck or self._likely_deck(leaf)) for leaf in piles}

    def cards(self, deck: Deck) -> list[Card]:
        return self._tables.get(deck) or cards_named(deck.names(self._match.rules))

    def _likely_deck(self, leaf: Leaf) -> Deck | None:
        """A pile that declares none may hold the rows of a table. A wrong guess does no harm."""
        kinds = self._survey.facts.get(leaf.name, unsurveyed(leaf)).highest_card + 1
        fitting = [deck for deck, rows in self._tables.items() if kinds <= len(rows) <= kinds / 0.8]
        return min(fitting, key=lambda deck: len(self._tables[deck]), default=None)

    def _place(self, deck: Deck | None) -> tuple[int, int]:
        """Of its first trait, with its number of cards."""
        if deck is None:
            return 0, 0
        if deck not in self.places:
            cards = self.cards(deck)
            scales = self._survey.column_scales.get(deck.word) or column_scales(cards)
            self.places[deck] = len(self.traits), len(cards)
            self.traits = np.concatenate([self.traits, traits_of(cards, scales)])
        return self.places[deck]


def _entries_of(leaf: Leaf, facts: Facts, deck: tuple[int, int]) -> Array:
    entries = np.zeros(leaf.offsets.shape, dtype_of(Entry))
    entries["offset"], entries["stop"] = leaf.offsets, leaf.offsets + leaf.dtype.itemsize
    entries["size"], entries["form"] = leaf.dtype.itemsize, facts.form
    entries["key"], entries["shared_key"] = key_of(leaf.name), key_of(f"any {leaf.name}")
    entries["seat"] = entries["other_seat"] = -1
    for axis, places in enumerate(np.indices(leaf.offsets.shape)):
        if axis in facts.seat_axes:
            entries["seat" if axis == facts.seat_axes[0] else "other_seat"] = places
        else:
            entries["key"] += places * key_of(f"axis {axis} of {leaf.name}")
    entries["kinds"] = EVERY_KIND & ~facts.noisy_kinds
    for name in (*_SCALES, "card_weight"):
        entries[name] = getattr(facts, name)
    if leaf.is_pile:
        parts: Any = leaf.dtype.fields
        (size, size_at), (cards, cards_at) = parts["size"][:2], parts["cards"][:2]
        entries["offset"], entries["size"] = leaf.offsets + size_at, size.itemsize
        entries["cards"], entries["card_size"] = leaf.offsets + cards_at, cards.base.itemsize
        entries["stop"] = entries["cards"] + cards.itemsize
        entries["detail"] = Detail.SIZE if leaf.is_personal else facts.detail
        entries["is_personal"] = leaf.is_personal
        entries["first_trait"], entries["deck_size"] = deck
    return entries.ravel()


def encoding_of(match: Match, survey: Survey, **settings: Any) -> Encoding:
    """With no facts in the survey, every field is read."""
    decks, tables, live = _Decks(match, survey), [], list[int]()
    count = changed_by = 0
    for leaf in leaves_of(match.game):
        facts = survey.facts.get(leaf.name) or unsurveyed(leaf)
        entries = _entries_of(leaf, facts, decks.of_piles.get(leaf, (0, 0)))
        places = np.array(facts.live if survey.facts else range(len(entries)), np.int64)
        is_seated = np.maximum(entries["seat"], entries["other_seat"]) < match.players
        if not leaf.is_opinion:
            live += (count + places[is_seated[places]]).tolist() if facts.is_read else []
            changed_by |= facts.changed_by
        tables.append(entries)
        count += len(entries)
    entries = np.concatenate(tables)
    owners = np.full(dtype_of(view_type(match.game)).itemsize + LINE, -1, np.int32)
    for number, (first, stop) in enumerate(entries[["offset", "stop"]].tolist()):
        owners[first:stop] = number
    first_traits, deck_sizes = np.array(decks.of_moves, int).reshape(-1, 2).T.tolist()
    settings |= {
        "sees_standings": survey.sees_standings,
        "imagined_kinds": survey.imagines * (EVERY_KIND & ~survey.kinds_seen | changed_by),
        "view_weight": survey.view_weight,
        "usual_gap": survey.usual_gap,
        "first_traits": first_traits,
        "deck_sizes": deck_sizes,
    }
    return Encoding(entries, owners, np.array(live, np.int32), decks.traits, settings)
