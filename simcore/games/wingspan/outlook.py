"""How a scripted player sees the position: what food, eggs, cards, goals and bonus cards are worth.

It is worked out afresh for each decision, from what the player may know."""

import math

import numpy as np

from simcore import Record, array, count_bits, lowest_bit

from .birds import Bird
from .bonus_cards import BonusCard
from .goals import MOST_ON_BLUE, goal_count, goal_of, goal_slots
from .mat import bird_at, eggs_on, occupied, row_slots
from .rules import Rules
from .scoring import birds_counted, bonus_count, bonus_payout, shortest_row
from .state import Mat, State
from .terms import (
    COLUMNS,
    FOODS,
    HABITATS,
    MAX_BONUS_HELD,
    MAX_COST,
    MAX_PLAYERS,
    MAX_ROUNDS,
    Colour,
    Condition,
    Habitat,
    Side,
    Tally,
)
from .weights import Weights

EARLY = 25.0
PLANNED_BIRDS = 3


class Outlook(Record):
    seat: int
    turns: int  # after this one
    early: float
    lasting: float  # falls from 1 to 0 as the game ends

    turn: float
    food: float
    egg: float
    card: float
    uses = array(float, HABITATS)
    growth = array(float, HABITATS)
    engine_food: float
    engine_card: float
    forest_food: float
    room_wanted: float
    tuckers: float

    goal_counts = array(np.int32, MAX_ROUNDS, MAX_PLAYERS)
    goal_step = array(float, MAX_ROUNDS)
    bonus_step = array(float, MAX_BONUS_HELD)
    bonus_of_row = array(float, HABITATS)
    bonus_of_card: float

    # The best birds in hand, best first, and a want for each token that they lack.
    planned: int
    plan = array(int, PLANNED_BIRDS)
    profits = array(float, PLANNED_BIRDS)
    wants: int
    want_foods = array(np.int8, PLANNED_BIRDS * MAX_COST)
    want_worth = array(np.float32, PLANNED_BIRDS * MAX_COST)
    spare_tokens: int
    token_cost = array(float, FOODS)
    eggs_wanted: int
    appetite: float
    junk: float
    worst_profit: float

    # What the action being imagined has gained and spent so far.
    wants_met: int
    tokens_gained: float
    eggs_gained: float
    cards_gained: float
    cards_spent: float


def look_ahead(state: State, rules: Rules, weights: Weights, view: Outlook) -> None:
    view.seat = state.actor
    view.turns = state.mats[view.seat].cubes + rules.turns_after[state.round]
    view.early = min(view.turns / EARLY, 1.5)
    view.lasting = min(1.0, view.turns / weights.food_fade)
    view.food = weights.food * view.lasting + weights.food_early * view.early
    view.egg = weights.eggs * rules.points_per_egg + weights.egg_early * view.early
    # A card needs one turn more than food does to become points.
    view.card = weights.card * min(1.0, max(0, view.turns - 1) / weights.card_fade)
    view.card += weights.card_early * view.early
    price_the_engine(state.mats[view.seat], rules, weights, view)
    for round_ in range(state.round, rules.turns.size):
        for seat in range(rules.players):
            count = goal_count(state.mats[seat], goal_of(state, rules, round_))
            view.goal_counts[round_, seat] = count
        view.goal_step[round_] = goal_gain(state, rules, weights, view, round_, 1)
    price_bonus_cards(state, rules, weights, view)


def points_made(bird: Bird, rules: Rules, weights: Weights) -> float:
    return (
        bird.effect.caches * weights.caches * rules.points_per_cache
        + bird.effect.tucks * weights.tucks * rules.points_per_tuck
    )


