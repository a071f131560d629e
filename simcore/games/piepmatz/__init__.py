"""Piepmatz: songbirds jostle at a feeder for seeds, pairs and majorities."""

from simcore import Cards, End, Game, Search

from . import hidden, hints, narration, play, policies, probes, scoring
from .rules import Rules, card_counts, prepare
from .state import MAX_BIRDS, Chance, Move, State

GAME = Game(
    "piepmatz",
    title="Piepmatz",
    players=(2, 4),
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Move,
    chance=Chance,
    reset=play.reset,
    legal=play.legal,
    apply=play.apply,
    outcome=scoring.outcome,
    ends=(
        End("feeder_empty", "The feeder deck ran out"),
        End("birds_exhausted", "Every hand was empty"),
    ),
    length_unit="turns",
    card_counts=card_counts,
    max_actions=MAX_BIRDS,
    weights=policies.Weights,
    policies=policies.POLICIES,
    notes=policies.Notes,
    survey=policies.survey,
    rate=policies.rate,
    whim=policies.whim,
    hint=hints.hint,
    search=Search(budget=128, rollout="skilled", score_scale=5),
    resample=hidden.resample,
    observe=hidden.observe,
    action_kinds=probes.Kind,
    action_kind=probes.action_kind,
    cards=Cards(probes.card_names, probes.force_card),
    describe_openly=narration.describe_openly,
    describe_turn=narration.describe_turn,
    describe_table=narration.describe_table,
    score_parts=narration.score_parts,
    tiebreak="most pairs",
)
