"""Run the networks: the scout over every token, and the reader only where the scout has doubts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import Flags, Offsets
from models.language.book import Beliefs, Book
from models.language.lexicon import LANGUAGES
from models.language.model import Floats, Model
from models.language.stream import Gap

_DOUBT = -2.0  # the scout's log odds from which the reader is called
_TRUSTED = 2  # tokens on each side of a doubt that take the reader's word
_MARGIN = 8  # and those that it sees
_WALL = 4  # as wide as the widest dilation
_REACH = 16  # no network sees farther
_STRETCH = 2048  # tokens in one run, so that its arrays stay in the processor's cache


def read_known_matrix(
    model: Model, book: Book, chosen: Flags, matrix: str, wanted: Flags, beliefs: Beliefs
) -> None:
    """Fill in the beliefs of the `chosen` tokens. The reader also visits those that are `wanted`."""
    used = np.zeros(len(book.words), np.bool_)
    used[book.types[chosen]] = True
    rows, own = np.cumsum(used, dtype=np.int32) - 1, LANGUAGES.index(matrix)
    encoded = model.encode(book.spellings[used], own)

    def run(network: Callable[[Floats, NDArray[Any]], Floats], vectors: Floats, tokens: Offsets) -> Floats:
        jumps = (np.diff(tokens) != 1) | (np.diff(book.parts[tokens]) != 0)
        walls = np.repeat(np.flatnonzero(jumps) + 1, _WALL)
        types, gaps = (
            np.insert(rows[book.types[tokens]], walls, 0),
            np.insert(book.gaps[tokens], walls, Gap.WALL),
        )
        results = []
        for first in range(0, len(types), _STRETCH):
            seen = slice(max(first - _REACH, 0), first + _STRETCH + _REACH)
            result = network(vectors.take(types[seen], axis=0), gaps[seen])
            results.append(result[first - seen.start :][:_STRETCH])
        return np.asarray(np.concatenate(results)[gaps != Gap.WALL])

    tokens = np.flatnonzero(chosen)
    odds = np.full(len(book), -np.inf, np.float32)
    odds[tokens] = run(model.scout, encoded.for_scout, tokens)
    encoded.scores[:, own] = -99
    for first in range(0, len(tokens), 32 * _STRETCH):
        some = tokens[first : first + 32 * _STRETCH]
        beliefs.which[some, : len(LANGUAGES)] = encoded.scores.take(rows[book.types[some]], axis=0)
    doubts = np.flatnonzero(((odds > _DOUBT) | wanted) & chosen & book.is_word)
    if len(doubts):
        seen = np.flatnonzero(_around(book, doubts, _MARGIN))
        trusted = _around(book, doubts, _TRUSTED)[seen]
        logits = run(model.read, encoded.for_reader, seen)[trusted]
        logits[:, 1 + own] = -99
        odds[seen[trusted]] = logits[:, 0]
        beliefs.which[seen[trusted], : len(LANGUAGES)] = logits[:, 1:]
    beliefs.odds[tokens] = odds[tokens]


def _around(book: Book, tokens: Offsets, distance: int) -> Flags:
    parts = book.parts[tokens]
    first, last = book.part_bounds[parts], book.part_bounds[parts + 1] - 1
    near = np.zeros(len(book), np.bool_)
    for step in range(-distance, distance + 1):
        near[np.clip(tokens + step, first, last)] = True
    return near
