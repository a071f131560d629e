"""Warnings on keys that bear on seats or player counts, and may not do what their author meant."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from analysis.study.study import Study
from analysis.study.toml_file import flattened
from simcore.common.errors import UserError
from simcore.engine.card_counts import cards_in_play
from simcore.kit.seat_keys import seat_key


def notes_on_keys(study: Study) -> list[str]:
    file = study.file
    sections = [file.rules, study.overrides, file.sweep, file.tune]
    sections += [variant.rules for variant in file.variants]
    return list(dict.fromkeys(note for section in sections for note in _notes(study, section)))


def notes_on_the_box(study: Study) -> Iterator[str]:
    """A limit on the cards is most often the printer's, which must allow for the largest table."""

    def cards_at(players: int) -> int:
        with contextlib.suppress(UserError):
            baseline = study.match(study.baseline, players, "random")
            return cards_in_play(baseline).get(target.group, 0)
        return 0

    largest, played = study.game.player_counts[-1], max(study.player_counts)
    for target in study.targets if played < largest else ():
        if target.measure == "cards_in_play" and (box := cards_at(largest)) > cards_at(played):
            yield (
                f"The target on {target.key} counts the cards of a {played}-player game, which are"
                f" {cards_at(played)}. The box must hold the {box} of a {largest}-player game: for"
                f" a printer’s limit, add {largest} to players."
            )


def _addresses(study: Study, section: Mapping[str, Any]) -> Iterator[tuple[str, ...]]:
    for key, _ in flattened(section):
        # A variant's wrong key is refused later, with its place.
        with contextlib.suppress(UserError):
            yield study.baseline.address(key)


def _notes(study: Study, section: Mapping[str, Any]) -> Iterator[str]:
    addresses, settings = list(_addresses(study, section)), study.game.rule_settings
    uses = Counter(address[0] for address in addresses)
    for rule, *parts in addresses:
        if (place := seat_key(rule)) and not any(map(place.holds_at, study.player_counts)):
            yield f"“{place}” changes nothing, since no game of this study has that seat."
        is_by_seat = rule in settings and settings[rule].by_seat
        # Whoever lists several player counts knows what the numbers are.
        if is_by_seat and parts and uses[rule] == 1:
            (count,) = parts
            is_played = int(count) in study.player_counts
            if is_played and isinstance(settings[rule].default, Mapping):
                continue  # The printed rule itself goes by the player count.
            yield (
                f"“{rule}.{count}” means {rule} for everyone in {count}-player games"
                f"{'' if is_played else ', which this study doesn’t play'}."
                f" For seat {count} alone, write “{rule}.seat_{count}”."
            )
