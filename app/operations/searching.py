"""Find text in a document as a reader would type it."""

import unicodedata

import regex

from corpus_io.corrections import Range
from corpus_io.document import Document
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
    """The next match from an offset on, or the last before it. It goes round the end of the text."""
    pattern = regex.compile(search_pattern(query), regex.IGNORECASE | (regex.REVERSE if step < 0 else 0))
    near = pattern.search(document.text, offset) if step > 0 else pattern.search(document.text, 0, offset)
    match = near or pattern.search(document.text)
    return (document.token_at(match.start()), document.token_at(match.end() - 1) + 1) if match else None
