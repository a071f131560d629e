"""The turns, the table and the scores in words, for replays."""

from collections.abc import Iterator

from simcore import TABLE, Pile, cards_in

from .mat import bird_at
from .narration import bird_name, food_names
from .rules import Rules
from .scoring import bird_points, bonus_count, bonus_payout
from .state import Mat, Phase, State
from .terms import COLUMNS, FOOD_NAMES, HABITAT_NAMES


def describe_turn(state: State, rules: Rules) -> tuple[str, int]:
    if state.opening:
        return "Opening hands", TABLE
    if state.phase == Phase.ROUND_END:
        return f"End of round {state.round + 1}", state.active
    if state.phase == Phase.GAME_END:
        return "End of the game", state.active
    return f"Turn {state.length + 1:.0f}, round {state.round + 1}", state.active


def describe_table(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, object]]:
    if seat == TABLE:
        faces = [face for face in range(rules.faces) for _ in range(state.feeder[face])]
        yield "feeder", ", ".join(food_names(rules.face_foods[face]) for face in faces)
        yield "tray", _birds(rules, state.tray) or "empty"
        yield "goal", rules.goals.rows[state.goals[state.round]].name
        later = state.goals[state.round + 1 : rules.turns.size]
        yield "later goals", ", then ".join(rules.goals.rows[goal].name for goal in later)
        yield "deck", state.deck.size
        return
    mat = state.mats[seat]
    food = [f"{count} {name}" for count, name in zip(mat.food, FOOD_NAMES, strict=True) if count]
    bonus_cards = cards_in(state.bonus_cards[seat], state.bonus_offers[seat])
    yield "action cubes left", mat.cubes
    yield "food", ", ".join(food) or "none"
    yield "hand", _birds(rules, state.hands[seat]) or "empty"
    for row, habitat in enumerate(HABITAT_NAMES):
        yield habitat, _row(mat, rules, row)
    yield "bonus", ", ".join(rules.bonus_cards.rows[card].name for card in bonus_cards)
    yield "goal points", mat.goal_points or ""


def _birds(rules: Rules, pile: Pile) -> str:
    return ", ".join(bird_name(rules, card) for card in pile)


def _row(mat: Mat, rules: Rules, row: int) -> str:
    slots = range(row * COLUMNS, row * COLUMNS + mat.sizes[row])
    return ", ".join(_bird_on_the_mat(mat, rules, slot) for slot in slots)


def _bird_on_the_mat(mat: Mat, rules: Rules, slot: int) -> str:
    bird = bird_at(mat, rules, slot)
    held = [f"{mat.eggs[slot]}/{bird.egg_limit} eggs"]
    if mat.caches[slot]:
        held.append(f"{mat.caches[slot]} cached")
    if mat.tucks[slot]:
        held.append(f"{mat.tucks[slot]} tucked")
    return f"{bird.name} ({', '.join(held)})"


def score_parts(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, int]]:
    mat = state.mats[seat]
    if rules.starting_points[seat]:
        yield "starting points", rules.starting_points[seat]
    yield f"birds ({sum(mat.sizes)})", bird_points(mat, rules)
    for card in state.bonus_cards[seat]:
        bonus, count = rules.bonus_cards.rows[card], bonus_count(state, rules, seat, card)
        yield f"the bonus card {bonus.name}, which counts {count}", bonus_payout(bonus, count)
    by_round = state.counters.goal_points_by_round[seat, : rules.turns.size]
    yield f"goals ({' + '.join(map(str, by_round))})", mat.goal_points
    yield f"eggs ({mat.egg_total})", mat.egg_total * rules.points_per_egg
    yield f"cached food ({mat.cached})", mat.cached * rules.points_per_cache
    yield f"tucked cards ({mat.tucked})", mat.tucked * rules.points_per_tuck
