"""How fast a student learns, and what it is rewarded for, at each point of its training."""

from dataclasses import dataclass

from simcore.learning.course import Course
from simcore.learning.encoding import Survey
from simcore.learning.practice import Lesson, Task
from simcore.learning.student import Student

_ACTOR_RATES, _CRITIC_RATES, _RARE = (0.008, 0.003), (0.02, 0.004), 0.0003
_FORESIGHT, _FORESIGHT_WHEN_REFINING = 0.85, 0.94
# As shares of a typical advantage, at the start of training and at its end.
_ENTROPY_BONUSES = 0.06, 0.02
_LAST_BONUS_IF_MIXING, _PACE_IF_MIXING = 0.04, 2.0
_PACE_WHEN_REFINING = 0.5
_LEAD_IN_A_REWARD = 0.75
_RATES_BY_ROLLOUTS, _GAPS_IN_A_LOGIT = (0.018, 0.002), 0.25
GAMES_IN_A_GAME_OF_ROLLOUTS = 2
"""What a game costs against the budget when its decisions are tried out by rollouts."""
_USUAL_GAMES_IN_THE_LONGEST, _FEWEST_MOVES_ALLOWED = 20, 2000


@dataclass(frozen=True)
class Syllabus:
    course: Course
    survey: Survey
    by_rollouts: bool = False

    @property
    def may_need_mixing(self) -> bool:
        """Against rivals who can't see all, the best play may be to vary one's moves."""
        course, game = self.course, self.course.match.game
        has_secrets = game.declares_secrets or game.resample is not None
        is_open = course.rivals is None and not course.match.contest.is_common
        return has_secrets and is_open and not course.is_refining

    def trial(self, progress: float = 1.0) -> Lesson:
        """Games with no learning. `progress` runs from 0 to 1 over the training."""
        lesson, survey, match = Lesson(), self.survey, self.course.match
        longest = int(_USUAL_GAMES_IN_THE_LONGEST * survey.moves_a_game) + _FEWEST_MOVES_ALLOWED
        lesson.most_moves, lesson.pupils = min(match.game.max_steps, longest), self.course.pupils
        aim, contest, objective = lesson.aim, match.contest, self.course.objective
        aim.usual_lead, aim.lead_spread = survey.usual_lead, survey.lead_spread
        aim.usual_score, aim.score_spread = survey.usual_score, survey.score_spread
        if objective == "score" or not contest.can_be_won:
            aim.score = 1.0
        elif objective == "margin" or (self.by_rollouts and match.game.search.score_scale):
            aim.lead = 1.0
        else:
            # A lead teaches faster than a win. It stays in only if the game says what one is worth.
            fading = 1.0 if match.game.search.score_scale else max(0.0, 1 - 4 * progress)
            aim.near_win = _LEAD_IN_A_REWARD * fading
            aim.win = 1 - aim.near_win
        return lesson

    def lesson(self, student: Student, pace: float, progress: float) -> Lesson:
        """`pace` is a share of the full rate of learning."""
        lesson = self.trial(progress)
        pupil, (first, last) = lesson.pupil, _ENTROPY_BONUSES
        student.point_at(pupil)
        for own, rates in ((pupil.actor_pace, _ACTOR_RATES), (pupil.critic_pace, _CRITIC_RATES)):
            own.rate, own.inner_rate, own.rare = pace * rates[0], pace * rates[1], _RARE
        lesson.task = Task.LEARN
        # A critic overlooks much that a good script knows, so there it is relied on less.
        pupil.foresight = _FORESIGHT_WHEN_REFINING if self.course.is_refining else _FORESIGHT
        last = _LAST_BONUS_IF_MIXING if self.may_need_mixing else last
        pupil.entropy_bonus = student.surprise * (first + (last - first) * progress)
        if self.course.is_refining or self.may_need_mixing:
            factor = _PACE_WHEN_REFINING if self.course.is_refining else _PACE_IF_MIXING
            pupil.actor_pace.rate *= factor
            pupil.actor_pace.inner_rate *= factor
        if self.by_rollouts:
            lesson.task = Task.LEARN_BY_ROLLOUTS
            pupil.actor_pace.rate, pupil.actor_pace.inner_rate = (
                pace * r for r in _RATES_BY_ROLLOUTS
            )
            pupil.entropy_bonus = _GAPS_IN_A_LOGIT * self.survey.usual_gap / self.survey.lead_spread
        return lesson
