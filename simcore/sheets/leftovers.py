"""Tells the rows that are no cards: totals, remarks and the like.

A card may be called Total Eclipse or Max, so a label that could be a name is not enough by itself.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from simcore.common.spelling import folded
from simcore.sheets.numbers import number_in
from simcore.sheets.sheet import BadCell

TOTAL, REMARK = "a total", "a remark"

_SURE = {
    "total", "totals", "subtotal", "subtotals", "sum", "sums", "average", "averages", "avg",
    "median", "stdev", "gesamt", "summe", "insgesamt", "ergebnis", "durchschnitt", "mittelwert",
    "totaal", "totale", "totaux", "somme", "moyenne", "suma", "promedio", "σ", "∑", "ø", "合計",
}  # fmt: skip
# These are also words that a card may be called.
_SHORT_SUMS = {"sum", "somme", "suma"}
_DOUBTFUL = {"mean", "min", "max", "minimum", "maximum", "count", "all", "overall", "size"}
_FILLER = {
    "grand", "sub", "of", "in", "per", "the", "no", "number", "card", "cards", "deck", "weighted",
    "value", "values", "unique", "kinds", "rows", "qty", "quantity", "copies", "karten",
}  # fmt: skip
# An id such as #12, a colour such as #ff0000 and a failed formula start with # too.
_REMARK_SIGN = re.compile(r"//|#(?!\d|([0-9a-fA-F]{3}){1,2}$|[A-Z/0]+[!?]$|N/A$|UNSAVED$)")
_SOUNDS_LIKE_A_REMARK = re.compile(
    r"^(notes?|nb|todo|to do|source|version|updated|last \w+ed|v\d)\b."
    r"|^[*(\[=~`_-]|[:.]$|(\S+\s+){4}\S",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Line:
    """A row: all of its `cells`, and by name those of the columns that are read."""

    cells: list[str]
    known: dict[str, str]
    follows_a_gap: bool = False
    has_summing_formula: bool = False

    @property
    def name(self) -> str:
        return self.known.get("name", "")

    @property
    def label(self) -> str:
        """A total's label may stand in any column."""
        texts = (c for c in self.cells if c and number_in(c) is None and not isinstance(c, BadCell))
        return self.name or next(texts, "")

    @property
    def is_one_text(self) -> bool:
        """Merged across the row or not."""
        return len({cell for cell in self.cells if cell}) == 1


def starts_as_a_remark(line: Line) -> bool:
    first = next((cell for cell in line.cells if cell), "")
    return bool(_REMARK_SIGN.match(first) or _REMARK_SIGN.match(line.name))


def is_label_of_a_total(label: str, subjects: Iterable[str] = ()) -> bool:
    """Whether it says nothing else, as "Total cards" does. `subjects` are what may be summed."""
    words = _words(label) - _FILLER - {word for subject in subjects for word in _words(subject)}
    return bool(words & _SURE) and words <= _SURE | _DOUBTFUL


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+|∑", folded(text)))


@dataclass
class _Figures:
    """Of one column, kept up as cards come, since every row is held against them."""

    count: int = 0
    total: float = 0
    least: float = math.inf
    most: float = -math.inf

    def include(self, number: float, or_averages: bool) -> bool:
        figures = [self.total]
        if or_averages and self.count:
            mean = self.total / self.count
            figures += [mean, round(mean, 1), round(mean, 2), self.least, self.most, self.count]
        return any(math.isclose(number, figure, rel_tol=1e-6) for figure in figures)


class _Cards:
    def __init__(self) -> None:
        self.count = 0
        self.columns: defaultdict[str, _Figures] = defaultdict(_Figures)

    def add(self, numbers: dict[str, float]) -> None:
        self.count += 1
        for column, number in numbers.items():
            figures = self.columns[column]
            figures.count, figures.total = figures.count + 1, figures.total + number
            figures.least, figures.most = min(figures.least, number), max(figures.most, number)


@dataclass
class Sorter:
    """Takes a table's rows from the top. `numeric` and `required` name columns."""

    subjects: Collection[str]
    numeric: Collection[str]
    required: Collection[str]
    _all: _Cards = field(default_factory=_Cards)
    _section: _Cards = field(default_factory=_Cards)
    _follows_a_total: bool = False

    def why_left_out(self, line: Line) -> str | None:
        """None for a card."""
        if self._is_total(line):
            self._section, self._follows_a_total = _Cards(), True
            return TOTAL
        if self._is_remark(line):
            return REMARK
        self._all.add(self._numbers_of(line))
        self._section.add(self._numbers_of(line))
        self._follows_a_total = False
        return None

    def has_words_for_numbers(self, line: Line, fewest: int) -> bool:
        """As a header does, or a row that explains the columns."""
        cells = [cell for column in self.numeric if (cell := line.known.get(column))]
        words = [c for c in cells if re.search(r"[^\W\d]", c) and not isinstance(c, BadCell)]
        return len(words) == len(cells) >= fewest

    def _is_total(self, line: Line) -> bool:
        words = _words(line.label) - _FILLER
        filled = [column for column in self.numeric if line.known.get(column)]
        is_set_apart = line.follows_a_gap or self._follows_a_total
        could_be_a_card = words <= _SHORT_SUMS and len(filled) == len(self.numeric) > 1
        if line.has_summing_formula:
            return True
        is_labelled = bool(words & _SURE) and is_label_of_a_total(line.label, self.subjects)
        if is_labelled and (is_set_apart or not could_be_a_card):
            return True
        if not line.name or words & _SURE or words <= _DOUBTFUL:
            return self._sums_up(line, fewest_cards=2, or_averages=is_set_apart)
        # In a word that we don't know. One number may be a sum by chance, in a row like the cards'.
        is_telling = (
            is_set_apart
            or sum(bool(number_in(line.known[column])) for column in filled) > 1
            or any(
                self._all.columns[column].count == self._all.count
                for column in self.numeric
                if column not in filled
            )
        )
        return is_telling and self._sums_up(line, fewest_cards=3, or_averages=False)

    def _sums_up(self, line: Line, fewest_cards: int, or_averages: bool) -> bool:
        """Whether each of its numbers is the sum of the cards above, or of their last group."""
        numbers = self._numbers_of(line)
        return any(numbers.values()) and any(
            all(cards.columns[c].include(number, or_averages) for c, number in numbers.items())
            for cards in (self._all, self._section)
            if cards.count >= fewest_cards
        )

    def _numbers_of(self, line: Line) -> dict[str, float]:
        cells = {column: number_in(line.known.get(column, "")) for column in self.numeric}
        return {column: number for column, number in cells.items() if number is not None}

    def _is_remark(self, line: Line) -> bool:
        if starts_as_a_remark(line):
            return True
        if not self._all.count and self.has_words_for_numbers(line, 2):
            return True
        if any(number_in(line.known.get(column, "")) is not None for column in self.numeric):
            return False
        if not line.name:
            return line.is_one_text and bool(self.numeric)
        if not line.is_one_text or len(line.known) < 2:
            return False
        # One text alone is a heading or a note, unless it could be a card that takes every default.
        is_merged_across = sum(map(bool, line.known.values())) > 1
        cannot_be_a_card = any(column != "name" for column in self.required)
        stands_out = line.follows_a_gap or (line.name.isupper() and len(line.name) > 3)
        return (
            is_merged_across
            or cannot_be_a_card
            or stands_out
            or bool(_SOUNDS_LIKE_A_REMARK.search(line.name))
        )
