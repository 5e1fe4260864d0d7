"""Classes of words that a book uses alike, found in its bare text."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import tokenise
from models.dictionary.hashing import Column
from models.dictionary.spelling import spellings

CLASS_COUNTS = (12, 40, 120)
_CONTEXT_WORDS = 100
_DIMENSIONS = 32
_LEAST_COUNT = 3
_MOST_WORDS = 20_000
_MOST_CHARACTERS = 4_000_000
_ROUNDS = 10


@dataclass(frozen=True, eq=False)
class WordTable:
    """Some numbers for each of a sorted list of hashed words."""

    words: Column
    values: Column

    def of(self, words: Column) -> Column:
        """Zeros for a word that is not listed."""
        places = np.searchsorted(self.words, words)
        places[np.append(self.words, 0)[places] != words] = len(self.words)
        return np.pad(self.values, ((0, 1), (0, 0)))[places]


@lru_cache(maxsize=2)
def word_classes(texts: tuple[str, ...]) -> WordTable:
    """For each word that recurs: how frequent it is, then its class at each of `CLASS_COUNTS`."""
    text = "\n".join(texts)[:_MOST_CHARACTERS]
    starts, ends, _ = tokenise(text)
    spelling = spellings([text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)])
    words, numbers, counts = np.unique(spelling["token"], return_inverse=True, return_counts=True)
    by_count = np.argsort(-counts, kind="stable")
    rank = np.argsort(by_count)[numbers]
    size = min(int((counts >= _LEAST_COUNT).sum()), _MOST_WORDS)
    # A neighbour counts as itself if it is frequent, and else by its shape.
    kinds = np.unique(spelling["shape"] + spelling["script"], return_inverse=True)[1]
    kinds = np.argsort(np.argsort(-np.bincount(kinds), kind="stable"))[kinds].clip(max=19)
    context = np.where(rank < _CONTEXT_WORDS, rank, _CONTEXT_WORDS + kinds)
    width, listed = _CONTEXT_WORDS + 20, rank < size
    seen = [
        np.bincount((rank * width + np.roll(context, step))[listed], minlength=size * width).reshape(
            size, width
        )
        for step in (-2, -1, 1, 2)
    ]
    vectors = _reduced(np.sqrt(np.hstack(seen) / counts[by_count[:size], None], dtype=np.float32))
    frequency = np.log2(counts[by_count[:size]]).astype(np.uint32)
    values = np.column_stack([frequency, *(1 + _clusters(vectors, count) for count in CLASS_COUNTS)])
    order = np.argsort(words[by_count[:size]])
    return WordTable(words[by_count[:size]][order], values[order].astype(np.uint32))


def _reduced(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, -_DIMENSIONS:]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-6))


def _clusters(vectors: NDArray[np.float32], count: int) -> NDArray[np.int64]:
    """Spherical k-means, which starts from the most frequent words."""
    nearest = np.zeros(len(vectors), np.int64)
    centres = vectors[:count]
    for _ in range(_ROUNDS if len(vectors) else 0):
        nearest = (vectors @ centres.T).argmax(axis=1)
        centres = np.eye(len(centres), dtype=np.float32)[nearest].T @ vectors
        centres /= np.linalg.norm(centres, axis=1, keepdims=True).clip(min=1e-6)
    return nearest
