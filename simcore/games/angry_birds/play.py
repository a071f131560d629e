"""The turn. Each step leads on to the next, and returns where somebody must decide."""

from simcore import (
    Array,
    Pile,
    Result,
    Stream,
    below,
    count_bits,
    draw,
    finish,
    happens,
    inlined,
    lowest_bit,
    put,
    seat_after,
    shuffle_in,
    take_in_order,
    tell,
)

from .rules import DOUBLE, POWERS, Power, Rules
from .setup import build
from .state import (
    PASS,
    Chance,
    Ending,
    Phase,
    State,
    Turn,
    add_to_hand,
    power_action,
    power_of,
    take_from_hand,
    target_of,
)


def legal(state: State, rules: Rules, actions: Array) -> int:
    actions[0] = PASS
    if state.phase == Phase.BEGIN:
        return 1
    if state.phase == Phase.BUILD:
        return kinds_among(state.unplaced, state.actor, rules.structures.size + 1, actions)
    if state.phase == Phase.POWER:
        return powers_to_play(state, rules, actions)
    if state.phase == Phase.DISCARD:
        return kinds_among(state.hands, state.actor, POWERS, actions)
    actions[1] = power_action(power_asked_for(state), state.active)
    return 2


@inlined
def power_asked_for(state: State) -> int:
    return Power.REROLL if state.phase == Phase.REROLL else Power.NO_LAUNCH


@inlined
def kinds_among(copies: Array, seat: int, kinds: int, actions: Array) -> int:
    """Offer each kind of which the seat has a copy.

    By way of a mask, since storing at a running count slows whole games by some 6%."""
    present = 0
    for kind in range(kinds):
        present |= int(copies[seat, kind] > 0) << kind
    count = count_bits(present)
    for index in range(kinds):
        actions[index] = lowest_bit(present | 1 << kinds)
        present &= present - 1
    return count


@inlined
def may_add_one(state: State) -> bool:
    structures_left = state.structure_deck.size + state.fallen.size
    return (state.hands[state.active, Power.PLUS_ONE] > 0) & (structures_left > 0)


@inlined
def may_send_pig(state: State) -> bool:
    return (state.hands[state.active, Power.PIG] > 0) & (state.doubles_standing[state.active] > 0)


@inlined
def may_boom(state: State) -> bool:
    return (state.hands[state.active, Power.BOOM] > 0) & (state.castles[state.active].size > 0)


def powers_to_play(state: State, rules: Rules, actions: Array) -> int:
    """The options after the first, which is to pass."""
    count = 1
    if may_add_one(state):
        count = aim_at_opponents(state, rules, Power.PLUS_ONE, actions, count)
    if may_send_pig(state):
        count = aim_at_opponents(state, rules, Power.PIG, actions, count)
    for index in range(state.castles[state.active].size * may_boom(state)):
        actions[count] = power_action(Power.BOOM, index)
        count += 1
    return count


@inlined
def aim_at_opponents(state: State, rules: Rules, power: int, actions: Array, count: int) -> int:
    for offset in range(1, rules.players):
        actions[count] = power_action(power, seat_after(rules, state.active, offset))
        count += 1
    return count


def apply(state: State, rules: Rules, action: int, chance: Chance) -> None:
    phase = state.phase
    if phase == Phase.BEGIN:
        offer_no_launch(state, rules, 1, chance)
    elif phase == Phase.BUILD:
        build(state, rules, action)
    elif phase == Phase.POWER:
        if action != PASS:
            play_power(state, rules, power_of(action), target_of(action), chance)
        end_turn(state, rules, chance)
    elif phase == Phase.DISCARD:
        swap_for_incoming(state, rules, action)
        offer_power(state, rules, chance)
    elif phase == Phase.REROLL:
        if action != PASS:
            spend(state, rules, Power.REROLL)
            roll(state, rules, chance.rerolls)
        first = seats_from_active(state, rules, state.actor) + 1 if action == PASS else 0
        offer_reroll(state, rules, first, chance)
    elif action == PASS:
        offer_no_launch(state, rules, seats_from_active(state, rules, state.actor) + 1, chance)
    else:
        spend(state, rules, Power.NO_LAUNCH)
        spend_turn(state, Turn.SKIPPED)
        end_turn(state, rules, chance)


