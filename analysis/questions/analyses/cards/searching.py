"""Which values of a column to try, to find where a card's effect is an average card's.

Cheap looks find which way the column works, and two values that the answer lies between. Most of
the games then go to a few values around it. Every value is played on the same deals, so the search
only chooses where to read one fixed curve, and that leaves the curve's intervals valid.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from analysis.measures.crossing import Crossing, Point, crossing, points_below
from analysis.measures.intervals import ALPHA, Mean

_FEWEST_DEALS = 30
_FIRST_LOOKS, _SECOND_LOOKS = 80, 20
_MOST_HALVINGS, _MOST_WIDENINGS = 12, 3
# In 95% half-widths of a difference, so about 3.5 standard errors: many pairs are looked at.
_SURE = 1.8
_DOWN, _UP = -1, 1

Look = Callable[[float, int], Mean | None]
"""The card's effects at a value over so many deals, or None if it can't be played with that."""


@dataclass(frozen=True)
class Scale:
    """A column's values run from `low` to `high` by `unit`. `stride` is a usual difference."""

    printed: float
    low: float
    high: float
    unit: float
    stride: float

    def allowed(self, value: float, rounding: Callable[[float], int] = round) -> float:
        value = round(rounding(round(value / self.unit, 6)) * self.unit, 12)
        return min(self.high, max(self.low, value))


