"""A document's words as columns, with the chance that each one's label is wrong."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.corrections import layers_of
from corpus_io.document import Document, Kind
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin
from corpus_io.tokens import Flags, Offsets
from models.language.stream import Stream

Numbers = NDArray[np.float64]

# A CRF is far too sure: the square root of its doubt is close to the share of such words that are wrong.
# The thorough recipe's doubt is close to it already.
_CRF_POWER = 0.5
# Edges of spans and words that look native are missed more often than the language tagger expects.
_MATRIX_FACTOR = 1.5


def is_checked(document: Document, start: int, end: int) -> bool:
    """Whether a person or the source has labelled every word in a range of characters."""
    tokens = slice(*document.token_range(start, end))
    is_decided = document.layer(layers_of(document)[0]).origin[tokens] >= Origin.SOURCE
    return bool((is_decided | ~document.is_word[tokens] | document.left_out(tokens)).all())


def numbered(*columns: NDArray[Any]) -> Offsets:
    """The same small number wherever all the columns agree. They hold no negative values."""
    keys = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
    return np.unique(keys, return_inverse=True)[1]


class Words:
    """The main layer's view of every word that is not left out. Each column has a value a word."""

    def __init__(self, document: Document) -> None:
        self.document, self.layer = document, layers_of(document)[0]
        self.is_book = document.kind == Kind.BOOK
        labels = document.layer(self.layer)
        self.tokens: Offsets = np.flatnonzero(document.is_word & ~document.left_out())
        cells = labels.cells[self.tokens]
        self.names = [*labels.names]
        self.checked: Flags = cells["origin"] >= Origin.SOURCE
        self.unlabelled: Flags = cells["origin"] == Origin.NONE
        self.unknown = labels.has([UNKNOWN], self.tokens)
        self.passage = np.searchsorted(document.passage_bounds, self.tokens, "right") - 1
        self.span = self._spans()  # a number, or -1 outside every span
        self.label: Offsets = np.where(self.span < 0, labels.number(NO_LABEL), cells["label"])
        self.runner_up: Offsets = cells["runner_up"]
        doubt = (1 - cells["confidence"].astype(np.float64)).clip(0, 1) * ~self.checked
        if self.is_book:
            doubt *= np.where(self.span < 0, _MATRIX_FACTOR, 1)
        elif document.settings.get("recipe") != "thorough":
            doubt **= _CRF_POWER
        self.risk: Numbers = doubt.clip(max=1)

    def __len__(self) -> int:
        return len(self.tokens)

    def _spans(self) -> Offsets:
        firsts, lasts = self.document.span_bounds(self.layer)
        numbers = np.searchsorted(firsts, self.tokens, "right") - 1
        return np.where(self.tokens < np.append(lasts, 0)[numbers], numbers, -1)

    @cached_property
    def types(self) -> Offsets:
        """The same number for the same spelling."""
        document = self.document
        stream = Stream.of(document.text, document.starts[self.tokens], document.ends[self.tokens])
        return stream.types.astype(np.int64)

    def runs(self, chosen: Flags, group: Offsets) -> tuple[Offsets, Offsets]:
        """The ranges of chosen words that follow each other within one group."""
        joined = chosen[1:] & chosen[:-1] & (group[1:] == group[:-1])
        opens, closes = chosen & ~np.append(False, joined), chosen & ~np.append(joined, False)
        return np.flatnonzero(opens), np.flatnonzero(closes) + 1


def totals(column: NDArray[Any], firsts: Offsets, lasts: Offsets) -> NDArray[Any]:
    """A column's sum over each range."""
    sums = np.append(0, np.cumsum(column))
    return np.asarray(sums[lasts] - sums[firsts])
