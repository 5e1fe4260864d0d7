"""Where the selection goes next. Everything here is in tokens."""

from collections.abc import Callable, Iterator

import numpy as np

from corpus_io.corrections import Range, layers_of, span_at
from corpus_io.document import Document, Kind
from corpus_io.layer import LAYOUT, Layout
from corpus_io.runs import Origin
from corpus_io.scheme import Scheme
from corpus_io.tokens import Flags

_FIRST_WINDOW = 2_000
_LAST_WINDOW = 200_000


def _windows(size: int, origin: int, step: int) -> Iterator[slice]:
    """Ranges that lead away from a token and grow, so that a near hit costs little in a huge book."""
    width, edge = _FIRST_WINDOW, origin + (step > 0)
    while (edge < size) if step > 0 else (edge > 0):
        far = min(max(edge + step * width, 0), size)
        yield slice(min(edge, far), max(edge, far))
        edge, width = far, min(width * 4, _LAST_WINDOW)


def find_token(document: Document, origin: int, step: int, test: Callable[[slice], Flags]) -> int | None:
    """The nearest token after (step 1) or before (step -1) `origin` that passes a test."""
    for window in _windows(len(document), origin, step):
        if len(hits := np.flatnonzero(test(window))):
            return int(window.start + hits[0 if step > 0 else -1])
    return None


def next_word(document: Document, token: int, step: int) -> int:
    """In a book, punctuation is passed over. In a dictionary it has labels too."""
    if document.kind == Kind.DICTIONARY:
        return min(max(token + step, 0), len(document) - 1)
    found = find_token(document, token, step, lambda window: document.is_word[window])
    return token if found is None else found


def next_span(
    document: Document, scheme: Scheme, layer: str, origin: int, step: int, unreviewed: bool = False
) -> Range | None:
    labels, punctuation = document.layer(layer), scheme.exported_as("pc")

    def in_span(window: slice) -> Flags:
        wanted: Flags = labels.label[window] != 0
        if unreviewed and wanted.any():
            wanted &= labels.origin[window] <= Origin.PREDICTED
        if not wanted.any():  # as in most of a long book
            return wanted
        edges = np.zeros(window.stop - window.start + 1, np.int8)
        firsts, lasts = document.span_bounds(layer, window.start, window.stop)
        edges[firsts - window.start] += 1
        edges[lasts - window.start] -= 1
        inside = np.cumsum(edges[:-1]) > 0
        inside &= ~labels.has(punctuation, window)  # nearly always right, and the arrow keys reach it
        return inside & wanted

    found = find_token(document, origin, step, in_span)
    return None if found is None else span_at(document, layer, found)


def next_unconfirmed_entry(document: Document, origin: int) -> Range | None:
    structure = document.layer(layers_of(document)[0])

    def is_open(window: slice) -> Flags:
        return (structure.origin[window] < Origin.SOURCE) & ~document.left_out(window)

    while (found := find_token(document, origin, 1, is_open)) is not None:
        first, last = document.passage_at(found)
        if document.layer(LAYOUT).name_at(first) == Layout.ENTRY:
            return first, last
        origin = last - 1
    return None


def next_passage(document: Document, token: int, step: int) -> int:
    """The first token of the next passage; going back, of this one first."""
    first, last = document.passage_at(token)
    if step > 0:
        return min(last, len(document) - 1)
    return first if token > first else document.passage_at(max(first - 1, 0))[0]
