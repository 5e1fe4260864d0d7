"""What the rest of the book says about a word. The networks see only a few words around it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from models.language.book import Beliefs, Book, sigmoid
from models.language.spelling import Shape

# Weights on the log odds. Training text has far more foreign words than books have, hence the bias.
_SCALE, _BIAS = 0.6, -1.45
_NEIGHBOUR, _NAME, _HABIT, _COMPANY = 1.4, -0.85, -0.2, 0.4
_OPEN = -5.0  # the networks' log odds from which a word is weighed
_NEAR, _FAR = 6, 3000  # words
_USUAL_RATE = 1e-3  # of one embedded language
_PRIOR_WORDS = 1000


def weigh_book(book: Book, beliefs: Beliefs) -> None:
    """Turn the networks' odds into calibrated ones."""
    places = np.flatnonzero(beliefs.odds[book.word_tokens] > _OPEN)
    tokens = book.word_tokens[places]
    chances, parts = sigmoid(beliefs.odds[tokens] - 0.5), book.parts[tokens]
    follows = (np.diff(places, prepend=-2) == 1) & (np.diff(parts, prepend=-1) == 0)

    def beside(values: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(np.maximum(np.roll(values, 1) * follows, np.roll(values * follows, -1)))

    capital, lemmas = book.spellings.shapes[book.types[tokens]] != Shape.LOWER, book.lemmas[tokens]
    alone = 1 - beside(chances * ~capital)
    # A capitalised word that recurs by itself is a name, unless the matrix capitalises every noun.
    name = np.where(book.matrix_of(tokens) == "de", 0.3, 1) * capital * alone
    elsewhere = np.bincount(lemmas, capital * alone)[lemmas] - capital * alone
    # Any other word that does so has become part of the author's language.
    habit = np.log(np.bincount(book.lemmas)[lemmas]) * ~capital * alone
    beliefs.odds *= _SCALE
    beliefs.odds += _BIAS
    beliefs.odds[tokens] += (
        _NEIGHBOUR * beside(chances)
        + _NAME * name * np.log1p(elsewhere)
        + _HABIT * habit
        + _COMPANY * _company(book, places, chances, beliefs.which[tokens].argmax(axis=1))
    )


def _company(
    book: Book, places: NDArray[Any], chances: NDArray[Any], languages: NDArray[Any]
) -> NDArray[Any]:
    """How much more than usual each word's language occurs in the pages around it, as a log ratio."""
    bounds = np.searchsorted(book.word_tokens, book.part_bounds)
    parts = book.parts[book.word_tokens[places]]
    # Sorted by language and then by place, so that one running sum serves all languages.
    origins = languages * (len(book.word_tokens) + 1)
    order = np.argsort(origins + places)
    keys, sums = (origins + places)[order], np.append(0, np.cumsum(chances[order], dtype=np.float64))

    def within(reach: int) -> tuple[NDArray[Any], NDArray[Any]]:
        first, last = (
            np.maximum(places - reach, bounds[parts]),
            np.minimum(places + reach + 1, bounds[parts + 1]),
        )
        return sums[np.searchsorted(keys, origins + last)] - sums[
            np.searchsorted(keys, origins + first)
        ], last - first

    (far, words), (near, _) = within(_FAR), within(_NEAR)
    return np.asarray(
        np.log((far - near + _USUAL_RATE * _PRIOR_WORDS) / (words + _PRIOR_WORDS) / _USUAL_RATE)
    )
