"""Find the words that are not in a document's matrix language."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document
from corpus_io.languages import UNDETERMINED, canonical
from corpus_io.runs import Runs
from corpus_io.tokens import tokenise
from models.language.book import Beliefs, Book, softmax
from models.language.cascade import read_known_matrix
from models.language.decisions import decide
from models.language.evidence import weigh_book
from models.language.lessons import Lessons
from models.language.lexicon import LANGUAGES, SOURCES
from models.language.model import shipped
from models.language.samples import SampledLanguages
from models.language.scripts import GREEK, LATIN, Scripts, scripts_of
from models.language.spelling import Spellings
from models.language.stream import Stream
from models.language.typography import Typography

__all__ = ["LANGUAGES", "detect_matrix", "predict", "word_scores"]

_CHUNK = 16_000  # tokens
_PROBES, _PROBE_CHARACTERS = 60, 400
_ENOUGH_WORDS = 30


def word_scores(words: Sequence[str]) -> NDArray[np.float32]:
    """[word, language]: log probabilities without context, under a flat prior."""
    return shipped().encode(Spellings.of(words)).scores


def detect_matrix(document: Document) -> str:
    """The language of most words in a sample, or "und" if the model knows too few of them."""
    step = max(len(document.text) // _PROBES, _PROBE_CHARACTERS)
    text = " ".join(
        document.text[start : start + _PROBE_CHARACTERS] for start in range(0, len(document.text), step)
    )
    starts, ends, is_word = tokenise(text)
    stream = Stream.of(text, starts[is_word], ends[is_word])
    words, counts = Spellings.of(stream.words), np.bincount(stream.types)
    readable = np.isin(scripts_of(words), (LATIN, GREEK))
    if 2 * counts[readable].sum() <= counts.sum():
        return UNDETERMINED
    words, counts = words[readable], counts[readable]
    if _is_strange(words, counts):
        return UNDETERMINED
    scores, shares = shipped().encode(words).scores, np.ones(len(LANGUAGES))
    for _ in range(3):
        shares = counts @ softmax(scores + np.log(shares + 1e-6))
    return LANGUAGES[int(shares.argmax())]


def _is_strange(words: Spellings, counts: NDArray[np.int64]) -> bool:
    """Whether too few of the words are in any known language's books, as with Swedish or Polish."""
    counts = counts * (words.lengths > 2)
    listed = shipped().lexicon.look_up(words.keys())[:, : SOURCES.index("roman")] > 1
    in_one, in_any, total = (counts @ listed).max(), counts @ listed.any(axis=1), counts.sum()
    return bool(total >= _ENOUGH_WORDS and in_one < 0.4 * total and in_any < 0.6 * total)


def predict(document: Document, *, focus: int = 0, use_markup: bool = True) -> Iterator[Runs]:
    """Labels for every token, in chunks, those nearest to the offset `focus` first.

    The document is read before the first chunk, so the caller may write each one into it.
    """
    if not len(document):
        return
    runs = _labels(document, use_markup)
    middle = np.searchsorted(runs.rows["start"], focus)
    for first in sorted(
        range(0, len(runs), _CHUNK), key=lambda first: abs(first + _CHUNK // 2 - middle - 0.5)
    ):
        yield runs.where(slice(first, first + _CHUNK))


def _labels(document: Document, use_markup: bool) -> Runs:
    book = Book(document, document.matrix or detect_matrix(document))
    typography = Typography(document, book, use_markup)
    lessons = Lessons.of(document, book, use_markup)
    samples = _samples(document, lessons.samples(book))
    passage_starts = document.starts[document.passage_bounds[:-1]]
    runs = decide(book, _beliefs(book, typography, lessons, samples), passage_starts)
    return typography.with_stems(runs, shipped(), lessons.rejected)


def _samples(document: Document, taught: dict[str, str]) -> dict[str, str]:
    given = {
        canonical(code): text for code, text in (document.settings.get("language_samples") or {}).items()
    }
    codes = [code for code in given | taught if code not in LANGUAGES]
    return {code: f"{given.get(code, '')} {taught.get(code, '')}" for code in codes}


def _beliefs(book: Book, typography: Typography, lessons: Lessons, samples: dict[str, str]) -> Beliefs:
    model, scripts, matrices = shipped(), Scripts(book), dict(book.by_matrix())
    beliefs = Beliefs.blank(len(book), [*scripts.languages, *samples, *lessons.languages, *matrices])
    wanted = lessons.wanted(book) | typography.marked
    for matrix in matrices.keys() & LANGUAGES:
        read_known_matrix(model, book, matrices[matrix], matrix, wanted, beliefs)
    weigh_book(book, beliefs)
    scripts.settle(beliefs)
    if with_samples := [matrix for matrix in matrices if samples or matrix not in LANGUAGES]:
        sampled = SampledLanguages(model, book, samples, scripts)
        for matrix in with_samples:
            sampled.read(matrices[matrix], matrix, beliefs)
    typography.weigh(beliefs)
    lessons.teach(book, beliefs)
    return beliefs