@inlined
def seats_from_active(state: State, rules: Rules, seat: int) -> int:
    places = seat - state.active
    return places + rules.players if places < 0 else places


@inlined
def ask_a_holder(state: State, rules: Rules, power: int, first: int) -> bool:
    """Turn to the next who may play this power, starting `first` seats after the active player."""
    able = state.holders[power] & ~state.has_played
    clockwise = (able | able << rules.players) >> state.active
    waiting = clockwise & (1 << rules.players) - (1 << first)
    if waiting:
        state.actor = seat_after(rules, state.active, lowest_bit(waiting))
    return waiting != 0


@inlined
def spend(state: State, rules: Rules, power: int) -> None:
    take_from_hand(state, state.actor, power)
    put(state.spent, power)
    state.has_played |= 1 << state.actor
    state.counters.powers_played[state.actor, rules.label_of[power]] += 1


@inlined
def spend_turn(state: State, turn: int) -> None:
    state.turn = turn
    state.counters.turns[state.active, turn] += 1


@inlined
def offer_no_launch(state: State, rules: Rules, first: int, chance: Chance) -> None:
    if ask_a_holder(state, rules, Power.NO_LAUNCH, first):
        state.phase = Phase.NO_LAUNCH
    elif state.castles[state.active].size:
        spend_turn(state, Turn.ROLLING)
        roll(state, rules, chance.dice[state.active])
        offer_reroll(state, rules, 0, chance)
    else:
        spend_turn(state, Turn.FLICKING)
        if not flick(state, rules, chance):
            offer_power(state, rules, chance)


def flick(state: State, rules: Rules, chance: Chance) -> bool:
    """True if it wins the game."""
    seat = state.active
    if not happens(chance.flicks[seat], rules.traits[seat].flick):
        tell("{seat} flicks at the King Pig and misses", seat)
        return False
    tell("{seat} flicks at the King Pig and topples him", seat)
    state.counters.first_to_clear_wins = state.first_to_clear >> seat & 1
    state.length += 1
    finish(state, Ending.KING_PIG)
    return True


@inlined
def roll(state: State, rules: Rules, stream: Stream) -> None:
    first, second = below(stream, rules.faces), below(stream, rules.faces)
    tell("{seat} rolls {face} and {face}", state.active, first, second)
    state.hits = cards_hit(state.castles[state.active], rules, first, second)


@inlined
def cards_hit(castle: Pile, rules: Rules, first_face: int, second_face: int) -> int:
    """How many cards these dice knock out of a castle that is not empty."""
    first, second = rules.birds_shown[first_face], rules.birds_shown[second_face]
    front, behind = castle.cards[castle.size - 1], castle.cards[max(castle.size - 2, 0)]
    felled = first | second | int(first & second != 0) << DOUBLE
    # No face has the 2X's bit, so a 2X never falls together with another card.
    both = (first >> front) & (second >> behind) | (second >> front) & (first >> behind)
    return (felled >> front & 1) + (both & int(castle.size > 1))


@inlined
def offer_reroll(state: State, rules: Rules, first: int, chance: Chance) -> None:
    if ask_a_holder(state, rules, Power.REROLL, first):
        state.phase = Phase.REROLL
        return
    if state.hits:
        knock_out(state, draw(state.castles[state.active]))
        if state.hits == 2:
            knock_out(state, draw(state.castles[state.active]))
    elif draw_power(state, rules, chance.powers):
        state.actor, state.phase = state.active, Phase.DISCARD
        return
    offer_power(state, rules, chance)


