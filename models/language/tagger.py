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
from models.language.lexicon import LANGUAGES
from models.language.model import shipped
from models.language.samples import SampledLanguages
from models.language.scripts import GREEK, LATIN, languages_by_script, scripts_of, settle_scripts
from models.language.spelling import Spellings
from models.language.stream import Stream
from models.language.typography import Typography

__all__ = ["LANGUAGES", "detect_matrix", "predict", "word_scores"]

_CHUNK = 16_000  # tokens
_PROBES, _PROBE_CHARACTERS = 60, 400
_LISTED_SHARE = 0.45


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
    scores, shares = shipped().encode(words).scores, np.ones(len(LANGUAGES))
    for _ in range(3):
        shares = counts @ softmax(scores + np.log(shares + 1e-6))
    return LANGUAGES[int(shares.argmax())]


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
    model = shipped()
    book = Book(document, document.matrix or detect_matrix(document))
    lessons, by_script = Lessons.of(document, book, use_markup), languages_by_script(book)
    samples = dict(lessons.samples(book))
    for code, text in (document.settings.get("language_samples") or {}).items():
        if canonical(code) not in LANGUAGES:
            samples[canonical(code)] = f"{text} {samples.get(canonical(code), '')}"
    matrices = dict(book.by_matrix())
    by_script_only = np.unique(by_script[by_script != ""]).tolist()
    beliefs = Beliefs.blank(len(book), [*by_script_only, *samples, *lessons.languages, *matrices])
    typography = Typography(document, book) if use_markup else None
    wanted = lessons.wanted(book) | (typography.marked if typography else False)
    for matrix, chosen in matrices.items():
        if matrix in LANGUAGES:
            read_known_matrix(model, book, chosen, matrix, wanted, beliefs)
    weigh_book(book, beliefs)
    if typography:
        typography.weigh(beliefs)
    settle_scripts(book, by_script, beliefs)
    if samples or set(matrices) - set(LANGUAGES):
        sampled = SampledLanguages(model, book, samples, by_script)
        for matrix, chosen in matrices.items():
            if samples or matrix not in LANGUAGES:
                sampled.read(chosen, matrix, beliefs)
    lessons.teach(book, beliefs)
    runs = decide(book, beliefs, document.starts[document.passage_bounds[:-1]])
    return typography.with_stems(runs, model) if typography else runs
