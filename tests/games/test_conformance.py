import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from simcore import RuleError
from simcore.conformance import MATCH_CHECKS, checked_matches, checks_for
from simcore.conformance.play import fault_of_early_outcome
from simcore.engine.loading import built_in_names, load_game
from tests.games.drawn_rules import changes_to

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("BIRDSIM_EXAMPLES", "15"))
every_game = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in built_in_names()]
)


@every_game
def test_printed_rules_conform_with_the_fewest_and_the_most_players(name):
    source = load_game(name)
    for _, check in checks_for(source, games=100, counts=source.game.players):
        check()
    for match in checked_matches(load_game(name).game, 3, {}):
        assert fault_of_early_outcome(match, 20) is None


@every_game
@pytest.mark.long
def test_printed_rules_conform_at_every_player_count(name):
    for _, check in checks_for(load_game(name)):
        check()


@every_game
@settings(
    max_examples=EXAMPLES, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(data=st.data())
def test_drawn_rules_conform(name, data):
    game = load_game(name).game
    players = data.draw(st.sampled_from(game.player_counts), "players")
    changes = data.draw(changes_to(game, game.rule_settings), "rules")
    traits = data.draw(changes_to(game, game.trait_settings), "traits")
    match = data.draw(st.sampled_from(checked_matches(game, players, changes)), "match")
    match = replace(match, others=replace(match.others, traits=traits))
    try:
        match.packed  # noqa: B018
    except RuleError:
        reject()
    for check in MATCH_CHECKS.values():
        check(match, 20)
