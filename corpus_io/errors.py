"""The one kind of error that users are shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class UserError(Exception):
    """A fault that the user can act on. Its text names the file, the place and the cause."""


def file_error(path: Path | str, cause: str, line: int | None = None, column: int | None = None) -> UserError:
    place = (f", line {line}" if line else "") + (f", column {column}" if column else "")
    return UserError(f"{path}{place}: {cause}")


@contextmanager
def naming_file(path: Path | str, verb: str) -> Iterator[None]:
    """Turn the system's errors into a message such as 'a.xml: cannot be read (permission denied)'."""
    try:
        yield
    except OSError as error:
        raise file_error(path, f"cannot be {verb} ({(error.strerror or str(error)).lower()})") from error
