"""Copies of a document with its corrections applied, or taken back."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from corpus_io.document import Document
from corpus_io.emendations.edits import restore
from corpus_io.emendations.readings import (
    EMENDATION,
    Replacement,
    corrections_in,
    readings,
    replaced,
    replacements,
)
from corpus_io.layer import BLANK_CELL, LAYOUT, PASSAGE_KINDS, Layer
from corpus_io.source import Landmark, Source, Steps
from corpus_io.tokens import Offsets


class Rewording:
    """A text with replacements made, and the way between its offsets and the original's."""

    def __init__(self, text: str, changes: Sequence[Replacement]) -> None:
        self.text = replaced(text, 0, len(text), changes)
        starts, ends, sizes = np.array([(0, 0, 0), *((a, b, len(new)) for a, b, new in changes)], np.int64).T
        new_ends = ends + np.cumsum(sizes - (ends - starts))
        self._old, self._new = (starts, ends), (new_ends - sizes, new_ends)

    @classmethod
    def of(cls, document: Document) -> "Rewording":
        return cls(document.text, replacements(document, readings(document)))

    def forward(self, offsets: ArrayLike) -> Offsets:
        return _across(np.asarray(offsets, np.int64), *self._old, *self._new)

    def back(self, offsets: ArrayLike) -> Offsets:
        return _across(np.asarray(offsets, np.int64), *self._new, *self._old)


def _across(
    offsets: Offsets, starts: Offsets, ends: Offsets, to_starts: Offsets, to_ends: Offsets
) -> Offsets:
    """An offset inside a replacement stays inside it."""
    place = np.searchsorted(starts, offsets, "right") - 1
    inside = np.minimum(offsets - starts[place], np.maximum(to_ends[place] - to_starts[place] - 1, 0))
    return np.where(offsets < ends[place], to_starts[place] + inside, offsets - ends[place] + to_ends[place])


def uncorrected_copy(document: Document) -> Document:
    """The source's own wording, in which a word that was split, or lent a letter, is whole again."""
    twin = document.copy()
    restore(twin, [each[:2] for each in corrections_in(twin)]).apply(twin)
    twin.layers.pop(EMENDATION, None)
    return twin


def corrected_copy(document: Document) -> Document:
    """The corrected text, with every label and landmark moved to it. Its source's bytes are the old ones."""
    rewording = Rewording.of(document)
    twin = Document(_moved_source(document.source, rewording), rewording.text)
    twin.settings, twin.metadata = dict(document.settings), document.metadata
    twin.styles, twin.part_matrices = (
        Steps(rewording.forward(steps.offsets), steps.values)
        for steps in (document.styles, document.part_matrices)
    )
    twin.pages, twin.headings = (_moved(each, rewording) for each in (document.pages, document.headings))
    places = rewording.forward(document.starts)
    move_labels(document, places, rewording.forward(document.ends), twin)
    return twin


def _moved(landmarks: list[Landmark], rewording: Rewording) -> list[Landmark]:
    offsets = rewording.forward([landmark.offset for landmark in landmarks]).tolist()
    return [landmark._replace(offset=offset) for landmark, offset in zip(landmarks, offsets, strict=True)]


def _moved_source(source: Source, rewording: Rewording) -> Source:
    extents = rewording.forward([record[:2] for record in source.records]).tolist()
    records = [each._replace(start=a, end=b) for each, (a, b) in zip(source.records, extents, strict=True)]
    if markup := source.markup:
        markup = replace(markup, starts=rewording.forward(markup.starts), ends=rewording.forward(markup.ends))
    return replace(source, records=records, markup=markup)


def cut_tokens(document: Document) -> Offsets:
    """The tokens that are the later part of a word."""
    touch = document.starts[1:] == document.ends[:-1]
    return np.flatnonzero(touch & document.is_word[1:] & document.is_word[:-1]) + 1


def move_labels(document: Document, starts: Offsets, ends: Offsets, target: Document) -> None:
    """Give `target` the labels of a document whose tokens have these ranges in it. Some may be empty."""
    target.cut(starts[cut_tokens(document)])
    staying = np.flatnonzero(starts < ends)
    donors = staying[np.maximum(np.searchsorted(starts[staying], target.starts, "right") - 1, 0)]
    # What starts at a token that is gone starts at the next one.
    heirs = np.searchsorted(target.starts, starts)
    has_heir = heirs < len(target)
    target.layers = {}
    for name in document.layers.keys() - {EMENDATION}:
        old, new = document.layers[name], Layer(0)
        for label in old.names:
            new.number(label)
        new.cells = old.cells[donors]
        new.begins[:] = False
        new.begins[heirs[old.begins & has_heir]] = True
        if name == LAYOUT:
            new.cells[new.has(PASSAGE_KINDS)] = BLANK_CELL
            opens = old.has(PASSAGE_KINDS) & has_heir
            new.cells[heirs[opens]] = old.cells[opens]
        target.layers[name] = new
    target.mark_passages([], [])  # which makes it find its passages anew
