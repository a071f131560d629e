"""Sets one player against another, on deals that neither has trained on."""

import math
from dataclasses import dataclass

import numpy as np

from simcore.engine.match import Player
from simcore.kit.records import Array
from simcore.learning.classroom import OnGames, Purpose, practise
from simcore.learning.course import Course
from simcore.learning.practice import REWARD, SHARE, Lesson
from simcore.players.learned.trained import WHIMS, Brain, Encoding, Script

_CLEAR = 3
_LOOKS = 4


@dataclass(frozen=True)
class Gain:
    """In reward, with its standard error, and in the share of games won."""

    reward: float
    error: float
    share: float

    def is_above(self, level: float, errors: float = 2) -> bool:
        return self.reward - errors * self.error > level

    def is_below(self, level: float, errors: float = 2) -> bool:
        return self.reward + errors * self.error < level


def scripted(encoding: Encoding, script: Script) -> Brain:
    """Plays as the script does, but in the program of training, which saves compiling another."""
    return Brain(encoding, [None], [0.0] * len(WHIMS), None, script)


@dataclass(frozen=True)
class Trial:
    course: Course
    lesson: Lesson
    purpose: tuple[int, ...]
    on_games: OnGames

    def gain(self, one: Brain, usual: Brain, games: int) -> Gain:
        """What a player gains by playing as `one` does, and not as `usual` does.

        It stops sooner than `games` once that is clearly more or less than nothing."""
        gains, deals = list[Array](), max(2, games // _LOOKS // self.course.match.players)
        for look in range(_LOOKS):
            gains.append(self._by_deal(one, usual, range(look * deals, (look + 1) * deals)))
            rewards, shares = np.concatenate(gains).T
            error = float(rewards.std(ddof=1)) / math.sqrt(len(rewards))
            gain = Gain(float(rewards.mean()), error, float(shares.mean()))
            if abs(gain.reward) > _CLEAR * gain.error:
                break
        return gain

    def _by_deal(self, one: Brain, usual: Brain, deals: range) -> Array:
        course, contest = self.course, self.course.match.contest
        field = course.rivals or course.player(usual, "others")
        if contest.is_common and not course.rivals:
            own = self._results(one, course.player(one, "others"), deals)
        else:
            own = self._results(one, field, deals)
        if contest.is_free_for_all and not course.rivals:
            return own[:, 0] - own.mean(axis=1)
        return own[:, 0] - self._results(usual, field, deals)[:, 0]

    def _results(self, one: Brain, others: Player, deals: range) -> Array:
        """By deal and member, the mean reward and share."""
        match = self.course.facing(one, others)
        each = match.games_per_deal
        games = range(deals.start * each, deals.stop * each)
        results = practise(match, self.lesson, self.purpose, games, self.on_games).results
        return results[..., [REWARD, SHARE]].reshape(len(deals), each, -1, 2).mean(axis=1)


def best_script(
    course: Course, lesson: Lesson, encoding: Encoding, games: int, on_games: OnGames
) -> Script | None:
    """The game's usual one, unless another clearly beats it. Among rivals, it is theirs."""
    game = course.match.game
    if course.rivals and course.rivals.policy in game.policies:
        return Script(course.rivals.policy, dict(course.rivals.parameters))
    if not game.policies:
        return None
    trial, best = Trial(course, lesson, (Purpose.SCRIPTS,), on_games), Script(game.default_policy)
    for script in map(Script, game.policies):
        if script.policy not in (game.default_policy, best.policy):
            gain = trial.gain(scripted(encoding, script), scripted(encoding, best), games)
            best = script if gain.is_above(0) else best
    return best
