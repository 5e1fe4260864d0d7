"""Find text in a document as a reader would type it."""

import unicodedata
from itertools import islice

import regex

from corpus_io.corrections import Range
from corpus_io.document import Document
from corpus_io.emendations.copies import Rewording
from corpus_io.emendations.readings import is_corrected
from corpus_io.tokens import HYPHENS, fold

_OLD_LETTERS = {"s": "[sſ]", "r": "[rꝛ]", "ä": "ä|a\u0364", "ö": "ö|o\u0364", "ü": "ü|u\u0364"}
_INSIDE_A_WORD = rf"\p{{M}}*(?:[{HYPHENS}][ \t]*\r?\n[ \t]*)?"


def search_pattern(query: str) -> str:
    """Finds the query whatever its long s, superscript e, composition and hyphenation."""

    def letter(character: str) -> str:
        composed = _OLD_LETTERS.get(character) or regex.escape(character)
        decomposed = unicodedata.normalize("NFD", character)
        return composed if decomposed == character else f"(?:{composed}|{regex.escape(decomposed)})"

    return r"\s+".join(_INSIDE_A_WORD.join(map(letter, word)) for word in fold(query.lower()).split())


class Search:
    """Where the text is corrected, both readings are found."""

    def __init__(self, document: Document, query: str) -> None:
        self._document, self._pattern = document, search_pattern(query)
        self._wordings = [Rewording(document.text, [])]
        if is_corrected(document):
            self._wordings.append(Rewording.of(document))

    def nearest(self, offset: int, step: int) -> Range | None:
        """The next match from an offset on, or the last before it. It goes round the end of the text."""
        pattern = regex.compile(self._pattern, regex.IGNORECASE | (regex.REVERSE if step < 0 else 0))
        for origin in (offset, 0 if step > 0 else len(self._document.text)):
            if found := [place for each in self._wordings if (place := _search(pattern, each, origin, step))]:
                first, last = min(found) if step > 0 else max(found)
                return self._document.token_at(first), self._document.token_at(last) + 1
        return None

    def starts(self, most: int) -> list[int]:
        """Where the first so many matches start, in characters. It may run in another thread."""
        starts: set[int] = set()
        for wording in self._wordings:
            matches = regex.finditer(self._pattern, wording.text, regex.IGNORECASE, concurrent=True)
            starts.update(wording.back([match.start() for match in islice(matches, most)]).tolist())
        return sorted(starts)[:most]


def _search(pattern: regex.Pattern[str], wording: Rewording, offset: int, step: int) -> list[int]:
    """The first and the last character of a match, as offsets of the document."""
    text, offset = wording.text, int(wording.forward(offset))
    match = pattern.search(text, offset) if step > 0 else pattern.search(text, 0, offset)
    return list(wording.back([match.start(), match.end() - 1]).tolist()) if match else []
