"""What is it worth to be dealt a card?

One unforced control serves every card. Half of the games go to all cards alike, and half to those
that then look strongest and weakest.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from analysis.measures import ordering
from analysis.measures.counters import counter_blocks
from analysis.measures.expressions import first_seats, of_player, score
from analysis.measures.figures import Figure, Party
from analysis.measures.intervals import ALPHA, Mean, jackknife
from analysis.measures.measure import ByAnalysis, Measure, Unit
from analysis.measures.summary import Summary
from analysis.questions.analysis import (
    AboutParty,
    Analysis,
    for_each_party,
    needs_a_result,
    played_by_each_party,
)
from analysis.questions.experiment import FOCUS, Experiment, effect_figure, figure_of
from analysis.runs.store import Job
from analysis.study.errors import StudyError
from simcore.common.places import AtKey
from simcore.engine.dealing import dealable_cards
from simcore.engine.loop import Seating
from simcore.engine.match import Match, Probe

_EXTREME_SHARE = 0.15
_FIRST_LOOK = 30
_RARELY_PLAYED = 0.05
_NO_HANDS = (
    "'cards' swaps a card into an opening hand, and this game's reset leaves the hands empty."
    " Give the game cards=Cards(names, force), with a force that hands a card over in its own way."
)


def _play(experiment: Experiment) -> list[Figure]:
    unforced = experiment.match(lineup=[experiment.player(name=FOCUS)], seating=Seating.DRAWN)
    unforced = experiment.runner.trainer.equipped(unforced)
    cards = dealable_cards(unforced)
    names = list(cards.values())
    if not names:
        raise StudyError(_NO_HANDS, AtKey("analyses"))
    at_each_end = math.ceil(_EXTREME_SHARE * len(names))
    first_deals = max(_FIRST_LOOK, experiment.games // 2 // (len(names) + 1))
    more_deals = first_deals + experiment.games // 2 // (min(len(names), 2 * at_each_end) + 1)
    control = experiment.job(unforced, more_deals)
    jobs = [
        experiment.job(replace(unforced, probe=Probe(forced_card=card)), first_deals)
        for card in cards
    ]
    experiment.play([control, *jobs])
    effects = _effects(experiment, jobs, control)
    extremes = _extremes(effects, at_each_end)
    longer = [replace(jobs[card], deals=more_deals) for card in extremes]
    experiment.play(longer)
    for card, effect in zip(extremes, _effects(experiment, longer, control), strict=True):
        effects[card] = effect
    # A card is looked at twice at most, and its first look decides whether there is a second.
    plain, adjusted = ALPHA / 2, ALPHA / 2 / len(names)
    usual_score = float(experiment.mean(control, [score(0)]).value[0])
    figures = []
    for name, effect in zip(names, effects, strict=True):
        on_wins = effect_figure(effect[0], plain, adjusted, measure="card_effect", group=name)
        if experiment.contest.can_be_won:
            figures.append(on_wins)
        figure = effect_figure(effect[1], plain, adjusted, measure="card_score_effect", group=name)
        figure.judge(experiment.study.tolerances.of(figure.measure, name, usual_score))
        if experiment.contest.has_scores:
            figures.append(figure)
    return [*figures, *_play_rates(experiment, control)]


def _outcomes(experiment: Experiment) -> list[pl.Expr]:
    """The focus player's win share, and their score less the other sides' mean, if any."""
    own = of_player(FOCUS, [score(seat) for seat in range(experiment.players)])
    if experiment.contest.is_common:
        return [experiment.focus_share, own]
    scores = [score(seat) for seat in first_seats(experiment.contest)]
    others = (pl.sum_horizontal(scores) - own) / (len(scores) - 1)
    return [experiment.focus_share, own - others]


def _effects(experiment: Experiment, jobs: list[Job], control: Job) -> list[Mean]:
    return [experiment.paired(job, control, _outcomes(experiment)) for job in jobs]


def _extremes(effects: list[Mean], at_each_end: int) -> list[int]:
    values = np.array([effect.value for effect in effects])
    errors = np.array([effect.error for effect in effects]).mean(axis=0)
    order = np.argsort((values / np.maximum(errors, 1e-12)).sum(axis=1), kind="stable")
    return sorted({*order[:at_each_end].tolist(), *order[-at_each_end:].tolist()})


def _play_rates(experiment: Experiment, control: Job) -> Iterator[Figure]:
    cards = control.match.game.cards
    if not cards or not cards.held or not cards.played:
        return
    totals = sum(window.totals for window in experiment.runner.store.windows(control, ["game"]))
    labels, blocks = counter_blocks(control.match, np.asarray(totals))
    places = {label: at for at, label in enumerate(labels)}
    for name in cards.names(control.match.rules):
        columns = [places.get((counter, "all", name), -1) for counter in (cards.played, cards.held)]
        counts = blocks[: control.deals, columns]
        if -1 in columns or not counts[:, 1].any():
            continue
        rate = jackknife(
            lambda sums: sums[0] / sums[1], counts, control.deals, control.match.has_learners
        )
        seats = experiment.players if control.match.game.counters[cards.held].per_seat else 1
        times_held = max(1, round(counts[:, 1].sum() * seats))
        low, high = replace(rate, n=times_held).interval(counted=True)
        yield figure_of(rate, (np.clip(low, 0, None), high), measure="card_play_rate", group=name)


@dataclass(frozen=True)
class CardStrengths(AboutParty):
    """`measure` is the one that the cards are ranked by.

    `strongest` and `weakest` have every card that could be so, the likeliest first."""

    measure: str
    cards: int
    above_average: int
    below_average: int
    strongest: list[Figure]
    weakest: list[Figure]
    tiers: int
    rarely_played: list[str]


def _pairs_told_apart(effects: list[Figure]) -> int:
    return sum(best - 1 for best, _ in ordering.possible_ranks(effects).values())


def _conclude(summary: Summary, party: Party) -> CardStrengths:
    """By win share, or by score margin where that tells more pairs of cards apart."""
    by_measure = (summary.select(name, party) for name in ("card_effect", "card_score_effect"))
    effects = max(filter(None, by_measure), key=_pairs_told_apart)
    rates = summary.select("card_play_rate", party)
    return CardStrengths(
        party,
        effects[0].measure,
        len(effects),
        sum(effect.diff_low > 0 for effect in effects),
        sum(effect.diff_high < 0 for effect in effects),
        *ordering.contenders(effects),
        len(ordering.tiers(effects)),
        [rate.group for rate in rates if rate.high < _RARELY_PLAYED],
    )


def _names(match: Match) -> list[str]:
    return list(match.game.cards.names(match.rules)) if match.game.cards else []


ANALYSIS = Analysis(
    "cards",
    position=4,
    measures=[
        Measure(
            "card_effect",
            Unit.SHARE,
            ByAnalysis(_names),
            applies=lambda layout: layout.contest.can_be_won,
        ),
        Measure(
            "card_score_effect",
            Unit.POINTS,
            ByAnalysis(_names),
            applies=lambda layout: layout.contest.has_scores,
        ),
        Measure("card_play_rate", Unit.SHARE, ByAnalysis(_names)),
    ],
    play=played_by_each_party("cards", _play),
    finding=CardStrengths,
    conclude=for_each_party(_conclude),
    needs="cards",
    objection=needs_a_result,
)
