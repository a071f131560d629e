"""Lengths and times of day, as people write them."""

import re

from analysis.study.playtests.vocabulary import SECONDS_IN, UNITS

_ROUGHLY = re.compile(r"^(\+|~|≈|ca?\.|ca\b|about|approx\w*\.?|around)\s*|\s*(-?ish|\.)$")
_COLONS = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?\s*([^\W\d]*)")
_AMOUNT = re.compile(
    r"((?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?)\s*([^\W\d_]+\.?|['′’\"″”]|)(?:\s*(?:,|and)\s|\s*)"
)
_MARKS = dict.fromkeys("'′’", "minutes") | dict.fromkeys('"″”', "seconds")
_NEXT_SMALLER = {"hours": "minutes", "minutes": "seconds"}
_TIME_OF_DAY = re.compile(
    r"(?:.*\d[ T,]+)??(\d\d?)(?:[:.h]([0-5]\d)(?::([0-5]\d))?|(?= ?[ap]))\s*(?:([ap])\.?m\.?)?"
)
DAY = 24 * 3600


def amount_in(cell: str, own_unit: str, colon_unit: str) -> tuple[float, str] | None:
    """A number and its unit, which is "" if the cell has none. `11:30` starts in `colon_unit`."""
    text = _ROUGHLY.sub("", cell.casefold().replace("．", ".")) if len(cell) < 100 else ""
    if found := _COLONS.fullmatch(text):
        first, second, third, fraction, word = found.groups()
        unit = UNITS.get(word) if word else colon_unit
        if unit not in SECONDS_IN:
            return None
        parts = [int(part) for part in (first, second, third) if part]
        seconds = sum(part * 60**power for power, part in enumerate(reversed(parts)))
        scale = 60 if unit == "hours" and not third else 1
        return (seconds + float((fraction or "0").replace(",", "."))) * scale, "seconds"
    amounts: list[tuple[float, str]] = []
    while found := _AMOUNT.match(text):
        word, text = found[2].rstrip("."), text[found.end() :]
        if word in (own_unit, own_unit.removesuffix("s")):
            unit = own_unit
        elif word or not amounts:
            unit = (UNITS | _MARKS | {"": ""}).get(word)
        else:
            unit = _NEXT_SMALLER.get(amounts[-1][1])  # As in 1h15
        if unit is None:
            return None
        amounts.append((float(found[1].replace(",", ".")), unit))
    if text or not amounts:
        return None
    if len(amounts) == 1:
        return amounts[0]
    units = [unit for _, unit in amounts]
    if len(set(units)) < len(units) or not set(units) <= SECONDS_IN.keys():
        return None
    return sum(number * SECONDS_IN[unit] for number, unit in amounts), "seconds"


def time_of_day(cell: str) -> int | None:
    """Seconds since midnight. A date before it is passed over."""
    found = _TIME_OF_DAY.fullmatch(cell.casefold().replace("t", " ")) if len(cell) < 50 else None
    if found is None or int(found[1]) > 24:
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
    if found[4]:
        hours = hours % 12 + (12 if found[4] == "p" else 0)
    return hours * 3600 + minutes * 60 + seconds
