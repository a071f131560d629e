"""What a row action or a power would bring a scripted player right now.

Each `gain_…` and `spend_…` notes what it imagined in the outlook, so that nothing counts twice."""

import numpy as np

from simcore import local_array, lowest_bit

from .appraisal import HOPELESS, card_worth, profit_of, spare_token_worth
from .feeder import dice_showing, may_reroll
from .mat import bird_at, foods_in, row_named_by
from .outlook import Outlook, egg_extra, laying_extra, points_made
from .powers import laying_slots, repeatable, seats_with_fewest
from .rules import Rules
from .state import Mat, State
from .terms import ANY_FOOD, COLUMNS, MAX_FACES, MAX_TRAY, Colour, Habitat, Power
from .weights import Weights

UNAFFORDABLE = 100.0


def forget_imagined(view: Outlook) -> None:
    view.wants_met = 0
    view.tokens_gained = view.eggs_gained = view.cards_gained = view.cards_spent = 0.0


def gain_token(weights: Weights, view: Outlook, foods: int) -> float:
    """The best token among these foods. One that nobody wants is still half of one that is."""
    worth = spare_token_worth(weights, view, view.tokens_gained)
    for want in range(view.wants):
        if not view.wants_met >> want & 1:
            if view.want_foods[want] & foods:
                view.wants_met |= 1 << want
                return max(worth, view.want_worth[want])
            worth = max(worth, weights.wrong_food * view.want_worth[want])
    view.tokens_gained += 1
    return worth


def gain_dice(state: State, rules: Rules, weights: Weights, view: Outlook, dice: int) -> float:
    """The best so many dice: first those that are wanted, and then any, or a fresh throw."""
    taken, left, worth = local_array(np.int64, MAX_FACES), dice, 0.0
    for want in range(view.wants):
        for face in range(rules.faces if left and not view.wants_met >> want & 1 else 0):
            if state.feeder[face] > taken[face] and rules.face_foods[face] & view.want_foods[want]:
                taken[face] += 1
                left -= 1
                worth += gain_token(weights, view, view.want_foods[want])
                break
    for gone in range(dice - left, dice):
        if state.dice_inside - gone <= 1 or may_reroll(state, rules):
            worth += gain_fresh_die(weights, view)
        else:
            worth += gain_token(weights, view, 0)
    return worth


def gain_fresh_die(weights: Weights, view: Outlook) -> float:
    unlucky = gain_token(weights, view, 0)
    view.tokens_gained -= 1
    return unlucky + weights.reroll * (gain_token(weights, view, ANY_FOOD) - unlucky)


def gain_eggs(mat: Mat, weights: Weights, view: Outlook, eggs: float) -> float:
    laid, held = min(eggs, mat.room - view.eggs_gained), mat.egg_total + view.eggs_gained
    view.eggs_gained += laid
    needed = min(laid, max(0.0, view.eggs_wanted - held))
    reserve = min(laid, max(0.0, 2.0 - held)) * view.lasting
    return laid * view.egg + weights.egg_need * needed + weights.egg_reserve * reserve


def gain_unseen_cards(weights: Weights, view: Outlook, cards: float) -> float:
    piled = view.cards_gained + max(0.0, cards - 1) / 2
    view.cards_gained += cards
    return cards * (view.junk + view.appetite * view.card) * draw_share(weights, piled)


def draw_share(weights: Weights, drawn: float) -> float:
    return weights.next_card / (weights.next_card + (1 - weights.next_card) * drawn + 1e-9)


def new_card_worth(state: State, rules: Rules, weights: Weights, view: Outlook, card: int) -> float:
    profit, _ = profit_of(state, rules, weights, view, card, view.turns)
    return card_worth(weights, view, profit, view.profits[0]) + 0.001 * profit


def gain_cards(state: State, rules: Rules, weights: Weights, view: Outlook, cards: int) -> float:
    """The best so many cards, from the tray or unseen."""
    offers, worth = local_array(np.float64, MAX_TRAY), 0.0
    for index in range(state.tray.size):
        offers[index] = new_card_worth(state, rules, weights, view, state.tray.cards[index])
    for _ in range(cards):
        best = 0
        for index in range(1, state.tray.size):
            best = index if offers[index] > offers[best] else best
        face_up = offers[best] * draw_share(weights, view.cards_gained)
        worth += max(face_up, gain_unseen_cards(weights, view, 1.0))
        offers[best] = 0.0
    return worth


def spend_token(mat: Mat, view: Outlook, foods: int) -> float:
    cost, held = UNAFFORDABLE, foods_in(mat.food) & foods
    while held:
        cost = min(cost, view.token_cost[lowest_bit(held)])
        held &= held - 1
    return cost


def spend_egg(state: State, rules: Rules, weights: Weights, view: Outlook) -> float:
    mat = state.mats[view.seat]
    held = mat.egg_total + view.eggs_gained
    if held < 1:
        return UNAFFORDABLE
    view.eggs_gained -= 1
    cost = view.egg + weights.egg_need * (held <= view.eggs_wanted)
    cost += weights.egg_reserve * view.lasting * (held <= 2)
    cost -= weights.room_short * view.egg * (mat.room - view.eggs_gained <= 1) * view.lasting
    return cost + cheapest_egg_extra(state, rules, view)


