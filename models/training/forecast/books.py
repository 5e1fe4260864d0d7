"""What the forecasts learn from a book. A whole corpus of these fits in memory."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document
from corpus_io.languages import UNDETERMINED
from corpus_io.layer import LANGUAGE
from corpus_io.runs import UNKNOWN, Origin
from corpus_io.tokens import Flags
from models.forecast.book import HOSTING, profile, read_words
from models.forecast.embedded import labelled, set_apart, tokens_touching
from models.forecast.gaps import Words
from models.switching.stretches import counted_as
from models.training.forecast.texts import Text

_SHORTEST_WORD = 3  # shorter ones are mostly initials, numerals and letters of formulas
_PAPER_WORDS = 1000
# The Deutsches Textarchiv's way to say that a book is set in roman type.
_SET_IN_ROMAN = re.compile(rb"<typeDesc>\s*<p>\s*Antiqua\s*</p>")


@dataclass(frozen=True, eq=False)
class Book:
    author: str
    matrix: str
    text: Text
    profile: NDArray[np.float32]
    words: Words  # of the matrix language
    gaps: Flags  # whether embedded words stood between each of them and the next
    commonest_words: dict[str, int]
    embedded_share: float
    language_shares: dict[str, float]

    @property
    def hosts_switching(self) -> bool:
        return self.embedded_share >= 1 / HOSTING

    def sampled(self, characters: int) -> "Book":
        return replace(self, text=self.text.sample(characters))


def known_embedded(document: Document) -> Flags | None:
    """What typeface, script and reviewed labels say. None if a book in roman type has no such labels."""
    reviewed = labelled(document, Origin.SOURCE)
    if _SET_IN_ROMAN.search(document.source.data) and not reviewed.any():
        return None
    return set_apart(document) | reviewed


def digest(document: Document, embedded: Flags) -> Book | None:
    """The document's labels, predicted ones too, name the languages of its embedded words."""
    is_embedded = tokens_touching(document, embedded)
    tokens, counts, words = read_words(document, ~is_embedded)
    if not counts:
        return None
    is_long = np.zeros(len(document), np.bool_)
    removed, removed_counts, removed_words = read_words(document, is_embedded)
    is_long[removed] = np.array([len(word) >= _SHORTEST_WORD for word in removed_counts])[removed_words.order]
    matrix_words = sum(number for word, number in counts.items() if len(word) >= _SHORTEST_WORD)
    total = max(matrix_words + int(is_long.sum()), 1)
    layer = document.layer(LANGUAGE)
    languages = Counter(counted_as(layer.names[label]) for label in layer.label[is_long].tolist() if label)
    unnamed = (counted_as(document.matrix), UNDETERMINED, UNKNOWN)
    return Book(
        document.metadata.get("author") or document.source.path.name,
        document.matrix,
        Text(document.text, embedded, np.array([page.offset for page in document.pages], np.int64)),
        profile(counts),
        words,
        np.diff(np.cumsum(is_long)[tokens]) > 0,
        dict(counts.most_common(_PAPER_WORDS)),
        int(is_long.sum()) / total,
        {code: number / total for code, number in languages.items() if code not in unnamed},
    )
