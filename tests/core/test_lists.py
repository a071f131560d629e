"""In Python, a card table and a list rule read like lists."""

import pytest

import simcore as sim
from simcore.kit.settings import assign, settings_of
from simcore.kit.strict import SHARED, strictly


class Bird(sim.Row):
    points = sim.column(int, "What it scores", 0, 9)


class Rules(sim.GameRules):
    birds = sim.table(Bird, [], "The deck", lengths=(0, 9))
    prizes = sim.rule([5, 3], "Prizes", 0, 9, lengths=(0, 6))


@pytest.mark.parametrize("strict", [False, True])
def test_only_the_entries_in_use_are_read(strict):
    rules, settings = Rules(), settings_of(Rules)
    rows = [{"name": "Wren", "points": 1}, {"name": "Jay", "points": 4}]
    settings["birds"].fill(rules.birds, rows)
    assign(rules, "prizes", settings["prizes"], [5, 3])
    if strict:
        rules = strictly(rules.copy(), read_only=SHARED)
    assert [bird.name for bird in rules.birds] == ["Wren", "Jay"]
    assert (len(rules.birds), rules.birds[0].points, rules.birds[-1].points) == (2, 1, 4)
    assert (list(rules.prizes), len(rules.prizes), rules.prizes[-1]) == ([5, 3], 2, 3)
    assert 0 not in rules.prizes
    with pytest.raises(IndexError, match="2 rows, and none for card 2"):
        rules.birds[2]
    with pytest.raises(IndexError, match="2 entries, and none at place -3"):
        rules.prizes[-3]
