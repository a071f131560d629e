"""Birdy Call: everyone calls at once to find their birds' mates, and the most eggs win."""

from simcore import Cards, End, Game, Search

from . import ending, hidden, narration, play, policies, probes
from .rules import MAX_HAND, MAX_PLAYERS, MAX_STEPS, Rules, card_counts, kinds_in_play, prepare
from .state import Chance, State

GAME = Game(
    "birdy_call",
    title="Birdy Call",
    players=(3, MAX_PLAYERS),
    seats_alike=True,
    rules=Rules,
    prepare=prepare,
    state=State,
    chance=Chance,
    reset=play.reset,
    legal=play.legal,
    apply=play.apply,
    outcome=ending.outcome,
    ends=(
        End("eggs_gone", "The egg supply ran out"),
        End("stalled", "No card could ever leave a hand again", abnormal=True),
        End("capped", "The clock passed max_seconds", abnormal=True),
    ),
    length_unit="seconds",
    whole_length=False,
    card_counts=card_counts,
    max_actions=MAX_HAND + MAX_PLAYERS + 1,
    max_steps=MAX_STEPS,
    length_caveat="The clock is uncalibrated: with the usual timings a game takes 2 to 3 minutes,"
    " where a review gives 10 to 15. Use lengths to compare variants, not to predict playing time,"
    " or fit them to your playtests with birdsim calibrate.",
    caveats=(
        "The usual values of the traits (pace, hearing, watching, confusion, reaction) were not"
        " measured on people.",
    ),
    weights=policies.Weights,
    policies=policies.POLICIES,
    notes=policies.Notes,
    survey=policies.survey,
    rate=policies.rate,
    whim=policies.whim,
    search=Search(budget=200, rollout="skilled", score_scale=2),
    resample=hidden.resample,
    observe=hidden.observe,
    standing=ending.standing,
    action_kinds=probes.Move,
    action_kind=probes.action_kind,
    cards=Cards(kinds_in_play, probes.force_card, held="cards_held", played="cards_played"),
    describe=narration.describe,
    describe_openly=narration.describe_openly,
    describe_table=narration.describe_table,
    score_parts=narration.score_parts,
    tiebreak="fewest cards in hand",
    words=narration.WORDS,
    census=narration.census,
)
