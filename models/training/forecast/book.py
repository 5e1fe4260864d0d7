"""Train the book forecast: the paper's, and the one that ships."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline

from models.forecast.book import HOSTING, HOSTING_A_LANGUAGE, BookModel
from models.training.forecast.books import Book
from models.training.forecast.gaps import train_gaps
from models.training.forecast.splits import folds

_FEWEST_HOSTS = 5  # of a language, for it to be learnt
_PENALTY, _SIGN_WEIGHT = 0.015, 0.05
_LEAST_LIKELY = 1e-3


class PaperBookModel:
    """Logistic regression on the counts of each book's 1,000 commonest words, at sklearn's defaults."""

    def __init__(self, books: Sequence[Book]) -> None:
        self._model = make_pipeline(DictVectorizer(sparse=False), LogisticRegression())
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._model.fit([book.commonest_words for book in books], [b.hosts_switching for b in books])

    def log_probabilities(self, books: Sequence[Book]) -> NDArray[Any]:
        """For no and for yes. Raw counts make it so sure that these need a floor."""
        chances = self._model.predict_proba([book.commonest_words for book in books])
        return np.asarray(np.log(np.maximum(chances, _LEAST_LIKELY)))


def train_book(books: Sequence[Book]) -> BookModel:
    """Regress the log of each share, which says more than yes or no. Then turn that into a chance.

    The chance is fitted to forecasts for authors that the regression has not seen.
    """
    hosts = Counter(
        code
        for book in books
        for code, share in book.language_shares.items()
        if share * HOSTING_A_LANGUAGE >= 1
    )
    languages = sorted(code for code, number in hosts.items() if _FEWEST_HOSTS <= number < len(books))
    # In units of each threshold, so that 1 or more means yes.
    levels = np.array(
        [
            [book.embedded_share * HOSTING]
            + [book.language_shares.get(code, 0) * HOSTING_A_LANGUAGE for code in languages]
            for book in books
        ]
    )
    common_words, gap_weights, signs = train_gaps(books)
    profiles = np.array([book.profile for book in books])
    scales = np.append(np.ones(profiles.shape[1]), _SIGN_WEIGHT / (signs.std(axis=0) + 0.1)).astype(
        np.float32
    )
    features, targets = np.hstack([profiles, signs]) * scales, np.log(levels + 0.1)
    split = PredefinedSplit(folds([book.author for book in books], 10))
    unseen = cross_val_predict(Ridge(_PENALTY), features, targets, cv=split).reshape(targets.shape)
    curves = [
        LogisticRegression().fit(forecast[:, None], level >= 1)
        for forecast, level in zip(unseen.T, levels.T, strict=True)
    ]
    slopes, offsets = np.array([(curve.coef_.item(), curve.intercept_.item()) for curve in curves]).T
    ridge = Ridge(_PENALTY).fit(features, targets)
    return BookModel(
        Counter(book.matrix for book in books).most_common(1)[0][0],
        np.array(languages, np.str_),
        common_words,
        gap_weights,
        ((np.atleast_2d(ridge.coef_) * scales).T * slopes).astype(np.float16),
        ridge.intercept_ * slopes + offsets,
    )
