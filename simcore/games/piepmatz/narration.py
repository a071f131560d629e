"""Moves and cards in words, and the count of components."""

from collections import Counter

from simcore import cards_in

from .rules import Rules
from .state import (
    CROW,
    FROM_DECK,
    NOTHING,
    PASS,
    SQUIRREL,
    Phase,
    State,
    bird_of,
    card_played,
    perch_played,
    species_of,
    strength_of,
)

_SPECIES = ("blackbird", "bullfinch", "chaffinch", "greenfinch", "sparrow", "great tit")
_PRIZES = {NOTHING: "no seed", CROW: "a crow", SQUIRREL: "a squirrel"}


def bird_name(rules: Rules, bird: int) -> str:
    species = species_of(bird)
    name = _SPECIES[species] if species < len(_SPECIES) else f"species-{species + 1} bird"
    return f"the {'female' if bird & 1 else 'male'} {name} {strength_of(bird)}"


def prize_name(rules: Rules, card: int) -> str:
    return _PRIZES.get(card, f"a {card}-point seed")


WORDS = {"bird": bird_name, "prize": prize_name}


def describe(state: State, rules: Rules, action: int) -> str:
    hand = state.hands[state.actor].cards
    if state.phase == Phase.PLAY:
        bird = bird_name(rules, hand[card_played(action)])
        return f"plays {bird} at perch {perch_played(action) + 1}"
    if state.phase == Phase.CROW:
        return f"loses {bird_name(rules, action)} to the crow"
    if state.phase == Phase.DRAW:
        if action == FROM_DECK:
            return "draws from the deck"
        return f"draws {bird_name(rules, state.queue.cards[action])} from the queue"
    if action == PASS:
        return "adds no card to the collection"
    if state.phase == Phase.KEEP:
        return f"keeps {bird_name(rules, hand[action])}"
    return f"adds {bird_name(rules, hand[action])} to the collection"


def census(state: State, rules: Rules) -> tuple[Counter[int], Counter[int]]:
    perches = state.perches[: rules.perches]
    birds = cards_in(state.deck, state.queue, state.scared, *state.hands, *state.kept)
    birds += cards_in(*(perch.ground for perch in perches))
    # While a crow waits, the bird just won is in the collection and the next has yet to move up.
    vacant = state.active_perch if state.phase == Phase.CROW else None
    birds += [perch.bird for index, perch in enumerate(perches) if index != vacant]
    for flocks in state.flocks[: rules.players]:
        for species, flock in enumerate(flocks):
            bits = range(int(flock).bit_length())
            birds += [bird_of(species, 0, 0) + bit for bit in bits if flock >> bit & 1]
    feeder = cards_in(state.feeder_deck, state.spent_pests, *state.seeds, *state.stolen)
    feeder += [card for card in (*state.feeder_seeds, *state.feeder_pests) if card != NOTHING]
    if state.phase == Phase.CROW:
        feeder.append(CROW)
    return Counter(birds), Counter(feeder)
