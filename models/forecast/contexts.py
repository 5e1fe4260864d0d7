"""What the sequential forecast reads at each character: hashes of that character and those before it."""

import numpy as np
from numpy.typing import NDArray

LENGTHS = (2, 3, 4, 5, 7)
_MULTIPLIER = np.uint32(0x9E3779B1)


def _scrambled(values: NDArray[np.uint32]) -> NDArray[np.uint32]:
    values = values * _MULTIPLIER
    return values ^ (values >> np.uint32(15))


def hash_contexts(points: NDArray[np.uint32], buckets: int) -> NDArray[np.int32]:
    """For rows of code points, a number below `buckets` for each n-gram and for the word so far.

    The word keeps the signs and spaces after it, so it is still in view when the next one is due.
    """
    hashes = []
    gram = _scrambled(points)
    for length in range(2, LENGTHS[-1] + 1):
        gram = _scrambled(np.pad(gram[:, :-1], ((0, 0), (1, 0))) + points)
        if length in LENGTHS:
            hashes.append(gram)
    places = np.arange(points.shape[1], dtype=np.uint32)
    is_space = points <= ord(" ")
    opens_word = np.pad(is_space[:, :-1], ((0, 0), (1, 0))) & ~is_space
    openings = np.maximum.accumulate(places * opens_word, axis=1)
    parts = _scrambled(_scrambled(points) + places - openings)
    sums = np.cumsum(parts, axis=1, dtype=np.uint32)
    hashes.append(_scrambled(sums - np.take_along_axis(sums - parts, openings, axis=1)))
    return (np.stack(hashes, axis=-1) % np.uint32(buckets)).astype(np.int32)
