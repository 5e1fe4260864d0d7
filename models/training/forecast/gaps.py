"""Learn where embedded words were taken out of a text."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import SGDClassifier

from models.forecast.gaps import BUCKETS, clues, gap_signs
from models.training.forecast.books import Book
from models.training.forecast.splits import folds

_COMMON_WORDS, _FOLDS = 1500, 3
_SHARE_OF_OTHER_PLACES = 0.04
_GAPS_A_BOOK = 600  # books with more do not count for more


def train_gaps(books: Sequence[Book]) -> tuple[NDArray[np.uint32], NDArray[Any], NDArray[np.float32]]:
    """The commonest words, the weights, and each book's signs by weights that never saw its author."""
    totals: Counter[int] = Counter()
    for words in (book.words for book in books):
        totals.update(dict(zip(words.hashes.tolist(), np.bincount(words.order).tolist(), strict=True)))
    common = np.array([word for word, _ in totals.most_common(_COMMON_WORDS)], np.uint32)
    random = np.random.default_rng(0)
    examples = []
    for book in books:
        places = book.gaps | (random.random(len(book.gaps)) < _SHARE_OF_OTHER_PLACES)
        importance = np.where(book.gaps[places], _GAPS_A_BOOK / max(int(book.gaps.sum()), _GAPS_A_BOOK), 1)
        examples.append((clues(book.words, common, places), book.gaps[places], importance))
    fold_of = folds([book.author for book in books], _FOLDS)
    weights = [_fit([examples[n] for n in np.flatnonzero(fold_of != fold)]) for fold in range(_FOLDS)]
    signs = [gap_signs(book.words, common, weights[fold]) for book, fold in zip(books, fold_of, strict=True)]
    return common, np.mean(weights, axis=0).astype(np.float16), np.array(signs)


def _fit(examples: list[tuple[NDArray[Any], ...]]) -> NDArray[np.float32]:
    found, is_gap, importance = (np.concatenate(column) for column in zip(*examples, strict=True))
    if len(np.unique(is_gap)) < 2:
        return np.zeros(BUCKETS + 1, np.float32)
    rows = np.arange(len(found) + 1, dtype=np.int32) * found.shape[1]
    features = csr_matrix((np.ones(found.size, np.float32), found.ravel(), rows), (len(found), BUCKETS))
    model = SGDClassifier(
        "log_loss", alpha=1.5 / len(found), max_iter=5, tol=None, average=True, random_state=0
    )
    model.fit(features, is_gap, sample_weight=importance)
    return np.append(model.coef_, model.intercept_).astype(np.float32)
