"""The turn. Each step leads on to the next, and returns where somebody must decide.

A step's `seat` is the player whose turn it is."""

from simcore import (
    Options,
    Pile,
    Result,
    Stream,
    below,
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
    tell_to,
)
from simcore.kit.moves import withdraw

from .hands import give_up, take_power
from .rules import DOUBLE, POWERS, Power, Rules
from .setup import build
from .state import Chance, Ending, Move, Phase, State, Turn


def legal(state: State, rules: Rules, options: Options) -> None:
    seat = state.actor
    if state.phase == Phase.BEGIN:
        Move.offer(options, Move.BEGIN)
    elif state.phase == Phase.BUILD:
        kinds = kinds_among(state.dealt[seat], len(state.dealt[seat]))
        for structure in range(rules.structures.size + 1):
            Move.offer(options, Move.BUILD, structure=structure)
            withdraw(options, ~kinds >> structure & 1)
    elif state.phase == Phase.POWER:
        offer_own_powers(state, rules, seat, options)
    elif state.phase == Phase.DISCARD:
        kinds = kinds_among(state.hands[seat], len(state.hands[seat]) - 1)
        for power in range(POWERS):
            Move.offer(options, Move.DISCARD, power=power)
            withdraw(options, ~kinds >> power & 1)
    else:
        power = power_asked_for(state)
        Move.offer(options, Move.HOLD_BACK, power=power)
        Move.offer(options, Move.PLAY, power=power, target=state.active)


@inlined
def kinds_among(pile: Pile, count: int) -> int:
    """A bit for each kind among the first cards, so that each is offered once, and in order."""
    kinds = 0
    for card in pile.cards[:count]:
        kinds |= 1 << card
    return kinds


@inlined
def power_asked_for(state: State) -> int:
    return Power.REROLL if state.phase == Phase.REROLL else Power.NO_LAUNCH


@inlined
def may_add_one(state: State, seat: int) -> bool:
    structures_left = len(state.structure_deck) + len(state.fallen)
    return (state.held[seat, Power.PLUS_ONE] > 0) & (structures_left > 0)


@inlined
def may_send_pig(state: State, seat: int) -> bool:
    return (state.held[seat, Power.PIG] > 0) & (state.doubles_standing[seat] > 0)


@inlined
def may_boom(state: State, seat: int) -> bool:
    return (state.held[seat, Power.BOOM] > 0) & (len(state.castles[seat]) > 0)


def offer_own_powers(state: State, rules: Rules, seat: int, options: Options) -> None:
    Move.offer(options, Move.PASS)
    aim_at_opponents(rules, seat, options, Power.PLUS_ONE, may_add_one(state, seat))
    aim_at_opponents(rules, seat, options, Power.PIG, may_send_pig(state, seat))
    # A loop is more predictable if it is mostly of one length.
    places = max(len(state.castles[seat]), rules.largest_castle)
    for place in range(places):
        Move.offer(options, Move.BOOM, power=Power.BOOM, place=place)
    withdraw(options, places - len(state.castles[seat]) * may_boom(state, seat))


@inlined
def aim_at_opponents(rules: Rules, seat: int, options: Options, power: int, may: bool) -> None:
    for places in range(1, rules.players):
        Move.offer(options, Move.PLAY, power=power, target=seat_after(rules, seat, places))
    withdraw(options, (rules.players - 1) * (not may))


