"""One pass over a job's games, beside the baseline's, and the summary rows that come of it."""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from analysis.measures.counters import block_sizes, counter_blocks
from analysis.measures.deals import Deals, by_deal, margin, standard_measures
from analysis.measures.figures import QUANTILES, SHARES_OF_GAMES, Figure
from analysis.measures.histogram import Histogram, bootstrap_interval
from analysis.measures.intervals import ALPHA, Mean, Moments, mean_of_blocks
from analysis.measures.seat_gap import Seats, gap_change_interval, gap_interval
from analysis.runs.store import Job, Store
from simcore.engine.loop import BLOCKS
from simcore.kit.records import Array

# Below this, a measure that has never varied may only have been lucky.
_DEALS_TO_TRUST_A_CONSTANT = 1000
# A baseline of up to this many values stays in memory; a larger one is read again for each variant.
_VALUES_KEPT = 8_000_000


class Tally:
    """With a `baseline`, which has the same deals, the differences from it are tallied too."""

    def __init__(self, store: Store, job: Job, baseline: "Tally | None" = None) -> None:
        self.job, self.baseline, self._store = job, baseline, store
        self._measures = standard_measures(job.match)
        self._labels = list(self._measures)
        self._moments, self._differences = Moments(), Moments()
        self._products: Any = 0.0
        self._products_with_baseline: Any = 0.0
        self._totals: Any = 0
        self._kept: list[Array] | None = None
        self.lengths, self.scores, self.margins = Histogram(BLOCKS), Histogram(), Histogram()
        self.notable: dict[str, dict[str, float]] = {}
        if baseline is None and job.deals * len(self._labels) <= _VALUES_KEPT:
            self._kept = []
        against: Iterable[Any] = baseline._values() if baseline else itertools.repeat(None)
        for deals, paired in zip(self._read(), against, strict=baseline is not None):
            self._add(deals, paired)

    def _read(self) -> Iterator[Deals]:
        return by_deal(self._store, self.job, list(self._measures.values()))

    def _values(self) -> Iterable[Array]:
        return self._kept or (deals.values for deals in self._read())

    def _add(self, deals: Deals, paired: Array | None) -> None:
        players, games = self.job.match.players, deals.games
        shares = deals.values[:players]
        self._moments.add(deals.values)
        self._products = self._products + np.einsum("in,jn->ij", shares, shares)
        self._totals = self._totals + deals.totals
        self.lengths.add(games["length"].to_numpy(), games["deal"].to_numpy())
        self._note_games(deals)
        if self._kept is not None:
            self._kept.append(deals.values)
        if paired is None:
            scores = np.array([games[f"score_{seat + 1}"].to_numpy() for seat in range(players)])
            self.scores.add(scores.ravel())
            self.margins.add(games.select(margin(players)).to_series().to_numpy())
        else:
            self._differences.add(deals.values - paired)
            products = np.einsum("in,jn->ij", shares, paired[:players])
            self._products_with_baseline = self._products_with_baseline + products

    def _note_games(self, deals: Deals) -> None:
        """Keep the numbers of a typical game, the longest, and the first with each bad end."""
        games, ends = deals.games, self.job.match.game.all_ends
        lengths, codes = games["length"].to_numpy(), games["end"].to_physical().to_numpy()

        def note(kind: str, figure: Any) -> None:
            self.notable[kind] = {
                "game": games["game"][int(figure)],
                "length": float(lengths[figure]),
            }

        if "typical" not in self.notable:
            usual = codes[:1000] == np.bincount(codes[:1000]).argmax()
            distance = np.abs(lengths[:1000] - self.lengths.quantile(0.5))
            note("typical", np.where(usual, distance, np.inf).argmin())
        if lengths.max() > self.notable.get("longest", {"length": -math.inf})["length"]:
            note("longest", lengths.argmax())
        for code, end in enumerate(ends):
            if end.abnormal and f"end.{end.name}" not in self.notable and (codes == code).any():
                note(f"end.{end.name}", (codes == code).argmax())

    def figures(self, alpha: float = ALPHA, plain_alpha: float = ALPHA) -> list[Figure]:
        """`alpha` is for the differences, and `plain_alpha` for the estimates themselves."""
        figures = [*self._mean_rows(alpha, plain_alpha), *self._quantile_rows(alpha, plain_alpha)]
        figures += [self._gap_row(alpha, plain_alpha), *self._counter_rows(alpha, plain_alpha)]
        if self.baseline and self.baseline.job.key == self.job.key:
            # The very same games: there is no sampling doubt to state.
            for figure in figures:
                figure.diff = figure.diff_low = figure.diff_high = 0.0
        for figure in figures:
            figure.withhold_if_too_few()
        return figures

    def _mean_rows(self, alpha: float, plain_alpha: float) -> list[Figure]:
        shares = np.array([measure in SHARES_OF_GAMES for measure, _ in self._labels])
        mean = self._moments.mean()
        plain = mean.interval(plain_alpha, _unseen_step(mean, mean.value))
        low, high = np.where(shares, mean.share_interval(plain_alpha), plain)
        figures = _figures([(*label, "") for label in self._labels], mean, low, high)
        if self.baseline:
            change = self._differences.mean()
            steps = np.where(shares, 1, _unseen_step(change, mean.value))
            _set_differences(figures, change, alpha, steps)
        return figures

    @functools.cached_property
    def _resampled(self) -> dict[str, Array]:
        deals, seed = self.job.deals, self.job.match.seed
        return {m: self.lengths.resampled_quantiles(p, deals, seed) for m, p in QUANTILES.items()}

    def _quantile_rows(self, alpha: float, plain_alpha: float) -> Iterator[Figure]:
        deals, baseline = self.job.deals, self.baseline
        for measure, share in QUANTILES.items():
            low, high = self.lengths.quantile_interval(share, deals, plain_alpha)
            value = self.lengths.quantile(share)
            figure = Figure(measure=measure, estimate=value, low=low, high=high, n=deals)
            if baseline:
                figure.diff = value - baseline.lengths.quantile(share)
                resampled = self._resampled[measure] - baseline._resampled[measure]
                low, high = bootstrap_interval(figure.diff, resampled, deals, alpha)
                if low == high and deals < _DEALS_TO_TRUST_A_CONSTANT:
                    least, most = baseline.lengths.quantile_interval(share, deals, plain_alpha)
                    low, high = figure.low - most, figure.high - least
                blur = self.lengths.resolution(max(value, figure.reference))
                figure.diff_low, figure.diff_high = low - blur, high + blur
                if math.isnan(figure.low + figure.high):
                    # Resampling can't reach a tail that the games themselves have not.
                    figure.diff_low = figure.diff_high = math.nan
            yield figure

    @functools.cached_property
    def _seats(self) -> Seats:
        shares = self._moments.mean().value[: self.job.match.players]
        return Seats(shares, self._products, self.job.deals)

    def _gap_row(self, alpha: float, plain_alpha: float) -> Figure:
        seats = self._seats
        low, high = gap_interval(seats, plain_alpha)
        figure = Figure(measure="seat_gap", estimate=seats.gap, low=low, high=high, n=seats.n)
        if self.baseline:
            before, products = self.baseline._seats, self._products_with_baseline
            figure.diff = seats.gap - before.gap
            figure.diff_low, figure.diff_high = gap_change_interval(seats, before, products, alpha)
        return figure

    @functools.cached_property
    def _counters(self) -> tuple[list[tuple[str, str, str]], Array]:
        return counter_blocks(self.job.match, self._totals)

    def _counter_rows(self, alpha: float, plain_alpha: float) -> list[Figure]:
        (labels, blocks), sizes = self._counters, block_sizes(self.job.deals)
        if not labels:
            return []
        declared, mean = self.job.match.game.counters, mean_of_blocks(blocks, sizes)
        low, high = mean.interval(plain_alpha, counted=True)
        low = np.where(blocks.min(axis=0) >= 0, low.clip(0), low)
        shares = np.flatnonzero([declared[name].role == "share" for name, _, _ in labels])
        low[shares], high[shares] = mean[shares].share_interval(plain_alpha)
        figures = _figures(labels, mean, low, high)
        if self.baseline:
            # Labels follow the rules, so a variant may have some that the baseline lacks.
            old_labels, old_blocks = self.baseline._counters
            places = {label: at for at, label in enumerate(old_labels)}
            shared = [at for at, label in enumerate(labels) if label in places]
            change = blocks[:, shared] - old_blocks[:, [places[labels[at]] for at in shared]]
            _set_differences(
                [figures[at] for at in shared], mean_of_blocks(change, sizes), alpha, True
            )
        return figures


def _unseen_step(mean: Mean, size: Array) -> Array:
    """How far off a game not yet seen is taken to be, for a measure that has never varied."""
    step = np.maximum(1, np.abs(size))
    return np.where((mean.error < 1e-12 * step) & (mean.n < _DEALS_TO_TRUST_A_CONSTANT), step, 0)


def _figures(
    labels: list[tuple[str, str, str]], mean: Mean, low: Array, high: Array
) -> list[Figure]:
    numbers = zip(labels, mean.value.tolist(), low.tolist(), high.tolist(), strict=True)
    return [
        Figure(measure=name, group=group, versus=versus, estimate=value, low=lo, high=hi, n=mean.n)
        for (name, group, versus), value, lo, hi in numbers
    ]


def _set_differences(figures: list[Figure], change: Mean, alpha: float, counted: Any) -> None:
    columns = (change.value, *change.interval(alpha, counted))
    for figure, numbers in zip(figures, np.transpose(columns).tolist(), strict=True):
        figure.diff, figure.diff_low, figure.diff_high = numbers
        if figure.measure in SHARES_OF_GAMES:
            figure.diff_low, figure.diff_high = np.clip(numbers[1:], -1, 1).tolist()
