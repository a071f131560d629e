"""One game on the table: to step through, or to play from a seat."""

import time
from dataclasses import asdict
from typing import Any

from analysis.measures.figures import BASELINE
from analysis.runs.runner import Runner
from analysis.runs.workers import interruptibly
from analysis.studio.editing.bench import Bench
from analysis.studio.editing.draft import Deal
from analysis.studio.live.task import Task
from analysis.study.errors import StudyError
from analysis.study.setup import known
from simcore.engine.faults import explain_compile_error, explain_exception
from simcore.engine.glossary import cards_named_in
from simcore.engine.match import Match
from simcore.engine.replay import Replay
from simcore.engine.seat.bots import program_for
from simcore.engine.seat.sitting import Sitting
from simcore.engine.storyteller import Excerpt, story_of

_MOST_TOLD = Excerpt(first_turns=2000, first_moves=2000, last_moves=50, most_played=20_000)
_MOST_TURNS_SHOWN = 150
_SECONDS_BETWEEN_POSTS = 0.5


def new_deal(bench: Bench, version: str | None, number: int, seat: int | None) -> Deal:
    """Of one of the study's versions, or else of the set-up."""
    players, policy = bench.party
    if version is None:
        changes = bench.changes
        name = bench.name_of_the_set_up if changes else BASELINE
    else:
        variants = {variant.name: variant.changes for variant in bench.study.variants}
        name = known("variant", version, variants)
        changes = dict(variants[name])
    if not 0 <= (seat or 0) < players:
        raise StudyError(f"A game of {players} has no such seat.")
    return Deal(
        version=name, changes=changes, players=players, policy=policy, number=number, seat=seat
    )


class Table(Task):
    """It keeps the rules that it was dealt under, and writes each move into the `deal`."""

    def __init__(self, bench: Bench, deal: Deal) -> None:
        study = bench.study_of(bench.reading.document)
        match = study.match(study.baseline.with_changes(deal.changes), deal.players, deal.policy)
        super().__init__(study, [match])
        self.deal = deal
        self._ready: Match | None = None
        self._sitting: Sitting | None = None
        self._is_shown = False

    @property
    def is_done(self) -> bool:
        return self._is_shown

    def choose(self, action: int, after: int) -> None:
        """`after` is the number of choices that the page has seen, so a double click is one."""
        sitting = self._sitting
        if sitting and sitting.must_choose and after == len(self.deal.choices):
            if action not in sitting.legal:
                raise StudyError("That move is not on offer.")
            made = len(sitting.moves)
            with explain_exception(self.study.game, "while you played"):
                sitting.play(action)
            self.deal.choices.append(made)
            self.deal.moves, self._is_shown = list(sitting.moves), False

    def take_back(self) -> None:
        if self.deal.choices and not self.deal.is_open:
            self.deal.moves = self.deal.moves[: self.deal.choices.pop()]
            self._sitting, self._is_shown, self.has_failed = None, False, False

    def lay_open(self) -> None:
        if self._sitting and self._sitting.is_over:
            self.deal.is_open, self._is_shown = True, False

    def step(self, runner: Runner) -> dict[str, Any]:
        deal, match = self.deal, self._prepared(runner)
        shown = deal.model_dump(exclude={"changes", "moves", "choices"})
        with explain_exception(match.game, f"in game {deal.number}"):
            if deal.seat is not None and not deal.is_open:
                return shown | self._played_on(match, deal.seat, runner)
            moves = deal.moves if deal.is_open else None
            replay = Replay(match, deal.number, moves, shows_fields=True)
            story = story_of(replay, every_table=True, excerpt=_MOST_TOLD)
        self._is_shown = True
        return shown | {"story": asdict(story)}

    def _prepared(self, runner: Runner) -> Match:
        if self._ready is None:
            job = runner.job(self.matches[0], 1)
            if self.deal.key not in ("", job.key):
                raise StudyError("The study has changed since your last game. Deal another.")
            runner.prepare(job.match)
            if self.deal.seat is not None and (program := program_for(job.match)):
                runner.progress.working("Compiling the bots")
                with explain_compile_error(job.match.game):
                    interruptibly(program.prepare, runner.progress)
            self.deal.key, self._ready = job.key, job.match
        return self._ready

    def _played_on(self, match: Match, seat: int, runner: Runner) -> dict[str, Any]:
        deal, began = self.deal, time.monotonic()
        sitting = self._sitting = self._sitting or Sitting(match, deal.number, seat, deal.moves)
        runner.progress.working("The bots are playing")
        while not (sitting.is_over or sitting.must_choose):
            if time.monotonic() - began > _SECONDS_BETWEEN_POSTS:
                break
            sitting.go_on()
        deal.moves = list(sitting.moves)
        seen: dict[str, Any] = {"table": [], "moves": [], "ending": None}
        if sitting.is_over:
            table, ending = sitting.result()
            seen |= {"table": table, "ending": asdict(ending)}
        elif sitting.must_choose:
            table, moves = sitting.view()
            seen |= {"table": table, "moves": list(moves.items())}
        self._is_shown = sitting.is_over or sitting.must_choose
        names = "\n".join(text for _, things in seen["table"] for _, text in things)
        return {
            "sitting": seen
            | {
                "opening": sitting.opening,
                "turns": list(map(asdict, sitting.turns[-_MOST_TURNS_SHOWN:])),
                "last_choice": sitting.last_choice,
                "choices": len(deal.choices),
                "cards": cards_named_in(names, match),
            }
        }
