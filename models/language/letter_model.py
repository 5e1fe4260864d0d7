"""A model of one language's spelling that is counted, not trained, so a page of text is enough."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.language.spelling import ORDERS, Spellings

_BITS = 19
_SMOOTHING = 6.0  # occurrences of a context at which it is trusted as much as the shorter one
_ANY_LETTER = 1 / 200


class LetterModel:
    """Interpolated letter n-grams."""

    def __init__(self, words: Spellings, counts: NDArray[Any]) -> None:
        self._grams, self._contexts = np.zeros((2, ORDERS, 1 << _BITS), np.float32)
        # Damped, or a few function words would be all that the model knows.
        weights = np.sqrt(counts, dtype=np.float32)
        for rows, grams, contexts, used in _events(words):
            spread = np.broadcast_to(weights[rows, None], used.shape)[used]
            for order in range(ORDERS):
                np.add.at(self._grams[order], grams[order][used], spread)
                np.add.at(self._contexts[order], contexts[order][used], spread)

    def log_probabilities(
        self, words: Spellings, own_counts: NDArray[Any] | None = None
    ) -> NDArray[np.float32]:
        """Words that were counted themselves give `own_counts`, and one occurrence is left out."""
        result = np.zeros(len(words), np.float32)
        own = np.zeros(len(words)) if own_counts is None else np.sqrt(own_counts) - np.sqrt(own_counts - 1)
        for rows, grams, contexts, used in _events(words):
            probability = np.full(used.shape, _ANY_LETTER)
            for order in range(ORDERS):
                seen = np.maximum(self._contexts[order][contexts[order]] - own[rows, None], 0)
                followed = np.clip(self._grams[order][grams[order]] - own[rows, None], 0, seen)
                probability = (followed + _SMOOTHING * probability) / (seen + _SMOOTHING)
            result[rows] = (np.log(probability) * used).sum(axis=1)
        return result


def _events(words: Spellings) -> Iterator[tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]]:
    for rows, batch in words.batches():
        hashes, used = batch.hashes()
        hashes >>= 32 - _BITS
        contexts = np.concatenate([np.zeros_like(hashes[:1]), hashes[:-1]])[:, :, :-1]
        yield rows, hashes[:, :, 1:], contexts, used[:, 1:]
