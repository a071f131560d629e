"""Wingspan: attract birds to three habitats, whose powers feed the next birds."""

from simcore import End, Game, Search
from simcore.kit.game import DrawnCards

from . import (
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
from .rules import Rules, card_counts, prepare
from .state import Chance, State, bird_names
from .terms import HABITATS, MAX_BIRDS

GAME = Game(
    "wingspan",
    title="Wingspan",
    players=(2, 5),
    rules=Rules,
    prepare=prepare,
    state=State,
    chance=Chance,
    reset=play.reset,
    legal=options.legal,
    apply=play.apply,
    outcome=scoring.outcome,
    ends=(End("rounds_done", "The last round was played"),),
    length_unit="turns",
    card_counts=card_counts,
    max_actions=HABITATS * (MAX_BIRDS + 1),
    # 400 turns of some 50 dice, each rerolled as often as is allowed, stay well below this.
    max_steps=200_000,
    caveats=(
        "The mat's numbers, the goals and the bonus cards come from players' transcriptions, not"
        " from the components.",
        "The scripted players value a bird by its power's average effect. They don't look for"
        " combinations or block opponents, so birds that shine in combination are underrated.",
    ),
    weights=weights.Weights,
    policies=weights.POLICIES,
    notes=policies.Notes,
    survey=policies.survey,
    rate=policies.rate,
    whim=policies.whim,
    hint=hints.hint,
    search=Search(budget=64, rollout="skilled", score_scale=12),
    resample=hidden.resample,
    observe=hidden.observe,
    standing=scoring.standing,
    action_kinds=probes.Move,
    action_kind=probes.action_kind,
    cards=DrawnCards(
        bird_names,
        probes.force_card,
        held="bird_seen",
        played="bird_played",
        opening=probes.opening_birds,
        is_a_draw=probes.is_a_draw,
        stack=probes.stack,
    ),
    describe=narration.describe,
    describe_openly=narration.describe_openly,
    describe_turn=table_view.describe_turn,
    describe_table=table_view.describe_table,
    score_parts=table_view.score_parts,
    tiebreak="most food left",
    words=narration.WORDS,
    census=narration.census,
)
