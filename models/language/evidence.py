"""What the whole book and its typography say, beyond a word's neighbours."""

import numpy as np

from corpus_io.document import Document
from corpus_io.source import Style
from corpus_io.tokens import Flags, Offsets
from models.language.book import Beliefs, Book

# In blackletter, nearly every foreign word is in roman type. Italics have many other uses.
_ROMAN, _BLACKLETTER, _ITALIC, _UPRIGHT = 3.0, -2.0, 2.5, 0.0
_STEM = 3


class Typography:
    """A style is evidence only while it is the exception."""

    def __init__(self, document: Document, book: Book) -> None:
        self._book, self._styles = book, document.styles
        self._opening, self._closing = (document.styles.at(edge) for edge in (book.starts, book.ends - 1))
        self.roman, self.italic = (self._exceptional(style) for style in (Style.ROMAN, Style.ITALIC))

    def _exceptional(self, style: Style) -> Flags:
        styled = (self._opening & self._closing & int(style) > 0) & self._book.is_word
        return np.asarray(styled & (2 * styled.sum() < self._book.is_word.sum()))

    def weigh(self, beliefs: Beliefs) -> None:
        beliefs.odds += np.where(self.roman, _ROMAN, np.where(self.italic, _ITALIC, 0))
        found = beliefs.odds > 0
        if self.roman.any():
            beliefs.odds[~self.roman] += _BLACKLETTER

    def hybrids(self) -> tuple[Offsets, Offsets]:
        """The words that open in roman type and end in blackletter, and where the type changes."""
        book = self._book
        tokens = np.flatnonzero((self._opening & ~self._closing & int(Style.ROMAN) > 0) & book.is_word)
        blackletter = self._styles.offsets[self._styles.values & int(Style.ROMAN) == 0]
        cuts = blackletter[np.searchsorted(blackletter, book.starts[tokens])]
        kept = cuts - book.starts[tokens] >= _STEM
        return tokens[kept], cuts[kept]


def weigh_book(book: Book, beliefs: Beliefs) -> None:
    pass
