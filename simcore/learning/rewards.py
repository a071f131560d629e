"""What a finished game is worth to a learner."""

import math
from typing import Any

from simcore.kit.bases import Result
from simcore.kit.records import Record
from simcore.players.aims import lead_of, share_of


class Aim(Record):
    """A reward is the sum of four parts, each with a weight. Points count from what is usual."""

    win: float
    near_win: float
    lead: float
    score: float
    usual_lead: float
    lead_spread: float
    usual_score: float
    score_spread: float


def reward_of(aim: Aim, result: Result, rules: Any, seat: int) -> float:
    lead = (lead_of(result, rules, seat) - aim.usual_lead) / aim.lead_spread
    score = (result.scores[seat] - aim.usual_score) / aim.score_spread
    win = 2 * share_of(result, rules, seat) - 2 / max(2, rules._team_count)
    return aim.win * win + aim.near_win * math.tanh(lead) + aim.lead * lead + aim.score * score
