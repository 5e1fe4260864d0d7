"""The counts of a book and of its selection, and where in the book the switches fall."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from corpus_io.corrections import Range
from corpus_io.document import Document
from models.switching.charts import switches
from models.switching.counts import Counts, count

PARTS = 50


@dataclass
class Part:
    """One of the equal parts of a book."""

    percent: int  # where it starts
    page: str
    switches: Counter[str] = field(default_factory=Counter)  # into each embedded language
    first: tuple[int, int] | None = None  # the characters of its first embedded stretch


class Survey(NamedTuple):
    book: Counts
    selection: Counts | None
    parts: list[Part]


def page_at(document: Document, offset: int) -> str:
    after = bisect_right(document.pages, offset, key=lambda page: page.offset)
    return document.pages[after - 1].title if after else ""


def survey(document: Document, selection: Range) -> Survey:
    size = len(document.text)
    parts = [
        Part(100 * number // PARTS, page_at(document, size * number // PARTS)) for number in range(PARTS)
    ]
    for switch in switches(document):
        if switch.is_embedded:
            part = parts[switch.start * PARTS // size]
            part.switches[switch.language] += 1
            part.first = part.first or (switch.start, switch.end)
    first, last = selection
    return Survey(count(document), count(document, first, last) if last - first > 1 else None, parts)
