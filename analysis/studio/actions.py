"""All that the page can ask of an open study. Arguments are checked by their annotations."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import ConfigDict, Field, create_model

from analysis.studio.desk import Desk
from analysis.studio.editing import asking, saving, set_up
from analysis.studio.editing.bench import Bench, tables_folder
from analysis.studio.editing.draft import TOP, Deal
from analysis.studio.live.errands import Errand, Kind, settings_for, start_of
from analysis.studio.live.table import Table, new_deal
from analysis.studio.live.work import TABLE
from analysis.study import limits
from analysis.study.errors import StudyError

GameNumber = Annotated[int, Field(ge=0, lt=limits.GAMES)]


def watch_party(desk: Desk, players: int, policy: str) -> None:
    desk.draft.players, desk.draft.policy = players, policy


def undo(desk: Desk, key: list[str]) -> None:
    """It needs no bench, so an edit can be undone even if the study can't be read with it."""
    desk.draft.edits = [edit for edit in desk.draft.edits if list(edit.key) != key]


def undo_the_set_up(desk: Desk) -> None:
    desk.draft.drop_the_set_up()


def save(desk: Desk) -> list[str]:
    desk.bench()
    before = saving.contents_of(desk.disk)
    desk.disk.look_again()
    told = saving.save(desk.bench(), before)
    desk.disk.look_again()
    return told


def deal(desk: Desk, version: str | None, number: GameNumber, seat: int | None) -> None:
    _put_on_the_table(desk, new_deal(desk.bench(), version, number, seat))


def go_back(desk: Desk) -> None:
    """To the game that was set aside."""
    if earlier := desk.draft.set_aside:
        desk.draft.set_aside = None
        _put_on_the_table(desk, earlier)


def _put_on_the_table(desk: Desk, new: Deal) -> None:
    table, old = Table(desk.bench(), new), desk.draft.deal
    if old and old.choices and not old.is_open:
        desk.draft.set_aside = old
    desk.draft.deal = new
    desk.work.clear(TABLE)
    desk.work.begin(TABLE, table)


def _table(desk: Desk) -> Table:
    if not isinstance(table := desk.work.tasks.get(TABLE), Table):
        raise StudyError("There is no game on the table.")
    return table


def choose(desk: Desk, action: int, after: int) -> None:
    _table(desk).choose(action, after)


def take_back(desk: Desk) -> None:
    _table(desk).take_back()


def lay_open(desk: Desk) -> None:
    _table(desk).lay_open()


def start_errand(desk: Desk, kind: Kind, cards: list[str], column: str) -> None:
    if desk.errand and desk.errand.is_running:
        raise StudyError("One thing at a time: let this finish, or stop it.")
    bench = desk.bench()
    settings = settings_for(bench, kind, cards, column)
    named = (path.name for path in tables_folder(desk.path).glob("*.csv"))
    desk.draft.reported += [n for n in named if n in str(settings) and n not in desk.draft.reported]
    trainings = desk.work.trainings if kind == "report" else []
    show = functools.partial(desk.show_errand, start_of(bench))
    desk.errand = Errand(desk.path, kind, settings, trainings, show)


def stop_errand(desk: Desk) -> None:
    if desk.errand:
        desk.errand.stop()


def take_on_outcome(desk: Desk, kind: Kind) -> None:
    """The values that tuning or calibrating found."""
    if (outcome := desk.outcomes.by_kind.get(kind)) is None:
        raise StudyError("Nothing has been found yet.")

    def take_on(bench: Bench) -> None:
        set_up.take_on(bench, outcome.changes)
        if outcome.calibration:
            asking.put(bench, (TOP, "calibration"), "the record of the fit", outcome.calibration)

    desk.edit(take_on)


_OF_THE_DESK: tuple[Callable[..., Any], ...] = (
    *(watch_party, undo, undo_the_set_up, save, deal, go_back, choose, take_back, lay_open),
    *(start_errand, stop_errand, take_on_outcome),
)
_OF_THE_BENCH: tuple[Callable[..., Any], ...] = (
    *(
        set_up.set_value,
        set_up.reset_value,
        set_up.set_cell,
        set_up.add_card,
        set_up.remove_card,
        set_up.load_variant,
    ),
    *(asking.set_key, asking.set_list, asking.set_log, asking.set_range, asking.remove_range),
    *(asking.set_target, asking.remove_target, asking.pin, asking.remove_variant),
    *(asking.add_player, asking.remove_player, asking.set_part, asking.keep_mine),
)
ACTIONS = {action.__name__: action for action in (*_OF_THE_DESK, *_OF_THE_BENCH)}


@functools.cache
def _arguments_of(action: Callable[..., Any]) -> Any:
    _, *parameters = inspect.signature(action).parameters.values()
    fields: Any = {
        p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
    }
    config = ConfigDict(strict=True, extra="forbid", str_max_length=5000, allow_inf_nan=False)
    return create_model(action.__name__, __config__=config, **fields)


def checked_arguments(action: Callable[..., Any], given: Any) -> dict[str, Any]:
    """Raises pydantic's `ValidationError`."""
    return dict(_arguments_of(action).model_validate(given))


def act(desk: Desk, action: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """The draft is kept and the page brought up to date, whether or not it is refused."""
    if desk.disk.has_changed:
        desk.disk.look_again()
    try:
        if action in _OF_THE_BENCH:
            return desk.edit(functools.partial(action, **arguments))
        return action(desk, **arguments)
    finally:
        desk.refresh()
        desk.keep_draft()
