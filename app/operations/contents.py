"""A document's table of contents."""

from collections.abc import Sequence
from typing import Any

from corpus_io.document import Document, Kind
from corpus_io.emendations.readings import reading_of
from corpus_io.layer import LAYOUT, Layout
from corpus_io.source import Landmark
from corpus_io.writers.table import one_line

_OPENING_CHARACTERS = 40


class _Entries(Sequence[Landmark]):
    """Made one by one, as a list asks for those on screen."""

    def __init__(self, document: Document) -> None:
        firsts, lasts = document.passage_bounds[:-1], document.passage_bounds[1:]
        is_entry = document.layer(LAYOUT).has([Layout.ENTRY], firsts)
        self._document = document
        self._starts, self._ends = document.starts[firsts[is_entry]], document.ends[lasts[is_entry] - 1]

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: Any) -> Any:
        start = int(self._starts[index])
        shown = self._document.token_range(start, min(start + _OPENING_CHARACTERS, self._ends[index]))
        return Landmark(start, one_line(reading_of(self._document, *shown)))


def contents_of(document: Document) -> Sequence[Landmark]:
    return _Entries(document) if document.kind == Kind.DICTIONARY else document.headings
