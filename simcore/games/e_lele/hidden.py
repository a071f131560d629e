"""What a player can't see: other hands, both piles, and what the others have retained."""

import numpy as np

from simcore import (
    TABLE,
    Array,
    Stream,
    below,
    clear,
    conceal,
    draw,
    is_hidden,
    local_array,
    put_copies,
    reshuffle,
    uniform,
)

from .cards import MAIN, MAX_MAIN_PILE, MAX_PLAYERS, NAMES, SIDE, Suit, pile_of
from .colonies import home_types, nesting_types
from .hands import add_card, remove_card
from .notes import most_held
from .rules import Rules
from .state import Stage, State

_IN_THE_PILE = -1
_MOST_SWEEPS = 8
_HAND_SIZES = 2 * MAX_PLAYERS


def resample(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    """The viewer is the actor or TABLE: nobody else could tell which options the actor has."""
    sizes = local_array(np.int64, _HAND_SIZES)
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            hand = state.hands[seat]
            sizes[2 * seat + MAIN], sizes[2 * seat + SIDE] = hand.sizes[MAIN], hand.sizes[SIDE]
            for card in range(rules.first_card[NAMES]):
                put_copies(state.piles[pile_of(rules.name_of[card])], card, hand.cards[card])
            clear(hand)
    for pile in range(2):
        reshuffle(state.piles[pile], stream)
        if viewer != TABLE:
            redeal(state, rules, viewer, pile, sizes[pile::2], stream)
    if viewer != TABLE:
        guess_notes(state, rules, viewer, stream)


def redeal(
    state: State, rules: Rules, viewer: int, pile: int, sizes: Array, stream: Stream
) -> None:
    """Deal the hidden hands from a shuffled pile, in keeping with the viewer's notes.

    Until the end, the cards stay in the pile, and `holders` says whose each one is."""
    cards, total = state.piles[pile].cards, state.piles[pile].size
    holders = local_array(np.int64, MAX_MAIN_PILE)
    for index in range(total):
        holders[index] = _IN_THE_PILE
        name = rules.name_of[cards[index]]
        for seat in range(rules.players):
            if seat != viewer and state.hands[seat].named[name] < state.notes[seat, name, viewer]:
                holders[index] = seat
                add_card(state.hands[seat], rules, cards[index])
                break
    # Noted cards were taken from the front. Without a second shuffle the front would lack them.
    for index in range(1, total):
        other = below(stream, index + 1)
        cards[index], cards[other] = cards[other], cards[index]
        holders[index], holders[other] = holders[other], holders[index]
    index = 0
    for seat in range(rules.players):
        while seat != viewer and state.hands[seat].sizes[pile] < sizes[seat]:
            if holders[index] == _IN_THE_PILE:
                holders[index] = seat
                add_card(state.hands[seat], rules, cards[index])
            index += 1
    for _ in range(_MOST_SWEEPS):
        if not swap_misfits(state, rules, viewer, cards[:total], holders, stream):
            break
    left = 0
    for index in range(total):
        cards[left] = cards[index]
        if holders[index] == _IN_THE_PILE:
            left += 1
    for _ in range(total - left):
        draw(state.piles[pile])
    reshuffle(state.piles[pile], stream)


def swap_misfits(
    state: State, rules: Rules, viewer: int, cards: Array, holders: Array, stream: Stream
) -> bool:
    """Swap away each card that its holder can't have. Returns whether there were any."""
    found = False
    for index in range(len(cards)):
        seat, card = holders[index], cards[index]
        if could_hold(state, rules, viewer, seat, card, card):
            continue
        found, partner, start = True, index, below(stream, len(cards))
        for step in range(len(cards)):
            other = (start + step) % len(cards)
            holder, offer = holders[other], cards[other]
            if holder == seat or not could_hold(state, rules, viewer, seat, card, offer):
                continue
            if could_hold(state, rules, viewer, holder, offer, card):
                partner = other
                break
            # Failing a swap that suits both, pass the problem on for the next sweep.
            if partner == index and can_spare(state, rules, viewer, holder, offer, card):
                partner = other
        exchange(state, rules, seat, card, cards[partner])
        if partner != index:
            exchange(state, rules, holders[partner], cards[partner], card)
        cards[index], cards[partner] = cards[partner], card
    return found


def exchange(state: State, rules: Rules, seat: int, old: int, new: int) -> None:
    if seat != _IN_THE_PILE:
        remove_card(state.hands[seat], rules, old)
        add_card(state.hands[seat], rules, new)


def can_spare(state: State, rules: Rules, viewer: int, seat: int, old: int, new: int) -> bool:
    name = rules.name_of[old]
    is_unnoted = state.hands[seat].named[name] > state.notes[seat, name, viewer]
    return is_unnoted or name == rules.name_of[new]


def could_hold(state: State, rules: Rules, viewer: int, seat: int, old: int, new: int) -> bool:
    """Whether, for all the viewer knows, this seat could have `new` in the place of `old`."""
    if seat == _IN_THE_PILE:
        return True
    if not can_spare(state, rules, viewer, seat, old, new):
        return False
    hand, name = state.hands[seat], rules.name_of[new]
    most = most_held(state, seat, name, state.notes[seat, name, viewer])
    exchange(state, rules, seat, old, new)
    fits = hand.named[name] <= most
    if has_had_time_to_lay(state, seat) and could_be_laid(state, rules, seat, name):
        fits = False
    exchange(state, rules, seat, new, old)
    return fits


def could_be_laid(state: State, rules: Rules, seat: int, name: int) -> bool:
    """Whether a card of this name, in the seat's hand, is part of a pair and its home."""
    pairs, bit = state.hands[seat].pairs, rules.bit_of[name]
    if rules.suit_of[name] == Suit.BIRD:
        return nesting_types(rules, pairs & bit) & home_types(state, seat) != 0
    return rules.suit_of[name] == Suit.HABITAT and nesting_types(rules, pairs) & bit != 0


def has_had_time_to_lay(state: State, seat: int) -> bool:
    """Whether this player would already have laid any pair that has a home."""
    if state.stage == Stage.OPENING:
        return seat < state.active
    return seat != state.active and state.stage < Stage.LAST_THREATS


def guess_notes(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    """The others have the viewer's notes, or a part of them if their memory is worse."""
    own_memory = rules.traits[viewer].memory
    for holder in range(rules.players):
        for name in range(NAMES):
            note = state.notes[holder, name, viewer]
            for other in range(rules.players):
                if other != viewer:
                    kept = note != 0 and uniform(stream) * own_memory < rules.traits[other].memory
                    state.notes[holder, name, other] = note * kept


def observe(state: State, rules: Rules, viewer: int) -> None:
    conceal(state.piles[MAIN])
    conceal(state.piles[SIDE])
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            hand = state.hands[seat]
            main, side = hand.sizes[MAIN], hand.sizes[SIDE]
            clear(hand)
            hand.sizes[MAIN], hand.sizes[SIDE] = main, side
            for holder in range(rules.players):
                for name in range(NAMES):
                    state.notes[holder, name, seat] = 0
