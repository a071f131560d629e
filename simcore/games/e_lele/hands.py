"""Putting cards into a hand and taking them out."""

from simcore import inlined

from .cards import FIRST_HABITAT, Hand, female_of, male_of, pile_of
from .rules import Rules


def add_card(hand: Hand, rules: Rules, card: int) -> None:
    _change(hand, rules, card, 1)


def remove_card(hand: Hand, rules: Rules, card: int) -> None:
    assert hand.cards[card] > 0, "took a card that the hand does not hold"
    _change(hand, rules, card, -1)


def _change(hand: Hand, rules: Rules, card: int, copies: int) -> None:
    name = rules.name_of[card]
    suit, bit = rules.suit_of[name], rules.bit_of[name]
    hand.cards[card] += copies
    hand.named[name] += copies
    hand.sizes[pile_of(name)] += copies
    hand.kinds[suit] = hand.kinds[suit] & ~bit | bit * (hand.named[name] > 0)
    if name < FIRST_HABITAT:
        hand.pairs = hand.pairs & ~bit | bit * (pairs_in(hand, rules, name) > 0)


@inlined
def pairs_in(hand: Hand, rules: Rules, species: int) -> int:
    females, males = hand.cards[female_of(species)], hand.cards[male_of(species)]
    mixed = min(females, males)
    return mixed + ((females - mixed) >> 1) * rules.birds.rows[species].female_pairs


def first_held(hand: Hand, rules: Rules, name: int) -> int:
    """The first card of a name that the hand does hold. Of a habitat type, that is the smallest."""
    card = rules.first_card[name]
    while hand.cards[card] == 0:
        card += 1
    return card
