"""The checks that every game must pass. Each raises `GameError` with what went wrong."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from simcore.compiler.marks import Build
from simcore.conformance.components import check_components
from simcore.conformance.play import check_ending, check_probes, check_repeatability
from simcore.conformance.secrecy import check_secrecy
from simcore.conformance.settings import check_rules_matter
from simcore.conformance.watchdog import check_moves_return
from simcore.game import Game
from simcore.match import Match, Player

MATCH_CHECKS: dict[str, Callable[[Match, int], None]] = {
    "every game ends, in bounds, with win shares that sum to 1": check_ending,
    "components are conserved, and Python plays as compiled code does": check_components,
    "no policy or resample peeks": check_secrecy,
    "search and the deeper analyses run": check_probes,
    "results don't depend on threads or chunks": check_repeatability,
}


def checked_matches(game: Game, players: int, changes: Mapping[str, Any]) -> list[Match]:
    """A match for `random` and for each script, with bounds checks on."""
    match = Match(game, players, changes, build=Build.AUDIT)
    return [replace(match, others=Player(policy)) for policy in ("random", *game.policies)]


def checks_for(game: Game, games: int = 300) -> Iterator[tuple[str, Callable[[], None]]]:
    """Each check's name and a function that runs it, at every player count and policy."""
    matches = [match for count in game.player_counts for match in checked_matches(game, count, {})]

    def on_all(check: Callable[[Match, int], None]) -> Callable[[], None]:
        def run() -> None:
            for match in matches:
                check(match, games)

        return run

    yield "no move loops for ever", on_all(check_moves_return)
    for name, check in MATCH_CHECKS.items():
        yield name, on_all(check)
    yield "every rule and trait changes some game", lambda: check_rules_matter(game)
