"""Learn from the labels that people gave, by fitting small corrections to the model's odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document
from corpus_io.languages import UNDETERMINED
from corpus_io.layer import LANGUAGE
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin
from corpus_io.tokens import Flags, Offsets
from models.language.book import Beliefs, Book, sigmoid, softmax
from models.language.lexicon import LANGUAGES
from models.language.spelling import Shape

_SAMPLE_WORDS = 40  # labelled in a language that the model lacks, after which they serve as its sample
_SWEEPS = 6
_MARGIN = 1.5  # a label is learnt until the odds are this far on its side
# Prior variances of the weights.
_WORD, _WORD_IN_PHRASE, _PAIR, _OPENING, _KIND = 30.0, 4.0, 4.0, 0.5, 0.03
_VOTE = 8.0  # what a word's label adds to the logit of that language elsewhere
_COMMON = 30  # occurrences from which a word is more likely a homograph than a mistake


@dataclass(frozen=True)
class Lessons:
    tokens: Offsets
    labels: NDArray[np.str_]  # empty for the matrix
    confirmed: Flags  # as against the source's own tags

    @classmethod
    def of(cls, document: Document, book: Book, use_markup: bool) -> "Lessons":
        layer = document.layer(LANGUAGE)
        taught = np.flatnonzero(layer.origin >= (Origin.SOURCE if use_markup else Origin.CONFIRMED))
        taught = taught[~layer.has([UNKNOWN], taught)]
        tokens = np.searchsorted(book.starts, document.starts[taught], "right") - 1
        labels, matrices = np.array(layer.names)[layer.label[taught]], book.matrix_of(tokens)
        at_home = (labels == NO_LABEL) | (labels == matrices) | ((labels == "el") & (matrices == "grc"))
        # A foreign stem does not make its word foreign, but a rejected one settles it.
        kept = book.is_word[tokens] & (book.starts[tokens] == document.starts[taught])
        kept &= at_home | (book.ends[tokens] == document.ends[taught])
        confirmed = layer.origin[taught] == Origin.CONFIRMED
        return cls(tokens[kept], np.where(at_home, NO_LABEL, labels)[kept], confirmed[kept])

    @property
    def rejected(self) -> Offsets:
        return np.asarray(self.tokens[self.confirmed & (self.labels == NO_LABEL)])

    @property
    def languages(self) -> list[str]:
        return list(np.unique(self.labels[self.labels != NO_LABEL]).tolist())

    def samples(self, book: Book) -> dict[str, str]:
        """The words of each language that has enough of them to serve as its sample."""
        types = {code: book.types[self.tokens[self.labels == code]].tolist() for code in self.languages}
        return {
            code: " ".join(book.words[word] for word in words)
            for code, words in types.items()
            if code not in (*LANGUAGES, UNDETERMINED) and len(words) >= _SAMPLE_WORDS
        }

    def wanted(self, book: Book) -> Flags:
        """The tokens that the lessons may make foreign."""
        if not len(self.tokens):
            return np.zeros(len(book), np.bool_)
        counts = np.bincount(book.lemmas)
        taught = np.bincount(book.lemmas[self.tokens[self.labels != NO_LABEL]], minlength=len(counts))
        wanted = ((taught > 0) & (counts < _COMMON * taught))[book.lemmas]
        wanted[self.tokens] = True
        return wanted

    def teach(self, book: Book, beliefs: Beliefs) -> None:
        if len(self.tokens):
            self._teach_odds(book, beliefs)
            self._teach_languages(book, beliefs)

    def _teach_odds(self, book: Book, beliefs: Beliefs) -> None:
        """Ridge logistic regression on top of the model's odds, a group of features at a time."""
        words, foreign = book.word_tokens, self.labels != NO_LABEL
        places = np.searchsorted(words, self.tokens)
        odds = beliefs.odds[self.tokens] - np.where(foreign, _MARGIN, -_MARGIN)
        groups = [
            (values, variances, np.zeros(len(variances)))
            for values, variances in self._features(book, beliefs)
        ]
        for _ in range(_SWEEPS):
            for values, variances, weights in groups:
                own, chances = values[places], sigmoid(odds)
                slope = np.bincount(own, foreign - chances, len(weights)) - weights / variances
                # Newton's step overshoots where the model is sure and wrong.
                curve = (
                    np.bincount(own, np.maximum(chances * (1 - chances), 0.1), len(weights)) + 1 / variances
                )
                step = (slope / curve).clip(-2, 2)
                weights += step
                odds += step[own]
        for values, _, weights in groups:
            beliefs.odds[words] += weights[values]

    def _features(self, book: Book, beliefs: Beliefs) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """For each group: every word's feature, and the prior variance of each feature's weight."""
        words = book.word_tokens
        lemmas = book.lemmas[words].astype(np.int64)
        # A word that the model finds at home all over the book is not moved by one exception.
        at_home = np.bincount(lemmas, beliefs.odds[words] < -6)
        # A phrase is foreign as a whole: its words may be names, or at home elsewhere.
        foreign = np.zeros(len(words) + 1, np.bool_)
        places = np.searchsorted(words, self.tokens)
        foreign[places] = self.labels != NO_LABEL
        in_phrase = foreign[places] & (foreign[places - 1] | foreign[places + 1])
        variances = np.full(len(at_home), _WORD_IN_PHRASE)
        variances[lemmas[places[~in_phrase]]] = _WORD
        yield lemmas, variances / (1 + (at_home / _COMMON) ** 2)
        for neighbours in (np.roll(lemmas, 1), np.roll(lemmas, -1)):
            yield self._shared(lemmas << 32 | neighbours, words, _PAIR)
        letters = book.spellings.letters[:, 1:6].astype(np.int64)
        yield self._shared((letters @ 1009 ** np.arange(5))[book.types[words]], words, _OPENING)
        # Editors tag only what is foreign, so only a person's verdicts say how far to trust a kind of guess.
        if self.confirmed.any():
            values = _kinds_of_guess(book, beliefs)
            values[np.searchsorted(words, self.tokens[~self.confirmed])] = 0
            yield values, np.append(1e-9, np.full(values.max(), _KIND))

    def _shared(
        self, keys: NDArray[Any], words: Offsets, variance: float
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """Number the keys that a lesson has. All others share a last feature, which no lesson moves."""
        taught = np.unique(keys[np.searchsorted(words, self.tokens)])
        places = np.searchsorted(taught, keys).clip(max=len(taught) - 1)
        return np.where(taught[places] == keys, places, len(taught)), np.full(len(taught) + 1, variance)

    def _teach_languages(self, book: Book, beliefs: Beliefs) -> None:
        foreign = self.labels != NO_LABEL
        tokens = self.tokens[foreign]
        taught, rows = np.unique(book.lemmas[tokens], return_inverse=True)
        votes = np.zeros((len(taught), len(beliefs.languages)))
        np.add.at(votes, rows, self.labels[foreign, None] == np.array(beliefs.languages))
        same = np.flatnonzero(np.isin(book.lemmas, taught))
        shares = (votes / votes.sum(axis=1, keepdims=True))[np.searchsorted(taught, book.lemmas[same])]
        shares[book.matrix_of(same)[:, None] == np.array(beliefs.languages)] = 0
        # Short words belong to many languages.
        trust = (book.spellings.lengths[book.types[same], None] / 6).clip(max=1) ** 2
        beliefs.which[same] = np.log(softmax(beliefs.which[same]) + shares * trust * _VOTE)


def _kinds_of_guess(book: Book, beliefs: Beliefs) -> NDArray[np.int64]:
    """For each word that may be foreign, a number for its language, case and company; otherwise 0."""
    guessed = beliefs.odds[book.word_tokens] > -2
    tokens = book.word_tokens[guessed]
    accompanied = (np.roll(guessed, 1) | np.roll(guessed, -1))[guessed]
    lower = book.spellings.shapes[book.types[tokens]] == Shape.LOWER
    kinds = np.zeros(len(guessed), np.int64)
    kinds[guessed] = 1 + 4 * beliefs.which[tokens].argmax(axis=1) + 2 * accompanied + lower
    return kinds
