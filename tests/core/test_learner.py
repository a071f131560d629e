"""The learned player as the core sees it: with random weights, in verify and in compiled play."""

from dataclasses import replace

import numpy as np
import pytest

import simcore as sim
from simcore.compiler.builds import Build
from simcore.conformance import MATCH_CHECKS, checked_matches, checks_for, warnings_about
from simcore.conformance.learner import check_learner, random_brain
from simcore.conformance.secrecy import check_secrecy
from simcore.engine.batch import moves_of, play, play_in_python
from simcore.engine.faults import GameError
from simcore.engine.loading import load_game
from simcore.engine.match import Match, Player
from simcore.kit.mechanics import mechanics_of
from simcore.learning.course import Course
from simcore.learning.scouting import survey_of
from simcore.players.learned import LEARNED, thinking
from simcore.players.learned.trained import Script
from tests.helpers import PIG, ROOT
from tests.toys import snoop

pytestmark = pytest.mark.xdist_group("snoop")
SNOOP = load_game(str(ROOT / "tests" / "toys" / "snoop.py"))
EARLY_OUTCOMES = {
    snoop.OUTCOME_FAILS_EARLY: "outcome fails",
    snoop.OUTCOME_ALTERS: "outcome alters",
}
FAULTY_LINES = {
    snoop.IN_CONCEDING: "1 // (rules.flaw != IN_CONCEDING)",
    snoop.IN_HINT: "hints[99 if rules.flaw == IN_HINT else 1]",
}


