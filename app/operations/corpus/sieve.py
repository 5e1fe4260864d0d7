"""Which runs of four characters a book has, so that a search for rare words need not read every book."""

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import code_points

_LENGTH = 4
_BITS = 18
_MULTIPLIER = np.uint32(2_654_435_761)


def marks_of(text: str) -> NDArray[np.uint32]:
    """A hash of each run. Case is folded, and `i` has more cases than folding knows."""
    points = code_points(text.replace("İ", "i").replace("ı", "i").casefold())
    hashes = np.zeros(max(len(points) - _LENGTH + 1, 0), np.uint32)
    for shift in range(_LENGTH):
        hashes = (hashes ^ points[shift : shift + len(hashes)]) * _MULTIPLIER
    return hashes >> np.uint32(32 - _BITS)


def sieve_of(text: str) -> bytes:
    present = np.zeros(1 << _BITS, np.bool_)
    present[marks_of(text)] = True
    return np.packbits(present, bitorder="little").tobytes()


def may_hold(sieve: bytes, marks: list[int]) -> bool:
    return all(sieve[mark >> 3] >> (mark & 7) & 1 for mark in marks)
