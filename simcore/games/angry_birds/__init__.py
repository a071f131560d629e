"""The Angry Birds card game: roll down your castle, hinder the others, flick at the King Pig."""

from simcore import Cards, End, Game, Search

from . import hidden, narration, play, policies, probes, setup
from .rules import (
    MAX_CASTLE_SIZE,
    MAX_PLAYERS,
    MAX_STRUCTURES,
    MAX_TURNS,
    Rules,
    card_counts,
    face_name,
    powers_in_play,
    prepare,
)
from .state import Chance, Move, State

# Its beginning, each opponent's No Launch, rounds of re-rolls that shrink by a player each time,
# a discard and a power.
_MOST_MOVES_IN_A_TURN = 1 + (MAX_PLAYERS - 1) + sum(range(MAX_PLAYERS + 1)) + 2

GAME = Game(
    "angry_birds",
    title="Angry Birds card game",
    players=(2, MAX_PLAYERS),
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Move,
    chance=Chance,
    reset=setup.reset,
    legal=play.legal,
    apply=play.apply,
    outcome=play.outcome,
    ends=(
        End("king_pig", "The King Pig was toppled"),
        End("capped", "Nobody had toppled the King Pig after max_turns", abnormal=True),
    ),
    length_unit="turns",
    card_counts=card_counts,
    max_actions=2 * MAX_PLAYERS + MAX_STRUCTURES,
    max_steps=MAX_PLAYERS * MAX_CASTLE_SIZE + MAX_TURNS * _MOST_MOVES_IN_A_TURN,
    caveats=(
        "The rulebook gives the sizes of the two decks but not their make-up, which is assumed.",
        "The flick at the King Pig is a fixed chance for each player, and was not measured.",
        "Each player may play one power a turn, and a No Launch only before the turn begins.",
    ),
    weights=policies.Weights,
    policies=policies.POLICIES,
    rate=policies.rate,
    search=Search(budget=200, rollout="skilled"),
    resample=hidden.resample,
    observe=hidden.observe,
    standing=probes.standing,
    action_kinds=probes.Choice,
    action_kind=probes.action_kind,
    cards=Cards(powers_in_play, probes.force_power, held="powers_drawn", played="powers_played"),
    describe_openly=narration.describe_openly,
    describe_turn=narration.describe_turn,
    describe_table=narration.describe_table,
    score_parts=narration.score_parts,
    words={"face": face_name},
)
