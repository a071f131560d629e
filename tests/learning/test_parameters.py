from analysis.commands.studies import read_study
from tests.helpers import PIG


def players(policies):
    lineup = [{"name": "new", "policy": "newcomer"}]
    study = {"game": str(PIG), "policy": "learned", "policies": policies, "lineup": lineup}
    match = read_study(study, {}).cells[0].match
    return match.lineup[0].parameters, match.others.parameters


def test_a_newcomer_is_trained_as_the_experts_are():
    usual = {"training_games": 2000, "objective": "margin"}
    newcomer = {"base": "learned", "whim": 0.2, "objective": "score"}
    own, others = players({"learned": usual, "newcomer": newcomer})
    assert (own, others) == ({"training_games": 2000, "objective": "score", "whim": 0.2}, usual)


def test_a_script_starts_from_the_games_own_weights_as_before():
    own, _ = players({"skilled": {"hold_at": 5}, "newcomer": {"base": "skilled"}})
    assert own == {}
