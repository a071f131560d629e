"""Set-up, the turn and the round. A move answers the top task, and play runs on to the next."""

from simcore import (
    count_bits,
    finish,
    lowest_bit,
    move_cards,
    put,
    seat_after,
    shuffle,
    take_in_order,
    tell,
    tell_to,
)

from .decks import (
    add_to_hand,
    deck_has_cards,
    keep_bonus_card,
    offer_bonus_cards,
    refill_tray,
    shuffle_birds,
    take_from_hand,
    top_card,
    tuck,
)
from .feeder import food_of_die, plainest_face, refill_feeder, take_die
from .goals import draw_goals, score_goal
from .mat import add_eggs, bird_at, cache_food, egg_cost, foods_in, move_bird, place_bird
from .options import options_for
from .powers import ask_each, end_powers_left, use_power, wake_pinks
from .rules import Rules
from .scoring import count_points
from .state import (
    FROM_DECK,
    NOBODY,
    NOWHERE,
    PASS,
    PLAY_A_BIRD,
    REROLL,
    TWO_FOR_ONE,
    Chance,
    Phase,
    State,
    Step,
    ask,
    card_played,
    current_task,
    row_played,
)
from .terms import ANY_FOOD, COLUMNS, FOODS, MAX_COST, SLOTS, Colour, Habitat, Power

KINDS_OF_TURN = PLAY_A_BIRD + 1
# Each icon is at worst turned into two, which are then paid.
MOST_PAYMENTS = 3 * MAX_COST


def reset(state: State, rules: Rules, chance: Chance) -> None:
    state.opening, state.arriving = True, NOWHERE
    draw_goals(state, rules, chance.goals)
    refill_feeder(state, rules, chance.feeder)
    shuffle_birds(state, rules, chance.birds)
    refill_tray(state, rules, chance.birds)
    for card in range(rules.bonus_cards.size):
        put(state.bonus_deck, card)
    shuffle(state.bonus_deck, chance.bonus_cards)
    for seat in range(rules.players):
        deal(state, rules, seat, chance)
    ask(state, Step.START_TURN, 0)
    for seat in range(rules.players - 1, -1, -1):
        ask(state, Step.GAIN_FOOD, seat, rules.start_extra_food[seat], ANY_FOOD)
        ask(state, Step.DRAW, seat, rules.start_extra_birds[seat], 1 << FROM_DECK)
        ask(state, Step.KEEP_BIRDS, seat)
        ask(state, Step.KEEP_BONUS, seat)
    run_on(state, rules, chance)


def deal(state: State, rules: Rules, seat: int, chance: Chance) -> None:
    for _ in range(rules.start_birds[seat]):
        card = top_card(state, chance.birds)
        add_to_hand(state, seat, card, False)
        state.counters.bird_dealt[card] += 1
        tell_to(seat, "{seat} is dealt {bird}", seat, card)
    offer_bonus_cards(state, seat, rules.start_bonus_cards[seat], chance.bonus_cards)
    for food in range(FOODS):
        state.mats[seat].food[food] = rules.start_food[seat]
    state.mats[seat].cubes = rules.turns.values[0]


def apply(state: State, rules: Rules, action: int, chance: Chance) -> None:
    task = current_task(state)
    step, among, slot = task.step, task.among, task.slot
    if step >= Step.KEEP_BONUS and action == REROLL:
        state.rerolls += 1
        refill_feeder(state, rules, chance.feeder)
    elif step >= Step.KEEP_BONUS and action == PASS:
        state.rerolls = 0
        state.depth -= 1
    else:
        state.rerolls = 0
        task.count -= 1
        if step == Step.LAY_APART:
            task.among &= ~(1 << action)
        if task.count == 0:
            state.depth -= 1
        answer(state, rules, step, action, among, slot, chance)
    run_on(state, rules, chance)


