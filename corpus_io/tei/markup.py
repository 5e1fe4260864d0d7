"""The map from the reading text back to the elements and bytes of a TEI file."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.runs import Span
from corpus_io.tei.tree import Element


class Context:
    """An element that holds reading text, with what it inherits."""

    __slots__ = ("element", "first", "language_owner", "last", "matrix", "parent", "style", "wrappable")

    def __init__(self, element: Element, parent: "Context | None", first: int) -> None:
        self.element = element
        self.parent = parent
        self.first = self.last = first  # its segments, as a half-open range in byte order
        self.wrappable = False  # whether a <foreign> may go around it
        self.style: int = parent.style if parent else 0
        self.matrix: str = parent.matrix if parent else ""
        self.language_owner: Context | None = parent.language_owner if parent else None


@dataclass
class Markup:
    """Segments are the pieces of XML text that are read. These columns list them in byte order."""

    starts: NDArray[np.int64]  # in the reading text
    ends: NDArray[np.int64]
    bytes_at: NDArray[np.int64]  # where the piece starts, before the white space that was `stripped`
    stripped: NDArray[np.int64]
    stretches: NDArray[np.int64]  # one <foreign> can hold only segments of one stretch
    contexts: list[Context]
    reading_order: NDArray[np.int64]
    is_p4: bool
    is_dta: bool  # the profile of the Deutsches Textarchiv
    languages: dict[Context, Span] = field(default_factory=dict)  # the elements that state a language

    def segments_at(self, offsets: Any) -> NDArray[np.int64]:
        """The segment that holds each offset, or else the one before it."""
        places = np.searchsorted(self.starts, offsets, "right", sorter=self.reading_order) - 1
        return np.asarray(self.reading_order[places])

    @property
    def language_attribute(self) -> str:
        return "lang" if self.is_p4 else "xml:lang"

    @property
    def allows_origin(self) -> bool:
        """Whether <foreign> may have `resp` and `cert`."""
        return not (self.is_p4 or self.is_dta)
