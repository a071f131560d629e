"""The one error that bad input raises."""

import contextlib
from collections.abc import Iterator

from simcore.common.errors import UserError
from simcore.common.places import AtKey, Step
from simcore.engine.faults import GameError


class StudyError(UserError):
    """Something that is yours to mend: in a study, a file that it names, or a game's code.

    The message says where the fault is, what is wrong, and what would do.

    Example:
        try:
            analysis.run("study.toml", set={"crows": 99})
        except analysis.StudyError as error:
            print(error)
    """


@contextlib.contextmanager
def located(*place: Step | str) -> Iterator[None]:
    """Raise any complaint from inside as a `StudyError` at this place. Text is a dotted key."""
    try:
        yield
    except GameError:
        raise  # Its place is in the game's code, whichever key led there.
    except UserError as error:
        steps = (AtKey(step) if isinstance(step, str) else step for step in place)
        raise StudyError.of(error, *steps) from None


@contextlib.contextmanager
def as_study_error() -> Iterator[None]:
    """For the API, which raises one kind of error for bad input and a game's faults alike."""
    try:
        yield
    except StudyError:
        raise
    except UserError as error:
        raise StudyError.of(error) from error
