"""What the learned player is told about a move: the parts that the script's rating is made of."""

from enum import IntEnum

from simcore import Array, clear, count_bits

from .appraisal import goal_and_bonus_gain, profit_of, tokens_lacking
from .feeder import food_of_die
from .forecast import row_action_now
from .mat import bird_at, egg_cost, tokens_held
from .outlook import Outlook
from .policies import Notes
from .power_appraisal import power_worth
from .rules import Rules
from .state import (
    FROM_DECK,
    PASS,
    PLAY_A_BIRD,
    REROLL,
    State,
    Step,
    card_played,
    current_task,
    row_played,
)
from .terms import COLUMNS, FOODS
from .weights import Weights


class Hint(IntEnum):
    STEP = 0
    TURNS = 1
    CUBES = 2
    # Of a bird that is played or gained. One that is given up counts below zero.
    POWER = 3
    POINTS = 4
    COST = 5
    EGG_LIMIT = 6
    POWER_WORTH = 7
    GOALS = 8
    PROFIT = 9
    LACKING = 10
    ROW = 11
    # Of a row's action.
    DICE = 12
    WANTS_MET = 13
    EGGS = 14
    CARDS = 15
    SPENT = 16
    # Of a food.
    FOOD = 17
    FOOD_HELD = 18
    # Of the player.
    TOKENS = 19
    HAND = 20
    EGGS_HELD = 21
    ROOM = 22
    BEST_PROFIT = 23
    WANTS = 24
    BONUS_CARD = 25
    KEPT = 26
    POWER_USED = 27


def hint(
    state: State, rules: Rules, weights: Weights, action: int, notes: Notes, hints: Array
) -> None:
    task, view = current_task(state), notes.outlook
    step, mat = task.step, state.mats[task.seat]
    is_a_pass = step >= Step.KEEP_BONUS and action == PASS
    hints[Hint.STEP] = 1 + 2 * step + is_a_pass
    if notes.is_routine or is_a_pass:
        return
    clear(view.imagined)
    if step <= Step.PLAY_AGAIN:
        describe_player(state, view, hints)
        if action < PLAY_A_BIRD:
            describe_row(state, rules, weights, view, action, hints)
        else:
            card, row = card_played(action), row_played(action)
            describe_bird(state, rules, weights, view, card, row, 1, hints)
            hints[Hint.ROW] = 1 + row * (COLUMNS + 1) + mat.sizes[row]
            hints[Hint.SPENT] = egg_cost(mat, rules, row)
    elif step == Step.KEEP_BIRDS:
        hints[Hint.KEPT] = 1 + count_bits(action)
        for place in range(state.hands[task.seat].size):
            if action >> place & 1:
                weigh_bird(state, rules, weights, view, state.hands[task.seat][place], 1, hints)
    elif step in (Step.DISCARD, Step.TUCK):
        weigh_bird(state, rules, weights, view, action, -1, hints)
    elif step == Step.KEEP_BONUS:
        hints[Hint.BONUS_CARD] = 1 + state.bonus_offers[task.seat][action]
    elif step in (Step.DRAW, Step.DRAFT):
        describe_player(state, view, hints)
        if action != FROM_DECK:
            card = state.tray[action] if step == Step.DRAW else state.pool[action]
            weigh_bird(state, rules, weights, view, card, 1, hints)
    elif step == Step.TAKE_DIE and action != REROLL:
        describe_food(state, food_of_die(rules, action), 0, hints)
    elif step in (Step.GAIN_FOOD, Step.PAY, Step.SPEND_FOOD) and action < FOODS:
        describe_food(state, action, 0 if step == Step.GAIN_FOOD else FOODS, hints)
    elif step in (Step.USE_POWER, Step.TRADE, Step.CACHE):
        describe_player(state, view, hints)
        if step == Step.USE_POWER:
            hints[Hint.POWER_USED] = 1 + bird_at(mat, rules, task.slot).ability
    elif step in (Step.LAY, Step.LAY_APART, Step.SPEND_EGG):
        sign = -1 if step == Step.SPEND_EGG else 1
        hints[Hint.EGGS] = sign * (1 + mat.eggs[action])
        hints[Hint.EGG_LIMIT] = sign * bird_at(mat, rules, action).egg_limit


def describe_player(state: State, view: Outlook, hints: Array) -> None:
    mat = state.mats[view.seat]
    hints[Hint.TURNS], hints[Hint.CUBES] = view.turns, mat.cubes
    hints[Hint.TOKENS], hints[Hint.HAND] = tokens_held(mat), state.hands[view.seat].size
    hints[Hint.EGGS_HELD], hints[Hint.ROOM] = mat.egg_total, mat.room
    hints[Hint.BEST_PROFIT], hints[Hint.WANTS] = view.profits[0], view.wants


def describe_row(
    state: State, rules: Rules, weights: Weights, view: Outlook, row: int, hints: Array
) -> None:
    row_action_now(state, rules, weights, view, row)
    gained = view.imagined
    hints[Hint.ROW] = 1 + state.mats[view.seat].sizes[row]
    hints[Hint.DICE], hints[Hint.WANTS_MET] = gained.dice, count_bits(gained.wants_met)
    hints[Hint.EGGS], hints[Hint.CARDS] = gained.eggs_laid, gained.cards_drawn
    hints[Hint.SPENT] = gained.eggs_spent + gained.cards_spent


def describe_food(state: State, food: int, first_code: int, hints: Array) -> None:
    hints[Hint.FOOD] = 1 + first_code + food
    hints[Hint.FOOD_HELD] = (1 + state.mats[state.actor].food[food]) * (-1 if first_code else 1)


def weigh_bird(
    state: State, rules: Rules, weights: Weights, view: Outlook, card: int, sign: int, hints: Array
) -> None:
    """As it would be in its best row."""
    profit, row = profit_of(state, rules, weights, view, card, view.turns)
    hints[Hint.PROFIT] += sign * profit
    if row >= 0:
        describe_bird(state, rules, weights, view, card, row, sign, hints)
        lacking = tokens_lacking(state.mats[view.seat], rules.birds[card].price)
        hints[Hint.LACKING] += sign * lacking


def describe_bird(
    state: State,
    rules: Rules,
    weights: Weights,
    view: Outlook,
    card: int,
    row: int,
    sign: int,
    hints: Array,
) -> None:
    bird = rules.birds[card]
    hints[Hint.POWER] = sign * (1 + bird.ability)
    hints[Hint.POINTS] += sign * bird.points
    hints[Hint.COST] += sign * bird.price.total
    hints[Hint.EGG_LIMIT] += sign * bird.egg_limit
    hints[Hint.POWER_WORTH] += sign * power_worth(state, rules, weights, view, card, row)
    hints[Hint.GOALS] += sign * goal_and_bonus_gain(state, rules, weights, view, bird, row)