def cheapest_egg_extra(state: State, rules: Rules, view: Outlook) -> float:
    mat = state.mats[view.seat]
    least, slots = UNAFFORDABLE if mat.with_eggs else 0.0, mat.with_eggs
    while slots and least > 0:
        slot = lowest_bit(slots)
        least = min(least, egg_extra(state, rules, view, slot, mat.eggs[slot]))
        slots &= slots - 1
    return least


def spend_card(state: State, weights: Weights, view: Outlook) -> float:
    held = state.hands[view.seat].size - view.cards_spent
    view.cards_spent += 1
    if held + view.cards_gained < 1:
        return UNAFFORDABLE
    drawn = view.junk + 0.5 * view.appetite * view.card if view.cards_gained else UNAFFORDABLE
    if held < 1:
        return drawn
    profit = view.worst_profit if held > 1 else max(view.worst_profit, view.profits[0])
    return min(drawn, card_worth(weights, view, profit, view.profits[0] if held > 1 else HOPELESS))


def power_now(state: State, rules: Rules, weights: Weights, view: Outlook, slot: int) -> float:
    """What using this bird's power would bring, less its cost. It may be less than nothing."""
    mat = state.mats[view.seat]
    bird = bird_at(mat, rules, slot)
    effect, power = bird.effect, bird.ability
    worth = points_made(bird, rules, weights) - weights.gift * effect.gifts
    food, cards = effect.food, effect.cards
    if power == Power.FEWEST_TAKE_DIE or power == Power.FEWEST_DRAW:
        seats = seats_with_fewest(state, rules, row_named_by(bird, slot // COLUMNS))
        if not seats >> view.seat & 1:
            return -UNAFFORDABLE
        food, cards = 1.0 * (food > 0), float(bird.amount * (cards > 0))
    elif power == Power.TAKE_FOOD_DIE or power == Power.TAKE_OR_CACHE:
        food = min(1.0, food + 0.4) if dice_showing(state, rules, bird.foods) else 0.3 * food
    if effect.pays_eggs:
        worth -= spend_egg(state, rules, weights, view)
    if effect.pays_food:
        worth -= spend_token(mat, view, bird.foods)
    if power == Power.DRAW_THEN_DISCARD:
        worth += gain_unseen_cards(weights, view, cards)
        return max(0.05, worth - spend_card(state, weights, view))
    if effect.pays_cards:
        worth -= spend_card(state, weights, view)
    if worth < -UNAFFORDABLE / 2:
        return worth
    while food > 0:
        worth += min(food, 1.0) * gain_token(weights, view, bird.foods)
        food -= 1
    if effect.eggs and mat.with_room & laying_slots(state, bird, view.seat, slot):
        worth += gain_eggs(mat, weights, view, max(1.0, effect.eggs))
    return worth + gain_unseen_cards(weights, view, cards)


def trade_now(state: State, rules: Rules, weights: Weights, view: Outlook, row: int) -> float:
    mat = state.mats[view.seat]
    if row == Habitat.FOREST:
        return gain_dice(state, rules, weights, view, 1) - spend_card(state, weights, view)
    if row == Habitat.GRASSLAND:
        return gain_eggs(mat, weights, view, 1.0) - spend_token(mat, view, ANY_FOOD)
    return gain_unseen_cards(weights, view, 1.0) - spend_egg(state, rules, weights, view)


def row_action_now(state: State, rules: Rules, weights: Weights, view: Outlook, row: int) -> float:
    mat = state.mats[view.seat]
    birds = mat.sizes[row]
    amount = rules.yields[row, birds]
    if row == Habitat.FOREST:
        worth = weights.forest * view.lasting + gain_dice(state, rules, weights, view, amount)
    elif row == Habitat.GRASSLAND:
        worth = gain_eggs(mat, weights, view, float(amount))
        worth += laying_extra(state, rules, weights, view, amount)
    else:
        worth = weights.wetland * view.lasting + gain_cards(state, rules, weights, view, amount)
    for _ in range(rules.trades[row, birds]):
        eggs, cards = view.eggs_gained, view.cards_spent
        worth += if_taken(view, trade_now(state, rules, weights, view, row), eggs, cards)
    best, repeats = 0.0, 0.0
    for slot in range(row * COLUMNS + birds - 1, row * COLUMNS - 1, -1):
        bird = bird_at(mat, rules, slot)
        if bird.ability == Power.REPEAT_BROWN or bird.ability == Power.REPEAT_PREDATOR:
            repeats += 0.7 * (repeatable(state, rules, view.seat, slot) != 0)
        elif bird.colour == Colour.BROWN:
            eggs, cards = view.eggs_gained, view.cards_spent
            gain = if_taken(view, power_now(state, rules, weights, view, slot), eggs, cards)
            worth, best = worth + gain, max(best, gain)
    return worth + repeats * best


def if_taken(view: Outlook, worth: float, eggs_before: float, cards_before: float) -> float:
    """An option that loses is left, and then spends nothing."""
    if worth > 0:
        return worth
    view.eggs_gained, view.cards_spent = eggs_before, cards_before
    return 0.0
