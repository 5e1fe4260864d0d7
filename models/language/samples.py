"""Languages that the networks lack, known only from a sample of text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import Flags, tokenise
from models.language.book import SURE, Beliefs, Book, sigmoid, softmax
from models.language.letter_model import LetterModel
from models.language.lexicon import LANGUAGES
from models.language.model import Model
from models.language.scripts import GREEK, LATIN, Scripts, usual_scripts
from models.language.smoothing import smooth
from models.language.spelling import Shape, Spellings
from models.language.stream import Gap, Stream

_IMPOSSIBLE = -40.0
_STRONGEST = 9.0  # the most that one word can say, in nats
_CAPITALISED_WEIGHT = 0.4  # it may be a name
_REDRAW, _REDRAW_AT_PAUSE = 0.08, 0.4
_KINSHIP = 1.4
_KNOWN_PRIOR, _SAMPLED_PRIOR = 3e-4, 1e-2


class SampledLanguages:
    """Scores each type of a book in the known languages and in the sampled ones, on one scale."""

    def __init__(self, model: Model, book: Book, samples: dict[str, str], scripts: Scripts) -> None:
        self._book, self._scripts = book, scripts
        self._known = model.encode(book.spellings).scores
        # The networks' scores are likelihood ratios against a mix of their languages, less this.
        self._baseline = model.any_known_language.log_probabilities(book.spellings) + np.log(len(LANGUAGES))
        self._sampled: dict[str, NDArray[Any]] = {}
        for code, text in samples.items():
            stream = Stream.of(text, *tokenise(text)[:2])
            self._sampled[code] = self._scores(Spellings.of(stream.words), np.bincount(stream.types))

    def _scores(self, words: Spellings, counts: NDArray[Any], is_own_text: bool = False) -> NDArray[Any]:
        counts = counts * words.is_word
        own_counts = np.maximum(counts, 1) if is_own_text else None
        scores = (
            LetterModel(words, counts).log_probabilities(self._book.spellings, own_counts) - self._baseline
        )
        scores = np.where(self._scripts.is_other, _STRONGEST, scores)
        return np.where(np.isin(self._scripts.names, usual_scripts(words, counts)), scores, _IMPOSSIBLE)

    def read(self, chosen: Flags, matrix: str, beliefs: Beliefs) -> None:
        """Decide the tokens of an unknown matrix. In a known one, add the sampled languages."""
        book, languages = self._book, beliefs.languages
        tokens = np.flatnonzero(chosen & book.is_word)
        own = languages.index(matrix)
        prior = np.array([_SAMPLED_PRIOR if code in self._sampled else _KNOWN_PRIOR for code in languages])
        prior[own] = 1
        after_pause = (np.diff(tokens, prepend=0) > 1) | (book.gaps[tokens] == Gap.LINE)
        redraw = np.where(after_pause, _REDRAW_AT_PAUSE, _REDRAW)
        redraw[np.diff(book.parts[tokens], prepend=-1) > 0] = 1
        likelihoods = self._likelihoods(tokens, matrix, languages)
        chances = smooth(likelihoods[book.types[tokens]], redraw, prior / prior.sum())
        if matrix in LANGUAGES:
            # The networks tell their own languages apart far better, so they share out the rest.
            added = np.isin(languages, list(self._sampled))
            foreign = sigmoid(beliefs.odds[tokens])
            theirs = softmax(beliefs.which[tokens]) * foreign[:, None]
            theirs[:, own] = 1 - foreign
            chances = chances * added + theirs * (1 - chances[:, added].sum(axis=1, keepdims=True)).clip(0)
        at_home = chances[:, own].copy()
        chances[:, own] = 0
        beliefs.odds[tokens] = np.log((chances.sum(axis=1) + 1e-9) / (at_home + 1e-9)).clip(-SURE, SURE)
        beliefs.which[tokens] = np.log(chances + 1e-30)
        beliefs.which[tokens, own] = -99

    def _likelihoods(self, tokens: NDArray[Any], matrix: str, languages: list[str]) -> NDArray[np.float32]:
        words = self._book.spellings
        scores = np.full((len(words), len(languages)), _IMPOSSIBLE, np.float32)
        fits = self._scripts.names[:, None] == np.where(np.array(LANGUAGES) == "grc", GREEK, LATIN)
        scores[:, : len(LANGUAGES)] = np.where(fits, self._known, _IMPOSSIBLE)
        for code, types in self._scripts.languages.items():
            scores[types, languages.index(code)] = 0
        for code, sampled in self._sampled.items():
            scores[:, languages.index(code)] = sampled
        if matrix not in LANGUAGES:
            scores[:, languages.index(matrix)] = self._matrix_scores(tokens, matrix, scores)
        possible = scores > _IMPOSSIBLE
        scores = np.maximum(scores - scores.max(axis=1, keepdims=True), -_STRONGEST)
        scores[(words.shapes != Shape.LOWER) & ~self._scripts.is_other] *= _CAPITALISED_WEIGHT
        return np.asarray(np.where(possible, np.exp(scores), 1e-12), np.float32)

    def _matrix_scores(self, tokens: NDArray[Any], matrix: str, others: NDArray[Any]) -> NDArray[Any]:
        """A book is the best sample of its own matrix."""
        words = self._book.spellings
        counts = np.bincount(self._book.types[tokens], minlength=len(words))
        own = np.maximum(
            self._scores(words, counts, is_own_text=True), self._sampled.get(matrix, _IMPOSSIBLE)
        )
        # Where much of it looks like a known language, as Catalan looks like Spanish, that look says little.
        known = others[:, : len(LANGUAGES)]
        shares = counts @ np.exp(known) / max(counts.sum(), 1)
        alike = (known + 4 * np.log(np.minimum(_KINSHIP * shares, 1.1) + 1e-9)).max(axis=1)
        return np.asarray(np.where(own > _IMPOSSIBLE, np.maximum(own, alike), own))
