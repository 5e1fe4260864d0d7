"""All training text as one stream of numbered tokens."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from models.language.lexicon import LANGUAGES, Lexicon
from models.language.spelling import Spellings

# Labels beyond the numbers of `LANGUAGES`.
FOREIGN = len(LANGUAGES)  # any language but the matrix
UNLABELLED = FOREIGN + 1
GERMAN = LANGUAGES.index("de")
FOLDS = 5

Counts = tuple[NDArray[np.uint32], NDArray[Any]]  # distinct keys, and how often each occurs


class Genre(IntEnum):
    MONOLINGUAL = 0
    PRINT = 1  # German books, labelled from their typefaces
    TAGGED = 2  # paragraphs with their editors' tags


class Section(NamedTuple):
    first: int
    last: int
    genre: int
    matrix: int
    fold: int


@dataclass
class Corpus:
    words: list[str]
    types: NDArray[np.int32]
    gaps: NDArray[np.uint8]
    labels: NDArray[np.uint8]
    roman: NDArray[np.bool_]
    sections: list[Section]
    modern: list[Counts]

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings.of(self.words)

    @cached_property
    def _lemmas(self) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        return np.unique(self.spellings.keys(), return_inverse=True)

    def tokens(self, genre: Genre, matrix: int, folds: Container[int] = range(FOLDS)) -> NDArray[np.int64]:
        ranges = [
            np.arange(section.first, section.last)
            for section in self.sections
            if (section.genre, section.matrix) == (genre, matrix) and section.fold in folds
        ]
        return np.concatenate([np.arange(0), *ranges])

    def frequencies(self, tokens: NDArray[np.int64]) -> NDArray[np.int64]:
        """For each type, how many of these tokens are the same word, in any case."""
        keys, lemmas = self._lemmas
        return np.bincount(lemmas[self.types[tokens]], minlength=len(keys))[lemmas]

    def lexicon(self, folds: Container[int] = range(FOLDS)) -> Lexicon:
        keys, lemmas = self._lemmas
        counts = []
        for tokens, least in self._sources(folds):
            types = self.types[tokens]
            numbers = np.bincount(lemmas[types[self.spellings.is_word[types]]], minlength=len(keys))
            counts.append((keys[numbers >= least], numbers[numbers >= least]))
        return Lexicon.of([*counts, *self.modern])

    def _sources(self, folds: Container[int]) -> Iterator[tuple[NDArray[np.int64], int]]:
        for language in range(len(LANGUAGES)):
            yield self.tokens(Genre.MONOLINGUAL, language, folds), 1
        printed = self.tokens(Genre.PRINT, GERMAN, folds)
        yield printed[~self.roman[printed]], 2
        yield printed[self.roman[printed]], 1