def apply(state: State, rules: Rules, move: Move, chance: Chance) -> None:
    phase, seat = state.phase, state.active
    if phase == Phase.BEGIN:
        offer_no_launch(state, rules, seat, 1, chance)
    elif phase == Phase.BUILD:
        build(state, rules, move.structure)
    elif phase == Phase.POWER:
        if move.kind != Move.PASS:
            play_power(state, rules, seat, move, chance)
        end_turn(state, rules, seat, chance)
    elif phase == Phase.DISCARD:
        give_up(state, seat, move.power)
        state.counters.powers_discarded[seat, rules.label_of[move.power]] += 1
        offer_power(state, rules, seat, chance)
    elif phase == Phase.REROLL:
        first = seats_from_active(state, rules, state.actor) + 1
        if move.kind == Move.PLAY:
            spend(state, rules, state.actor, Power.REROLL)
            roll(state, rules, seat, chance.rerolls)
            first = 0
        offer_reroll(state, rules, seat, first, chance)
    elif move.kind == Move.HOLD_BACK:
        first = seats_from_active(state, rules, state.actor) + 1
        offer_no_launch(state, rules, seat, first, chance)
    else:
        spend(state, rules, state.actor, Power.NO_LAUNCH)
        spend_turn(state, seat, Turn.SKIPPED)
        end_turn(state, rules, seat, chance)


@inlined
def seats_from_active(state: State, rules: Rules, seat: int) -> int:
    places = seat - state.active
    return places + rules.players if places < 0 else places


@inlined
def ask_a_holder(state: State, rules: Rules, seat: int, power: int, first: int) -> bool:
    """Turn to the next who may play this power, starting `first` seats after the active player."""
    able = state.holders[power] & ~state.has_played
    clockwise = (able | able << rules.players) >> seat
    waiting = clockwise & (1 << rules.players) - (1 << first)
    if waiting:
        state.actor = seat_after(rules, seat, lowest_bit(waiting))
    return waiting != 0


@inlined
def spend(state: State, rules: Rules, player: int, power: int) -> None:
    give_up(state, player, power)
    state.has_played |= 1 << player
    state.counters.powers_played[player, rules.label_of[power]] += 1


@inlined
def spend_turn(state: State, seat: int, turn: int) -> None:
    state.turn = turn
    state.counters.turns[seat, turn] += 1


@inlined
def offer_no_launch(state: State, rules: Rules, seat: int, first: int, chance: Chance) -> None:
    if ask_a_holder(state, rules, seat, Power.NO_LAUNCH, first):
        state.phase = Phase.NO_LAUNCH
    elif state.castles[seat]:
        spend_turn(state, seat, Turn.ROLLING)
        roll(state, rules, seat, chance.dice[seat])
        offer_reroll(state, rules, seat, 0, chance)
    else:
        spend_turn(state, seat, Turn.FLICKING)
        if flick(state, rules, seat, chance):
            pass_the_turn(state, rules, seat)
        else:
            offer_power(state, rules, seat, chance)


def flick(state: State, rules: Rules, seat: int, chance: Chance) -> bool:
    """True if it topples the King Pig."""
    if not happens(chance.flicks[seat], rules.traits[seat].flick):
        tell("{seat} flicks at the King Pig and misses", seat)
        return False
    tell("{seat} flicks at the King Pig and topples him", seat)
    state.toppled |= 1 << seat
    state.counters.first_to_clear_wins = int(state.first_to_clear & state.toppled != 0)
    return True


