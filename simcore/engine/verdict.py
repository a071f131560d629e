"""The last lines of a replay: the scores, and who won."""

from collections.abc import Iterator

from simcore.kit.bases import Result
from simcore.kit.contest import Contest


def result_in_words(contest: Contest, result: Result, seat_names: list[str]) -> Iterator[str]:
    if contest.is_common:
        if contest.can_be_won:
            yield f"The game is {'won' if result.winners else 'lost'}."
        if contest.has_scores:
            yield f"The score is {result.scores[0]:g}."
        return
    firsts = [seats[0] for seats in contest.sides]
    winners = [seat for seat in firsts if result.winners >> seat & 1]
    verdict = ", and wins" if len(winners) == 1 else ", and shares the win"
    for side, seat in enumerate(firsts):
        name = f"Team {side + 1}" if contest.has_teams else seat_names[seat]
        yield f"{name} scores {result.scores[seat]:g}{verdict if seat in winners else ''}."
