"""The end of a replay: each score taken apart, who won, and what decided it."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from simcore.engine.match import Match
from simcore.engine.story import Ending, Score, points_in_words
from simcore.kit.bases import Result
from simcore.kit.counters import slots_of
from simcore.kit.memory import words_of
from simcore.kit.telling import named_things

UNEXPLAINED = "not accounted for"


def ending_of(
    match: Match, state: Any, rules: Any, result: Result, seat_names: Sequence[str]
) -> Ending:
    game, contest = match.game, match.contest
    length = points_in_words(round(state.length, 1))
    unit = game.length_unit or "moves"
    if length == "1" and not unit.endswith(("ies", "ches", "sses")):
        unit = unit.removesuffix("s")
    text = f"End after {length} {unit}: {game.all_ends[state.end].doc}."

    def score(side: int, sentence: str) -> Score:
        points = float(result.scores[contest.sides[side][0]])
        return Score(sentence, points, _adding_up(_parts(match, state, rules, side), points))

    if contest.is_common:
        common = score(0, f"The score is {points_in_words(result.scores[0])}.")
        verdict = f"The game is {'won' if result.winners else 'lost'}."
        return Ending(
            text, [common] if contest.has_scores else [], verdict if contest.can_be_won else ""
        )
    firsts = [seats[0] for seats in contest.sides]
    names = [f"Team {side + 1}" for side in range(len(firsts))] if contest.has_teams else seat_names
    winners = [side for side, seat in enumerate(firsts) if result.winners >> seat & 1]
    honour = ", and wins" if len(winners) == 1 else ", and shares the win"
    points = [float(result.scores[seat]) for seat in firsts]
    scores = [
        score(side, f"{name} scores {points_in_words(own)}{honour if side in winners else ''}.")
        for side, (name, own) in enumerate(zip(names, points, strict=True))
    ]
    tiebreaks = [float(value) for value in result.tiebreaks[: len(firsts)]]
    return Ending(text, scores, _verdict(names, points, tiebreaks, winners, game.tiebreak))


def _parts(match: Match, state: Any, rules: Any, side: int) -> list[tuple[str, float]]:
    if own := match.game.score_parts:
        parts = named_things(own(state, rules, side), "score_parts")
        return [(name, float(points)) for name, points in parts]
    return list(_counted_parts(match, state, rules, match.contest.sides[side]))


def _counted_parts(
    match: Match, state: Any, rules: Any, seats: list[int]
) -> Iterator[tuple[str, float]]:
    """From the counters whose role is points. One of the whole game belongs to no one side."""
    words = words_of(state.counters)
    for slot in slots_of(match.game.counters_record, rules):
        counter = match.game.counters[slot.name]
        if counter.role != "points" or not (counter.per_seat or match.contest.is_common):
            continue
        holders = seats if counter.per_seat else [0]
        points = float(sum(words[slot.offset + seat * slot.stride] for seat in holders))
        if not slot.label:
            yield counter.doc, points
        elif points:
            yield f"{counter.doc}: {slot.label}", points


def _adding_up(parts: list[tuple[str, float]], score: float) -> list[tuple[str, float]]:
    """A game that was cut short may not have counted its points, and a game's code may err."""
    total = math.fsum(points for _, points in parts)
    if not parts or math.isclose(total, score, rel_tol=1e-12, abs_tol=1e-9):
        return parts
    return [*parts, (UNEXPLAINED, score - total)]


def _verdict(
    names: Sequence[str], points: list[float], tiebreaks: list[float], winners: list[int], rule: str
) -> str:
    level = [side for side, own in enumerate(points) if own == max(points)]
    best = max(tiebreaks[side] for side in level)
    who = _joined([names[side] for side in winners])
    wins = f"{who} {'wins' if len(winners) == 1 else 'share the win'}"
    if winners != [side for side in level if tiebreaks[side] == best]:
        return f"{wins} by the game's own rule, and not on points."
    if len(level) == 1:
        return f"{who} has the highest score."
    tie = f"{_joined([names[side] for side in level])} are level on {points_in_words(max(points))}"
    tiebreak = f"the tie-break ({rule})" if rule else "the tie-break"
    if winners == level:
        has_tiebreak = rule or any(tiebreaks)
        return f"{tie}{f' and on {tiebreak}' if has_tiebreak else ''}, so the win is shared."
    values = [tiebreaks[side] for side in level]
    # "Fewest" is stored with a minus, which beside its name would mislead.
    shown = f", which stands {' to '.join(map(points_in_words, values))}"
    return f"{tie}. {wins} on {tiebreak}{'' if rule and min(values) < 0 else shown}."


def _joined(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
