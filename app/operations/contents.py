"""A document's table of contents."""

from collections.abc import Sequence
from typing import Any

from corpus_io.document import Document, Kind
from corpus_io.layer import LAYOUT, Layout
from corpus_io.source import Landmark
from corpus_io.writers.table import one_line

_OPENING_CHARACTERS = 40


class _Entries(Sequence[Landmark]):
    """Made one by one, as a list asks for those on screen."""

    def __init__(self, document: Document) -> None:
        firsts, lasts = document.passage_bounds[:-1], document.passage_bounds[1:]
        is_entry = document.layer(LAYOUT).has([Layout.ENTRY], firsts)
        self._text = document.text
        self._starts, self._ends = document.starts[firsts[is_entry]], document.ends[lasts[is_entry] - 1]

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: Any) -> Any:
        start = int(self._starts[index])
        return Landmark(
            start, one_line(self._text[start : min(start + _OPENING_CHARACTERS, self._ends[index])])
        )


def contents_of(document: Document) -> Sequence[Landmark]:
    return _Entries(document) if document.kind == Kind.DICTIONARY else document.headings
