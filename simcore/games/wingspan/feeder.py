"""The feeder and its dice."""

from simcore import Stream, below, count_bits, lowest_bit, tell

from .rules import Rules
from .state import PASS, REROLL, State

# Dice that nearly always match could otherwise be thrown for ever.
MOST_REROLLS_IN_A_ROW = 5


def throw_die(rules: Rules, stream: Stream) -> int:
    return rules.face_of_side[below(stream, rules.sides)]


def refill_feeder(state: State, rules: Rules, stream: Stream) -> None:
    for face in range(rules.faces):
        state.feeder[face] = 0
    thrown = 0
    for _ in range(rules.dice):
        face = throw_die(rules, stream)
        state.feeder[face] += 1
        thrown += 1 << 4 * face
    state.dice_inside = rules.dice
    tell("the feeder is thrown: {dice}", thrown)


def may_reroll(state: State, rules: Rules) -> bool:
    for face in range(rules.faces):
        if state.feeder[face]:
            return state.feeder[face] == state.dice_inside and state.rerolls < MOST_REROLLS_IN_A_ROW
    return False


def dice_showing(state: State, rules: Rules, foods: int) -> int:
    dice = 0
    for face in range(rules.faces):
        if rules.face_foods[face] & foods != 0:
            dice += state.feeder[face]
    return dice


def food_of_die(rules: Rules, action: int) -> int:
    foods = rules.face_foods[action >> 1]
    return lowest_bit(foods & foods - 1 if action & 1 else foods)


def die_options(state: State, rules: Rules, foods: int) -> int:
    options = 0
    for face in range(rules.faces):
        if state.feeder[face]:
            shown = rules.face_foods[face]
            second = shown & shown - 1
            options |= ((shown ^ second) & foods != 0) << 2 * face
            options |= (second & foods != 0) << 2 * face + 1
    return with_reroll(state, rules, options)


def with_reroll(state: State, rules: Rules, options: int) -> int:
    if not may_reroll(state, rules):
        return options
    return (options if options else 1 << PASS) | 1 << REROLL


def take_die(state: State, rules: Rules, face: int, food: int, stream: Stream) -> None:
    state.mats[state.actor].food[food] += 1
    state.foods_taken |= 1 << food
    state.feeder[face] -= 1
    state.dice_inside -= 1
    if state.dice_inside == 0:
        refill_feeder(state, rules, stream)


def plainest_face(state: State, rules: Rules, food: int) -> int:
    """A face in the feeder that gives this food, and a split one only if no other does."""
    found = -1
    for face in range(rules.faces):
        foods = rules.face_foods[face]
        if state.feeder[face] and foods >> food & 1 and (found < 0 or count_bits(foods) == 1):
            found = face
    return found


def hunt_with_dice(state: State, rules: Rules, foods: int, stream: Stream) -> bool:
    caught, thrown = False, 0
    for _ in range(rules.dice - state.dice_inside):
        face = throw_die(rules, stream)
        caught |= rules.face_foods[face] & foods != 0
        thrown += 1 << 4 * face
    tell("the dice outside the feeder are thrown: {dice}", thrown)
    return caught
