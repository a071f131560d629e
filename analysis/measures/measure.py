"""What a measure declares. Nothing about one is ever guessed from its name."""

import enum
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from analysis.measures.figures import FEWEST_DEALS, UNDECIDED, Figure
from simcore.engine.match import Match


class Unit(enum.Enum):
    SHARE = enum.auto()
    POINTS = enum.auto()
    LENGTH = enum.auto()
    COUNT = enum.auto()


@dataclass(frozen=True)
class Layout:
    """What decides which figures a match has. `members` is empty without a lineup."""

    players: int
    members: tuple[str, ...]
    ends: tuple[str, ...]
    counters: tuple[str, ...]

    @classmethod
    def of(cls, match: Match) -> "Layout":
        members = tuple(member.name for member in match.members) if match.lineup else ()
        ends = tuple(end.name for end in match.game.all_ends)
        return cls(match.players, members, ends, tuple(match.game.counters))


@dataclass(frozen=True)
class Average:
    """The mean of an expression over the stored games, with Student's interval.

    `values` gives one expression, or one for each group."""

    values: Callable[[Layout], pl.Expr | Mapping[str, pl.Expr]]

    def by_group(self, layout: Layout) -> Mapping[str, pl.Expr]:
        values = self.values(layout)
        return {"": values} if isinstance(values, pl.Expr) else values


@dataclass(frozen=True)
class ShareOfGames(Average):
    """An average of values from 0 to 1, whose interval is exact however few the games."""


@dataclass(frozen=True)
class LengthQuantile:
    share: float


@dataclass(frozen=True)
class WidestSeatGap:
    """The best seat's win share less the worst's."""


@dataclass(frozen=True)
class Counted:
    """One of the game's own counters, from totals over blocks of deals."""

    per_seat: bool


@dataclass(frozen=True)
class RealGames:
    """The playtests' mean of the measure named `of`, in the range of as many simulated games."""

    of: str


@dataclass(frozen=True)
class ByAnalysis:
    """An analysis works it out. `groups` is None where they are known only after playing.

    An `exact` interval holds however few the games."""

    groups: Sequence[str] | Callable[[Match], Sequence[str]] | None = ()
    exact: bool = False
    can_be_a_goal: bool = True


Method = Average | LengthQuantile | WidestSeatGap | Counted | RealGames | ByAnalysis


@dataclass(frozen=True)
class Measure:
    """A kind of figure in the summary.

    Attributes:
        name: As summary.csv and a study's targets have it.
        unit: What it is printed in.
        method: How it is worked out, and so its kind of interval.
        label: Its name in a sentence, or a function from a group to that. By default, `name`.
        caption: With one, the report lists the baseline's figures under it.
        tolerance: The least change that matters, as a number or a percentage of the baseline.
            By default, one percentage point for a share and 5% for the rest.
        interest: How much a designer cares that it changed. At 0, it needs a target to be told.
        topic: Figures of one topic would tell the same story. By default each group is its own.
        is_win_share: It is best understood beside an equal share.
        counts_events: A share of 0 means that none was seen.
    """

    name: str
    unit: Unit
    method: Method
    label: str | Callable[[str], str] = ""
    caption: str = ""
    tolerance: float | str | None = None
    interest: float = 0
    topic: str = ""
    is_win_share: bool = False
    counts_events: bool = True

    @property
    def is_share(self) -> bool:
        return self.unit is Unit.SHARE

    def in_words(self, group: str = "", versus: str = "") -> str:
        if callable(self.label):
            return self.label(group)
        details = ", ".join(part for part in (group, versus) if part and part != "all")
        name = self.label or self.name.replace("_", " ")
        return f"{name} ({details})" if details else name

    def withhold_if_too_few(self, figure: Figure) -> None:
        """A handful of deals says nothing of its own spread, and may show none at all."""
        method = self.method
        if figure.n >= FEWEST_DEALS or isinstance(method, RealGames):
            return
        if not (
            isinstance(method, ShareOfGames) or (isinstance(method, ByAnalysis) and method.exact)
        ):
            figure.low = figure.high = math.nan
        figure.diff_low = figure.diff_high = math.nan
        if figure.verdict:
            figure.verdict = UNDECIDED
