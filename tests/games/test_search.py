import pytest

from simcore.batch import play
from simcore.compiler.marks import Build
from simcore.loading import load_game
from simcore.match import Match, Player

FIELDS = [
    ("piepmatz", "casual", 20),
    ("wingspan", "casual", 6),
    ("birdy_call", "random", 30),
    ("angry_birds", "random", 120),
    ("e_lele", "random", 2),
]


@pytest.mark.parametrize(
    ("name", "field", "deals"),
    [pytest.param(*case, marks=pytest.mark.xdist_group(case[0])) for case in FIELDS],
)
def test_search_beats_a_weak_field_at_its_default_budget(name, field, deals):
    lone = [Player("search", "lone")]
    # This build is already compiled, for conformance.
    match = Match(load_game(name).game, 3, others=Player(field), lineup=lone, build=Build.AUDIT)
    assert play(match, deals).group_win_shares().mean() > 1 / 3 + 0.6 / deals**0.5
