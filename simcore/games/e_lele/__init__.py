"""E Lele!: Go Fish with Hawaiian seabirds, their nesting habitats and the threats to them."""

from simcore import Cards, End, Game, Search

from . import (
    deck,
    hidden,
    hints,
    narration,
    options,
    play,
    policies,
    probes,
    scoring,
    table_view,
    weights,
)
from .cards import MAX_PLAYERS
from .rules import Rules
from .state import Chance, State, card_names

GAME = Game(
    "e_lele",
    title="E Lele!",
    players=(3, MAX_PLAYERS),
    rules=Rules,
    prepare=deck.prepare,
    state=State,
    chance=Chance,
    reset=play.reset,
    legal=options.legal,
    apply=play.apply,
    outcome=scoring.outcome,
    ends=(
        End("birdless", "The main pile was empty and a player had no bird"),
        End("stranded", "The main pile was empty and no pair could be laid any more"),
        End("round_limit", "The short game's last round was played"),
        End("capped", "Stopped at the safety cap on rounds", abnormal=True),
    ),
    length_unit="turns",
    card_counts=deck.card_counts,
    max_actions=options.MAX_OPTIONS,
    max_steps=play.MAX_MOVES,
    caveats=(
        "Pairs are laid at once, and threats and protections are played only after the asking;"
        " the rulebook allows both at any time in the turn.",
        "Random players waste most asks, so their games are far longer than people's.",
    ),
    weights=weights.Weights,
    policies=weights.POLICIES,
    notes=policies.View,
    survey=policies.survey,
    rate=policies.rate,
    whim=policies.whim,
    hint=hints.hint,
    search=Search(budget=64, rollout="skilled", score_scale=10),
    resample=hidden.resample,
    observe=hidden.observe,
    standing=probes.standing,
    action_kinds=probes.Move,
    action_kind=probes.action_kind,
    cards=Cards(card_names, probes.force_card, held="cards_drawn", played="cards_played"),
    describe=narration.describe,
    describe_openly=narration.describe_openly,
    describe_turn=table_view.describe_turn,
    describe_table=table_view.describe_table,
    score_parts=table_view.score_parts,
    words=narration.WORDS,
    census=narration.census,
)
