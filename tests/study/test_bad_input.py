"""Bad input gets exit 2 and a message, before anything is played or written."""

import pytest

from tests.helpers import birdsim

PIEPMATZ = 'game = "piepmatz"\n'
CHILD = 'game = "birdy_call"\n[[lineup]]\nname = "child"\n'
CASES = [
    ("games = 5", ["game", "required"]),
    ('game = "piepmaz"', ["unknown game", "Did you mean 'piepmatz'"]),
    ('game = "mine.py"', ["no game at"]),
    (PIEPMATZ + "gmes = 5", ["unknown key 'gmes'", "Did you mean 'game"]),
    (PIEPMATZ + 'games = "many"', ["games: 'many'", "a whole number from 1"]),
    (PIEPMATZ + 'games = "200"', ["without quotes"]),
    (PIEPMATZ + "games = 0", ["games: 0"]),
    (PIEPMATZ + "games = true", ["games: true"]),
    (PIEPMATZ + "games = 1e30", ["games:", "1_000_000_000"]),
    (PIEPMATZ + "seed = -1", ["seed: -1"]),
    (PIEPMATZ + "players = [3, 9]", ["players: 9", "2 to 4"]),
    (PIEPMATZ + "players = [3, 3]", ["appears twice"]),
    (PIEPMATZ + 'policy = "skiled"', ["Did you mean 'skilled'"]),
    (PIEPMATZ + 'analyses = ["lucky"]', ["Did you mean 'luck'"]),
    (PIEPMATZ + "precision = nan", ["precision"]),
    (PIEPMATZ + "[rules]\ncrowz = 1", ["crowz", "Did you mean 'crows'", "squirrels"]),
    (PIEPMATZ + "[rules]\ncrows = 2.5", ["crows: 2.5", "whole number from 0 to 20"]),
    (PIEPMATZ + "[rules]\ncrows = true", ["crows: true"]),
    (PIEPMATZ + "[rules]\ncrows = inf", ["crows: inf"]),
    (PIEPMATZ + "[rules]\ncrows = {}", ["crows"]),
    (PIEPMATZ + "[rules]\ncrows = 2026-01-01", ["crows"]),
    (PIEPMATZ + "[rules]\ncrows = 1\nCrows = 2", ["appears twice"]),
    (PIEPMATZ + "[rules]\ngames = 1", ["games", "above the first [section]"]),
    (PIEPMATZ + "[rules]\nperches = { 5 = 2 }", ["player count '5'", "2, 3, 4"]),
    (PIEPMATZ + "[rules]\nthresholds = [3, 2]", ["rising list"]),
    (PIEPMATZ + "[rules]\nspecies = 1", ["at 3 players", "12 birds", "need at least 17"]),
    (PIEPMATZ + '[sweep]\nspecies = "1..6"', ["variant 'species=1'", "need at least"]),
    (PIEPMATZ + '[sweep]\ncrows = "0..21"', ["variant 'crows=21'", "0 to 20"]),
    (PIEPMATZ + '[sweep]\ncrows = "6..0"', ["counts upward"]),
    (PIEPMATZ + '[sweep]\ncrows = "0..5 by 2"', ["don't reach 5"]),
    (PIEPMATZ + '[sweep]\ncrows = "0..99999999999"', ["limit of 5,000"]),
    (PIEPMATZ + "[sweep]\ncrows = []", ["a list of values"]),
    (PIEPMATZ + "[sweep]\ncrows = [1, 1]", ["listed twice"]),
    (PIEPMATZ + "[sweep]\nseeds = [5, 6]", ["list of lists"]),
    (PIEPMATZ + '[sweep]\n"seeds.4" = [5]', ["unknown entry '4'", "1, 2, 3"]),
    (PIEPMATZ + '[sweep]\ncrows = "0..20"\nsquirrels = "0..20"\npair_points = "0..20"', ["9,261"]),
    (PIEPMATZ + '[[variants]]\nname = "a"\nrules = { blind_draw = 3 }', ["'a'", "blind_draw"]),
    (PIEPMATZ + '[[variants]]\nname = "a"\nrule = {}', ["variants.1", "Did you mean 'rules'"]),
    (PIEPMATZ + '[[variants]]\nname = "baseline"', ["is taken"]),
    (PIEPMATZ + '[[variants]]\nname = "a"\n[[variants]]\nname = "a"', ["appears twice"]),
    (PIEPMATZ + "[[variants]]\nrules = {}", ["variants.1.name", "required"]),
    (PIEPMATZ + '[variants]\nname = "a"', ["[[variants]] tables"]),
    (PIEPMATZ + "[policies.mine]\nseed = 1", ["needs a base"]),
    (PIEPMATZ + '[policies.mine]\nbase = "skilled"\nsead = 1', ["Did you mean 'seed'"]),
    (PIEPMATZ + '[policies.deep]\nbase = "search"\nbudget = 0', ["budget: 0"]),
    (PIEPMATZ + "[targets]\nseat_gp = { max = 0.1 }", ["Did you mean 'seat_gap'"]),
    (PIEPMATZ + "[targets]\nseat_gap = 0.1", ["{ min = 1, max = 2 }"]),
    (PIEPMATZ + "[targets]\nseat_gap = { max = 2 }", ["0.15 for 15%"]),
    (PIEPMATZ + "[targets]\nlength = { min = 9, max = 2 }", ["min is above max"]),
    (PIEPMATZ + '[targets]\n"win_share.seat_4" = { min = 0.1 }', ["unknown group 'seat_4'"]),
    (PIEPMATZ + "[tolerance]\nlength = -1", ["a number above 0"]),
    (CHILD + "traits = { reacton = 4 }", ["Did you mean 'reaction'"]),
    (CHILD + "[rules]\npace = 3", ["is a trait"]),
    (CHILD + '[sweep]\n"lineup.chld.traits.pace" = [3]', ["Did you mean 'child'"]),
    (PIEPMATZ + "players = 2\nlineup = [{name='a'}, {name='b'}, {name='c'}]", ["don't fit"]),
    ("game = “piepmatz”", ["line 1", "curly quotes"]),
    ('game = "C:\\Users\\me\\game.py"', ["line 1", "forward slashes"]),
    ('game = "games\\birds.py"', ["forward slashes"]),
    ("game = piepmatz", ["Text goes in quotes"]),
    (PIEPMATZ + "[sweep]\ncrows = 0..6", ["line 3", "range goes in quotes"]),
    (PIEPMATZ + "games = 200,000", ["200_000"]),
    (PIEPMATZ + "a = " + "[" * 5000, ["nested too deeply"]),
    (PIEPMATZ + "a" + ".a" * 100_000 + " = 1", ["too many dots"]),
    (PIEPMATZ + "#" * 1_000_001, ["limit of 1 MB"]),
]


@pytest.mark.parametrize(("text", "expected"), CASES, ids=[str(n) for n in range(len(CASES))])
def test_a_bad_study(text, expected, study, tmp_path):
    result = birdsim("run", study(text))
    assert result.exit_code == 2
    for words in ["study.toml", *expected]:
        assert words in result.stderr
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--set", "crows"], "KEY=VALUE"),
        (["--set", "crowz=1"], "Did you mean 'crows'"),
        (["--set", "crows=lots"], "'lots' is not allowed"),
        (["--games", "0"], "games: 0"),
        (["--workers", "0"], "workers: 0"),
    ],
)
def test_a_bad_option(options, expected, study):
    result = birdsim("run", study(PIEPMATZ), *options)
    assert (result.exit_code, expected in result.stderr) == (2, True)


@pytest.mark.parametrize("command", ["run", "tune", "report", "prune", "games", "new", "verify"])
def test_a_missing_file(command, tmp_path):
    result = birdsim(command, tmp_path / "absent")
    assert (result.exit_code, "absent" in result.stderr) == (2, True)
