"""A trained model, and the steps by which any tagger labels a batch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import Runs
from corpus_io.tokens import Flags
from models.dictionary.context import Context
from models.dictionary.labeller import Labeller
from models.dictionary.lexicon import Lexicon
from models.dictionary.marginals import Marginals

RECIPES = ("quick", "paper", "thorough")
SIGNS = "signs"
BEGINS = "begins"
STEPS = (LANGUAGE, STRUCTURE, SIGNS, BEGINS)


@dataclass(frozen=True, eq=False)
class Model:
    recipe: str
    lexicon: Lexicon
    labellers: dict[str, Labeller] = field(default_factory=dict)  # those of `STEPS` that had examples
    arrays: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # whatever else a recipe saves


class Tagger(Protocol):
    def language(self, batch: Context) -> Marginals: ...

    def structure(self, batch: Context, language: Marginals) -> Marginals:
        """The rows of signs mean nothing until `signs` has set them."""

    def signs(self, batch: Context, language: Marginals, structure: Marginals) -> Marginals: ...

    def begins(self, batch: Context, language: Marginals, structure: Marginals) -> Flags:
        """Where a span follows another with the same label."""


class Labels(NamedTuple):
    language: Marginals
    structure: Marginals
    begins: Flags

    def runs(self, batch: Context) -> tuple[Runs, Runs]:
        return (
            self.language.runs(LANGUAGE, batch, np.zeros(len(batch), np.bool_)),
            self.structure.runs(STRUCTURE, batch, self.begins),
        )


def label(tagger: Tagger, batch: Context) -> Labels:
    language = tagger.language(batch)
    return finish(tagger, batch, language, tagger.structure(batch, language))


def finish(tagger: Tagger, batch: Context, language: Marginals, words: Marginals) -> Labels:
    """From the structure of the words, that of the signs, and the edges of spans."""
    structure = tagger.signs(batch, language, words)
    return Labels(language, structure, tagger.begins(batch, language, structure))
