"""How cards are numbered, and how many the game has room for.

A *name* is what a player can ask for: a species, a habitat type, a threat or a protection.
A *card* also has a sex or a capacity. `prepare` numbers the cards of one name consecutively.
"""

from enum import IntEnum

import numpy as np

from simcore import Record, array, inlined

MAX_PLAYERS = 8
MAX_SPECIES = 60
MAX_HABITAT_TYPES = 24
MAX_THREAT_KINDS = 30
MAX_PROTECTION_KINDS = 36

MAX_BIRDS = 216
# A player's laid habitats are the bits of one number.
MAX_HABITATS = 62
MAX_THREATS = 36
MAX_PROTECTIONS = 54
MAX_PAIRS = MAX_BIRDS // 2
MAX_MAIN_PILE = MAX_BIRDS + MAX_HABITATS
MAX_SIDE_PILE = MAX_THREATS + MAX_PROTECTIONS

# A species' name is its row in the table. The other suits follow.
FIRST_HABITAT = MAX_SPECIES
FIRST_THREAT = FIRST_HABITAT + MAX_HABITAT_TYPES
FIRST_PROTECTION = FIRST_THREAT + MAX_THREAT_KINDS
NAMES = FIRST_PROTECTION + MAX_PROTECTION_KINDS
CARDS = 2 * MAX_SPECIES + MAX_HABITATS + MAX_THREAT_KINDS + MAX_PROTECTION_KINDS

MAIN = 0
SIDE = 1


class Suit(IntEnum):
    BIRD = 0
    HABITAT = 1
    THREAT = 2
    PROTECTION = 3


FIRST_NAME = (0, FIRST_HABITAT, FIRST_THREAT, FIRST_PROTECTION)


@inlined
def pile_of(name: int) -> int:
    return SIDE if name >= FIRST_THREAT else MAIN


@inlined
def female_of(species: int) -> int:
    return 2 * species


@inlined
def male_of(species: int) -> int:
    return 2 * species + 1


@inlined
def has(mask: int, index: int) -> bool:
    return mask >> index & 1 != 0


class Hand(Record):
    """Cards in no order, counted in each way that the rules ask about.

    `kinds` has a bit for each name held, by suit, and `pairs` for each species with a pair."""

    cards = array(np.int8, CARDS)
    named = array(np.int8, NAMES)
    kinds = array(int, len(Suit))
    pairs: int
    sizes = array(np.int16, 2)
