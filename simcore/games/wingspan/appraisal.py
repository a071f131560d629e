"""What a bird is worth to a scripted player, and the plan that follows from the birds in hand.

A bird's *gain* is all that playing it brings, less its eggs. Its *profit* is the gain less its
food, the wait for that food, and the turn that playing it takes."""

import math

import numpy as np

from simcore import Array, count_bits, local_array, lowest_bit

from .birds import Bird, Cost
from .goals import goal_of
from .mat import bird_at, egg_cost, foods_in, open_rows, row_named_by, tokens_held, tokens_needed
from .outlook import PLANNED_BIRDS, Outlook, points_made
from .rules import Rules
from .state import Mat, State
from .terms import ANY_FOOD, COLUMNS, FOODS, Colour, Condition, Habitat, Power, Tally
from .weights import Weights

HOPELESS = -6.0


def gain_of(
    state: State, rules: Rules, weights: Weights, view: Outlook, card: int, row: int
) -> float:
    bird, mat = rules.birds.rows[card], state.mats[view.seat]
    eggs = egg_cost(mat, rules, row)
    room = bird.egg_limit + eggs
    return (
        weights.birds * bird.points
        + weights.room * view.lasting * room
        + weights.room_short * min(room, view.room_wanted) * view.egg
        + view.growth[row]
        + weights.powers * power_worth(state, rules, weights, view, card, row)
        + goal_and_bonus_gain(state, rules, weights, view, bird, row)
        - eggs * view.egg
    )


def goal_and_bonus_gain(
    state: State, rules: Rules, weights: Weights, view: Outlook, bird: Bird, row: int
) -> float:
    gain, held = view.bonus_of_row[row] - view.bonus_of_card, state.bonus_cards[view.seat]
    for round_ in range(state.round, rules.turns.size):
        goal = goal_of(state, rules, round_)
        if bird.nests >> goal.nest & 1 and (goal.habitat == row or goal.habitat == Habitat.ANY):
            if goal.counts == Tally.BIRDS:
                gain += view.goal_step[round_]
            elif view.turns > rules.turns_after[round_]:
                most = 3 if goal.counts == Tally.EGGS else 1
                if goal.counts == Tally.EGG_SETS:
                    most = 2 * (state.mats[view.seat].sizes[row] == 0)
                gain += view.goal_step[round_] * weights.goal_nest * min(most, bird.egg_limit)
    for index in range(held.size):
        if bird.bonus_cards >> held.cards[index] & 1:
            needs_eggs = rules.bonus_cards.rows[held.cards[index]].counts == Condition.EGGS_AT_LEAST
            share = weights.bonus_eggs * (view.turns > 0) if needs_eggs else 1.0
            gain += view.bonus_step[index] * share
    return gain


def power_worth(
    state: State, rules: Rules, weights: Weights, view: Outlook, card: int, row: int
) -> float:
    """What the power will bring over the turns left."""
    bird, mat = rules.birds.rows[card], state.mats[view.seat]
    match bird.ability:
        case Power.MOVE:
            return weights.move * view.turns
        case Power.REPEAT_BROWN | Power.REPEAT_PREDATOR:
            return view.uses[row] * repeat_worth(mat, rules, weights, view, bird, row)
        case Power.PLAYED_BONUS_CARD:
            return weights.bonus * (weights.new_bonus + weights.new_bonus_early * view.early)
        case Power.PLAYED_LAY_ON_EACH:
            eggs = count_bits(mat.nests[bird.power_nest] & mat.with_room)
            return view.egg * (eggs + (bird.nests >> bird.power_nest & 1))
        case Power.PLAYED_ANOTHER_BIRD:
            ready = has_second_bird(state, rules, view.seat, card, row)
            return view.turn * (weights.again if ready else weights.again_later * view.lasting)
    if bird.colour == Colour.BROWN:
        return view.uses[row] * use_worth(bird, rules, weights, view, row)
    uses = weights.pink * view.turns * bird.effect.uses_per_turn
    return (uses if bird.colour == Colour.PINK else 1.0) * use_worth(
        bird, rules, weights, view, Habitat.ANY
    )


