"""Find text in a document as a reader would type it."""

import unicodedata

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


def find_text(document: Document, query: str, offset: int, step: int) -> Range | None:
    """The next match from an offset on, or the last before it. It goes round the end of the text.

    Where the text is corrected, both readings are found.
    """
    pattern = regex.compile(search_pattern(query), regex.IGNORECASE | (regex.REVERSE if step < 0 else 0))
    texts = [Rewording(document.text, []), *([Rewording.of(document)] if is_corrected(document) else [])]
    for origin in (offset, 0 if step > 0 else len(document.text)):
        if found := [place for each in texts if (place := _search(pattern, each, origin, step))]:
            first, last = min(found) if step > 0 else max(found)
            return document.token_at(first), document.token_at(last) + 1
    return None


def _search(pattern: regex.Pattern[str], wording: Rewording, offset: int, step: int) -> list[int]:
    """The first and the last character of a match, as offsets of the document."""
    text, offset = wording.text, int(wording.forward(offset))
    match = pattern.search(text, offset) if step > 0 else pattern.search(text, 0, offset)
    return list(wording.back([match.start(), match.end() - 1]).tolist()) if match else []
