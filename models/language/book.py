"""A document as the tagger reads it, and what it comes to believe about each token."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.document import Document
from corpus_io.tokens import Flags, Offsets
from models.language.lexicon import LANGUAGES
from models.language.spelling import Spellings
from models.language.stream import Stream

SURE = 12.0  # log odds that leave no doubt


class Book:
    """The tokens of the text as it was read: cuts that were made since must not change a result."""

    def __init__(self, document: Document, default_matrix: str) -> None:
        # Two words touch only where one was cut.
        whole = np.ones(len(document) + 1, np.bool_)
        touching = document.starts[1:] == document.ends[:-1]
        whole[1:-1] = ~(touching & document.is_word[1:] & document.is_word[:-1])
        self.starts, self.ends, self.is_word = document.starts, document.ends, document.is_word
        if not whole.all():
            self.starts, self.is_word = self.starts[whole[:-1]], self.is_word[whole[:-1]]
            self.ends = self.ends[whole[1:]]
        stream = Stream.of(document.text, self.starts, self.ends)
        self.words, self.types, self.gaps = stream.words, stream.types, stream.gaps
        self.spellings = Spellings.of(self.words)
        offsets = [0, *(record.start for record in document.source.records), *document.part_matrices.offsets]
        firsts = np.unique(np.searchsorted(self.starts, offsets))
        firsts = firsts[firsts < len(self)]
        # Parts are records, or stretches with one matrix. Context stops at their edges.
        self.part_bounds = np.append(firsts, len(self))
        self.parts = np.repeat(np.arange(len(firsts), dtype=np.int32), np.diff(self.part_bounds))
        codes = [code or default_matrix for code in document.matrix_at(self.starts[firsts]).tolist()]
        self._matrices = np.array(["grc" if code == "el" else code for code in codes])

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def lemmas(self) -> NDArray[np.int32]:
        """For each token, a number that its other cases and spellings share."""
        return np.unique(self.spellings.keys(), return_inverse=True)[1].astype(np.int32)[self.types]

    @cached_property
    def word_tokens(self) -> Offsets:
        return np.flatnonzero(self.is_word)

    def by_matrix(self) -> Iterator[tuple[str, Flags]]:
        for code in np.unique(self._matrices).tolist():
            yield code, (self._matrices == code)[self.parts]

    def matrix_of(self, tokens: NDArray[Any]) -> NDArray[np.str_]:
        return np.asarray(self._matrices[self.parts[tokens]])


@dataclass
class Beliefs:
    odds: NDArray[np.float32]  # log odds that a token is not in its matrix language
    which: NDArray[np.float32]  # [token, language]: logits of its language if it is not
    languages: list[str]

    @classmethod
    def blank(cls, size: int, added: list[str]) -> "Beliefs":
        languages = list(dict.fromkeys([*LANGUAGES, *added]))
        return cls(
            np.full(size, -SURE, np.float32), np.full((size, len(languages)), -99, np.float32), languages
        )

    def settle(self, tokens: NDArray[Any], language: str) -> None:
        self.odds[tokens] = SURE
        self.which[tokens] = np.where(np.array(self.languages) == language, 0, -99)


def sigmoid(odds: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def softmax(logits: NDArray[Any]) -> NDArray[Any]:
    powers = np.exp(np.maximum(logits - logits.max(axis=-1, keepdims=True), -50))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))
