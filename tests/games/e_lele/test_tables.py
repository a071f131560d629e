import pytest

from simcore import RuleError
from simcore.engine.match import Match
from simcore.games.e_lele import GAME
from tests.games.e_lele.table import SMALL, bird

pytestmark = pytest.mark.xdist_group("e_lele")


def test_the_stand_in_has_the_rulebooks_totals_and_says_what_it_is():
    match = Match(GAME, 4)
    for key, cards, kinds in (
        ("birds", 72, 20),
        ("habitats", 23, 8),
        ("threats", 11, 10),
        ("protections", 17, 12),
    ):
        rows = match.values[key]
        assert sum(row.get("copies") or row["females"] + row["males"] for row in rows) == cards
        assert len({row["name"] for row in rows}) == kinds
        assert "model-written" in GAME.rule_settings[key].stand_in
    assert match.warnings == []


def with_row(key, row):
    return {key: [*SMALL[key], row]}


def many_habitats(count, copies):
    extra = [{"name": f"Atoll {n}", "capacity": 1, "copies": copies} for n in range(count)]
    return {"habitats": SMALL["habitats"] + extra}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (with_row("birds", bird("ʻIwa", 1, 1, 1, ["Moon"])), "birds, card 4, column habitats"),
        (
            with_row("threats", {"name": "Rats", "level": "pair", "habitats": ["Dunes"]}),
            "threats, card 3, column habitats.*Did you mean 'Dune'",
        ),
        (
            with_row("protections", {"name": "Traps", "counters": ["Rats"]}),
            "protections, card 4, column counters.*'Rats'",
        ),
        (with_row("protections", {"name": "Cats"}), "card 4, column name.*also in threats"),
        (with_row("birds", bird("Tern", 1, 1, 1, [])), "listed twice"),
        (many_habitats(2, 30), "habitats: the table has 67 cards. Allowed: up to 62"),
        (many_habitats(22, 1), "25 habitat types. Allowed: up to 24"),
        ({"deal": 8}, "^deal: .* 21 birds and habitats. Allowed: up to 7"),
        ({"side_deal": 3}, "^side_deal: .*Allowed: up to 2"),
    ],
)
def test_bad_rules_are_refused(changes, message):
    with pytest.raises(RuleError, match=message):
        _ = Match(GAME, 3, SMALL | changes).rules


def test_the_simple_game_ignores_the_side_deal():
    changes = {"side_deal": 10, "use_threats": False, "threats": [], "protections": []}
    assert Match(GAME, 3, SMALL | changes).warnings == []


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (bird("ʻIwa", 2, 0, 1, ["Dune"]), "no pair"),
        (bird("ʻIwa", 1, 0, 1, ["Dune"], female_pairs=True), "no pair"),
        (bird("ʻIwa", 1, 1, 1, []), "no habitat"),
        (bird("ʻIwa", 1, 1, 1, ["Atoll 0"]), "no habitat"),
    ],
)
def test_a_species_that_can_never_nest_gets_a_warning(row, cause):
    (warning,) = Match(GAME, 3, SMALL | with_row("birds", row) | many_habitats(1, 0)).warnings
    assert warning.startswith("ʻIwa can never nest") and cause in warning


def test_a_round_limit_beyond_the_cap_gets_a_warning():
    (warning,) = Match(GAME, 3, {"round_limit": 301}).warnings
    assert "never reached" in warning
