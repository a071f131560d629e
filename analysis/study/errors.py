"""The one error that bad input raises."""

import contextlib
from collections.abc import Iterator


class StudyError(Exception):
    """Input that can't be used. The message says where, why, and what would do."""


@contextlib.contextmanager
def located(where: object) -> Iterator[None]:
    """Put a place in front of any complaint from inside."""
    try:
        yield
    except (StudyError, ValueError) as error:
        raise StudyError(f"{where}: {error}") from None
