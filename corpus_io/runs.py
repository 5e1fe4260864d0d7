"""Labels on character ranges: the form in which readers, models, edits and writers exchange them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

NO_LABEL = ""
UNKNOWN = "?"  # neither learnt nor scored


class Origin(IntEnum):
    """Where a label came from, in rising order of trust. Only the last two train a model."""

    NONE = 0
    PREDICTED = 1
    BULK = 2
    SOURCE = 3
    CONFIRMED = 4


_ORIGINS = tuple(Origin)

# `label` and `runner_up` (the model's second choice, or -1) index a list of names.
# `begins` parts a span from a neighbour with the same label.
CELL_FIELDS = [
    ("label", "<i4"),
    ("runner_up", "<i2"),
    ("begins", "?"),
    ("origin", "u1"),
    ("confidence", "<f4"),
]
CELL = np.dtype(CELL_FIELDS)
ROW = np.dtype([("start", "<i8"), ("end", "<i8"), *CELL_FIELDS])


class Span(NamedTuple):
    start: int
    end: int
    label: str
    origin: Origin = Origin.SOURCE
    confidence: float = 1.0
    begins: bool = True


@dataclass(frozen=True, eq=False)
class Runs:
    """Sorted, disjoint ranges of one layer. Offsets are code points, so they outlive any tokeniser."""

    layer: str
    names: Sequence[str]
    rows: NDArray[Any]

    @classmethod
    def from_columns(
        cls,
        layer: str,
        names: Sequence[str],
        start: ArrayLike,
        end: ArrayLike,
        label: ArrayLike,
        *,
        origin: ArrayLike = Origin.PREDICTED,
        confidence: ArrayLike = 1.0,
        begins: ArrayLike = False,
        runner_up: ArrayLike = -1,
    ) -> "Runs":
        rows = np.empty(np.size(start), ROW)
        columns = (start, end, label, runner_up, begins, origin, confidence)
        for name, column in zip(ROW.names or (), columns, strict=True):
            rows[name] = column
        return cls(layer, tuple(names), rows)

    @classmethod
    def from_spans(cls, layer: str, spans: Iterable[Span]) -> "Runs":
        names: dict[str, int] = {}
        rows = [
            (start, end, names.setdefault(label, len(names)), -1, begins, origin, confidence)
            for start, end, label, origin, confidence, begins in spans
        ]
        return cls(layer, tuple(names), np.array(rows, ROW))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Span]:
        for start, end, label, _, begins, origin, confidence in self.rows.tolist():
            yield Span(start, end, self.names[label], _ORIGINS[origin], confidence, begins)

    def where(self, chosen: NDArray[Any] | slice) -> "Runs":
        return replace(self, rows=self.rows[chosen])

    def by_range(self, ranges: Sequence[tuple[int, int]]) -> list[list[Span]]:
        """For each range of characters, the spans that start in it."""
        spans = list(self)
        return [spans[first:last] for first, last in np.searchsorted(self.rows["start"], ranges).tolist()]

    def changed(self, **columns: ArrayLike) -> "Runs":
        rows = self.rows.copy()
        for name, column in columns.items():
            rows[name] = column
        return replace(self, rows=rows)


def spread(firsts: NDArray[Any], lasts: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Every index in the half-open ranges, and the number of the range that it belongs to."""
    lengths = lasts - firsts
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return np.arange(len(owners)) + (firsts - np.cumsum(lengths) + lengths)[owners], owners
