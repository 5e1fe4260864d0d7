"""The printed lines of a text: the places where an entry can start."""

import re
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io import markers
from corpus_io.document import Document
from corpus_io.runs import spread
from corpus_io.tokens import DIGIT, MARK, SPACE, Flags, Offsets, character_classes, code_points

_MOST_BLANKS = 3
_TAB = 4
_HIDDEN = "\r"  # stands in for markers: the reader leaves none in a text


@dataclass(frozen=True)
class Lines:
    """One row for each line that shows something. Markers and outer spaces are no part of a line."""

    starts: Offsets
    ends: Offsets
    texts: NDArray[Any]
    indents: Offsets
    blanks: Offsets  # empty lines above
    opens_page: Flags
    is_marked: Flags  # the break above is a marker, not a newline
    is_entry: Flags  # a marker says that an entry starts here
    in_word: Flags  # the break above is a marker inside a word

    def __len__(self) -> int:
        return len(self.starts)

    def where(self, chosen: NDArray[Any] | slice) -> "Lines":
        return Lines(*(getattr(self, column.name)[chosen] for column in fields(self)))


def read_lines(document: Document) -> Lines:
    text = document.text
    points, classes = code_points(text), character_classes(text)
    is_marker = np.zeros(len(text), np.bool_)
    is_marker[spread(*np.array(markers.marker_ranges(document), np.int64).reshape(-1, 2).T)[0]] = True
    visible = np.flatnonzero((classes != SPACE) & ~is_marker)

    found = markers.occurrences(document)
    newlines, feeds = np.flatnonzero(points == ord("\n")), np.flatnonzero(points == ord("\f"))
    marked, marked_pages, entries = (
        np.array([marker.start for marker in found if marker.meaning in meanings], np.int64)
        for meanings in (markers.BREAKS, ["pb"], [markers.ENTRY])
    )
    cuts = np.concatenate([[-1], newlines, feeds, marked, entries])
    firsts = np.unique(np.searchsorted(visible, cuts))
    firsts = firsts[firsts < len(visible)]
    starts, ends = visible[firsts], visible[np.roll(firsts, -1) - 1] + 1
    ends_above = np.append(0, ends)[:-1]

    def count_above(offsets: Offsets) -> Offsets:
        return np.searchsorted(offsets, starts) - np.searchsorted(offsets, ends_above)

    shown = (
        np.where(is_marker, ord(_HIDDEN), points).astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    )
    texts = [
        shown[start:end].replace(_HIDDEN, "")
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
    gaps = [shown[start:end] for start, end in zip(ends_above.tolist(), starts.tolist(), strict=True)]
    indents = {gap: _indent(gap) for gap in set(gaps)}
    touches = np.array([not gap.strip(_HIDDEN) for gap in gaps], np.bool_)
    return Lines(
        starts,
        ends,
        np.array(texts, object),
        indents=np.array([indents[gap] for gap in gaps], np.int64),
        blanks=np.clip(count_above(newlines) - 1, 0, _MOST_BLANKS),
        opens_page=count_above(feeds) + count_above(marked_pages) > 0,
        is_marked=count_above(marked) > 0,
        is_entry=count_above(entries) > 0,
        in_word=touches & (ends_above > 0) & (classes[ends_above - 1] >= MARK) & (classes[starts] > DIGIT),
    )


def _indent(gap: str) -> int:
    return len(re.split("[\n\f]", gap)[-1].replace(_HIDDEN, "").expandtabs(_TAB))
