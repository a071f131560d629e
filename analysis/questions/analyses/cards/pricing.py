"""A card's fair value: what its column must say for its effect to be an average card's."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from analysis.measures.figures import UNDECIDED, Figure
from analysis.measures.intervals import ALPHA, Mean
from analysis.questions.analyses.cards.play_rates import play_rates
from analysis.questions.analyses.cards.searching import Scale, Search
from analysis.questions.analyses.cards.trials import SCORE, WINS, Dealer, Trial
from analysis.questions.experiment import figure_of
from analysis.study.cards import blanks_in, filled_in
from analysis.study.errors import StudyError
from simcore.common.errors import UserError
from simcore.common.places import Phrase
from simcore.engine.match import Match
from simcore.kit.settings import RuleError

TOO_STRONG, TOO_WEAK, FAIR = "too strong", "too weak", "fair"
NO_DIFFERENCE, NOT_MEASURED, BOTH_WAYS = "no difference", "not measured", "works both ways"
CURVES = {WINS: "priced_effect", SCORE: "priced_score_effect"}
_STEPS_IN_A_STRIDE = 100
# An interval is narrow enough to call a card fair within this share of the column's spread.
_NARROW = 0.25


def price(dealer: Dealer, games: int) -> list[Figure]:
    cards = dealer.named(dealer.experiment.study.cards.priced)
    pricings = (_Pricing(dealer, card, cards) for card in cards)
    return [figure for each in pricings for figure in each.figures(games // len(cards))]


class _Pricing:
    """Of one card, `among` all that are priced. The others stay as they are printed."""

    def __init__(self, dealer: Dealer, card: int, among: list[int]) -> None:
        self._dealer, self._card, self._among = dealer, card, among
        self._study, self._name = dealer.experiment.study, dealer.cards[card].name
        self._table, self._column = self._study.cards.table, self._study.cards.column
        rows = self._study.baseline.value_of(self._table)
        self._rows = filled_in(rows, self._column, self._study.cards.blanks)
        table: Any = self._study.game.rule_settings[self._table]
        self._setting = table.columns[self._column]
        self._odds = self._odds_of_others()
        self._trials: dict[float, Trial] = {}

    def _odds_of_others(self) -> tuple[int, ...]:
        """New cards must not set each other's standard, unless little else is left to set it."""
        odds = self._dealer.cards[self._card].odds
        rest = tuple(0 if card in self._among else copies for card, copies in enumerate(odds))
        if 2 * sum(map(bool, rest)) >= sum(map(bool, odds)):
            return rest
        return tuple(0 if card == self._card else copies for card, copies in enumerate(odds))

    def _scale(self) -> Scale:
        setting, values = self._setting, [row[self._column] for row in self._rows]
        printed = next(row[self._column] for row in self._rows if row["name"] == self._name)
        stride = statistics.pstdev(values) or abs(printed) / 2
        if setting.kind == "int":
            return Scale(printed, setting.low, setting.high, 1, max(1, round(stride)))
        stride = stride or (setting.high - setting.low) / _STEPS_IN_A_STRIDE or 1
        unit = 10.0 ** math.floor(math.log10(stride / _STEPS_IN_A_STRIDE))
        return Scale(printed, setting.low, setting.high, unit, stride)

    def _match_at(self, value: float) -> Match | None:
        """None if the game refuses that value, or takes it for a blank that means another."""
        cell = {self._column: round(value) if self._setting.kind == "int" else float(value)}
        rows = [row | cell if row["name"] == self._name else row for row in self._rows]
        usual = self._dealer.untrained
        match = replace(usual, changes={**usual.changes, self._table: rows})
        try:
            _ = match.rules
        except RuleError:
            return None
        if self._name in blanks_in(match, self._table, self._column):
            return None
        # A value can take a card out of play, and with that change the cards' numbers.
        assert match.game.cards
        if match.game.cards.names(match.rules) != match.game.cards.names(self._dealer.alone.rules):
            return None
        return self._dealer.experiment.runner.trainer.equipped(match)

    def _look(self, value: float, deals: int) -> Mean | None:
        try:
            if not any(self._odds) or (match := self._match_at(value)) is None:
                return None
            trial = self._trials[value] = self._dealer.trial(self._card, deals, match, self._odds)
            self._dealer.experiment.play(trial.jobs, f"Pricing {self._name}")
        except UserError as error:
            where = Phrase(f"trying {value:g} as the {self._column} of {self._name}")
            raise StudyError.of(error, where) from None
        return self._dealer.effect(trial)

    def figures(self, games: int) -> Iterator[Figure]:
        experiment = self._dealer.experiment
        can_serve = {SCORE: experiment.contest.has_scores, WINS: experiment.contest.can_be_won}
        outcomes = [outcome for outcome, can in can_serve.items() if can]
        games_a_deal = 3 if self._dealer.cards[self._card].route.later else 2
        search = Search(self._scale(), self._look, outcomes, games // games_a_deal).run()
        fair = self._fair_value(search)
        yield fair
        closest = [point.value for point in search.curve()]
        for value in sorted(search.effects) if fair.verdict == BOTH_WAYS else closest:
            effect = search.effects[value][search.outcome]
            label = {"measure": CURVES[search.outcome], "versus": f"{value:.12g}"}
            yield figure_of(effect, effect.interval(counted=True), group=self._name, **label)
        if not math.isnan(fair.estimate):
            nearest = min(search.effects, key=lambda value: abs(value - fair.estimate))
            trial = self._trials[nearest]
            job = trial.alone or trial.usual
            yield from play_rates(experiment, job, [self._name], "fair_play_rate")

    def _fair_value(self, search: Search) -> Figure:
        """If it lies beyond the values that can be played, `low` or `high` has the last of them."""
        deals = max((effect.n for effect in search.effects.values()), default=0)
        unknown: dict[str, Any] = dict.fromkeys(("estimate", "low", "high"), math.nan)
        figure = Figure(measure="fair_value", group=self._name, n=deals, **unknown)
        if not search.direction:
            figure.verdict = NO_DIFFERENCE if len(search.effects) > 1 else NOT_MEASURED
            return figure
        if search.turns_back:
            figure.verdict = BOTH_WAYS
            return figure
        least, most, printed = min(search.effects), max(search.effects), search.scale.printed
        found, for_all = search.crossing(), search.crossing(ALPHA / len(self._among))
        if found.high == -math.inf or found.low == math.inf:
            figure.low, figure.high = (most, math.nan) if found.low > 0 else (math.nan, least)
            figure.verdict = TOO_WEAK if search.direction * found.value > 0 else TOO_STRONG
            return figure
        figure.estimate, figure.low, figure.high = (min(most, max(least, x)) for x in found)
        figure.diff, figure.diff_low, figure.diff_high = (
            min(most, max(least, x)) - printed for x in for_all
        )
        figure.verdict = self._verdict(figure, search)
        return figure

    def _verdict(self, figure: Figure, search: Search) -> str:
        scale, tolerances = search.scale, self._study.tolerances
        slack = scale.unit / 2 if self._setting.kind == "int" else _NARROW * scale.stride / 5
        if tolerances.given.keys() & {figure.measure, figure.key}:
            slack = max(scale.unit / 2, tolerances.of_change(figure))
        is_sure = figure.diff_low > 0 or figure.diff_high < 0
        if is_sure and abs(figure.diff) > slack:
            return TOO_WEAK if search.direction * figure.diff > 0 else TOO_STRONG
        is_narrow = (figure.high - figure.low) / 2 <= max(slack, scale.unit, _NARROW * scale.stride)
        is_near = abs(figure.diff) <= slack or figure.low <= scale.printed <= figure.high
        return FAIR if is_narrow and is_near else UNDECIDED
