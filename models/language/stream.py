"""A text as a stream of numbers: each token's type and the space before it."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import Offsets, code_points

_BLOCK = 1 << 15  # tokens hashed at a time, which bounds memory
_BASE = 0x9E3779B97F4A7C15


class Gap(IntEnum):
    NONE = 0
    SPACE = 1
    LINE = 2
    WALL = 3  # no token at all: context does not pass through a few of these


@dataclass(frozen=True)
class Stream:
    words: list[str]  # each distinct token once
    types: NDArray[np.int32]  # for each token, its place in `words`
    gaps: NDArray[np.uint8]

    @classmethod
    def of(cls, text: str, starts: Offsets, ends: Offsets) -> "Stream":
        hashes = np.empty(len(starts), np.uint64)
        gaps = np.full(len(starts), Gap.SPACE, np.uint8)
        gaps[1:][starts[1:] == ends[:-1]] = Gap.NONE
        gaps[:1] = Gap.LINE
        for first in range(0, len(starts), _BLOCK):
            block = slice(first, first + _BLOCK)
            origin = ends[first - 1] if first else 0
            points = code_points(text[origin : ends[block][-1]])
            hashes[block] = _hashes(points, starts[block] - origin, ends[block] - origin)
            breaks = np.flatnonzero(points == ord("\n")) + origin
            following = np.searchsorted(ends[block], breaks, "right") + first
            gaps[following[starts[following] > breaks]] = Gap.LINE
        order = np.argsort(hashes)
        hashes = hashes[order]
        is_new = np.ones(len(order), np.bool_)
        is_new[1:] = hashes[1:] != hashes[:-1]
        types = np.empty(len(order), np.int32)
        types[order] = np.cumsum(is_new, dtype=np.int32) - 1
        examples = order[is_new]
        bounds = zip(starts[examples].tolist(), ends[examples].tolist(), strict=True)
        return cls([text[start:end] for start, end in bounds], types, gaps)


def _hashes(points: NDArray[np.uint32], starts: Offsets, ends: Offsets) -> NDArray[np.uint64]:
    """A polynomial hash of each range. Dividing by its first power makes it the same anywhere."""
    powers, inverses = (
        np.cumprod(np.broadcast_to(np.uint64(base), len(points))) for base in (_BASE, pow(_BASE, -1, 1 << 64))
    )
    sums = np.zeros(len(points) + 1, np.uint64)
    np.cumsum((points + np.uint32(1)) * powers, out=sums[1:])
    return (sums[ends] - sums[starts]) * inverses[starts]
