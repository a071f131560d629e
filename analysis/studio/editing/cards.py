"""A card table with the draft's edits laid over it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from analysis.studio.editing.draft import ADDED, CELL, OF_CARDS, REMOVED, Draft
from simcore.common.spelling import folded
from simcore.kit.tables import Rows


@dataclass(frozen=True)
class Card:
    """`label` tells it from the others as a study would, or is an added card's serial number."""

    label: str
    cells: dict[str, Any]
    before: dict[str, Any] | None
    is_removed: bool = False


def by_label(rows: Rows) -> dict[str, dict[str, Any]]:
    """Rows that share a name are `Wren#1`, `Wren#2` and so on."""
    uses, seen, labelled = Counter(folded(row["name"]) for row in rows), Counter[str](), {}
    for row in rows:
        name = folded(row["name"])
        seen[name] += 1
        labelled[f"{row['name']}#{seen[name]}" if uses[name] > 1 else row["name"]] = row
    return labelled


def counterparts(before: Rows, after: Rows) -> dict[int, int]:
    """For each row that stays, its place afterwards. It may have other values, or another name."""
    if [row["name"] for row in before] == [row["name"] for row in after]:
        return {at: at for at in range(len(before))}
    places: dict[int, int] = {}
    uses = Counter(row["name"] for row in before)

    def is_changed(old: int, new: int) -> bool:
        name = before[old]["name"]
        return name == after[new]["name"] and (uses[name] == 1 or _fits(places, old, new))

    def is_renamed(old: int, new: int) -> bool:
        columns = before[old].keys() - {"name"}
        return all(before[old][c] == after[new][c] for c in columns) and _fits(places, old, new)

    for are_one in (
        lambda old, new: before[old] == after[new],
        is_changed,
        is_renamed,
        # Renamed and changed too. A card that is added comes after all that stay.
        lambda old, new: new < max(places.values(), default=0) and _fits(places, old, new),
    ):
        free = sorted(set(range(len(after))) - set(places.values()))
        for old in sorted(set(range(len(before))) - places.keys()):
            if (new := next((at for at in free if are_one(old, at)), None)) is not None:
                places[old] = new
                free.remove(new)
    return places


def _fits(places: dict[int, int], old: int, new: int) -> bool:
    return all((at < old) == (place < new) for at, place in places.items())


def follow_renumbered(table: str, rows: Rows, draft: Draft) -> None:
    """Another program may have put a namesake above an edited card, or taken one out."""
    edits = [edit for edit in draft.of_kind(CELL, REMOVED) if edit.key[1] == table and edit.row]
    if not edits:
        return
    labelled = by_label(rows)
    cards = {edit.key[2]: edit.row for edit in edits}
    moved = {label: row for label, row in cards.items() if labelled.get(label) != row}
    free = [label for label in labelled if label in moved or label not in cards]
    new_labels = {}
    for label, row in moved.items():
        if new := next((each for each in free if labelled[each] == row), None):
            new_labels[label] = new
            free.remove(new)
    for edit in edits:
        if new := new_labels.get(old := edit.key[2]):
            edit.key, edit.label = (*edit.key[:2], new, *edit.key[3:]), edit.label.replace(old, new)


class EditedTable:
    """`cards` has every row of the baseline, in its order, and then those that were added."""

    def __init__(self, key: str, rows: Rows, draft: Draft) -> None:
        self.key = key
        edits = {e.key: e.value for e in draft.of_kind(*OF_CARDS) if e.key[1] == key}
        self.cards = [
            Card(
                label,
                {column: edits.get((CELL, key, label, column), row[column]) for column in row},
                row,
                (REMOVED, key, label) in edits,
            )
            for label, row in by_label(rows).items()
        ]
        self.cards += [Card(at[2], cells, None) for at, cells in edits.items() if at[0] == ADDED]

    @property
    def in_play(self) -> list[Card]:
        return [card for card in self.cards if not card.is_removed]

    @property
    def rows(self) -> Rows:
        return [card.cells for card in self.in_play]

    @property
    def new_labels(self) -> dict[str, str]:
        """What each of the baseline's cards that stays will be called, once the table is saved."""
        pairs = zip(self.in_play, by_label(self.rows), strict=False)
        return {card.label: label for card, label in pairs if card.before}

    @property
    def has_other_cards(self) -> bool:
        """Whether any is added, removed or renamed, which no key of a study can say."""
        return any(
            card.is_removed or not card.before or card.before["name"] != card.cells["name"]
            for card in self.cards
        )

    @property
    def changed_cells(self) -> dict[str, Any]:
        """By their dotted keys."""
        return {
            f"{self.key}.{card.label}.{column}": value
            for card in self.in_play
            if card.before
            for column, value in card.cells.items()
            if value != card.before[column]
        }

    @property
    def is_edited(self) -> bool:
        return self.has_other_cards or bool(self.changed_cells)
