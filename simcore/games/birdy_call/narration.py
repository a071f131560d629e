"""Moves, cards, the table and the scores in words, and the count of components."""

from collections import Counter
from collections.abc import Iterator

from simcore import TABLE, cards_in

from .rules import EGGSTRA_NAMES, Rules
from .state import BLUFF, FIRST_EGGSTRA, KEEP_QUIET, PLAY_HAWKWARD, PLAY_PEACOCK, ROB, WAIT, State

_MOVES = {
    BLUFF: "answers with a pairrot",
    KEEP_QUIET: "could bluff, but keeps quiet",
    PLAY_HAWKWARD: "plays a hawkward",
    PLAY_PEACOCK: "plays a peacock",
    WAIT: "waits",
}


def card_name(rules: Rules, card: int) -> str:
    if card >= FIRST_EGGSTRA:
        return f"a {EGGSTRA_NAMES[card - FIRST_EGGSTRA]}"
    return f"{'waven' if card < rules.wavens else 'bird'} {card + 1}"


def eggs_in_words(rules: Rules, eggs: int) -> str:
    return {0: "nothing", 1: "an egg"}.get(eggs, f"{eggs} eggs")


WORDS = {"card": card_name, "eggs": eggs_in_words}


def describe(state: State, rules: Rules, action: int) -> str:
    if action in _MOVES:
        move = _MOVES[action]
    elif action >= ROB:
        move = f"plays a robbin' on Player {action - ROB + 1}"
    elif state.hands[state.actor].pairs >> action & 1:
        move = f"lays down both sexes of {card_name(rules, action)}"
    else:
        move = f"{'waves' if action < rules.wavens else 'calls'} as {card_name(rules, action)}"
    if action in (BLUFF, KEEP_QUIET):
        return move
    minutes, seconds = divmod(int(state.clock), 60)
    return f"{move} at {minutes}:{seconds:02}"


def describe_openly(state: State, rules: Rules, action: int) -> str | None:
    return "" if action == KEEP_QUIET else None


def describe_table(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, object]]:
    if seat == TABLE:
        yield "eggs in the supply", max(state.supply, 0)
        yield "deck", state.deck.size
        return
    hand, cards = state.hands[seat], []
    for species in range(rules.species):
        if hand.species >> species & 1:
            cards += [card_name(rules, species)] * (1 + (hand.pairs >> species & 1))
    for kind, copies in enumerate(hand.eggstras):
        cards += [EGGSTRA_NAMES[kind]] * copies
    yield "eggs", state.eggs[seat]
    yield "hand", ", ".join(cards) or "empty"


def score_parts(state: State, rules: Rules, seat: int) -> Iterator[tuple[str, int]]:
    counters = state.counters
    if rules.starting_points[seat]:
        yield "starting points", rules.starting_points[seat]
    yield "eggs from matches", counters.match_eggs[seat]
    for kind, name in enumerate(EGGSTRA_NAMES):
        if won := counters.eggs_won[seat, kind]:
            yield f"won with a {name}", won
        if lost := counters.eggs_lost[seat, kind]:
            yield f"lost to a {name}", -lost


def census(state: State, rules: Rules) -> tuple[Counter[int], int, int]:
    """Each card, the cards by the hands' own count, and the eggs."""
    hands = state.hands[: rules.players]
    masks = [mask for hand in hands for mask in (hand.species, hand.pairs)]
    masks += [state.matched_species] * 2
    cards = Counter(cards_in(state.deck))
    cards.update(s for mask in masks for s in range(mask.bit_length()) if mask >> s & 1)
    for eggstras in (state.spent_eggstras, *(hand.eggstras for hand in hands)):
        cards.update({FIRST_EGGSTRA + kind: count for kind, count in enumerate(eggstras) if count})
    on_table = 2 * state.matched_species.bit_count() + sum(state.spent_eggstras)
    total = state.deck.size + on_table + sum(hand.size for hand in hands)
    return cards, total, state.supply + sum(state.eggs)
