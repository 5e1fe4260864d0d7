"""Export as TEI Lex-0 0.9.5: the dictionary's content, without its printed layout."""

import re
from bisect import bisect_right

from corpus_io.dictionary.completeness import check_complete
from corpus_io.dictionary.elements import ElementWriter, page_attributes, without_collection
from corpus_io.dictionary.entry import Entry
from corpus_io.dictionary.grouping import group_passages
from corpus_io.dictionary.header import whole_file
from corpus_io.dictionary.pieces import Piece
from corpus_io.document import Document
from corpus_io.tokens import HYPHENS
from corpus_io.writers.xml_text import escape

_METHODS = (
    "Running heads, page numbers, other excluded text and the transcription's markers are left out. "
    "A hyphen that parted a word at the end of a line is a pc with weak force. "
    "The n of an entry is the page on which it starts."
)
_PARTED_WORD = re.compile(rf"(?<=\S)([{HYPHENS}])[ \t]*[\r\n]\s*(?=[^\W\d_])")
_NEEDS_CARE = re.compile("[&<>]|  ")
_SPACE = re.compile(r"[ \t\r\n\f]+")


class Lex0Writer(ElementWriter):
    """White space stands only where the source has some, so the text reads back as it was."""

    is_lex0 = True
    _placed: int  # the first token of the latest piece
    _unwritten: list[Piece]  # of this entry, last first

    def write_passage(self, passage: Entry | list[Piece]) -> None:
        self._unwritten = passage.flat[::-1] if isinstance(passage, Entry) else []
        self._placed = -1 if isinstance(passage, Entry) else passage[0].first
        super().write_passage(passage)

    def wording(self, piece: Piece) -> str:
        text = piece.text
        if text.isprintable() and not _NEEDS_CARE.search(text):
            return text
        return _SPACE.sub(" ", _PARTED_WORD.sub(r'<pc force="weak">\1</pc>', escape(text)))

    def gap(self, piece: Piece, indent: str = "") -> str:
        is_new, self._placed = piece.first != self._placed, piece.first
        return (indent or " " * is_new) if piece.is_spaced else ""

    def before_end_tag(self, indent: str) -> str:
        while self._unwritten and self._unwritten[-1].first <= self._placed:
            self._unwritten.pop()
        return indent if not self._unwritten or self._unwritten[-1].is_spaced else ""

    def entry_attributes(self, entry: Entry) -> dict[str, str]:
        pages = self.document.pages
        place = bisect_right(pages, entry.flat[0].start, key=lambda page: page.offset) - 1
        page = page_attributes(pages[place]) if place >= 0 else {}
        return page | super().entry_attributes(entry)


@without_collection()
def write_lex0(document: Document) -> bytes:
    passages = group_passages(document)
    writer = Lex0Writer(document, passages)
    for passage in passages:
        writer.output.append("\n")
        writer.write_passage(passage)
    body = "".join(writer.output) or "<p/>"
    xml = whole_file(document, writer.headword_language, f"{body}\n", _METHODS, is_lex0=True)
    check_complete(document, xml, omitted=document.left_out())
    return xml
