"""The places in a study that name a card, and follow it when Save renames or renumbers it."""

from collections.abc import Iterator

from analysis.studio.editing.cards import EditedTable
from analysis.studio.editing.draft import SWEEP, TUNE, VARIANTS
from analysis.studio.editing.places import (
    Document,
    drop_what_is_empty,
    leaves_of,
    part_of,
    spelt,
    value_at,
)
from analysis.study.errors import StudyError
from analysis.study.setup import Setup
from analysis.study.toml_editing import Place, TomlText
from simcore.common.errors import UserError
from simcore.common.spelling import folded


def follow_the_cards(text: TomlText, baseline: Setup, table: EditedTable) -> None:
    """Raises `StudyError` if a version changes a card that is taken out."""
    document, labels = text.document, table.new_labels
    moves: list[tuple[Place, Place]] = []
    for section, whose in _sections(document):
        for place, label, column in _cells_in(document, section, baseline, table):
            if label not in labels:
                raise StudyError(
                    f"{whose} changes {label}, which you have taken out."
                    " Remove that, or put the card back."
                )
            if labels[label] != label:
                moves.append((place, (*section, f"{table.key}.{labels[label]}.{column}")))
    # All go before any comes back, since two cards may have swapped names.
    for old, _ in moves:
        text.remove(old)
    for old, new in moves:
        text.set(new, value_at(document, old))
    for section in {new[:-1] for _, new in moves}:
        drop_what_is_empty(text, *section)
    _follow_in_the_cards_section(text, table)


def _sections(document: Document) -> Iterator[tuple[Place, str]]:
    for name, whose in ((SWEEP, "a sweep"), (TUNE, "a range of the tuner’s")):
        if part_of(document, name):
            yield (spelt(name, document),), whose
    for at, variant in enumerate(part_of(document, VARIANTS, [])):
        if part_of(variant, "rules"):
            place = spelt(VARIANTS, document), at, spelt("rules", variant)
            yield place, f"the variant “{part_of(variant, 'name')}”"


def _cells_in(
    document: Document, section: Place, baseline: Setup, table: EditedTable
) -> list[tuple[Place, str, str]]:
    """With each one's card and column. None, if the section brings a table of its own."""
    cells = []
    for place, key in leaves_of(value_at(document, section), section):
        try:
            rule, *cell = baseline.address(key)
            if rule == table.key and not cell:
                return []
            if rule == table.key:
                cells.append(
                    (place, table.cards[baseline.row_number(rule, cell[0])].label, cell[1])
                )
        except UserError:
            continue  # The check before writing has the last word.
    return cells


def _follow_in_the_cards_section(text: TomlText, table: EditedTable) -> None:
    document = text.document
    section = part_of(document, "cards", {})
    remaining = {folded(row["name"]) for row in table.rows}
    renamed = {
        folded(card.before["name"]): card.cells["name"]
        for card in table.in_play
        if card.before and folded(card.before["name"]) not in remaining
    }
    only = part_of(section, "only", [])
    names = only if isinstance(only, list) else [only]
    if (new := [renamed.get(folded(str(name)), name) for name in names]) != names:
        text.set((spelt("cards", document), spelt("only", section)), new)
