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


def languages_by_script(book: Book) -> NDArray[np.str_]:
    """For each type that is in a script of no known language, "he" or "und"; otherwise empty."""
    scripts = scripts_of(book.spellings)
    return np.select([scripts == HEBREW, (scripts != LATIN) & (scripts != GREEK)], ["he", UNDETERMINED], "")


def settle_scripts(book: Book, by_script: NDArray[np.str_], beliefs: Beliefs) -> None:
    """For the parts whose matrix the networks know."""
    tokens = np.flatnonzero((by_script != "")[book.types])
    tokens = tokens[np.isin(book.matrix_of(tokens), LANGUAGES)]
    for code in np.unique(by_script[book.types[tokens]]).tolist():
        beliefs.settle(tokens[by_script[book.types[tokens]] == code], code)
    greek = scripts_of(book.spellings) == GREEK
    tokens = np.flatnonzero(greek[book.types])
    tokens = tokens[book.matrix_of(tokens) != "grc"]
    # A Greek letter or two may be a formula: that stays the networks' decision.
    odds = np.where(book.spellings.lengths[book.types[tokens]] > 2, SURE, beliefs.odds[tokens])
    beliefs.settle(tokens, "grc")
    beliefs.odds[tokens] = odds
