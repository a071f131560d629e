"""Piepmatz: songbirds jostle at a feeder for seeds, pairs and majorities."""

from simcore import Cards, End, Game, Search

from . import hidden, narration, play, policies, probes, scoring
from .rules import MAX_SPECIES, MAX_STRENGTH, Rules, prepare
from .state import Chance, State

GAME = Game(
    "piepmatz",
    title="Piepmatz",
    players=(2, 4),
    rules=Rules,
    prepare=prepare,
    state=State,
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
    max_actions=MAX_SPECIES * MAX_STRENGTH * 2,
    weights=policies.Weights,
    policies=policies.POLICIES,
    notes=policies.Notes,
    survey=policies.survey,
    rate=policies.rate,
    whim=policies.whim,
    search=Search(budget=128, rollout="skilled", score_scale=5),
    resample=hidden.resample,
    observe=hidden.observe,
    action_kinds=probes.Move,
    action_kind=probes.action_kind,
    cards=Cards(probes.card_names, probes.force_card),
    describe=narration.describe,
    words=narration.WORDS,
    census=narration.census,
)
