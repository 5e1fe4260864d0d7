"""What long model work reports between its results."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    text: str
    done: int
    total: int
    is_resumable: bool = False  # nothing is lost if the work is stopped here and begun again


Report = Callable[[Progress], object]
