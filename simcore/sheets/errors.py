"""The errors of a file that can't be read as meant."""

from simcore.common.errors import UserError


class FileError(UserError, ValueError):
    """Its place is the file, or a cell of it. The problem says what would do."""


class UnclearTableError(FileError):
    """A table's sheet or columns must be named. The problem ends with the line to write."""
