"""Count spans by label, a slice at a time, so that a huge book never holds up a key."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from corpus_io.corrections import layers_of, span_at
from corpus_io.document import Document
from corpus_io.layer import LAYOUT, STRUCTURE, Layout
from corpus_io.runs import Origin

_SLICE = 50_000


@dataclass
class Tally:
    spans: Counter[tuple[str, str]] = field(default_factory=Counter)  # by layer and label
    unreviewed: int = 0  # spans of the main layer
    in_bulk: int = 0
    entries: int = 0
    confirmed_entries: int = 0


def count(document: Document) -> Iterator[Tally | None]:
    """Yields None after each slice, and the tally at the end."""
    tally = Tally()
    for layer in layers_of(document):
        first = 0
        while first < len(document):
            last = min(first + _SLICE, len(document))
            last = (span_at(document, layer, last - 1) or (0, last))[1]
            spans = document.spans(layer, first, last)
            for number, total in enumerate(np.bincount(spans.rows["label"]).tolist()):
                tally.spans[layer, spans.names[number]] += total
            if layer == layers_of(document)[0]:
                tally.unreviewed += int((spans.rows["origin"] <= Origin.PREDICTED).sum())
                tally.in_bulk += int((spans.rows["origin"] == Origin.BULK).sum())
            first = last
            yield None
    if STRUCTURE in layers_of(document):
        firsts = document.passage_bounds[:-1]
        is_entry = document.layer(LAYOUT).has([Layout.ENTRY], firsts)
        is_done = (document.layer(STRUCTURE).origin >= Origin.SOURCE) | document.left_out()
        tally.entries = int(is_entry.sum())
        tally.confirmed_entries = int((np.logical_and.reduceat(is_done, firsts) & is_entry).sum())
    yield tally
