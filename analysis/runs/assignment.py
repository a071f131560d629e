"""What a learned player is to be trained for, and the key that it is kept under."""

import functools
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analysis.runs.store import KEY_LENGTH
from analysis.study.errors import StudyError
from simcore import learning
from simcore.engine.loading import LoadedGame
from simcore.engine.match import Match, Player
from simcore.kit.tables import TableSetting
from simcore.learning.course import Course
from simcore.players import learned
from simcore.players.learned import LEARNED
from simcore.players.learned.trained import Trained


@dataclass(frozen=True)
class Home:
    """The study's baseline, under which every learned player starts its training."""

    changes: Mapping[str, Any] = field(default_factory=dict)
    traits: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Assignment:
    """A player trains under the `first` course, and is finished under the `last`."""

    first: Course
    last: Course
    foundation_key: str
    key: str

    @property
    def adapts(self) -> bool:
        return self.first is not self.last


def assignment_of(
    source: LoadedGame,
    home: Home,
    match: Match,
    player: Player,
    rivals: tuple[Player, Player] | None = None,
) -> Assignment:
    is_own = match.kind_of(player) is LEARNED
    values = LEARNED.values(match.game, LEARNED.name, player.parameters if is_own else {})

    def course(place: Home, rival: Player | None) -> tuple[Course, str]:
        others = Player(traits=place.traits)
        plain = Match(
            match.game, match.players, place.changes, others, seed=match.seed, build=match.build
        )
        made = Course(plain, values["training_games"], values["objective"], rival)
        # Of copies, since a match keeps its bulky rules once they are built, and a sweep has many.
        among = rival and replace(plain, others=replace(rival, name=others.name)).digest
        return made, _key(source, replace(plain).digest, among, made.games, made.objective)

    first, first_key = last, last_key = course(home, rivals[0] if rivals else None)
    if values["adapts"]:
        last, last_key = course(Home(match.changes, player.traits), rivals[1] if rivals else None)
    elif _cards_of(first.match) != _cards_of(match):
        raise StudyError(
            "a learned player with adapts = false knows only the baseline's cards, and a variant"
            " adds, drops, renames or reorders some. Let it adapt, or set those cards' copies to 0."
        )
    last = first if last_key == first_key else last
    return Assignment(first, last, first_key, _key(source, first_key, last_key))


def _cards_of(match: Match) -> list[list[str]]:
    values, settings = replace(match).values, match.game.rule_settings
    tables = (key for key, setting in settings.items() if isinstance(setting, TableSetting))
    return [[row["name"] for row in values[key]] for key in tables]


def _key(source: LoadedGame, *parts: Any) -> str:
    text = repr((parts, source.source_hash, _method_hash()))
    return hashlib.sha256(text.encode()).hexdigest()[:KEY_LENGTH]


@functools.cache
def _method_hash() -> str:
    """A game's source hash covers only the code that plays."""
    folders = (Path(package.__path__[0]) for package in (learning, learned))
    texts = (path.read_bytes() for folder in folders for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(b"".join(texts).replace(b"\r\n", b"\n")).hexdigest()


def learners_in(match: Match) -> Iterator[Player]:
    """Those who have a seat, each once."""
    return filter(match.needs_training, match.members[: len(match.lineup) + 1])


def with_learners(match: Match, players: Mapping[str, Trained | None]) -> Match:
    """The match with these in the place of what its learners of the same names were given."""

    def changed(player: Player) -> Player:
        is_meant = player.name in players and match.needs_training(player)
        return replace(player, trained=players[player.name]) if is_meant else player

    return replace(match, lineup=list(map(changed, match.lineup)), others=changed(match.others))


def completed(match: Match, players: Mapping[str, Trained]) -> Match:
    """As `with_learners`, checked and ready to play."""
    if not players:
        return match
    ready = with_learners(match, players)
    ready.check()
    return ready
