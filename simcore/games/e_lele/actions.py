"""How an action is numbered."""

from enum import IntEnum

from simcore import inlined


class Verb(IntEnum):
    """An action is a verb, a subject and an object."""

    BEGIN = 0
    ASK = 1  # name, opponent
    HALA = 2  # cards from the main pile, cards from the side pile
    LAY_ON_SITE = 3  # species, site
    LAY_WITH_HABITAT = 4  # species, habitat card
    THREATEN = 5  # threat, target
    CURE = 6  # protection, target
    STAND = 7  # protection, site
    COUNTER = 8  # protection, target
    ENDURE = 9
    STOP = 10


@inlined
def action_of(verb: int, subject: int, object: int) -> int:
    return verb * 0x10000 + (subject << 8) + object


@inlined
def verb_of(action: int) -> int:
    return action >> 16


@inlined
def subject_of(action: int) -> int:
    return action >> 8 & 255


@inlined
def object_of(action: int) -> int:
    return action & 255
