"""Some entries of a document, as the columns that the taggers read."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.markers import marker_evidence
from corpus_io.runs import NO_LABEL, UNKNOWN, Origin, spread
from corpus_io.source import SourceFormat
from corpus_io.tokens import Flags, Offsets
from models.dictionary.hashing import Column, hashed, hashed_names
from models.dictionary.spelling import spellings

LONGEST_PIECE = 5000  # in tokens
_MOST_CHANCE_GAPS = 0.25  # of the words in labelled entries
EDGE = 1  # what a column holds beyond the ends of an entry


class Book:
    """What is read of a document once, for all its batches. Later edits of the document do not reach it."""

    def __init__(self, document: Document) -> None:
        self.text, self.starts, self.ends = document.text, document.starts, document.ends
        self.is_word, self.styles = document.is_word, document.styles
        self.entries = np.array(document.entries() or list(document.passages()), np.int64).reshape(-1, 2)
        self.kept = ~document.left_out()
        self.evidence = marker_evidence(document)
        self.layers = {
            name: (tuple(layer.names), layer.cells.copy()) for name, layer in document.layers.items()
        }
        if document.source.format == SourceFormat.JSONL and self.teaching(LANGUAGE).any():
            self._spell_out_matrix(document)
        self.gaps = {layer: self._find_gaps(layer) for layer in (LANGUAGE, STRUCTURE)}

    def _spell_out_matrix(self, document: Document) -> None:
        """In span JSONL, the text of a labelled record that has no language span is in its matrix."""
        names, cells = self.layers[LANGUAGE]
        tokens, _ = spread(*self.entries_that_teach().T)
        has_matrix = document.matrix_at(self.starts[tokens]) != ""
        tokens = tokens[has_matrix & (cells["origin"][tokens] == Origin.NONE)]
        matrices, numbers = np.unique(document.matrix_at(self.starts[tokens]), return_inverse=True)
        cells["label"][tokens], cells["origin"][tokens] = len(names) + numbers, Origin.SOURCE
        self.layers[LANGUAGE] = ((*names, *matrices.tolist()), cells)

    def _find_gaps(self, layer: str) -> Flags:
        """The words that a source leaves bare on purpose, as where it marks only headwords, or only German.

        Without them a model would take every word for one of the marked kinds. Once a person labels such
        words, her entries teach instead, and the source's other entries no longer do.
        """
        none, teaching = np.zeros(len(self.kept), np.bool_), self.teaching(layer)
        confirmed = self.teaching(layer, Origin.CONFIRMED)
        if not (teaching & ~confirmed).any():
            return none
        origins = self.layers[layer][1]["origin"]
        uncorrected = self._in_entries_with(self.teaching(LANGUAGE) | self.teaching(STRUCTURE))
        uncorrected &= ~self._in_entries_with(confirmed)
        words = uncorrected & self.is_word & self.kept
        gaps = words & (origins < Origin.SOURCE)
        if gaps.sum() <= _MOST_CHANCE_GAPS * words.sum():
            return none
        if confirmed.any():
            origins[uncorrected] = Origin.NONE
            return none
        return np.asarray(gaps)

    def _entries_with(self, flags: Flags) -> Offsets:
        seen = np.append(0, np.cumsum(flags))
        return np.asarray(self.entries[seen[self.entries[:, 1]] > seen[self.entries[:, 0]]])

    def _in_entries_with(self, flags: Flags) -> Flags:
        inside = np.zeros(len(flags), np.bool_)
        inside[spread(*self._entries_with(flags).T)[0]] = True
        return inside

    def teaching(self, layer: str, least: Origin = Origin.SOURCE) -> Flags:
        """The tokens with a label that a person or the source gave."""
        if layer not in self.layers:
            return np.zeros(len(self.kept), np.bool_)
        names, cells = self.layers[layer]
        is_label = np.array([name not in (NO_LABEL, UNKNOWN) for name in names])
        return np.asarray(is_label[cells["label"]] & (cells["origin"] >= least) & self.kept)

    def entries_that_teach(self, least: Origin = Origin.SOURCE) -> Offsets:
        return self._entries_with(self.teaching(LANGUAGE, least) | self.teaching(STRUCTURE, least))

    def pieces(self, entries: Offsets | None = None) -> Offsets:
        """The entries, with any that is too long for a batch cut up."""
        entries = self.entries if entries is None else entries
        counts = -(-np.diff(entries).ravel() // LONGEST_PIECE)
        numbers, owners = spread(np.zeros_like(counts), counts)
        firsts = entries[owners, 0] + numbers * LONGEST_PIECE
        return np.column_stack([firsts, np.minimum(firsts + LONGEST_PIECE, entries[owners, 1])])


def spaced_out(entries: Offsets, tokens: int) -> Offsets:
    """Entries from all over the book, with about so many tokens in all."""
    lengths = np.diff(entries).ravel()
    order = np.random.default_rng(0).permutation(len(entries))
    return np.asarray(entries[np.sort(order[np.cumsum(lengths[order]) - lengths[order] < tokens])])


class Batch:
    """The tokens of some entries, less those that are left out. Every column has a value a token."""

    def __init__(self, book: Book, entries: ArrayLike) -> None:
        self.book = book
        tokens, owners = spread(*np.asarray(entries, np.int64).reshape(-1, 2).T)
        self.tokens: Offsets = tokens[book.kept[tokens]]  # their numbers in the document
        self.opens: Flags = np.diff(owners[book.kept[tokens]], prepend=-1) != 0  # the first of each entry
        self.entry: Offsets = np.cumsum(self.opens) - 1
        self.starts, self.ends = book.starts[self.tokens], book.ends[self.tokens]
        self.is_word = book.is_word[self.tokens]
        self.evidence = book.evidence[self.tokens]
        bounds = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        self.strings = [book.text[start:end] for start, end in bounds]
        self.spelling = spellings(self.strings)
        self.index = np.arange(len(self.tokens))
        self.first = self.previous(self.opens)
        self.last = self.next(np.roll(self.opens, -1))

    def __len__(self) -> int:
        return len(self.tokens)

    @cached_property
    def spaced(self) -> Flags:
        """Whether white space stands before a token. A line break is no more, so wrapping is harmless."""
        return np.asarray(self.opens | (self.starts > np.roll(self.ends, 1)))

    @cached_property
    def is_sign(self) -> Flags:
        return np.asarray(self.spelling["sign"] != 0)

    @cached_property
    def marked(self) -> Column:
        """What the transcription's markers say of each token."""
        return hashed_names(self.evidence)

    def signs(self, characters: str) -> Flags:
        return np.isin(self.spelling["sign"], [ord(character) for character in characters])

    def among(self, field: str, values: Iterable[str]) -> Flags:
        """The tokens whose spelling has one of these values in a field."""
        return np.isin(self.spelling[field], [hashed(value) for value in values])

    def previous(self, flags: Flags) -> Offsets:
        """For each token, the nearest flagged one at or before it, or -1."""
        return np.maximum.accumulate(np.where(flags, self.index, -1))

    def next(self, flags: Flags) -> Offsets:
        """For each token, the nearest flagged one at or after it, or the batch's length."""
        return np.minimum.accumulate(np.where(flags, self.index, len(self))[::-1])[::-1]

    def before(self, flags: Flags) -> Offsets:
        return np.append(-1, self.previous(flags))[:-1]

    def after(self, flags: Flags) -> Offsets:
        return np.append(self.next(flags), len(self))[1:]

    def at(self, column: NDArray[Any], places: Offsets, edge: Any = EDGE) -> NDArray[Any]:
        """For each token, a column's value at another place in its entry."""
        inside = (places >= self.first) & (places <= self.last)
        return np.where(inside, column.take(places, mode="clip"), edge)

    def shifted(self, column: NDArray[Any], steps: int, edge: Any = EDGE) -> NDArray[Any]:
        return self.at(column, self.index + steps, edge)

    def count(self, flags: Flags) -> Offsets:
        """How many flagged tokens of its entry stand before each token."""
        seen = np.cumsum(flags, dtype=np.int64) - flags
        return np.asarray(seen - seen[self.first])

    def taught(self, layer: str) -> tuple[NDArray[np.str_], Flags]:
        """Each token's teaching label, or an empty string, and whether a span begins with it."""
        if layer not in self.book.layers:
            return np.full(len(self), NO_LABEL), np.zeros(len(self), np.bool_)
        names, cells = self.book.layers[layer]
        cells = cells[self.tokens]
        labels = np.array([NO_LABEL if name == UNKNOWN else name for name in names])[cells["label"]]
        return np.where(cells["origin"] >= Origin.SOURCE, labels, NO_LABEL), cells["begins"]
