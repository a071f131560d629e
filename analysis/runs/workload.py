"""The most games that training can take. It mostly stops sooner."""

from dataclasses import dataclass

from analysis.runs.assignment import Assignment
from simcore.learning import finishing
from simcore.learning.course import Course
from simcore.learning.foundation import share_of_the_budget, trial_games
from simcore.players.learned.trained import TRAININGS

# In units of `trial_games`: two checks of progress, and a longer one of how to choose.
_TRIALS_OF_A_FOUNDATION = 4
_TRIAL_GAMES_FOR_ONE_OF_ADAPTING = 2 / 3
_FEWEST_GAMES_IN_A_CHECK = 400
_GAMES_OF_A_SURVEY = 3500


@dataclass(frozen=True)
class Workload:
    """Games that it learns from, games that try it out, and games that survey the state."""

    practice: int
    trials: int
    surveys: int

    @property
    def games(self) -> int:
        return self.practice + self.trials + self.surveys


def of_foundation(course: Course) -> Workload:
    trials = _TRIALS_OF_A_FOUNDATION * trial_games(course)
    return _with_trials(course, int(share_of_the_budget(course) * course.games), trials, surveys=2)


def of_finishing(assignment: Assignment) -> Workload:
    course = assignment.last
    practice = finishing.most_games(course, assignment.adapts)
    trials = _TRIAL_GAMES_FOR_ONE_OF_ADAPTING * practice if assignment.adapts else 0
    if course.match.game.policies:
        trials += TRAININGS * max(_FEWEST_GAMES_IN_A_CHECK, trial_games(course) / 3)
    return _with_trials(course, practice, trials, surveys=int(assignment.adapts))


def _with_trials(course: Course, practice: int, trials: float, surveys: int) -> Workload:
    """Each stage first tries the scripts. Without an equal share, a trial needs a control too."""
    trials += max(0, len(course.match.game.policies) - 1) * trial_games(course) / 2
    has_control = course.rivals or not course.match.contest.is_free_for_all
    return Workload(
        practice, int(2 * trials if has_control else trials), surveys * _GAMES_OF_A_SURVEY
    )
