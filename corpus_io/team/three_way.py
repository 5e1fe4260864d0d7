"""Merge one layer of two copies against the state that they started from. All three have the same tokens."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document, Kind
from corpus_io.emendations.readings import EMENDATION, widened
from corpus_io.layer import BLANK_CELL, LANGUAGE, STRUCTURE, Layer
from corpus_io.runs import Origin
from corpus_io.team.notes import NOTE, joined
from corpus_io.tokens import Flags

_WITH_SPANS = (LANGUAGE, STRUCTURE, EMENDATION)  # in other layers, neighbours with one label are never parted


class _Side:
    """A copy's cells in the numbers of another layer. To compare them, predictions count as nothing."""

    def __init__(self, document: Document, name: str, numbering: Layer) -> None:
        layer = document.layer(name)
        numbers = np.array([*map(numbering.number, layer.names), -1])
        self.cells: NDArray[Any] = layer.cells.copy()
        self.cells["label"], self.cells["runner_up"] = numbers[layer.label], numbers[layer.runner_up]
        is_decided = layer.origin > Origin.PREDICTED
        self.rank, self.begins = layer.origin * is_decided, layer.begins & is_decided
        self.label = self.cells["label"] * is_decided
        if name == LANGUAGE and document.kind == Kind.BOOK and document.matrix in layer.names:
            self.label[self.label == numbering.number(document.matrix)] = 0
        # Only here does `begins` say anything.
        self.follows = (self.label == np.roll(self.label, 1)) & (self.label != 0) & (name in _WITH_SPANS)
        self.follows[document.passage_bounds[:-1]] = False

    def says_the_same(self, other: "_Side") -> Flags:
        parts_otherwise = self.follows & other.follows & (self.begins != other.begins)
        return np.asarray((self.label == other.label) & ~parts_otherwise)

    def differs_from(self, base: "_Side") -> Flags:
        return np.asarray((self.rank != base.rank) | ~self.says_the_same(base))


class LayerMerge:
    """Writes into `result` whatever needs no person. `disputed` is the rest, and keeps my version."""

    def __init__(self, name: str, base: Document, mine: Document, theirs: Document, result: Document) -> None:
        layer = result.layer(name)
        old, own, other = (_Side(document, name, layer) for document in (base, mine, theirs))
        self.versions = own.cells, other.cells
        i_changed, they_changed = own.differs_from(old), other.differs_from(old)
        both, agree = i_changed & they_changed, own.says_the_same(other)
        taken = they_changed & (~i_changed | (other.rank > own.rank))
        layer.cells[taken] = other.cells[taken]
        # Whether a span is parted from the one before is for the copy to say that has them side by side.
        parting = np.where(own.follows == other.follows, ~i_changed, other.follows)
        heeded = agree & parting & (other.rank > 0) & (they_changed | (other.begins != old.begins))
        layer.begins[heeded] = other.begins[heeded]
        kept = taken & agree & own.follows & ~other.follows
        layer.begins[kept] = own.begins[kept]
        tied = both & ~agree & (own.rank == other.rank)
        layer.cells[tied & (own.rank == Origin.BULK)] = BLANK_CELL  # two guesses that nobody has read
        self.disputed: Flags = tied & (own.rank > Origin.BULK)
        if name == NOTE:
            for token in np.flatnonzero(self.disputed).tolist():
                notes = (layer.names[side.label[token]] for side in (own, other))
                layer.label[token] = layer.number(joined(*notes))
            self.disputed[:] = False
        if name == EMENDATION:
            self._dispute_whole_corrections(mine, theirs)

    def _dispute_whole_corrections(self, mine: Document, theirs: Document) -> None:
        """Half of one correction and half of another would be a reading that nobody wrote."""
        for token in np.flatnonzero(self.disputed).tolist():
            extent = token, token + 1
            while (wider := widened(theirs, *widened(mine, *extent))) != extent:
                extent = wider
            self.disputed[slice(*extent)] = True
