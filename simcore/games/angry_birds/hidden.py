"""What a player can't see: others' powers, both decks, and in set-up the others' castle order."""

from simcore import Stream, below, conceal, draw, is_hidden, put, reshuffle

from .play import power_asked_for
from .rules import POWERS, Rules
from .setup import place
from .state import Phase, State, add_to_hand, take_from_hand


def resample(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    reshuffle(state.structure_deck, stream)
    redeal_powers(state, rules, viewer, stream)
    for seat in range(rules.players):
        if state.phase == Phase.BUILD and is_hidden(seat, viewer):
            for placed in range(take_back_castle(state, seat)):
                nth = below(stream, rules.castle_size - placed)
                place(state, seat, nth_unplaced(state, seat, nth))


def redeal_powers(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    deck, actor_is_hidden = state.power_deck, is_hidden(state.actor, viewer)
    # A player who is being asked about a power holds it. One who has passed gave nothing away,
    # since at a table that looks just like not holding it.
    asked = actor_is_hidden and is_asked(state)
    drawing = actor_is_hidden and state.actor >= 0 and state.phase == Phase.DISCARD
    if asked:
        take_from_hand(state, state.actor, power_asked_for(state))
    if drawing:
        put(deck, state.incoming)
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            for power in range(POWERS):
                for _ in range(state.hands[seat, power]):
                    put(deck, power)
    reshuffle(deck, stream)
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            size, state.hand_sizes[seat] = state.hand_sizes[seat], 0
            blank_hand(state, seat)
            for _ in range(size):
                add_to_hand(state, seat, draw(deck))
    if drawing:
        state.incoming = draw(deck)
    if asked:
        add_to_hand(state, state.actor, power_asked_for(state))


def is_asked(state: State) -> bool:
    return state.actor >= 0 and state.phase in (Phase.NO_LAUNCH, Phase.REROLL)


def blank_hand(state: State, seat: int) -> None:
    """Forget what the hand holds, but not its size."""
    for power in range(POWERS):
        state.hands[seat, power] = 0
        state.holders[power] &= ~(1 << seat)


def take_back_castle(state: State, seat: int) -> int:
    """Returns how many cards had been placed."""
    placed = state.castles[seat].size
    for _ in range(placed):
        state.unplaced[seat, draw(state.castles[seat])] += 1
    return placed


def nth_unplaced(state: State, seat: int, nth: int) -> int:
    structure = 0
    while nth >= state.unplaced[seat, structure]:
        nth -= state.unplaced[seat, structure]
        structure += 1
    return structure


def observe(state: State, rules: Rules, viewer: int) -> None:
    conceal(state.structure_deck)
    conceal(state.power_deck)
    if is_hidden(state.active, viewer):
        state.incoming = 0
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            blank_hand(state, seat)
            # The cards of a castle being built are known and their order is not, so sort them.
            if state.phase == Phase.BUILD:
                for _ in range(take_back_castle(state, seat)):
                    place(state, seat, nth_unplaced(state, seat, 0))
