"""Who leads, kinds of move that a player can give up, and powers that can be dealt on purpose."""

from enum import IntEnum

from simcore import Stream, below, inlined, take_in_order

from .rules import DOUBLE, Power, Rules
from .state import PASS, Phase, State, add_to_hand, power_of, take_from_hand

# Keeps the estimate finite for a player who never hits.
_POOREST_FLICK = 0.001


@inlined
def rolls_to_clear(state: State, rules: Rules, seat: int) -> float:
    """Expected rolls, if cards fell one at a time and nobody played a power."""
    cards = rules.castle_size if state.phase == Phase.BUILD else state.castles[seat].size
    doubles = state.doubles_standing[seat]
    return (cards - doubles) * rules.rolls_for_bird + doubles * rules.rolls_for_double


@inlined
def turns_to_win(state: State, rules: Rules, seat: int) -> float:
    return rolls_to_clear(state, rules, seat) + 1 / max(rules.traits[seat].flick, _POOREST_FLICK)


def standing(state: State, rules: Rules, seat: int) -> float:
    return -turns_to_win(state, rules, seat)


class Move(IntEnum):
    PLAY_A_PLUS_ONE = 0
    PLAY_A_PIG = 1
    REROLL_OWN_DICE = 2
    PLAY_A_BOOM = 3
    PLAY_A_NO_LAUNCH = 4
    FORCE_AN_OPPONENT_TO_REROLL = 5
    SAVE_A_POWER_FOR_LATER = 6
    BUILD_A_2X_IN_FRONT_OF_A_BIRD = 7


COMPULSORY = len(Move)


@inlined
def reroll_could_help(state: State) -> bool:
    """Whether the roll is the actor's own miss or an opponent's hit."""
    return (state.actor == state.active) == (state.hits == 0)


def action_kind(state: State, rules: Rules, action: int) -> int:
    seat, power = state.actor, power_of(action)
    if state.phase == Phase.BUILD:
        birds_left = rules.castle_size - state.castles[seat].size > state.unplaced[seat, DOUBLE]
        return Move.BUILD_A_2X_IN_FRONT_OF_A_BIRD if action == DOUBLE and birds_left else COMPULSORY
    if state.phase in (Phase.BEGIN, Phase.DISCARD):
        return COMPULSORY
    if action == PASS:
        # A player who never saves a power still lets a welcome roll stand.
        welcome = state.phase == Phase.REROLL and not reroll_could_help(state)
        return COMPULSORY if welcome else Move.SAVE_A_POWER_FOR_LATER
    if power == Power.REROLL and seat != state.active:
        return Move.FORCE_AN_OPPONENT_TO_REROLL
    # The first five kinds of move are numbered as the powers are.
    return power


def force_power(state: State, rules: Rules, seat: int, card: int, stream: Stream) -> None:
    """Swap a random card of the hand with a random copy of this power, wherever that is.

    A player who was dealt no powers just gains it."""
    wanted = power_labelled(rules, card)
    nth, deck = below(stream, rules.copies[wanted]), state.power_deck
    for holder in range(rules.players):
        if nth < state.hands[holder, wanted]:
            if holder != seat:
                give_up(state, rules, holder, wanted)
                if state.hand_sizes[seat]:
                    receive(state, rules, holder, give_up_any(state, rules, seat, stream))
                receive(state, rules, seat, wanted)
            return
        nth -= state.hands[holder, wanted]
    for index in range(deck.size):
        if deck.cards[index] == wanted:
            nth -= 1
        if nth < 0:
            if state.hand_sizes[seat]:
                deck.cards[index] = give_up_any(state, rules, seat, stream)
            else:
                take_in_order(deck, index)
            receive(state, rules, seat, wanted)
            return


def power_labelled(rules: Rules, label: int) -> int:
    power = 0
    while rules.copies[power] == 0 or rules.label_of[power] != label:
        power += 1
    return power


def receive(state: State, rules: Rules, seat: int, power: int) -> None:
    add_to_hand(state, seat, power)
    state.counters.powers_drawn[seat, rules.label_of[power]] += 1


def give_up(state: State, rules: Rules, seat: int, power: int) -> None:
    take_from_hand(state, seat, power)
    state.counters.powers_drawn[seat, rules.label_of[power]] -= 1


def give_up_any(state: State, rules: Rules, seat: int, stream: Stream) -> int:
    nth, power = below(stream, state.hand_sizes[seat]), 0
    while nth >= state.hands[seat, power]:
        nth -= state.hands[seat, power]
        power += 1
    give_up(state, rules, seat, power)
    return power