def use_worth(bird: Bird, rules: Rules, weights: Weights, view: Outlook, row: int) -> float:
    """What one use of the power in this row will bring, at the prices expected then."""
    effect, away = bird.effect, 1 + weights.away
    food = effect.food * weights.engine_food * view.engine_food
    food *= 1 + weights.any_food * (bird.foods == ANY_FOOD)
    eggs = effect.eggs * weights.engine_eggs * view.egg
    cards = effect.cards * weights.engine_cards * view.engine_card
    paid_food = effect.pays_food * weights.feed_food * max(view.food, 0.7)
    paid_eggs = effect.pays_eggs * weights.feed_eggs * view.egg
    paid_cards = effect.pays_cards * weights.feed_cards
    worth = points_made(bird, rules, weights) - weights.gift * effect.gifts
    home = weights.feed_home
    worth += food - home * paid_food if row == Habitat.FOREST else away * food - paid_food
    worth += eggs - home * paid_eggs if row == Habitat.GRASSLAND else away * eggs - paid_eggs
    if row == Habitat.WETLAND or effect.cards:
        paid_cards *= home
    worth += (cards if row == Habitat.WETLAND else away * cards) - paid_cards
    return max(0.0, worth)


def repeat_worth(
    mat: Mat, rules: Rules, weights: Weights, view: Outlook, bird: Bird, row: int
) -> float:
    best, any_power = 0.0, bird.ability == Power.REPEAT_BROWN
    for slot in range(row * COLUMNS, row * COLUMNS + mat.sizes[row]):
        other = bird_at(mat, rules, slot)
        hunts = Power.HUNT_CARD <= other.ability <= Power.HUNT_DICE
        if other.colour == Colour.BROWN and (any_power or hunts):
            best = max(best, use_worth(other, rules, weights, view, row))
    return best + weights.repeat * view.early * (1.0 if any_power else 0.3)


def has_second_bird(state: State, rules: Rules, seat: int, card: int, row: int) -> bool:
    """Whether, having played this card, the player could probably pay for another at once."""
    mat, hand, first = state.mats[seat], state.hands[seat], rules.birds.rows[card]
    second_row = row_named_by(first, row)
    column = mat.sizes[second_row] + (second_row == row)
    if column >= COLUMNS:
        return False
    if egg_cost(mat, rules, row) + rules.egg_costs.values[column] > mat.egg_total:
        return False
    both = local_array(np.int64, FOODS)
    for index in range(hand.size):
        second = rules.birds.rows[hand.cards[index]]
        if hand.cards[index] != card and second.rows >> second_row & 1:
            loose = first.price.total + second.price.total
            for food in range(FOODS):
                both[food] = first.price.icons[food] + second.price.icons[food]
                loose -= both[food]
            if tokens_needed(mat, both) + loose <= tokens_held(mat):
                return True
    return False


