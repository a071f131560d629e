"""What happens inside a move, in words. Compiled code skips it at no cost."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple

from simcore.kit.marks import intrinsic

Words = Mapping[str, Callable[[Any, int], str]]
"""For each placeholder of `tell`, a function from the rules and a number to its name."""

UNTOLD = "…"


class Event(NamedTuple):
    """`hearer` is a seat or TABLE, if the game has said who may hear it."""

    sentence: str
    values: tuple[float, ...]
    hearer: int | None = None


_events: ContextVar[list[Event] | None] = ContextVar("events", default=None)


@intrinsic
def tell(sentence: str, *values: float) -> None:
    """Add a line to what `birdsim replay` tells of a move. It costs a study no time.

    Args:
        sentence: Text with placeholders. `{seat}` names a player, `{n}` shows a number to at most
            one decimal, and the game's `words` define any others.
        *values: A number for each placeholder, in order.

    Example:
        tell("{seat} rolls {n}", state.actor, die)
    """
    events = _events.get()
    if events is not None:
        events.append(Event(sentence, values))


@intrinsic
def tell_to(seat: int, sentence: str, *values: float) -> None:
    """As `tell`, but says who hears the line when a person takes a seat in the studio.

    A replay tells every line, whoever it is for.

    Args:
        seat: The one seat that may hear it, or `TABLE` for all of them.
        sentence: Text with placeholders, as for `tell`.
        *values: A number for each placeholder, in order.

    Example:
        tell_to(state.actor, "{seat} draws {card}", state.actor, card)
    """
    events = _events.get()
    if events is not None:
        events.append(Event(sentence, values, int(seat)))


@contextlib.contextmanager
def listening() -> Iterator[list[Event]]:
    events: list[Event] = []
    token = _events.set(events)
    try:
        yield events
    finally:
        _events.reset(token)


_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def put_in_words(
    event: Event, rules: Any, words: Words, seat_names: list[str], only_seats: bool = False
) -> str:
    """With `only_seats`, every other value is left untold."""
    sentence, values, _ = event
    if len(_PLACEHOLDER.findall(sentence)) != len(values):
        raise ValueError(f"tell({sentence!r}) was given {len(values)} values")
    remaining = iter(values)

    def word(placeholder: re.Match[str]) -> str:
        kind, value = placeholder[1], next(remaining)
        if kind == "seat":
            return seat_names[int(value)]
        if only_seats:
            return UNTOLD
        if kind == "n":
            return f"{round(float(value), 1):g}"
        if kind not in words:
            raise ValueError(f"tell({sentence!r}): the game's words have no {kind!r}")
        return words[kind](rules, int(value))

    return _PLACEHOLDER.sub(word, sentence)
