"""Every kind of player, and which of them a policy's name stands for."""

from collections.abc import Iterable, Mapping

from simcore.common.spelling import unknown
from simcore.kit.game import Game
from simcore.kit.settings import RuleError, Setting
from simcore.players.kind import PlayerKind
from simcore.players.learned import LEARNED
from simcore.players.members import EVERYDAY, Kinds
from simcore.players.search import SEARCH

KINDS: Kinds = (*EVERYDAY, LEARNED, SEARCH)
"""Where two offer a policy of one name, the earlier wins. So a new kind gives way to a script."""


def policies_of(game: Game) -> dict[str, PlayerKind]:
    """Each policy that this game can be played with, and its kind."""
    policies: dict[str, PlayerKind] = {}
    for kind in KINDS:
        for name in kind.policies(game):
            policies.setdefault(name, kind)
    return policies


def policy_names(game: Game) -> list[str]:
    return list(policies_of(game))


def kind_of(game: Game, policy: str) -> PlayerKind:
    policies = policies_of(game)
    if policy not in policies:
        raise RuleError("policy", unknown("policy", policy, policies))
    return policies[policy]


def parameters_of(game: Game, policy: str) -> Mapping[str, Setting]:
    return kind_of(game, policy).parameters(game, policy)


def kinds_to_compile(seated: Iterable[PlayerKind]) -> Kinds:
    """The everyday kinds and these. Those that look ahead come last."""
    wanted = {*EVERYDAY, *seated}
    return tuple(sorted((kind for kind in KINDS if kind in wanted), key=lambda k: k.looks_ahead))


def every_kind() -> Kinds:
    return kinds_to_compile(KINDS)