@pytest.fixture
def in_python(monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")


def at_snoop(flaw=0, game=SNOOP.game):
    return Match(game, 2, {"flaw": flaw}, Player(game.default_policy), build=Build.AUDIT)


def with_learners(match, brain=None, **parameters):
    learner = Player("learned", parameters=parameters, trained=brain or random_brain(match))
    return replace(match, others=learner)


class TestVerify:
    def test_it_does_not_peek_though_the_script_and_the_hint_do(self):
        check_learner(at_snoop(), 1000)

    def test_that_script_is_caught(self, in_python):
        with pytest.raises(GameError, match="the policy peeks"):
            check_secrecy(at_snoop(), 1)

    @pytest.mark.parametrize(
        "without",
        [
            {"hint": None},
            {"rate": None, "policies": {}},
            {"hint": None, "rate": None, "policies": {}},
        ],
        ids=["through the script", "through the hint", "through the cards that it draws"],
    )
    def test_a_learner_that_skips_resample_is_caught(self, without, in_python, monkeypatch):
        check_learner(at_snoop(game=replace(SNOOP.game, **without)), 4)

        def without_resample(game):
            return replace(mechanics_of(game), resample=lambda state, rules, viewer, stream: None)

        monkeypatch.setattr(thinking, "mechanics_of", without_resample)
        with pytest.raises(GameError, match=r"policy learned(.|\n)*peeks.*state\.deck"):
            check_learner(at_snoop(game=replace(SNOOP.game, **without)), 4)

    @pytest.mark.parametrize("flaw", EARLY_OUTCOMES)
    def test_it_does_without_an_outcome_that_needs_a_finished_game(self, flaw):
        check_learner(at_snoop(flaw), 300)

    @pytest.mark.parametrize("flaw", EARLY_OUTCOMES)
    def test_such_an_outcome_passes_the_other_checks_with_a_warning(self, flaw, in_python):
        def outcome(state, rules, result):
            flawed = rules.copy()
            flawed.flaw = flaw
            snoop.outcome(state, flawed, result)

        game = replace(SNOOP.game, outcome=outcome, rate=None, policies={})
        for check in MATCH_CHECKS.values():
            check(at_snoop(game=game), 2)
        assert next(warnings_about(game, 5)).startswith(EARLY_OUTCOMES[flaw])

    @pytest.mark.parametrize("flaw", FAULTY_LINES)
    def test_any_other_fault_is_told_with_its_line(self, flaw):
        with pytest.raises(GameError, match="learned player") as caught:
            check_learner(at_snoop(flaw), 300)
        assert FAULTY_LINES[flaw] in str(caught.value)

    def test_its_check_comes_last_and_no_other_compiles_it(self):
        titles = [title for title, _ in checks_for(SNOOP)]
        assert ["learned" in title for title in titles] == [False] * (len(titles) - 1) + [True]
        assert not any(LEARNED in match.kinds for match in checked_matches(SNOOP.game, 2, {}))

    def test_a_games_own_policy_of_that_name_is_checked_as_a_script(self, in_python):
        game = replace(SNOOP.game, policies={"learned": sim.Policy("The game's own")})
        checks = dict(checks_for(replace(SNOOP, game=game), 1))
        assert not any("learned" in title for title in checks)
        with pytest.raises(GameError, match=r"policy learned(.|\n)*the policy peeks"):
            checks["no policy or resample peeks"]()


def assert_plays_as_in_python(match, games):
    compiled = [moves_of(match, number) for number in games]
    assert compiled == [play_in_python(match, number) for number in games]
    return compiled


@pytest.mark.slow
class TestCompiled:
    @pytest.mark.parametrize("temperature", [0, 5])
    def test_it_moves_as_in_python_in_a_game_with_zones(self, temperature):
        match = at_snoop()
        brain, other = random_brain(match), random_brain(replace(match, seed=2))
        # Deals 8 to 15 fall to the script, and 16 to 23 to the other network.
        brain = replace(
            brain,
            networks=[*brain.networks, None, *other.networks],
            temperatures=[temperature] * len(brain.temperatures),
            fallback=brain.teacher,
        )
        moves = assert_plays_as_in_python(with_learners(match, brain), range(4, 20))
        scripted = [play_in_python(match, number) for number in range(4, 20)]
        assert moves[4:12] == scripted[4:12]
        assert moves[:4] != scripted[:4]
        assert moves[12:] != scripted[12:]

    def test_a_fault_in_a_move_that_it_only_imagines_is_told_with_its_line(self):
        def obedient(flaw):
            brain = random_brain(at_snoop(flaw))
            brain.encoding.settings["trust"] = 1e9
            return with_learners(at_snoop(flaw), brain)

        # Conceding is the one move that lays no card, and it never plays that.
        concede = SNOOP.game.packing.kind_mask
        assert all(move & concede == snoop.Move.LAY for move in moves_of(obedient(0), 0))
        with pytest.raises(GameError, match="ZeroDivisionError") as caught:
            play(obedient(snoop.IN_CONCEDING), 1)
        assert FAULTY_LINES[snoop.IN_CONCEDING] in str(caught.value)

    def test_a_fault_that_only_training_reaches_is_told_with_its_line(self):
        course = Course(at_snoop(snoop.IN_HINT), 1000, "win")
        with pytest.raises(GameError, match="while the learned player practised") as caught:
            survey_of(course, Script("skilled"), lambda games: None)
        assert FAULTY_LINES[snoop.IN_HINT] in str(caught.value)


@pytest.mark.slow
class TestFirstRelease:
    """A search is seated throughout, so that one fully optimised program serves."""

    MATCH = Match(load_game(str(PIG)).game, 2, {"goal": 12}, build=Build.GUARDED)

    def against_search(self, rollout_brain):
        brain = random_brain(self.MATCH)
        brain = replace(brain, temperatures=[20.0] * len(brain.temperatures))
        parameters = {"rollout": "learned", "budget": 4}
        searcher = Player("search", "searcher", parameters, trained=rollout_brain or brain)
        return replace(with_learners(self.MATCH, brain), lineup=[searcher])

    def test_it_moves_as_in_python_and_so_does_a_search_with_its_rollouts(self):
        moves = assert_plays_as_in_python(self.against_search(None), range(4))
        assert set(np.concatenate(moves)) == {0, 1}

    def test_a_search_plays_as_well_as_the_brain_of_its_rollouts(self):
        def share(hold_at):
            brain = random_brain(self.MATCH)
            brain = replace(
                brain, networks=[None], fallback=Script("skilled", {"hold_at": hold_at})
            )
            return play(self.against_search(brain), 1000).group_win_shares().mean()

        assert share(12) > share(1) + 0.05
