"""What the zones can't say: a blind draw that showed no pest was a seed, and a theft is secret."""

from simcore import Pile, Stream, below, clear, conceal_hands, is_hidden, knows, put

from .play import steal_seeds
from .rules import Rules
from .state import CROW, SQUIRREL, State


def resample(state: State, rules: Rules, viewer: int, stream: Stream) -> None:
    """Go through what each other player took again, with new thefts."""
    for seat in range(rules.players):
        if is_hidden(seat, viewer):
            taken, seeds = state.taken[seat], state.seeds[seat]
            clear(seeds)
            for place in range(taken.size):
                if not knows(viewer, taken, place):
                    make_it_a_seed(taken, place, state.feeder_deck, stream)
                if taken[place] < CROW:
                    put(seeds, taken[place])
                elif taken[place] == SQUIRREL:
                    steal_seeds(seeds, seat, rules, stream)


def make_it_a_seed(taken: Pile, place: int, deck: Pile, stream: Stream) -> None:
    while taken[place] >= CROW:
        other = below(stream, deck.size)
        if deck[other] < CROW:
            taken.cards[place], deck.cards[other] = deck[other], taken[place]


def observe(state: State, rules: Rules, viewer: int) -> None:
    conceal_hands(state.seeds, viewer)
