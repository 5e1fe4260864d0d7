"""Writing systems. They settle what the networks were never shown."""

import unicodedata
from functools import cache
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from corpus_io.languages import UNDETERMINED
from models.language.book import SURE, Beliefs, Book
from models.language.lexicon import LANGUAGES
from models.language.spelling import Spellings

LATIN, GREEK, HEBREW = "LATIN", "GREEK", "HEBREW"
# Signs such as ℔ and the private letters of editions stand among Latin ones.
_AS_LATIN = regex.compile(r"[\p{Script=Latin}\p{Script=Common}\p{Script=Inherited}\p{Script=Unknown}\P{L}]")
_USUAL_SHARE = 0.2


@cache
def _script(letter: str) -> str:
    name = LATIN if _AS_LATIN.match(letter) else unicodedata.name(letter, "OTHER").split()[0]
    return "CJK" if name in ("HIRAGANA", "KATAKANA") else name


def scripts_of(words: Spellings) -> NDArray[np.str_]:
    """By a word's middle letter: in Latin text, OCR now and then opens a word with a Cyrillic one."""
    letters, places = np.unique(
        words.letters[np.arange(len(words)), (words.lengths + 1) // 2], return_inverse=True
    )
    return np.array([_script(chr(letter)) for letter in letters.tolist()], np.str_)[places]


def usual_scripts(words: Spellings, counts: NDArray[Any]) -> list[str]:
    """The scripts that a text is written in, as against those that it quotes."""
    names, places = np.unique(scripts_of(words), return_inverse=True)
    totals = np.bincount(places, counts * words.is_word)
    return list(names[totals > _USUAL_SHARE * totals.sum()].tolist())


class Scripts:
    """The script of each type of a book."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.names = scripts_of(book.spellings)
        self.is_other = (self.names != LATIN) & (self.names != GREEK)
        # The types that each language gets by their script alone.
        by_script = {"he": self.names == HEBREW, UNDETERMINED: self.is_other & (self.names != HEBREW)}
        self.languages = {code: types for code, types in by_script.items() if types.any()}

    def settle(self, beliefs: Beliefs) -> None:
        book = self._book
        for code, types in self.languages.items():
            beliefs.settle(np.flatnonzero(types[book.types]), code)
        greek = (self.names == GREEK)[book.types]
        beliefs.which[~greek, LANGUAGES.index("grc")] = -99
        tokens = np.flatnonzero(greek)
        abroad = book.matrix_of(tokens) != "grc"
        beliefs.odds[tokens[~abroad]] = -SURE
        tokens = tokens[abroad]
        # A Greek letter or two may be a formula: that stays the networks' decision.
        odds = np.where(book.spellings.lengths[book.types[tokens]] > 2, SURE, beliefs.odds[tokens])
        beliefs.settle(tokens, "grc")
        beliefs.odds[tokens] = odds
