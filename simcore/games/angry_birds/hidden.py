"""What the zones can't say about the hands. Both functions run after those that the zones give."""

from simcore import Stream, is_hidden, swap_into_hand

from .hands import tally_afresh
from .play import power_asked_for
from .rules import Rules
from .state import Phase, State


def resample(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    # A player who is being asked about a power holds it. One who has passed gave nothing away,
    # since at a table that looks just like not holding it.
    is_asked = state.actor >= 0 and state.phase in (Phase.NO_LAUNCH, Phase.REROLL)
    if is_asked and is_hidden(state.actor, viewer):
        # The viewer's hand is set aside, so that the copy comes from among the unseen cards.
        own_size, state.hands[viewer].size = state.hands[viewer].size, 0
        swap_into_hand(state.power_deck, state.hands, state.actor, power_asked_for(state), stream)
        state.hands[viewer].size = own_size
    tally_afresh(state, rules)


def observe(state: State, rules: Rules, viewer: int) -> None:
    tally_afresh(state, rules)