def price_the_engine(mat: Mat, rules: Rules, weights: Weights, view: Outlook) -> None:
    food, cards, laying = 0.0, 0.0, 0.0
    view.uses[Habitat.FOREST] = weights.forest_use + weights.forest_use_early * view.early
    view.uses[Habitat.GRASSLAND] = weights.grassland_use + weights.grassland_use_early * view.early
    view.uses[Habitat.WETLAND] = weights.wetland_use + weights.wetland_use_early * view.early
    for row in range(HABITATS):
        points = 0.0
        for slot in range(row * COLUMNS, row * COLUMNS + mat.sizes[row]):
            bird = bird_at(mat, rules, slot)
            if bird.colour == Colour.BROWN:
                points += points_made(bird, rules, weights) + bird.effect.eggs * view.egg
                food += bird.effect.food
                cards += bird.effect.cards
                view.tuckers += bird.effect.pays_cards
        if row == Habitat.FOREST:
            view.forest_food = max(0.5, rules.yields[row, mat.sizes[row]] + 0.7 * food)
        elif row == Habitat.GRASSLAND:
            laying = points
        view.uses[row] = view.turns * max(0.0, view.uses[row] + weights.habit * points)
        view.growth[row] = view.uses[row] * yield_step(rules, weights, row, mat.sizes[row])
    eggs = rules.yields[Habitat.GRASSLAND, mat.sizes[Habitat.GRASSLAND]]
    view.room_wanted = max(0.0, weights.laying * view.turns * (eggs + 0.5) - mat.room)
    laying += min(eggs, mat.room + view.turns // 3) * view.egg
    view.turn = weights.turn + weights.turn_early * view.early + weights.turn_laying * laying
    view.engine_food = view.food / (1 + weights.plenty_food * (food + mat.sizes[Habitat.FOREST]))
    cards = max(0.0, cards - view.tuckers) + mat.sizes[Habitat.WETLAND]
    view.engine_card = view.card / (1 + weights.plenty_cards * cards)
    view.growth[Habitat.FOREST] *= weights.forest_growth * view.engine_food
    view.growth[Habitat.GRASSLAND] *= weights.grassland_growth * view.egg
    view.growth[Habitat.WETLAND] *= weights.wetland_growth * view.engine_card


def yield_step(rules: Rules, weights: Weights, row: int, birds: int) -> float:
    """What one bird more adds to the action of a row that has this many."""
    if birds == COLUMNS:
        return 0.0
    trades = rules.trades[row, birds + 1] - rules.trades[row, birds]
    return rules.yields[row, birds + 1] - rules.yields[row, birds] + weights.trade * trades


def goal_gain(
    state: State, rules: Rules, weights: Weights, view: Outlook, round_: int, more: int
) -> float:
    """What it is worth to raise the count for this round's goal by so much."""
    count, mat = view.goal_counts[round_, view.seat], state.mats[view.seat]
    wait = view.turns - rules.turns_after[round_]
    keenness = weights.goal if round_ == state.round else weights.goal_later
    if rules.goal_side == Side.BLUE:
        return keenness * (min(count + more, MOST_ON_BLUE) - min(count, MOST_ON_BLUE))
    scale = weights.doubt_eggs if goal_of(state, rules, round_).counts == Tally.EGGS else 1.0
    ahead_before, ahead_after = 0.0, 0.0
    for seat in range(rules.players):
        if seat != view.seat:
            later = round_ == state.round and state.mats[seat].cubes > mat.cubes
            doubt = scale * (weights.doubt + weights.doubt_wait * math.sqrt(wait + later))
            lead = view.goal_counts[round_, seat] + weights.rival_gain * scale * later - count
            ahead_before += chance_of_lead(lead, doubt)
            ahead_after += chance_of_lead(lead - more, doubt)
    before = points_of_place(rules, round_, ahead_before)
    if count == 0:
        before *= wait / (wait + 1.0)
    return keenness * (points_of_place(rules, round_, ahead_after) - before) if more else 0.0


def chance_of_lead(lead: float, doubt: float) -> float:
    return 0.5 + 0.5 * lead / math.sqrt(doubt * doubt + lead * lead)


def points_of_place(rules: Rules, round_: int, ahead: float) -> float:
    place = int(ahead)
    points = rules.place_points[round_, place]
    return points + (ahead - place) * (rules.place_points[round_, place + 1] - points)


def price_bonus_cards(state: State, rules: Rules, weights: Weights, view: Outlook) -> None:
    held, mat = state.bonus_cards[view.seat], state.mats[view.seat]
    for index in range(held.size):
        bonus = rules.bonus_cards.rows[held.cards[index]]
        count, hope = bonus_prospects(state, rules, weights, view, held.cards[index])
        step = bonus_worth(bonus, count + 1, hope) - bonus_worth(bonus, count, hope)
        view.bonus_step[index] = step = weights.bonus * step
        if bonus.counts == Condition.CARDS_IN_HAND:
            view.bonus_of_card += step * (1 - 0.7 * view.lasting)
        elif bonus.counts == Condition.SHORTEST_ROW:
            shortest, ties = shortest_row(mat), 0
            for row in range(HABITATS):
                ties += mat.sizes[row] == shortest
            for row in range(HABITATS):
                if mat.sizes[row] == shortest and ties <= 1 + view.turns // 2:
                    view.bonus_of_row[row] += step / ties


def bonus_prospects(
    state: State, rules: Rules, weights: Weights, view: Outlook, card: int
) -> tuple[int, float]:
    """The card's count now, and how much more the player hopes for."""
    bonus, hand = rules.bonus_cards.rows[card], state.hands[view.seat]
    count, plays = bonus_count(state, rules, view.seat, card), weights.bonus_hope * view.turns
    if bonus.counts == Condition.SHORTEST_ROW or bonus.counts == Condition.CARDS_IN_HAND:
        return count, 0.15 * plays
    in_hand = 0
    for index in range(hand.size):
        in_hand += rules.birds.rows[hand.cards[index]].bonus_cards >> card & 1
    hope = plays * bonus.share_of_deck + weights.bonus_hand * min(in_hand, plays)
    if bonus.counts == Condition.EGGS_AT_LEAST:
        unfilled = birds_counted(state.mats[view.seat], rules, card, 0) - count
        hope = weights.bonus_eggs * (hope / bonus.number + min(unfilled, view.turns + 1))
    return count, hope


def bonus_worth(bonus: BonusCard, count: int, hope: float) -> float:
    """The payout to expect, if the count grows by a geometric number whose mean is `hope`."""
    worth, onward = float(bonus_payout(bonus, count)), hope / (1 + hope)
    chance = 1.0
    for reached in range(count + 1, max(bonus.low_count, bonus.high_count) + 1):
        chance *= onward
        if reached == bonus.low_count:
            worth += chance * bonus.low_points
        elif reached == bonus.high_count:
            worth += chance * (bonus.high_points - bonus.low_points)
    return worth + bonus.points_each * hope


def egg_extra(state: State, rules: Rules, view: Outlook, slot: int, nth: int) -> float:
    """What goals and bonus cards add to the worth of the nth egg on the bird in this slot."""
    mat, held, extra = state.mats[view.seat], state.bonus_cards[view.seat], 0.0
    for round_ in range(state.round, rules.turns.size):
        goal = goal_of(state, rules, round_)
        slots = goal_slots(mat, goal)
        if goal.counts == Tally.BIRDS or not slots >> slot & 1:
            continue
        if goal.counts == Tally.EGG_SETS:
            in_row = eggs_on(mat, slots & row_slots(slot // COLUMNS)) + nth - mat.eggs[slot]
            extra += (
                view.goal_step[round_] / max(1, in_row - view.goal_counts[round_, view.seat]) / 2
            )
        elif goal.counts == Tally.EGGS or nth == 1:
            extra += view.goal_step[round_]
    for index in range(held.size):
        bonus = rules.bonus_cards.rows[held.cards[index]]
        wanted = bonus.number if bonus.counts == Condition.EGGS_AT_LEAST else 0
        if nth <= wanted <= bird_at(mat, rules, slot).egg_limit:
            extra += (view.bonus_step[index] + 0.1) / (1 + bonus.number - nth)
    return extra


def laying_extra(state: State, rules: Rules, weights: Weights, view: Outlook, eggs: int) -> float:
    """What goals and bonus cards add to the worth of laying so many eggs now."""
    mat, held, extra = state.mats[view.seat], state.bonus_cards[view.seat], 0.0
    for round_ in range(state.round, min(state.round + 2, rules.turns.size)):
        goal = goal_of(state, rules, round_)
        slots = goal_slots(mat, goal)
        if goal.counts == Tally.EGGS:
            more = min(eggs, room_on(mat, rules, slots))
        elif goal.counts == Tally.BIRDS_WITH_EGGS:
            more = min(eggs, count_bits(slots & mat.with_room & ~mat.with_eggs))
        elif goal.counts == Tally.EGG_SETS:
            more = sets_within_reach(mat, rules, slots, eggs) - view.goal_counts[round_, view.seat]
        else:
            more = 0
        if more:
            extra += goal_gain(state, rules, weights, view, round_, more)
    for index in range(held.size):
        bonus = rules.bonus_cards.rows[held.cards[index]]
        if bonus.counts == Condition.EGGS_AT_LEAST:
            unfilled = birds_counted(mat, rules, held.cards[index], 0)
            unfilled -= birds_counted(mat, rules, held.cards[index], bonus.number)
            extra += view.bonus_step[index] * min(unfilled, eggs / bonus.number) / (1 + view.turns)
    return extra


def room_on(mat: Mat, rules: Rules, slots: int) -> int:
    room, rest = 0, slots & occupied(mat)
    while rest:
        slot = lowest_bit(rest)
        room += bird_at(mat, rules, slot).egg_limit - mat.eggs[slot]
        rest &= rest - 1
    return room


def sets_within_reach(mat: Mat, rules: Rules, slots: int, eggs: int) -> int:
    sets = 0
    while True:
        needed = 0
        for row in range(HABITATS):
            short = sets + 1 - eggs_on(mat, slots & row_slots(row))
            if short > 0 and short > room_on(mat, rules, slots & row_slots(row)):
                return sets
            needed += max(0, short)
        if needed > eggs:
            return sets
        sets += 1
