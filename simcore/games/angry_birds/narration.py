"""Moves and cards in words, and the count of components."""

from collections import Counter

from simcore import cards_in

from .play import power_asked_for
from .rules import DOUBLE, POWER_NAMES, Power, Rules
from .state import PASS, Phase, State, power_of, target_of

_BIRDS = ("red", "blue", "yellow", "black", "white")


def _kind(structure: int) -> str:
    if structure == DOUBLE:
        return "2X"
    return _BIRDS[structure - 1] if structure <= len(_BIRDS) else f"colour-{structure}"


def structure_name(rules: Rules, structure: int) -> str:
    return f"a {_kind(structure)}" + ("" if structure == DOUBLE else " bird")


def face_name(rules: Rules, face: int) -> str:
    return _kind(face + 1) if face < rules.structures.size else "wild"


def power_name(rules: Rules, power: int) -> str:
    return f"a {POWER_NAMES[power]}"


WORDS = {"structure": structure_name, "face": face_name, "power": power_name}


def describe(state: State, rules: Rules, action: int) -> str:
    castle = state.castles[state.actor]
    if state.phase == Phase.BUILD:
        return f"puts {structure_name(rules, action)} in position {castle.size + 1}"
    if state.phase == Phase.BEGIN:
        standing = ", ".join(_kind(card) for card in reversed(cards_in(castle)))
        return f"begins a turn, facing {standing or 'the King Pig'}"
    if state.phase == Phase.DISCARD:
        return f"discards {power_name(rules, action)}"
    if action == PASS:
        if state.phase == Phase.POWER:
            return "plays no power"
        return f"holds back {power_name(rules, power_asked_for(state))}"
    power, target = power_of(action), target_of(action)
    if power == Power.BOOM:
        return f"plays a Boom on position {castle.size - target}"
    on_whom = "" if target == state.actor else f" on Player {target + 1}"
    return f"plays {power_name(rules, power)}{on_whom}"


def census(state: State, rules: Rules) -> tuple[Counter[int], Counter[int]]:
    structures = Counter(cards_in(state.structure_deck, state.fallen, *state.castles))
    structures.update(dict(enumerate(state.unplaced.sum(axis=0))))
    powers = Counter(cards_in(state.power_deck, state.spent))
    powers.update(dict(enumerate(state.hands.sum(axis=0))))
    # A game can end on a discard, which leaves the phase as it was.
    if state.phase == Phase.DISCARD and state.actor >= 0:
        powers[state.incoming] += 1
    return +structures, +powers
