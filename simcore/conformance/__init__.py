"""The checks that every game must pass. Each raises `GameError` with what went wrong."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from simcore.compiler.builds import Build
from simcore.conformance.builds import check_real_build
from simcore.conformance.components import check_components
from simcore.conformance.learner import check_learner, offers_learner
from simcore.conformance.play import (
    check_ending,
    check_idling,
    check_probes,
    check_repeatability,
    fault_of_early_outcome,
)
from simcore.conformance.secrecy import check_secrecy
from simcore.conformance.settings import check_rules_matter, faults_at_limits
from simcore.engine.loading import LoadedGame
from simcore.engine.loop import Seating
from simcore.engine.match import Match, Player
from simcore.kit.game import Game
from simcore.players.registry import policies_of

MATCH_CHECKS: dict[str, Callable[[Match, int], None]] = {
    "every game ends, with no slips, and with win shares that sum to 1": check_ending,
    "components are conserved, and Python plays as compiled code does": check_components,
    "no policy or resample peeks": check_secrecy,
    "search and the deeper analyses run": check_probes,
    "results don't depend on threads or chunks": check_repeatability,
}


def checked_matches(game: Game, players: int, changes: Mapping[str, Any]) -> list[Match]:
    """A match for each policy that neither looks ahead nor learns, with bounds checks on."""
    match = Match(game, players, changes, build=Build.AUDIT)
    if game.factions:
        # The checks take a deal for one game.
        match = replace(match, seating=Seating.FIXED)
    kinds = policies_of(game).items()
    quick = [policy for policy, kind in kinds if not (kind.looks_ahead or kind.learns)]
    return [replace(match, others=Player(policy)) for policy in quick]


def _usual_matches(game: Game, counts: Sequence[int]) -> list[Match]:
    """One for each player count."""
    matches = (match for count in counts for match in checked_matches(game, count, {}))
    return [match for match in matches if match.others.policy == game.default_policy]


def checks_for(
    source: LoadedGame, games: int = 300, counts: Sequence[int] = ()
) -> Iterator[tuple[str, Callable[[], None]]]:
    """Each check's name and a function that runs it, for every policy.

    It runs at these player `counts`, or else at all of the game's."""
    game = source.game
    counts = counts or game.player_counts
    matches = [match for count in counts for match in checked_matches(game, count, {})]

    def on_all(
        check: Callable[[Match, int], None], among: list[Match] = matches
    ) -> Callable[[], None]:
        def run() -> None:
            for match in among:
                check(match, games)

        return run

    for name, check in MATCH_CHECKS.items():
        if not game.is_always_free_for_all and check is check_ending:
            name = "every game ends, with no slips"
        yield name, on_all(check)
    yield "every rule and trait changes some game", lambda: check_rules_matter(game)
    yield "no script keeps taking turns that change nothing", on_all(check_idling)
    real_build = functools.partial(check_real_build, build=source.build)
    yield "the build that studies use plays the same games", on_all(real_build)
    # Last, since it has a program of its own to compile.
    if offers_learner(game):
        yield (
            "the learned player plays, and doesn't peek",
            on_all(check_learner, _usual_matches(game, counts)),
        )


def warnings_about(game: Game, games: int = 300) -> Iterator[str]:
    """For a game that has passed the checks: faults that only some studies would meet."""
    usual = _usual_matches(game, game.player_counts)
    early = (fault_of_early_outcome(match, games) for match in usual)
    if fault := next(filter(None, early), None):
        yield fault
    yield from faults_at_limits(game)
