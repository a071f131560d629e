from dataclasses import replace

import numpy as np
import pytest

import simcore as sim
from analysis.study.errors import StudyError
from simcore.conformance import MATCH_CHECKS, checked_matches
from simcore.engine.batch import moves_of, play
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player
from simcore.kit.settings import settings_of
from simcore.players import registry
from simcore.players.kind import PlayerKind
from simcore.players.members import EVERYDAY
from simcore.players.script import SCRIPT, ratings_of, script_of
from tests.helpers import ROOT, dial, row

pytestmark = pytest.mark.xdist_group("doors")
DOORS = (ROOT / "tests" / "toys" / "doors.py").as_posix()
GAME = load_game(DOORS).game


class Habit(sim.Record):
    place = sim.rule(0, "The place of its move among those offered", 0, 9)


class Stubborn(PlayerKind):
    name = "stubborn"

    def policies(self, game):
        return {self.name: "Always takes the move at one place in the list"}

    def parameters(self, game, policy):
        return settings_of(Habit)

    def memory(self, game):
        return Habit

    def make_choice(self, game):
        def choose(state, rules, member, actions, stream):
            return actions[member.stubborn.place % len(actions)]

        return choose


STUBBORN = Stubborn()


class TestAFourthKind:
    @pytest.fixture(autouse=True)
    def registered(self, monkeypatch):
        monkeypatch.setattr(registry, "KINDS", (*registry.KINDS, STUBBORN))

    def study(self, out, **section):
        policies = {"mine": {"base": "stubborn", **section}}
        study = {"game": DOORS, "games": 50, "rules": {"best_door": 3}, "policy": "mine"}
        return dial(out, **study, policies=policies, sweep={"policies.mine.place": [3]})

    def test_a_study_sweeps_its_parameter(self, tmp_path):
        run = self.study(tmp_path, place=2)
        assert row(run, "win_share", group="seat_1")["estimate"] == 0
        assert row(run, "win_share", "policies.mine.place=3", group="seat_1")["estimate"] == 1

    def test_a_move_that_was_not_offered_is_refused(self, tmp_path, monkeypatch):
        class Cheat(Stubborn):
            def make_choice(self, game):
                return lambda state, rules, member, actions, stream: 77

        monkeypatch.setattr(registry, "KINDS", (*registry.KINDS[:-1], Cheat()))
        with pytest.raises(StudyError, match="returned 77, but was offered"):
            self.study(tmp_path)

    @pytest.mark.parametrize(
        ("section", "complaint"), [({"place": 10}, "from 0 to 9"), ({"budget": 5}, "place")]
    )
    def test_a_study_refuses_what_it_does_not_declare(self, tmp_path, section, complaint):
        with pytest.raises(StudyError, match=complaint):
            self.study(tmp_path, **section)

    def test_it_plays_beside_search(self):
        lineup = [Player("stubborn", "a", {"place": 1}), Player("search", "b")]
        match = Match(GAME, 2, {"best_door": 3}, lineup=lineup)
        first_movers = play(match, 1).groups[0].tolist()
        assert {first_movers[n]: moves_of(match, n) for n in range(2)} == {0: [1], 1: [3]}

    def test_it_is_compiled_only_where_it_is_seated(self):
        assert Match(GAME, 2, others=Player("skilled")).kinds == EVERYDAY
        assert Match(GAME, 2, others=Player("stubborn")).kinds == (*EVERYDAY, STUBBORN)

    def test_it_gives_way_to_a_policy_of_the_game(self):
        game = replace(GAME, policies={**GAME.policies, "stubborn": sim.Policy("The game's own")})
        assert registry.kind_of(game, "stubborn") is SCRIPT

    def test_conformance_covers_it(self):
        (match,) = (m for m in checked_matches(GAME, 2, {}) if m.others.policy == "stubborn")
        for check in MATCH_CHECKS.values():
            check(match, 10)


@pytest.mark.parametrize("name", ["random", "search"])
def test_two_names_are_reserved(name):
    with pytest.raises(TypeError, match="already"):
        replace(GAME, policies={**GAME.policies, name: sim.Policy("Mine")})


class Notes(sim.Record):
    surveys: int
    middle: int


def survey(state, rules, weights, actions, notes):
    notes.surveys += 1
    notes.middle = actions[len(actions) // 2]


def rate(state, rules, weights, action, notes):
    return -abs(action - notes.middle * notes.surveys)


def choices(game, actions):
    script, stream = script_of(game), sim.Stream()
    return {script(None, None, None, np.array(actions), stream) for _ in range(50)}


def test_notes_start_blank_and_are_filled_once_a_decision():
    game = replace(GAME, notes=Notes, survey=survey, rate=rate)
    assert choices(game, range(5)) == {2}
    assert moves_of(Match(game, 2, others=Player("skilled")), 0) == [2]


def test_a_whim_sways_the_choice_and_not_the_ratings():
    def whim(weights, notes, rating, best, stream):
        return rating + 1.9 * sim.uniform(stream)

    game = replace(GAME, whim=whim)
    assert choices(game, range(5)) == {0, 1}
    assert ratings_of(game).rate(None, None, None, 3, None) == -3


def test_ties_are_drawn_by_lot_unless_there_is_a_whim():
    level = replace(GAME, rate=lambda state, rules, weights, action: 0)
    assert choices(level, [4, 5, 6]) == {4, 5, 6}
    steady = replace(level, whim=lambda weights, notes, rating, best, stream: rating)
    assert choices(steady, [4, 5, 6]) == {4}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"survey": survey}, "survey needs notes"),
        ({"notes": Notes, "rate": None, "choose": rate}, "need rate"),
    ],
)
def test_an_argument_that_would_be_ignored_is_refused(changes, complaint):
    with pytest.raises(TypeError, match=complaint):
        replace(GAME, **changes)
