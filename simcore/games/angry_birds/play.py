"""The turn. Each step leads on to the next, and returns where somebody must decide."""

from simcore import (
    Pile,
    Record,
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

from .hands import draw_power, give_up, holds
from .rules import DOUBLE, Power, Rules
from .setup import build
from .state import Chance, Ending, Move, Phase, State, Turn


def legal(state: State, rules: Rules, options: Record) -> None:
    if state.phase == Phase.BEGIN:
        Move.offer(options, Move.BEGIN)
    elif state.phase == Phase.BUILD:
        kinds = kinds_among(state.dealt[state.actor], state.dealt[state.actor].size)
        while kinds:
            Move.offer(options, Move.BUILD, structure=lowest_bit(kinds))
            kinds &= kinds - 1
    elif state.phase == Phase.POWER:
        offer_own_powers(state, rules, options)
    elif state.phase == Phase.DISCARD:
        kinds = kinds_among(state.hands[state.actor], state.hands[state.actor].size - 1)
        while kinds:
            Move.offer(options, Move.DISCARD, power=lowest_bit(kinds))
            kinds &= kinds - 1
    else:
        Move.offer(options, Move.PASS)
        Move.offer(options, Move.PLAY, power=power_asked_for(state), target=state.active)


@inlined
def kinds_among(pile: Pile, count: int) -> int:
    """A bit for each kind among the lowest cards."""
    kinds = 0
    for place in range(count):
        kinds |= 1 << pile.cards[place]
    return kinds


@inlined
def power_asked_for(state: State) -> int:
    return Power.REROLL if state.phase == Phase.REROLL else Power.NO_LAUNCH


@inlined
def may_add_one(state: State) -> bool:
    structures_left = state.structure_deck.size + state.fallen.size
    return holds(state, state.active, Power.PLUS_ONE) & (structures_left > 0)


@inlined
def may_send_pig(state: State) -> bool:
    return holds(state, state.active, Power.PIG) & (state.doubles_standing[state.active] > 0)


@inlined
def may_boom(state: State) -> bool:
    return holds(state, state.active, Power.BOOM) & (state.castles[state.active].size > 0)


def offer_own_powers(state: State, rules: Rules, options: Record) -> None:
    Move.offer(options, Move.PASS)
    if may_add_one(state):
        aim_at_opponents(state, rules, options, Power.PLUS_ONE)
    if may_send_pig(state):
        aim_at_opponents(state, rules, options, Power.PIG)
    if may_boom(state):
        for place in range(state.castles[state.active].size):
            Move.offer(options, Move.BOOM, power=Power.BOOM, place=place)


@inlined
def aim_at_opponents(state: State, rules: Rules, options: Record, power: int) -> None:
    for places in range(1, rules.players):
        Move.offer(options, Move.PLAY, power=power, target=seat_after(rules, state.active, places))


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    phase = state.phase
    if phase == Phase.BEGIN:
        offer_no_launch(state, rules, 1, chance)
    elif phase == Phase.BUILD:
        build(state, rules, move.structure)
    elif phase == Phase.POWER:
        if move.kind != Move.PASS:
            play_power(state, rules, move, chance)
        end_turn(state, rules, chance)
    elif phase == Phase.DISCARD:
        give_up(state, state.actor, move.power)
        state.counters.powers_discarded[state.actor, rules.label_of[move.power]] += 1
        offer_power(state, rules, chance)
    elif phase == Phase.REROLL:
        first = seats_from_active(state, rules, state.actor) + 1
        if move.kind == Move.PLAY:
            spend(state, rules, Power.REROLL)
            roll(state, rules, chance.rerolls)
            first = 0
        offer_reroll(state, rules, first, chance)
    elif move.kind == Move.PASS:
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
    give_up(state, state.actor, power)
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
    elif draw_after_a_miss(state, rules, chance.powers):
        state.actor, state.phase = state.active, Phase.DISCARD
        return
    offer_power(state, rules, chance)


@inlined
def knock_out(state: State, structure: int) -> None:
    tell("a {structure} falls, leaving {n}", structure, state.castles[state.active].size)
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
def draw_after_a_miss(state: State, rules: Rules, stream: Stream) -> bool:
    """True if the player must discard to make room for it."""
    seat, deck = state.active, state.power_deck
    if rules.power_limit == 0 or deck.size + state.spent.size == 0:
        tell("nothing falls, and no power can be drawn")
        return False
    if deck.size == 0:
        tell("the spent powers are shuffled into a new deck")
        shuffle_in(state.spent, deck, stream)
    power = draw_power(state, rules, seat)
    tell("nothing falls, so {seat} draws a {power}", seat, power)
    return state.hands[seat].size > rules.power_limit


@inlined
def offer_power(state: State, rules: Rules, chance: Chance) -> None:
    may_play = state.has_played >> state.active & 1 == 0
    if may_play & (may_add_one(state) | may_send_pig(state) | may_boom(state)):
        state.actor, state.phase = state.active, Phase.POWER
    else:
        end_turn(state, rules, chance)


def play_power(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    spend(state, rules, move.power)
    castle, target = state.castles[state.active], move.target
    if move.kind == Move.BOOM:
        knock_out(state, take_in_order(castle, move.place))
    elif move.power == Power.PIG:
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
    tell("a {structure} goes to the front of {seat}'s castle", structure, seat)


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
