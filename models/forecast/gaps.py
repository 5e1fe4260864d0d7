"""How often matrix words read as if something were missing between them, as in "sagte der zu ihm"."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

BUCKETS = 2**19
_FUNCTION_WORDS = 200
_LEVELS = (-1, 0, 1, 2, 3, 4)
SIGNS = len(_LEVELS)
# Keeps one odd place in a short text from looking like a habit.
_EXTRA_PLACES = 2000


@dataclass(frozen=True, eq=False)
class Words:
    """Words in their order, as places in a table of distinct words."""

    order: NDArray[np.int32]
    hashes: NDArray[np.uint32]
    shapes: NDArray[np.uint32]  # of the last two letters; the lowest bit is set for a capital

    @classmethod
    def of(cls, distinct: Sequence[str], order: NDArray[np.int32]) -> "Words":
        shapes = [_hash(word[-2:]) & ~1 | word[:1].isupper() for word in distinct]
        return cls(order, np.array(list(map(_hash, distinct)), np.uint32), np.array(shapes, np.uint32))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def clues(words: Words, common: NDArray[np.uint32], places: Any = slice(None)) -> NDArray[np.int32]:
    """Hashes of the four words around each place between two words, in several degrees of detail.

    `common` holds the hashes of the commonest words, in falling order. Other words count by their shape.
    """
    fine = np.where(np.isin(words.hashes, common), words.hashes, words.shapes)
    coarse = np.where(np.isin(words.hashes, common[:_FUNCTION_WORDS]), words.hashes, words.shapes & 1)
    order = np.pad(words.order, 1, "edge")
    a, b, c, d = (order[start : len(order) - 3 + start][places] for start in range(4))
    patterns = [
        *([words.hashes[near]] for near in (b, c)),
        *([fine[near]] for near in (b, c)),
        *([left[b], right[c]] for left in (fine, coarse) for right in (fine, coarse)),
        *([coarse[word] for word in group] for group in ((a, b), (c, d), (a, b, c), (b, c, d))),
    ]
    found = np.empty((len(patterns), len(b)), np.int32)
    for number, parts in enumerate(patterns):
        mixed = np.full(len(b), number + 1, np.uint64)
        for part in parts:
            mixed = (mixed * np.uint64(1_000_003) + part) * np.uint64(0x9E3779B97F4A7C15)
        found[number] = (mixed >> np.uint64(32)) & np.uint64(BUCKETS - 1)
    return found.T


def gap_signs(words: Words, common: NDArray[np.uint32], weights: NDArray[Any]) -> NDArray[np.float32]:
    """The log share of places whose odds of a gap pass each level. The last weight is the bias."""
    logits = weights[clues(words, common)].sum(axis=1, dtype=np.float32) + weights[-1]
    passed = np.array([np.count_nonzero(logits > level) for level in _LEVELS])
    return np.asarray(np.log((passed + 0.5) / (len(logits) + _EXTRA_PLACES)), np.float32)
