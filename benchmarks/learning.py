"""How well, and how fast, the `learned` player learns at its default budget."""

import os
import resource
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from analysis.runs.assignment import Home
from analysis.runs.progress import Progress
from analysis.runs.runner import Runner
from analysis.runs.store import Store
from analysis.runs.workers import Threads
from benchmarks import exact
from benchmarks.engine import rate
from benchmarks.measuring import ROOT, fresh_folder, print_table
from benchmarks.yardsticks import c_rate
from simcore.engine.batch import Batch, play, prepare
from simcore.engine.loading import is_path, load_game
from simcore.engine.match import Match, Player
from simcore.learning.classroom import prepare_practice
from simcore.players.learned.trained import Trained
from simcore.sheets.table_file import TableFile

Row = tuple[object, ...]
_HEADER = ("Game", "Figure", "Reached", "Best or equal", "Training")
_FIRST_PLAYER_AT_PIG = {4: 52.08, 6: 53.06, 10: 54.54}


@dataclass
class Pupil:
    """A learned player, trained as a study would have it. `match` seats it everywhere."""

    name: str
    players: int
    changes: Mapping[str, Any] = field(default_factory=dict)
    parameters: Mapping[str, Any] = field(default_factory=dict)
    home: Mapping[str, Any] | None = None
    folder: Path = field(default_factory=fresh_folder)

    def __post_init__(self) -> None:
        source = load_game(self.name, ROOT)
        player, home = Player("learned", parameters=self.parameters), self.home
        match = Match(source.game, self.players, self.changes, player, build=source.build)
        prepare_practice(match)
        where = Home(self.changes if home is None else home)
        runner = Runner(Store(self.folder), source, Threads(), Progress(), where)
        began = time.perf_counter()
        self.match = runner.job(match, 1).match
        self.took = f"{time.perf_counter() - began:.0f} s"
        prepare(self.match)

    @property
    def title(self) -> str:
        return Path(self.name).stem if is_path(self.name) else self.name

    def among(self, policy: str, deals: int) -> Row:
        lone = replace(self.match.others, name="lone")
        shares = _played(
            replace(self.match, lineup=[lone], others=Player(policy)), deals, _own_shares
        )
        return self.row(f"Wins among {policy}", _percent(shares), f"{100 / self.players:.1f}%")

    def row(self, figure: str, reached: str, best: object) -> Row:
        return self.title, figure, reached, best, self.took

    def speed(self) -> Row:
        games = max(64, int(rate(self.match, 64) * 0.3))
        c, own = np.median([(c_rate(), rate(self.match, games)) for _ in range(7)], axis=0)
        return self.row("Games a second on one core", f"{own:,.0f} ({own / c:.3f} of C)", "")


def _played(match: Match, deals: int, values: Callable[[Batch], Any]) -> Any:
    with ThreadPoolExecutor(2) as pool:
        halves = pool.map(lambda half: play(match, deals // 2, half * deals), range(2))
        return np.concatenate([values(batch) for batch in halves])


def _own_shares(batch: Batch) -> Any:
    return batch.group_win_shares()


def _mean(values: Any, digits: int) -> str:
    return f"{values.mean():.{digits}f} ± {1.96 * values.std() / len(values) ** 0.5:.{digits}f}"


def _percent(shares: Any) -> str:
    return f"{_mean(100 * shares, 1)}%"


def _pig() -> Iterator[Row]:
    def first_player(pupil: Pupil, note: str = "") -> Row:
        sides = pupil.changes["sides"]
        shares = _played(pupil.match, 300_000, lambda batch: batch.win_shares[0])
        best = f"{_FIRST_PLAYER_AT_PIG[sides]}%"
        return pupil.row(f"First player, {sides} sides{note}", _percent(shares), best)

    usual = Pupil("examples/pig.py", 2, {"sides": 6})
    yield first_player(usual)
    yield (*usual.among("skilled", 200_000)[:3], "54.0%", usual.took)
    yield usual.speed()
    for sides in (4, 10):
        changes = {"sides": sides}
        yield first_player(Pupil(usual.name, 2, changes))
        adapted = Pupil(usual.name, 2, changes, home=usual.changes, folder=usual.folder)
        yield first_player(adapted, ", as a variant")


def _solitaire() -> Iterator[Row]:
    pupil = Pupil("examples/solitaire_pig.py", 1)
    lengths = _played(pupil.match, 1_000_000, lambda batch: batch.lengths)
    yield pupil.row("Turns", _mean(lengths, 3), 12.545)


def _mixed() -> Iterator[Row]:
    kuhn = Pupil("examples/kuhn_poker.py", 2, parameters={"objective": "margin"})
    chips = exact.kuhn_exploitability(exact.kuhn_strategy(kuhn.match, 100_000))
    yield kuhn.row("Exploitable by, in chips", f"{chips:.3f}", 0)
    # Its script plays an equilibrium, and takes the place of any network that does worse.
    player = kuhn.match.others
    assert isinstance(player.trained, Trained)
    alone = replace(player, trained=replace(player.trained.brain, benched=[]))
    strategy = exact.kuhn_strategy(replace(kuhn.match, others=alone), 100_000)
    yield kuhn.row("The same, with no fallback", f"{exact.kuhn_exploitability(strategy):.3f}", 0)
    hands = Pupil("examples/rock_paper_scissors.py", 2)
    throws = ", ".join(f"{100 * share:.1f}%" for share in exact.first_throws(hands.match, 30_000))
    yield hands.row("Each throw", throws, "33.3%")


def _examples() -> Iterator[Row]:
    yield Pupil("examples/peck.py", 3).among("skilled", 20_000)
    yield Pupil("examples/aviary.py", 2).among("miser", 10_000)


def _piepmatz() -> Iterator[Row]:
    pupil = Pupil("piepmatz", 3)
    yield pupil.among("skilled", 20_000)
    yield pupil.speed()


def _light_games() -> Iterator[Row]:
    for name in ("birdy_call", "angry_birds"):
        yield Pupil(name, 3).among("skilled", 20_000)


def _e_lele() -> Iterator[Row]:
    yield Pupil("e_lele", 3).among("skilled", 10_000)


def _wingspan() -> Iterator[Row]:
    """On the cards that `birdsim import` wrote to the file `BIRDSIM_BIRDS`, if that is set."""
    changes = {}
    if path := os.environ.get("BIRDSIM_BIRDS"):
        table: Any = load_game("wingspan").game.rule_settings["birds"]
        changes["birds"] = table.read(Path(path), TableFile.of("birds", path))[0]
    title, *rest = Pupil("wingspan", 3, changes).among("skilled", 10_000)
    yield f"{title}, {'imported' if changes else 'stand-in'} cards", *rest


def _table(*parts: Callable[[], Iterator[Row]]) -> None:
    print_table("The learned player", _HEADER, (row for part in parts for row in part()))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"Peak memory so far: {megabytes:.0f} MB.\n")


def learning() -> None:
    _table(_pig, _solitaire, _mixed, _examples, _piepmatz, _light_games)


def long_learning() -> None:
    _table(_wingspan, _e_lele)
