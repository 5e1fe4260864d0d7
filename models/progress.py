"""What long model work reports between its results."""

from typing import NamedTuple


class Progress(NamedTuple):
    text: str
    done: int
    total: int