@inlined
def roll(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    castle = state.castles[seat]
    first, second = below(stream, rules.faces), below(stream, rules.faces)
    tell("{seat} rolls {face} and {face}, facing a {structure}", seat, first, second, castle[-1])
    state.hits = cards_hit(castle, rules, first, second)


@inlined
def cards_hit(castle: Pile, rules: Rules, first_face: int, second_face: int) -> int:
    """How many cards these dice knock out of a castle that is not empty."""
    first, second = rules.birds_shown[first_face], rules.birds_shown[second_face]
    front, behind = castle[-1], castle[max(len(castle) - 2, 0)]
    felled = first | second | int(first & second != 0) << DOUBLE
    # No face has the 2X's bit, so a 2X never falls together with another card.
    both = (first >> front) & (second >> behind) | (second >> front) & (first >> behind)
    return (felled >> front & 1) + (both & int(len(castle) > 1))


@inlined
def offer_reroll(state: State, rules: Rules, seat: int, first: int, chance: Chance) -> None:
    if ask_a_holder(state, rules, seat, Power.REROLL, first):
        state.phase = Phase.REROLL
        return
    if state.hits:
        knock_out(state, seat, draw(state.castles[seat]))
        if state.hits == 2:
            knock_out(state, seat, draw(state.castles[seat]))
    elif draw_after_a_miss(state, rules, seat, chance.powers):
        state.actor, state.phase = seat, Phase.DISCARD
        return
    offer_power(state, rules, seat, chance)


@inlined
def knock_out(state: State, seat: int, structure: int) -> None:
    tell("a {structure} falls, leaving {n}", structure, len(state.castles[seat]))
    put(state.fallen, structure)
    note_removal(state, seat, structure)


@inlined
def note_removal(state: State, seat: int, structure: int) -> None:
    state.doubles_standing[seat] -= structure == DOUBLE
    is_first = (len(state.castles[seat]) == 0) & (state.first_to_clear == 0)
    state.first_to_clear |= int(is_first) << seat


@inlined
def draw_after_a_miss(state: State, rules: Rules, seat: int, stream: Stream) -> bool:
    """True if the player must discard to make room for it."""
    deck = state.power_deck
    if rules.power_limit == 0 or len(deck) + len(state.spent) == 0:
        tell("nothing falls, and no power can be drawn")
        return False
    if not deck:
        tell("the spent powers are shuffled into a new deck")
        shuffle_in(state.spent, deck, stream)
    power = take_power(state, rules, seat)
    tell_to(seat, "nothing falls, so {seat} draws a {power}", seat, power)
    return len(state.hands[seat]) > rules.power_limit


@inlined
def offer_power(state: State, rules: Rules, seat: int, chance: Chance) -> None:
    may_play = state.has_played >> seat & 1 == 0
    if may_play & (may_add_one(state, seat) | may_send_pig(state, seat) | may_boom(state, seat)):
        state.actor, state.phase = seat, Phase.POWER
    else:
        end_turn(state, rules, seat, chance)


def play_power(state: State, rules: Rules, seat: int, move: Move, chance: Chance) -> None:
    spend(state, rules, seat, move.power)
    castle, target = state.castles[seat], move.target
    if move.kind == Move.BOOM:
        knock_out(state, seat, take_in_order(castle, move.place))
    elif move.power == Power.PIG:
        take_in_order(castle, max(at for at in range(len(castle)) if castle[at] == DOUBLE))
        note_removal(state, seat, DOUBLE)
        add_to_castle(state, target, DOUBLE)
    else:
        if not state.structure_deck:
            tell("the fallen structures are shuffled into a new deck")
            shuffle_in(state.fallen, state.structure_deck, chance.structures)
        add_to_castle(state, target, draw(state.structure_deck))


@inlined
def add_to_castle(state: State, seat: int, structure: int) -> None:
    put(state.castles[seat], structure)
    state.doubles_standing[seat] += structure == DOUBLE
    tell("a {structure} goes to the front of {seat}'s castle", structure, seat)


@inlined
def end_turn(state: State, rules: Rules, seat: int, chance: Chance) -> None:
    if rules.flick_same_turn and state.turn == Turn.ROLLING and not state.castles[seat]:
        flick(state, rules, seat, chance)
    pass_the_turn(state, rules, seat)


@inlined
def pass_the_turn(state: State, rules: Rules, seat: int) -> None:
    state.length += 1
    is_decided = state.toppled != 0 and (not rules.equal_turns or seat == rules.players - 1)
    if is_decided or state.length >= rules.max_turns:
        finish(state, Ending.KING_PIG if state.toppled else Ending.CAPPED)
        return
    state.actor = state.active = seat_after(rules, seat)
    state.phase, state.has_played = Phase.BEGIN, 0


@inlined
def cards_left(state: State, seat: int) -> int:
    """With equal turns, a card may still be sent to a player who has won. It doesn't count."""
    return 0 if state.toppled >> seat & 1 else len(state.castles[seat])


def outcome(state: State, rules: Rules, result: Result) -> None:
    for seat in range(rules.players):
        result.scores[seat] = -cards_left(state, seat)
    # Others may have cleared their castles too, so the scores don't tell who won.
    result.winners = state.toppled
