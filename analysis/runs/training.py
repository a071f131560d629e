"""Gives matches their learned players: from the run folder, or by training those that it lacks."""

import weakref
from collections.abc import Iterable
from pathlib import Path

from analysis.runs.assignment import Assignment, Home, assignment_of, completed, learners_in
from analysis.runs.fitting import Fitting, MisfitError
from analysis.runs.progress import Progress
from analysis.runs.school import School
from analysis.runs.shelf import Record, Shelf, StoredPlayer
from analysis.runs.store import Store
from analysis.runs.workers import interruptibly
from simcore.engine.loading import LoadedGame
from simcore.engine.match import Match, Player
from simcore.learning.classroom import prepare_practice
from simcore.learning.foundation import Foundation
from simcore.players.learned.trained import Trained


class Trainer:
    """`records` tells, by key, how each training that was asked for went.

    `keys` has those of their foundations too."""

    def __init__(
        self, store: Store, source: LoadedGame, home: Home, threads: int, progress: Progress
    ) -> None:
        self.store, self._source, self.home = store, source, home
        self.threads, self._progress = threads, progress
        self.records: dict[str, Record] = {}
        self.keys: set[str] = set()
        self._players: dict[str, StoredPlayer] = {}
        self._equipped = weakref.WeakKeyDictionary[Match, Match]()
        self._shelf: Shelf | None = None
        self._told: set[str] = set()

    def equipped(self, match: Match) -> Match:
        """The match with each of its learned players trained."""
        self.equip_all([match])
        return self._equipped.get(match, match)

    def equip_all(self, matches: Iterable[Match]) -> None:
        """Asked for together, several variants can be trained at once."""
        wanted = {
            match: assignments
            for match in matches
            if match not in self._equipped and (assignments := self.assignments_in(match))
        }
        self.train_all(each for assignments in wanted.values() for each in assignments.values())
        for match, assignments in wanted.items():
            players = {name: self._players[each.key] for name, each in assignments.items()}
            self._equipped[match] = completed(match, players)

    def assignments_in(self, match: Match) -> dict[str, Assignment]:
        """By name, for its players who are yet to be trained."""
        learners = learners_in(match) if match.has_learners else ()
        return {one.name: self.assignment(match, one) for one in learners if not one.trained}

    def assignment(
        self, match: Match, player: Player, rivals: tuple[Player, Player] | None = None
    ) -> Assignment:
        """With `rivals`, it learns to beat them: the first at the baseline, the second here."""
        return assignment_of(self._source, self.home, match, player, rivals)

    def train(self, assignment: Assignment) -> Trained:
        self.train_all([assignment])
        return self._players[assignment.key]

    def train_all(self, assignments: Iterable[Assignment]) -> None:
        distinct = {each.key: each for each in assignments}.values()
        if missing := [each for each in distinct if self.stored(each) is None]:
            match = missing[0].first.match
            self.prepare(match)
            self._tell_once(f"Training a learned player for {self._title}. This can take minutes.")
            School(self._shelf_for(match), self.threads, self._progress).train(missing)
        for each in distinct:
            player = self.stored(each)
            assert player, "the player that was just stored can't be read"
            self.records[each.key] = player.record
            self.keys |= {each.key, each.foundation_key}

    def stored(self, assignment: Assignment) -> StoredPlayer | None:
        """Its finished player, if the folder has it intact."""
        key, shelf = assignment.key, self._shelf_for(assignment.first.match)
        if key not in self._players and (player := shelf.player(key)):
            self._players[key] = player
        return self._players.get(key)

    def stored_foundation(self, assignment: Assignment) -> Foundation | None:
        """It may be unfinished."""
        course = assignment.first
        return self._shelf_for(course.match).foundation(assignment.foundation_key, course)

    def keys_in(self, match: Match) -> dict[str, str]:
        """The key in `records` of each of its learned players, by name."""
        learners = learners_in(self.equipped(match))
        stored = {one.name: one.trained for one in learners}.items()
        return {
            name: player.key
            for name, player in stored
            if isinstance(player, StoredPlayer) and player.key in self.records
        }

    def prepare(self, match: Match) -> None:
        def announce() -> None:
            self._progress.note(
                f"Compiling {self._title} for training. This happens once, and can take a minute."
            )
            self._progress.working("Compiling")

        interruptibly(lambda: prepare_practice(match, announce), self._progress)

    @property
    def _title(self) -> str:
        return self._source.game.title or self._source.game.name

    def _shelf_for(self, match: Match) -> Shelf:
        def on_fault(path: Path, _: MisfitError | None) -> None:
            self._tell_once(f"{path} is damaged, so it is trained again.")

        self._shelf = self._shelf or Shelf(self.store.root, Fitting(match), on_fault)
        return self._shelf

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._progress.note(message)
