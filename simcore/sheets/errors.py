"""The error that a file which can't be read as meant raises."""


class FileError(ValueError):
    """The message names the file, the place in it, and what would do."""
