"""All that the measures need to know of a text. The counts of a corpus are the sum of its books' counts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from corpus_io.document import Document
from corpus_io.layer import LANGUAGE
from corpus_io.runs import Origin
from corpus_io.source import SourceFormat
from corpus_io.tokens import Flags, Offsets
from models.switching.stretches import find_stretches

# How many stretches there are of each language and each length in words.
Lengths = Counter[tuple[str, int]]


@dataclass(frozen=True)
class Counts:
    matrix: Lengths = field(default_factory=Counter)
    embedded: Lengths = field(default_factory=Counter)
    switches: int = 0
    unreviewed_words: int = 0
    unreviewed_embedded_words: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    @property
    def languages(self) -> dict[str, int]:
        """The number of words in each language, the commonest first."""
        words: Counter[str] = Counter()
        for (language, length), stretches in (self.matrix + self.embedded).items():
            words[language] += length * stretches
        return dict(words.most_common())

    @property
    def words(self) -> int:
        return sum(self.languages.values())

    @property
    def embedded_words(self) -> int:
        return Counts(embedded=self.embedded).words

    @property
    def unreviewed_share(self) -> float:
        return self.unreviewed_words / max(self.words, 1)

    @property
    def unreviewed_embedded_share(self) -> float:
        return self.unreviewed_embedded_words / max(self.embedded_words, 1)

    def to_json(self) -> dict[str, Any]:
        return {
            name: [[*key, number] for key, number in value.items()] if isinstance(value, Counter) else value
            for name, value in vars(self).items()
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Counts":
        lengths: dict[str, Any] = {
            name: Counter({(language, length): number for language, length, number in stored[name]})
            for name in ("matrix", "embedded")
        }
        return cls(**stored | lengths)


def count(document: Document, first: int = 0, last: int | None = None) -> Counts:
    """The counts of a document, or of a range of its tokens, by the labels that it has now."""
    stretches = find_stretches(document, first, last)
    matrix: Lengths = Counter()
    embedded: Lengths = Counter()
    keys = zip(stretches.languages, stretches.lengths.tolist(), strict=True)
    for key, is_embedded in zip(keys, stretches.is_embedded.tolist(), strict=True):
        (embedded if is_embedded else matrix)[key] += 1
    unreviewed = _unreviewed(document, stretches.words)
    in_embedded = np.repeat(stretches.is_embedded, stretches.lengths)
    switches = int(stretches.follows_switch.sum())
    return Counts(matrix, embedded, switches, int(unreviewed.sum()), int(unreviewed[in_embedded].sum()))


def _unreviewed(document: Document, words: Offsets) -> Flags:
    origins = document.layer(LANGUAGE).origin
    guessed = (origins == Origin.PREDICTED) | (origins == Origin.BULK)
    # Span JSONL gives no origin for its matrix words. They are as given, unless a model has been at the file.
    if document.source.format == SourceFormat.JSONL and not guessed.any():
        return np.zeros(len(words), np.bool_)
    return origins[words] < Origin.SOURCE