@inlined
def knock_out(state: State, structure: int) -> None:
    tell("{structure} falls, leaving {n}", structure, state.castles[state.active].size)
    put(state.fallen, structure)
    note_removal(state, structure)


@inlined
def doubles_in(structure: int) -> int:
    """1 or 0, to be added without a branch, which a shuffled deck makes hard to predict."""
    return int(structure == DOUBLE)


@inlined
def note_removal(state: State, structure: int) -> None:
    seat = state.active
    state.doubles_standing[seat] -= doubles_in(structure)
    is_first = (state.castles[seat].size == 0) & (state.first_to_clear == 0)
    state.first_to_clear |= int(is_first) << seat


@inlined
def draw_power(state: State, rules: Rules, stream: Stream) -> bool:
    """True if the player must discard to make room for it."""
    seat, deck = state.active, state.power_deck
    if rules.power_limit == 0 or deck.size + state.spent.size == 0:
        tell("nothing falls, and no power can be drawn")
        return False
    if deck.size == 0:
        tell("the spent powers are shuffled into a new deck")
        shuffle_in(state.spent, deck, stream)
    power = draw(deck)
    tell("nothing falls, so {seat} draws {power}", seat, power)
    state.counters.powers_drawn[seat, rules.label_of[power]] += 1
    if state.hand_sizes[seat] >= rules.power_limit:
        state.incoming = power
        return True
    add_to_hand(state, seat, power)
    return False


def swap_for_incoming(state: State, rules: Rules, power: int) -> None:
    take_from_hand(state, state.active, power)
    put(state.spent, power)
    state.counters.powers_discarded[state.active, rules.label_of[power]] += 1
    add_to_hand(state, state.active, state.incoming)
    # Left here, it would tell a search what is in that hand.
    state.incoming = 0


@inlined
def offer_power(state: State, rules: Rules, chance: Chance) -> None:
    may_play = state.has_played >> state.active & 1 == 0
    if may_play & (may_add_one(state) | may_send_pig(state) | may_boom(state)):
        state.actor, state.phase = state.active, Phase.POWER
    else:
        end_turn(state, rules, chance)


def play_power(state: State, rules: Rules, power: int, target: int, chance: Chance) -> None:
    spend(state, rules, power)
    castle = state.castles[state.active]
    if power == Power.BOOM:
        knock_out(state, take_in_order(castle, target))
    elif power == Power.PIG:
        take_in_order(castle, foremost_double(castle))
        note_removal(state, DOUBLE)
        add_to_castle(state, target, DOUBLE)
    else:
        if state.structure_deck.size == 0:
            tell("the fallen structures are shuffled into a new deck")
            shuffle_in(state.fallen, state.structure_deck, chance.structures)
        add_to_castle(state, target, draw(state.structure_deck))


def foremost_double(castle: Pile) -> int:
    index = castle.size - 1
    while castle.cards[index] != DOUBLE:
        index -= 1
    return index


@inlined
def add_to_castle(state: State, seat: int, structure: int) -> None:
    put(state.castles[seat], structure)
    state.doubles_standing[seat] += doubles_in(structure)
    tell("{structure} goes to the front of {seat}'s castle", structure, seat)


@inlined
def end_turn(state: State, rules: Rules, chance: Chance) -> None:
    if rules.flick_same_turn and has_just_cleared(state) and flick(state, rules, chance):
        return
    state.length += 1
    if state.length >= rules.max_turns:
        finish(state, Ending.CAPPED)
        return
    state.active = seat_after(rules, state.active, 1)
    state.actor, state.phase, state.has_played = state.active, Phase.BEGIN, 0


def has_just_cleared(state: State) -> bool:
    return state.turn == Turn.ROLLING and state.castles[state.active].size == 0


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = -state.castles[seat].size
    # Others may have cleared their castles too, so the scores don't tell who won.
    if state.actor < 0 and state.end == Ending.KING_PIG:
        result.winners = 1 << state.active