def tokens_lacking(mat: Mat, price: Cost) -> int:
    """The fewest tokens that, well chosen, would make the price payable."""
    held = tokens_held(mat)
    if price.either:
        return int(held < 2 and foods_in(mat.food) & price.either == 0)
    unmatched = tokens_needed(mat, price.icons) - price.total + price.wild
    spare = held - (price.total - price.wild - unmatched) - price.wild
    return unmatched - spare if spare < 0 else max(0, unmatched - spare // 2)


def profit_of(
    state: State, rules: Rules, weights: Weights, view: Outlook, card: int, turns: int
) -> tuple[float, int]:
    """The bird's profit in its best row, if it can be played within these turns; and that row."""
    bird, mat = rules.birds.rows[card], state.mats[view.seat]
    lacking, rows = tokens_lacking(mat, bird.price), bird.rows & open_rows(mat)
    turns_needed = 1 + math.ceil(lacking / view.forest_food - 0.2)
    costs = bird.price.total * view.food + lacking * weights.delay + view.turn
    best, best_row = HOPELESS, -1
    while rows:
        row = lowest_bit(rows)
        rows &= rows - 1
        lacks_eggs = egg_cost(mat, rules, row) > mat.egg_total
        if turns_needed + lacks_eggs <= turns:
            profit = gain_of(state, rules, weights, view, card, row) - costs
            profit -= weights.delay * lacks_eggs
            if profit > best:
                best, best_row = profit, row
    return best, best_row


def usual_profit(weights: Weights, view: Outlook) -> float:
    return weights.usual_profit + weights.usual_profit_early * view.early


def make_plan(state: State, rules: Rules, weights: Weights, view: Outlook) -> None:
    """Rank the hand, and work out which tokens and eggs its best birds lack."""
    mat, hand, good = state.mats[view.seat], state.hands[view.seat], 0.0
    view.worst_profit = math.inf
    for index in range(hand.size):
        profit, row = profit_of(state, rules, weights, view, hand.cards[index], view.turns + 1)
        view.worst_profit = min(view.worst_profit, profit)
        good += min(1.0, max(0.0, 0.6 + 0.2 * (profit - usual_profit(weights, view))))
        if row >= 0 and view.turns and rank(view, hand.cards[index], profit) == 0:
            view.eggs_wanted = egg_cost(mat, rules, row) * (profit > -1)
    crowding = good / (weights.hand + weights.hand_early * view.early)
    view.appetite = 1 / (1 + crowding * crowding)
    fuel = weights.fuel * min(view.tuckers, 2.0) * min(view.turns, 3) / (3 + hand.size)
    view.junk = weights.junk * view.lasting + fuel + view.bonus_of_card
    list_wants(mat, rules, weights, view)


def rank(view: Outlook, card: int, profit: float) -> int:
    """Enter the card among the planned birds, if it earns a place. Returns its place."""
    place = view.planned
    while place and profit > view.profits[place - 1]:
        if place < PLANNED_BIRDS:
            view.plan[place], view.profits[place] = view.plan[place - 1], view.profits[place - 1]
        place -= 1
    if place < PLANNED_BIRDS:
        view.plan[place], view.profits[place] = card, profit
        view.planned = min(view.planned + 1, PLANNED_BIRDS)
    return place


def list_wants(mat: Mat, rules: Rules, weights: Weights, view: Outlook) -> None:
    unclaimed = local_array(np.int64, FOODS)
    for food in range(FOODS):
        unclaimed[food] = mat.food[food]
    share = 1.0
    for place in range(min(view.planned, (view.turns + 1) // 2)):
        price, first_want = rules.birds.rows[view.plan[place]].price, view.wants
        profit = view.profits[place] + weights.delay * tokens_lacking(mat, price)
        profit *= weights.need + weights.need_early * view.early
        cost = share * max(0.0, view.food + profit / max(1, price.total))
        for food in range(FOODS):
            for _ in range(price.icons[food]):
                claim(view, unclaimed, 1 << food, cost)
        for _ in range(1 if price.either else price.wild):
            claim(view, unclaimed, price.either if price.either else ANY_FOOD, cost)
        for want in range(first_want, view.wants):
            view.want_worth[want] = share * max(0.0, view.food + profit / (view.wants - first_want))
        share *= weights.need_next
    for food in range(FOODS):
        view.spare_tokens += unclaimed[food]
    for food in range(FOODS):
        spare = spare_token_worth(weights, view, -1.0) * (1 - 0.05 * min(unclaimed[food], 5))
        view.token_cost[food] = spare if unclaimed[food] else max(spare, view.token_cost[food])


def claim(view: Outlook, unclaimed: Array, foods: int, cost: float) -> None:
    """Set a token of one of these foods aside for a planned bird, or else note the want."""
    chosen, most = -1, 0
    for food in range(FOODS):
        if foods >> food & 1 and unclaimed[food] > most:
            chosen, most = food, unclaimed[food]
    if most:
        unclaimed[chosen] -= 1
        view.token_cost[chosen] = cost
    else:
        view.want_foods[view.wants] = foods
        view.wants += 1


def spare_token_worth(weights: Weights, view: Outlook, more: float) -> float:
    # The hundredth stands for the tie-break.
    piled = max(0.0, view.spare_tokens + more)
    return 0.01 + weights.spare_food * view.food / (1 + weights.glut * piled)


def card_worth(weights: Weights, view: Outlook, profit: float, rival: float) -> float:
    """What it is worth to hold a bird of this profit, when the best other one makes `rival`."""
    worth = view.card + weights.pick * view.lasting * (profit - usual_profit(weights, view))
    better = weights.best_card * max(0.0, profit - max(rival, 0.0))
    return view.junk + view.appetite * max(0.0, worth) * (profit > HOPELESS) + better
