"""Trains the learned players that matches need, and keeps them in the run folder."""

import hashlib
import json
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from analysis.runs.files import content_of, write_atomically
from analysis.runs.progress import Progress
from analysis.runs.store import KEY_LENGTH, Store
from analysis.runs.workers import interruptibly
from simcore.common.spelling import counted
from simcore.engine.loading import LoadedGame
from simcore.engine.match import Match, Player
from simcore.learning import foundation
from simcore.learning.classroom import OnGames, prepare_practice
from simcore.learning.course import Course
from simcore.learning.finishing import Finishing, Graduate
from simcore.learning.foundation import Foundation
from simcore.players.learned import LEARNED
from simcore.players.learned.trained import TRAININGS, Trained

_FOUNDATION, _PLAYER, _RECORD = "foundation.npz", "player.npz", "training.json"
_SECONDS_BETWEEN_SAVES = 5
_CHECKSUM_BYTES = 4
_LEARNING = Path(foundation.__file__).parent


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


class _StoppedError(Exception):
    pass


class Trainer:
    """`records` tells, by key, how each training that was asked for went."""

    def __init__(
        self, store: Store, source: LoadedGame, home: Home, threads: int, progress: Progress
    ) -> None:
        self.store, self._source, self.home = store, source, home
        self._threads, self._progress = threads, progress
        self.records: dict[str, dict[str, Any]] = {}
        self.keys: set[str] = set()
        self._keys_by_identity: dict[int, str] = {}
        self._trained: dict[str, Trained] = {}
        self._last_foundation: tuple[str, Foundation] | None = None
        self._stop = threading.Event()

    def equipped(self, match: Match) -> Match:
        """The match with each of its learned players trained."""
        if not match.has_learners:
            return match

        def equip(player: Player) -> Player:
            if player.trained or not match.needs_training(player):
                return player
            return replace(player, trained=self.train(self.assignment(match, player)))

        lineup = [equip(player) for player in match.lineup]
        others = equip(match.others) if len(lineup) < match.players else match.others
        if others is match.others and all(map(lambda a, b: a is b, lineup, match.lineup)):
            return match
        equipped = replace(match, lineup=lineup, others=others)
        equipped.check()
        return equipped

    def assignment(
        self, match: Match, player: Player, rivals: tuple[Player, Player] | None = None
    ) -> Assignment:
        """With `rivals`, it learns to beat them: the first at the baseline, the second here."""
        is_own = match.kind_of(player) is LEARNED
        values = LEARNED.values(match.game, LEARNED.name, player.parameters if is_own else {})

        def course(home: Home, rival: Player | None) -> tuple[Course, str]:
            others = Player(traits=home.traits)
            plain = Match(match.game, match.players, home.changes, others, seed=match.seed)
            plain = replace(plain, build=match.build)
            made = Course(plain, values["training_games"], values["objective"], rival)
            among = rival and replace(plain, others=replace(rival, name=others.name)).digest
            return made, self._key(plain.digest, among, made.games, made.objective)

        first, first_key = course(self.home, rivals[0] if rivals else None)
        last, last_key = course(Home(match.changes, player.traits), rivals[1] if rivals else None)
        if last_key == first_key or not values["adapts"]:
            last, last_key = first, first_key
        return Assignment(first, last, first_key, self._key(first_key, last_key))

    def _key(self, *parts: Any) -> str:
        method = [
            path.read_bytes().replace(b"\r\n", b"\n") for path in sorted(_LEARNING.glob("*.py"))
        ]
        text = repr((parts, self._source.source_hash, zlib.crc32(b"".join(method))))
        return hashlib.sha256(text.encode()).hexdigest()[:KEY_LENGTH]

    def key_of(self, trained: Trained) -> str:
        return self._keys_by_identity[trained.identity]

    def stored(self, key: str) -> Trained | None:
        """A finished player, if the folder has it intact."""
        if key not in self._trained:
            content, record = self._read(key, _PLAYER), content_of(self._path(key, _RECORD))
            if content is None or record is None:
                return None
            try:
                self.records[key] = json.loads(record)
            except ValueError:
                return None
            self._trained[key] = Trained(content)
            self._keys_by_identity[self._trained[key].identity] = key
        return self._trained[key]

    def has_foundation(self, assignment: Assignment) -> bool:
        content = self._read(assignment.foundation_key, _FOUNDATION)
        return content is not None and Foundation.from_bytes(content).is_finished

    def train(self, assignment: Assignment) -> Trained:
        self.keys |= {assignment.key, assignment.foundation_key}
        if self.stored(assignment.key) is None:
            self._stop = threading.Event()
            try:
                interruptibly(lambda: self._train(assignment), self._progress)
            finally:
                self._stop.set()
        trained = self.stored(assignment.key)
        assert trained
        return trained

    def _train(self, assignment: Assignment) -> None:
        prepare_practice(assignment.first.match, self._announce_compiling)
        with ThreadPoolExecutor(self._threads) as pool:
            found = self._foundation(assignment, pool.map)
            course, key = assignment.last, assignment.key
            share = 0.5 if assignment.adapts else 1 - foundation.SHARE_OF_THE_BUDGET
            purpose = "Adapting" if assignment.adapts else "Checking"
            on_games = self._showing(purpose, course, share * course.games)
            if assignment.adapts:
                found = foundation.carried_to(found, course, on_games)
            finishing = Finishing(found, course, assignment.adapts, on_games)

            def graduate(number: int) -> Graduate:
                if content := self._read(key, f"{number}.npz"):
                    return Graduate.from_bytes(content)
                finished = finishing.graduate(number)
                self._write(key, f"{number}.npz", finished.to_bytes())
                return finished

            graduates = list(pool.map(graduate, range(TRAININGS)))
        record = {
            "teacher": found.teacher and found.teacher.policy,
            "script": finishing.script and finishing.script.policy,
            "foundation_games": found.games,
            "stopped_early": found.stopped_early,
            "adapted": assignment.adapts,
            "trainings": [asdict(each.report) for each in graduates],
        }
        self._write(key, _PLAYER, finishing.trained(graduates).content)
        write_atomically({self._path(key, _RECORD): json.dumps(record, indent=1).encode()})
        for number in range(TRAININGS):
            self._path(key, f"{number}.npz").unlink(missing_ok=True)

    def _foundation(
        self, assignment: Assignment, spread: Callable[[Any, Iterable[int]], Iterator[Any]]
    ) -> Foundation:
        key, course = assignment.foundation_key, assignment.first
        if self._last_foundation and self._last_foundation[0] == key:
            return self._last_foundation[1]
        content = self._read(key, _FOUNDATION)
        found = Foundation.from_bytes(content) if content else None
        if found is None or not found.is_finished:
            self._progress.working("Looking at the game")
            found = found or foundation.begin(course, self._listener(lambda _: None))
            left = (found.rounds - found.done) * foundation.COPIES * found.round_games
            on_games, saved = self._showing("Training", course, left), time.monotonic()
            for _ in foundation.rounds_of(found, course, spread, on_games):
                if found.is_finished or time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                    self._write(key, _FOUNDATION, found.to_bytes())
                    saved = time.monotonic()
        self._last_foundation = key, found
        return found

    def _showing(self, activity: str, course: Course, games: float) -> OnGames:
        who = "a learner against the bots" if course.rivals else "the learned player"
        self._progress.playing(
            f"{activity} {who} at {counted(course.match.players, 'player')}", games
        )
        return self._listener(self._progress.advance)

    def _listener(self, advance: Callable[[int], None]) -> OnGames:
        stop = self._stop

        def on_games(games: int) -> None:
            if stop.is_set():
                raise _StoppedError
            advance(games)

        return on_games

    def _announce_compiling(self) -> None:
        title = self._source.game.title or self._source.game.name
        self._progress.note(
            f"Compiling {title} for training. This happens once, and can take a minute."
        )
        self._progress.working("Compiling")

    def _path(self, key: str, name: str) -> Path:
        return self.store.root / key / name

    def _write(self, key: str, name: str, content: bytes) -> None:
        self._path(key, name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically({self._path(key, name): content + _checksum(key, content)})

    def _read(self, key: str, name: str) -> bytes | None:
        stored = content_of(self._path(key, name))
        if stored is None:
            return None
        if stored[-_CHECKSUM_BYTES:] != _checksum(key, stored[:-_CHECKSUM_BYTES]):
            self._progress.note(f"{self._path(key, name)} is damaged, so it is trained again.")
            self._path(key, name).unlink()
            return None
        return stored[:-_CHECKSUM_BYTES]


def _checksum(key: str, content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(key.encode())).to_bytes(_CHECKSUM_BYTES)
