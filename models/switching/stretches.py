"""A text as a sequence of stretches: neighbouring words in one language. docs/measures.md has the rules."""

from dataclasses import dataclass

import numpy as np

from corpus_io.document import Document
from corpus_io.languages import GREEK
from corpus_io.layer import LANGUAGE
from corpus_io.runs import NO_LABEL, UNKNOWN
from corpus_io.tokens import Flags, Offsets

UNNAMED_MATRIX = "matrix"  # where a file does not say what its main language is


def counted_as(code: str) -> str:
    return GREEK[0] if code in GREEK else code or UNNAMED_MATRIX


@dataclass(frozen=True)
class Stretches:
    """`words` holds the counted tokens, and `openings` the place in it where each stretch begins."""

    words: Offsets
    openings: Offsets
    languages: list[str]
    is_embedded: Flags
    follows_switch: Flags

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.openings, append=len(self.words))


def find_stretches(document: Document, first: int = 0, last: int | None = None) -> Stretches:
    layer, tokens = document.layer(LANGUAGE), slice(first, last)
    counted = document.is_word[tokens] & ~document.left_out(tokens) & ~layer.has([UNKNOWN], tokens)
    words = np.flatnonzero(counted) + first
    starts = document.starts[words]

    parts = document.part_matrices
    matrix_names = [counted_as(code) for code in document.matrix_at(parts.offsets).tolist()]
    names, numbers = np.unique([*map(counted_as, layer.names), *matrix_names], return_inverse=True)
    matrices = numbers[len(layer.names) :][np.searchsorted(parts.offsets, starts, "right") - 1]
    languages = np.where(layer.has([NO_LABEL], words), matrices, numbers[layer.label[words]])

    records = np.searchsorted([record.start for record in document.source.records], starts, "right")
    opens_text = np.diff(records, prepend=-1) != 0
    openings = np.flatnonzero(opens_text | (np.diff(languages, prepend=-1) != 0))
    is_embedded = languages[openings] != matrices[openings]
    return Stretches(words, openings, names[languages[openings]].tolist(), is_embedded, ~opens_text[openings])
