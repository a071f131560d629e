"""Games that a seat can't tell from the real one. Only what holds in all of them may be shown."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from simcore.kit.chance import Stream, start
from simcore.kit.game import Game
from simcore.kit.mechanics import mechanics_of
from simcore.kit.narration import UNTOLD
from simcore.kit.views import UNSEEN, TableView

_IN_ANY_ORDER = f" (order {UNSEEN})"


def imagined(game: Game, state: Any, rules: Any, seat: int, count: int) -> Iterator[Any]:
    """Copies of the state with the seat's unknowns drawn afresh."""
    mechanics, stream = mechanics_of(game), Stream()
    start(stream, 1)
    for _ in range(count if game.has_secrets else 0):
        world = state.copy()
        mechanics.resample(world, rules, seat, stream)
        yield world


def agreed_words(texts: Iterable[str]) -> str:
    """How all of them begin and end. Nothing, if they don't begin alike."""
    first, *others = (text.split(" ") for text in dict.fromkeys(texts))
    if not others:
        return " ".join(first)
    opening = _shared_start([first, *others])
    ending = _shared_start([words[len(opening) :][::-1] for words in (first, *others)])
    return " ".join([*opening, UNTOLD, *ending[::-1]]) if opening else ""


def _shared_start(texts: list[list[str]]) -> list[str]:
    columns = zip(*texts, strict=False)
    return [words[0] for words in itertools.takewhile(lambda words: len(set(words)) == 1, columns)]


def agreed_table(tables: Sequence[TableView]) -> TableView:
    """Things are in the first one's order, so that should not be the real table."""
    texts = [{(o, name): text for o, things in table for name, text in things} for table in tables]
    by_owner: dict[str, list[tuple[str, str]]] = {}
    for owner, name in dict.fromkeys(itertools.chain(*texts)):
        agreed = _agreed_list([each.get((owner, name), "") for each in texts])
        by_owner.setdefault(owner, []).append((name, agreed))
    return list(by_owner.items())


def things_named(table: TableView) -> set[tuple[str, str, str]]:
    """Each entry of each list, with its owner and the list's name."""
    return {
        (owner, name, entry)
        for owner, things in table
        for name, text in things
        for entry in text.removesuffix(_IN_ANY_ORDER).split(", ")
        if entry and not entry.endswith(UNSEEN)
    }


def _agreed_list(texts: list[str]) -> str:
    """Of things with commas between them: those that are sure, and how many more there are."""
    if len(set(texts)) == 1:
        return texts[0]
    lists = [text.split(", ") for text in texts]
    sure = Counter(lists[0])
    for entries in lists:
        sure &= Counter(entries)
    known, sizes = sorted(sure.elements()), {len(entries) for entries in lists}
    if sizes == {len(known)}:
        return ", ".join(known) + _IN_ANY_ORDER
    if len(sizes) == 1 and min(sizes) > 1:
        return ", ".join([*known, f"{min(sizes) - len(known)} {UNSEEN}"])
    return ", ".join([*known, f"the rest {UNSEEN}"]) if known else UNSEEN