class Search:
    """`outcomes` are the places in a look's effects that may serve, the least noisy first.

    After `run`, `direction` is 1 if more is stronger, -1 if weaker, and 0 if neither is shown."""

    def __init__(self, scale: Scale, look: Look, outcomes: Sequence[int], deals: int) -> None:
        self.scale, self._look, self._outcomes, self._budget = scale, look, outcomes, deals
        self.outcome, self.direction = outcomes[0], 0
        self.effects: dict[float, Mean] = {}
        self._refused: set[float] = set()
        self._reaches: dict[tuple[float, int, float], list[float]] = {}

    def run(self) -> "Search":
        first = max(_FEWEST_DEALS, self._budget // _FIRST_LOOKS)
        self._try([self.scale.printed], first)
        self._reach_out(first)
        for share in (12, 3):
            if self.effects and not self.direction:
                # The two ends alone would look alike if the curve dipped between them.
                values = [min(self.effects), self.scale.printed, max(self.effects)]
                self._try(values, self._budget // share)
                self._find_direction()
        if self.direction:
            self._halve(first)
            second = max(first, self._budget // _SECOND_LOOKS)
            self._try(self._around(second)[::2], second)
            self._settle(second)
        return self

    def _try(self, values: Sequence[float], deals: int) -> None:
        for value in values:
            if value in self._refused or (value in self.effects and self.effects[value].n >= deals):
                continue
            if effect := self._look(value, deals):
                self.effects[value] = effect
            else:
                self._refused.add(value)

    def _point(self, value: float, outcome: int, alpha: float = ALPHA) -> Point:
        effect = self.effects[value]
        if (key := (value, effect.n, alpha)) not in self._reaches:
            self._reaches[key] = effect.half_width(alpha, counted=True).tolist()
        height = (self.direction or 1) * float(effect.value[outcome])
        return Point(value, height, self._reaches[key][outcome])

    def curve(self, alpha: float = ALPHA) -> list[Point]:
        """It rises, whichever the direction. A rough look counts only outside the closer ones."""
        values: list[float] = []
        for deals in sorted({effect.n for effect in self.effects.values()}, reverse=True):
            first, last = min(values, default=math.inf), max(values, default=-math.inf)
            alike = (value for value, effect in self.effects.items() if effect.n == deals)
            values += [value for value in alike if not first <= value <= last]
        return [self._point(value, self.outcome, alpha) for value in sorted(values)]

    def crossing(self, alpha: float = ALPHA) -> Crossing:
        return crossing(self.curve(alpha))

    @property
    def turns_back(self) -> bool:
        """Whether more is stronger here and weaker there, so that `crossing` would mislead."""
        points = [self._point(value, self.outcome) for value in sorted(self.effects)]
        falls = any(_rise(*pair) < -_SURE for pair in itertools.combinations(points, 2))
        found, printed = self.crossing(), self.scale.printed
        if found.low == math.inf:
            return falls or any(point.is_above for point in points)
        if found.high == -math.inf:
            return falls or any(point.is_below for point in points)
        return falls and any(
            printed < found.low if point.is_above else point.is_below and printed > found.high
            for point in points
            if point.value == printed
        )

    def _find_direction(self) -> None:
        """From the clearest pair so far, so a first impression that was mere luck is put right."""
        if len(self.effects) < 2:
            return
        rises = {}
        for outcome in self._outcomes:
            points = [self._point(value, outcome) for value in sorted(self.effects)]
            rises[outcome] = max(
                itertools.starmap(_rise, itertools.combinations(points, 2)), key=abs
            )
        # Points that have little to do with winning show in the wins far more than in the scores.
        clearest = max(map(abs, rises.values()))
        outcome = next(each for each in self._outcomes if abs(rises[each]) >= clearest / 2)
        if abs(rises[outcome]) > _SURE:
            # The points are turned by the direction so far.
            self.direction = (self.direction or _UP) * (1 if rises[outcome] > 0 else -1)
            self.outcome = outcome

    def _beyond(self, side: int) -> float | None:
        """The next value to try on this side, if any is left."""
        scale, furthest = self.scale, min if side == _DOWN else max
        edge = furthest(self.effects or self._refused)
        walls = [value for value in self._refused if side * value > side * edge]
        if walls:
            wall = min(walls, key=lambda value: abs(value - edge))
            value = scale.allowed((edge + wall) / 2)
        else:
            value = scale.allowed(edge + side * max(scale.stride, 2 * abs(edge - scale.printed)))
        return None if value in self.effects or value in self._refused else value

    def _open_sides(self) -> list[int]:
        """Those on which the answer could still lie beyond every value that was tried."""
        if not self.direction:
            return [_DOWN, _UP]
        found = self.crossing()
        side = _DOWN if found.high == -math.inf else _UP if found.low == math.inf else 0
        if side and self._beyond(side) is None:
            # Before no value is called fair, the other end must bear the direction out.
            return [-side]
        return [
            side for side, end in ((_DOWN, found.low), (_UP, found.high)) if end == side * math.inf
        ]

    def _reach_out(self, deals: int) -> None:
        while values := [v for side in self._open_sides() if (v := self._beyond(side)) is not None]:
            self._try(values, deals)
            self._find_direction()

    def _halve(self, deals: int) -> None:
        """Until the two values around the crossing are neighbours, or can't be told apart."""
        for _ in range(_MOST_HALVINGS):
            curve = self.curve()
            split = points_below(curve)
            if not 0 < split < len(curve) or _rise(*curve[split - 1 : split + 1]) < 1:
                return
            middle = self.scale.allowed((curve[split - 1].value + curve[split].value) / 2)
            self._try([middle], deals)

    def _best_guess(self) -> float:
        return min(max(self.effects), max(min(self.effects), self.crossing().value))

    def _spread(self, deals: int) -> float:
        """How far the interval should reach from the answer, with so many deals."""
        guess, points = (
            self._best_guess(),
            [self._point(v, self.outcome) for v in sorted(self.effects)],
        )
        pairs = list(itertools.combinations(points, 2))
        clear = [pair for pair in pairs if _rise(*pair) > 1] or [
            max(pairs, key=lambda p: _rise(*p))
        ]
        left, right = min(clear, key=lambda pair: sum((p.value - guess) ** 2 for p in pair))
        slope = max(right.height - left.height, left.reach) / (right.value - left.value)
        nearest = min(points, key=lambda point: abs(point.value - guess))
        return nearest.reach * math.sqrt(self.effects[nearest.value].n / deals) / slope

    def _around(self, deals: int) -> list[float]:
        guess, spread, allowed = self._best_guess(), self._spread(deals), self.scale.allowed
        low = min(allowed(guess, math.floor), allowed(guess - 1.3 * spread))
        high = max(allowed(guess, math.ceil), allowed(guess + 1.3 * spread))
        ends = min(self.effects), max(self.effects)
        return [min(ends[1], max(ends[0], v)) for v in (low, allowed((low + high) / 2), high)]

    def _settle(self, fewest: int) -> None:
        left = self._budget - sum(effect.n for effect in self.effects.values())
        values = sorted(set(self._around(max(fewest, left // 3))))
        played = sum(self.effects[value].n for value in values if value in self.effects)
        # Some games are kept back, since the interval may reach past these values.
        deals = max(fewest, int((left + played) / (len(values) + 0.8)))
        self._try(values, deals)
        for widening in range(_MOST_WIDENINGS):
            self._reach_out(fewest)
            found, step = self.crossing(), max(self.scale.unit, self._spread(deals) * 2**widening)
            more = [values[0] - step] * (found.low < values[0] - step / 4)
            more += [values[-1] + step] * (found.high > values[-1] + step / 4)
            values = sorted({*values, *map(self.scale.allowed, more)})
            self._try(values, deals)
        self._reach_out(deals)


def _rise(left: Point, right: Point) -> float:
    """In half-widths of the difference. It errs low, since the two share their deals."""
    return (right.height - left.height) / math.hypot(left.reach, right.reach)