def answer(
    state: State, rules: Rules, step: int, action: int, among: int, slot: int, chance: Chance
) -> None:
    seat = state.actor
    mat = state.mats[seat]
    match step:
        case Step.TURN | Step.PLAY_AGAIN:
            if step == Step.TURN:
                kind = min(action, PLAY_A_BIRD)
                state.counters.actions[seat, state.round * KINDS_OF_TURN + kind] += 1
            if action < PLAY_A_BIRD:
                start_row_action(state, rules, action)
            else:
                start_paying(state, rules, card_played(action), row_played(action))
        case Step.KEEP_BIRDS:
            keep_birds(state, rules, action)
        case Step.DISCARD:
            take_from_hand(state, seat, action)
            put(state.discards, action)
        case Step.TUCK:
            take_from_hand(state, seat, action)
            tuck(state, seat, slot, action, seat)
            # It went face down, so the others no longer know which of the cards they saw are left.
            state.shown[seat] = 0
        case Step.KEEP_BONUS:
            keep_bonus_card(state, seat, action)
        case Step.PAY:
            pay(state, action)
        case Step.SPEND_FOOD:
            mat.food[action] -= 1
        case Step.SPEND_EGG:
            add_eggs(mat, rules, action, -1)
        case Step.TAKE_DIE:
            food = food_of_die(rules, action)
            take_die(state, rules, action >> 1, food, chance.feeder)
            if slot != NOWHERE:
                ask(state, Step.CACHE, seat, 1, 1 << food, 1, slot)
        case Step.TAKE_DICE:
            food = lowest_bit(among)
            for _ in range(action):
                take_die(state, rules, plainest_face(state, rules, food), food, chance.feeder)
        case Step.GAIN_FOOD:
            mat.food[action] += 1
        case Step.SWAP_FOOD:
            mat.food[action // FOODS] -= 1
            mat.food[action % FOODS] += 1
        case Step.CACHE:
            mat.food[lowest_bit(among)] -= 1
            cache_food(mat, slot, 1)
        case Step.LAY | Step.LAY_APART:
            add_eggs(mat, rules, action, 1)
        case Step.DRAW:
            draw_bird(state, action, chance)
        case Step.DRAFT:
            add_to_hand(state, seat, take_in_order(state.pool, action), True)
        case Step.TRADE:
            ask_for_yield(state, lowest_bit(among), 1)
            ask_for_trade_cost(state, lowest_bit(among))
        case Step.USE_POWER | Step.REPEAT | Step.NEXT_POWER:
            if step == Step.NEXT_POWER:
                mat.ends_used |= 1 << action
            use_power(state, rules, seat, slot if step == Step.USE_POWER else action, chance)
        case Step.NAME_FIRST:
            ask_each(state, rules, Step.TAKE_DIE, action, among, 1, ANY_FOOD)
        case Step.MOVE:
            move_bird(mat, rules, slot, action)


def run_on(state: State, rules: Rules, chance: Chance) -> None:
    """Do all that needs no choice, and stop at the next choice or the end of the game."""
    while state.depth:
        task = current_task(state)
        if task.step < Step.PLACE_BIRD:
            options = options_for(state, rules, task) if task.count else 0
            if options:
                state.actor, state.options = task.seat, options | (task.count <= task.spare) << PASS
                return
        state.depth -= 1
        match task.step:
            case Step.TAKE_DIE | Step.TAKE_DICE:
                state.rerolls = 0
            case Step.PLACE_BIRD:
                welcome_bird(state, rules, lowest_bit(task.among))
            case Step.TUCK_FROM_DECK:
                tuck_from_deck(state, task.slot, task.count, chance)
            case Step.AFTER_YIELD:
                if task.among == 1 << Habitat.FOREST:
                    wake_pinks(state, rules, 1 << Power.ON_FOOD_CACHE, Habitat.FOREST)
                else:
                    wake_pinks(state, rules, 1 << Power.ON_EGGS_LAY, Habitat.GRASSLAND)
            case Step.END_TURN:
                end_turn(state, rules, chance)
            case Step.START_TURN:
                state.opening = False
                start_turn(state, state.leader)
            case Step.START_END_POWERS:
                start_end_powers(state, task.seat)
            case Step.END_ROUND:
                end_round(state, rules, chance)
            case Step.END_GAME:
                count_points(state, rules)
                finish(state)


def keep_birds(state: State, rules: Rules, kept: int) -> None:
    hand = state.hands[state.actor]
    for index in range(hand.size - 1, -1, -1):
        if kept >> index & 1:
            state.counters.bird_kept[hand.cards[index]] += 1
        else:
            put(state.discards, take_in_order(hand, index))
    ask(state, Step.SPEND_FOOD, state.actor, count_bits(kept) * rules.keep_cost)


def start_turn(state: State, seat: int) -> None:
    state.active, state.foods_taken = seat, 0
    state.mats[seat].cubes -= 1
    state.mats[seat].pinks_used = 0
    ask(state, Step.END_TURN, seat)
    ask(state, Step.TURN, seat)


def start_row_action(state: State, rules: Rules, row: int) -> None:
    """The yield, the trade, opponents' pink powers, and brown powers from right to left."""
    seat = state.active
    mat = state.mats[seat]
    birds = mat.sizes[row]
    for slot in range(row * COLUMNS, row * COLUMNS + birds):
        if bird_at(mat, rules, slot).colour == Colour.BROWN:
            ask(state, Step.USE_POWER, seat, 1, -1, 1, slot)
    if row != Habitat.WETLAND:
        ask(state, Step.AFTER_YIELD, seat, 1, 1 << row)
    trades = rules.trades[row, birds]
    if trades:
        ask(state, Step.TRADE, seat, trades, 1 << row, trades)
    ask_for_yield(state, row, rules.yields[row, birds])


def ask_for_yield(state: State, row: int, amount: int) -> None:
    if row == Habitat.FOREST:
        ask(state, Step.TAKE_DIE, state.active, amount, ANY_FOOD)
    else:
        ask(state, Step.LAY if row == Habitat.GRASSLAND else Step.DRAW, state.active, amount)


def ask_for_trade_cost(state: State, row: int) -> None:
    if row == Habitat.FOREST:
        ask(state, Step.DISCARD, state.active)
    else:
        ask(state, Step.SPEND_FOOD if row == Habitat.GRASSLAND else Step.SPEND_EGG, state.active)


def draw_bird(state: State, action: int, chance: Chance) -> None:
    if action == FROM_DECK:
        card = top_card(state, chance.birds)
        tell_to(state.actor, "it is {bird}", card)
    else:
        card = take_in_order(state.tray, action)
    add_to_hand(state, state.actor, card, action != FROM_DECK)


def tuck_from_deck(state: State, slot: int, count: int, chance: Chance) -> None:
    for _ in range(count):
        if deck_has_cards(state):
            tuck(state, state.active, slot, top_card(state, chance.birds), NOBODY)
            tell("the top card of the deck is tucked")


def start_paying(state: State, rules: Rules, card: int, row: int) -> None:
    seat, price = state.active, rules.birds.rows[card].price
    take_from_hand(state, seat, card)
    state.arriving, state.owed_any, state.owed_either = card, price.wild, price.either
    for food in range(FOODS):
        state.owed[food] = price.icons[food]
    ask(state, Step.PLACE_BIRD, seat, 1, 1 << row)
    ask(state, Step.PAY, seat, MOST_PAYMENTS + 1)
    ask(state, Step.SPEND_EGG, seat, egg_cost(state.mats[seat], rules, row))


def pay(state: State, action: int) -> None:
    named = foods_in(state.owed)
    if state.owed_either:
        state.owed_either = 0
    elif named:
        state.owed[lowest_bit(named)] -= 1
    else:
        state.owed_any -= 1
    if action == TWO_FOR_ONE:
        state.owed_any += 2
    else:
        state.mats[state.active].food[action] -= 1


def welcome_bird(state: State, rules: Rules, row: int) -> None:
    seat, card = state.active, state.arriving
    slot = place_bird(state.mats[seat], rules, card, row)
    state.arriving = NOWHERE
    state.counters.bird_played[card] += 1
    if rules.birds.rows[card].colour == Colour.WHITE:
        ask(state, Step.USE_POWER, seat, 1, -1, 1, slot)
    wake_pinks(state, rules, 1 << Power.ON_BIRD_GAIN_FOOD | 1 << Power.ON_BIRD_TUCK, row)


def end_turn(state: State, rules: Rules, chance: Chance) -> None:
    """A player's teal or yellow powers end as a turn does, but count as none."""
    if state.discards_owed:
        ask(state, Step.END_TURN, state.active)
        ask(state, Step.DISCARD, state.active, state.discards_owed)
        state.discards_owed = 0
        return
    refill_tray(state, rules, chance.birds)
    if state.phase != Phase.TURNS:
        return
    state.length += 1
    following = seat_after(rules, state.active, 1)
    if state.mats[following].cubes:
        start_turn(state, following)
    else:
        ask(state, Step.END_ROUND, state.leader)
        start_phase(state, rules, Phase.ROUND_END)


def start_phase(state: State, rules: Rules, phase: int) -> None:
    """Each player uses their powers of this phase, clockwise from the round's first player."""
    state.phase = phase
    for places in range(rules.players - 1, -1, -1):
        seat = seat_after(rules, state.leader, places)
        state.mats[seat].ends_used = 0
        if end_powers_left(state, seat):
            ask(state, Step.START_END_POWERS, seat)


def start_end_powers(state: State, seat: int) -> None:
    state.active = seat
    ask(state, Step.END_TURN, seat)
    ask(state, Step.NEXT_POWER, seat, SLOTS, -1, SLOTS)


def end_round(state: State, rules: Rules, chance: Chance) -> None:
    score_goal(state, rules)
    if state.round + 1 == rules.turns.size:
        ask(state, Step.END_GAME, state.leader)
        start_phase(state, rules, Phase.GAME_END)
        return
    move_cards(state.tray, state.discards, state.tray.size)
    refill_tray(state, rules, chance.birds)
    state.round += 1
    state.phase = Phase.TURNS
    state.leader = seat_after(rules, state.leader, 1)
    for seat in range(rules.players):
        state.mats[seat].cubes = rules.turns.values[state.round]
        state.mats[seat].ends_used = 0
    start_turn(state, state.leader)
