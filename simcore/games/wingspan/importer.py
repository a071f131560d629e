"""Turns the community's spreadsheet of Wingspan cards into rows of the `birds` table.

A power is recognised by the key words and icons of its text, never by the bird's name."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .birds import UNREAD, spelled
from .power_texts import UnreadError, read_power
from .terms import FOOD_NAMES, HABITAT_NAMES, MAX_COST, NAME_TAGS, NEST_NAMES

TABLE = "birds"

_HEADINGS = {
    "name": "common name, name, bird, bird name, english name, card name",
    "set": "set, expansion, edition, game, box",
    "colour": "color, colour, power color, power colour, power type, trigger",
    "text": "power text, power, ability, ability text, power description, text, effect",
    "points": "victory points, points, vp, vps, point value, feathers",
    "nest": "nest type, nest",
    "egg_limit": "egg limit, egg capacity, eggs, max eggs, egg max, nest capacity, nest size",
    "wingspan": "wingspan, wingspan cm, wing span, span",
    "forest": "forest, forests",
    "grassland": "grassland, grasslands, prairie",
    "wetland": "wetland, wetlands",
    "invertebrate": "invertebrate, invertebrates, worm, insect",
    "seed": "seed, seeds, wheat, grain",
    "fish": "fish",
    "fruit": "fruit, fruits, berry, berries",
    "rodent": "rodent, rodents, mouse, rat",
    "nectar": "nectar",
    "wild": "wild food, wild, any food, any",
    "either": "/ food cost, /, or, either, either/or, or food cost, slash",
    "special_cost": "* food cost, *",
    "total": "total food cost, total cost, total food",
    "body_part": "anatomist",
    "place": "cartographer",
    "colour_word": "photographer",
}
_COLUMN_OF = {title: key for key, titles in _HEADINGS.items() for title in titles.split(", ")}
_REQUIRED = ("name", "text", "points", "nest", "egg_limit", "wingspan", *HABITAT_NAMES, *FOOD_NAMES)
_TAG_COLUMNS = dict(zip(NAME_TAGS, ("body_part", "place", "colour_word"), strict=True))

_BASE_SET = re.compile(r"(original|)(core|base|original|swiftstart)(set|game|box|pack|)")
_NO_MARKS = {"", "0", "0.0", "-", "–", "—", "n", "no", "false"}
_NESTS = {name: name for name in NEST_NAMES} | {"wild": "star", "star": "star", "*": "star"}
_NESTS |= {"cup": "bowl", "": "none", "none": "none", "_": "none"}
_TITLE_ROWS = 30
_LONGEST_QUOTE = 400

Cells = dict[str, str]


def convert(
    sheets: Mapping[str, Sequence[Sequence[str]]],
) -> tuple[list[dict[str, Any]], list[str]]:
    """The base set's birds, and a message for each one that needs the designer's attention.

    Such a bird keeps its row, with a power cell that the game refuses until it is corrected."""
    cards = [card for card in _find_cards(sheets) if _in_base_set(card.get("set", ""))]
    if not cards:
        raise ValueError(
            "the list has no birds of the base set, whose set is 'core', 'base' or blank."
        )
    rows: list[dict[str, Any]] = []
    messages, names = [], set()
    for card in cards:
        row, problems = _read_bird(card)
        if spelled(row["name"]) in names:
            row["name"] += f" (card {len(rows) + 1})"
            problems.append("its name is listed twice")
        names.add(spelled(row["name"]))
        if problems:
            quoted = f"{'; '.join(problems)}. Its text: {card['text'] or 'none'}"[:_LONGEST_QUOTE]
            row["power"] = f"{UNREAD} {quoted}"
            messages.append(f"{row['name']}: {quoted}")
        rows.append(row)
    return rows, messages


def _find_cards(sheets: Mapping[str, Sequence[Sequence[str]]]) -> list[Cells]:
    """The cards of every sheet that has a card list's headings, a bird's first listing counting."""
    cards: list[Cells] = []
    nearest: tuple[str, list[str]] = ("", list(_REQUIRED))
    for title, lines in sheets.items():
        for number, line in enumerate(lines[:_TITLE_ROWS]):
            columns = _columns_of(line)
            missing = [key for key in (*_REQUIRED, "wild") if key not in columns]
            # Without one of these, a choice of foods would pass for a cost of them all.
            missing += ["either"] * columns.keys().isdisjoint(("either", "total"))
            if not missing:
                listed = {card["name"] for card in cards}
                found = _cards_below(lines[number + 1 :], columns)
                cards += [card for card in found if card["name"] not in listed]
                break
            if len(missing) < len(nearest[1]):
                nearest = (title, missing)
    if cards:
        return cards
    title, missing = nearest
    if len(missing) > len(_REQUIRED) // 2:
        raise ValueError(
            "this is not a Wingspan card list: no sheet has birds under headings such as Common"
            " name, Power text, Victory points, Nest type, Egg limit and Wingspan."
        )
    wanted = ", ".join(repr(_HEADINGS[key].split(", ")[0].capitalize()) for key in missing)
    raise ValueError(f"the sheet {title!r} looks like a card list, but has no column for {wanted}.")


def _columns_of(line: Sequence[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(line):
        words = " ".join(re.sub(r"[()\[\]_:?.]", " ", heading.casefold()).split())
        if words in _COLUMN_OF:
            columns.setdefault(_COLUMN_OF[words], index)
    return columns


def _cards_below(lines: Sequence[Sequence[str]], columns: dict[str, int]) -> list[Cells]:
    cards = [
        {key: line[index].strip() if index < len(line) else "" for key, index in columns.items()}
        for line in lines
    ]
    # Rows of totals have no name, and sub-headings and notes have nothing else.
    return [card for card in cards if card["name"] and any(card[key] for key in _REQUIRED[1:])]


def _in_base_set(sets: str) -> bool:
    names = [re.sub(r"[^a-z]", "", name) for name in re.split(r"[,;/|+]", sets.casefold())]
    return not sets or any(_BASE_SET.fullmatch(name) for name in names)


def _is_marked(cell: str) -> bool:
    return cell.casefold() not in _NO_MARKS


def _read_bird(card: Cells) -> tuple[dict[str, Any], list[str]]:
    problems: list[str] = []

    def number(key: str, low: int, high: int) -> int:
        found = re.fullmatch(r"(\d{1,4})(\.0*)?\s*(cm)?", card[key] or "0" * (key == "egg_limit"))
        if found and low <= int(found[1]) <= high:
            return int(found[1])
        problems.append(f"its {key} is {card[key]!r}, not a number from {low} to {high}")
        return low

    row: dict[str, Any] = {
        "name": card["name"][:200],
        "points": number("points", 0, 50),
        "cost": _read_cost(card, problems),
        "habitats": [name for name in HABITAT_NAMES if _is_marked(card[name])],
        "nest": _NESTS.get(spelled(card["nest"].strip("[]")), ""),
        "egg_limit": number("egg_limit", 0, 18),
        "wingspan": number("wingspan", 1, 1000),
        "power": "none",
        "power_amount": 0,
        "power_food": [],
        "power_nest": "none",
        "power_habitat": "none",
        "prey_under": 0,
        "name_has": [tag for tag, key in _TAG_COLUMNS.items() if _is_marked(card.get(key, ""))],
    }
    if not row["habitats"]:
        row["habitats"] = list(HABITAT_NAMES)
        problems.append("no habitat is marked")
    if not row["nest"]:
        row["nest"] = "none"
        problems.append(f"its nest {card['nest']!r} is unknown")
    try:
        row |= read_power(card["text"], card.get("colour"))
    except UnreadError as error:
        problems.append(str(error))
    return row, problems


def _read_cost(card: Cells, problems: list[str]) -> str:
    icons = []
    for food in (*FOOD_NAMES, "wild"):
        cell = card.get(food, "")
        if re.fullmatch(r"\d(\.0*)?", cell):
            icons += [food] * int(cell[0])
        elif len(cell) == 1 and _is_marked(cell):
            icons.append(food)
        elif _is_marked(cell):
            problems.append(f"its {food} cost {cell!r} is not a count")
    if _is_marked(card.get("nectar", "")) or _is_marked(card.get("special_cost", "")):
        problems.append("its cost needs nectar or a rule that the base game lacks")
    total = re.fullmatch(r"(\d)(\.0*)?", card.get("total", ""))
    either = _is_marked(card.get("either", ""))
    if "either" not in card and total:
        either = int(total[1]) == 1 < len(icons)
    muddled = either and ("wild" in icons or len(set(icons)) < len(icons))
    if muddled or len(icons) > MAX_COST:
        problems.append(f"its cost of {', '.join(icons)} can't be written as one cost")
        return ""
    if total and not problems and int(total[1]) != (1 if either else len(icons)):
        problems.append(f"its foods don't add up to its total cost of {total[1]}")
    return (" / " if either else " + ").join(icons)
