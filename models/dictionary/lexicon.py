"""What a model knows of words apart from labels: their classes in the book, and the user's word lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from corpus_io.document import Document
from corpus_io.languages import canonical
from corpus_io.tokens import Flags, tokenise
from models.dictionary.batch import Batch
from models.dictionary.hashing import Column, hashed
from models.dictionary.spelling import bare
from models.dictionary.word_classes import WordTable, word_classes


@dataclass(frozen=True, eq=False)
class Lexicon:
    classes: WordTable = field(default_factory=lambda: word_classes(()))
    word_lists: Mapping[str, Column] = field(default_factory=dict)  # sorted hashes, by language

    def listed(self, batch: Batch) -> dict[str, Flags]:
        """The tokens that each language's list holds."""
        words = batch.spelling["bare"]
        return {
            code: listed.take(np.searchsorted(listed, words), mode="clip") == words
            for code, listed in self.word_lists.items()
        }


def word_lists_of(documents: Sequence[Document]) -> dict[str, Column]:
    lists: dict[str, list[str]] = {}
    for document in documents:
        for code, words in (document.settings.get("word_lists") or {}).items():
            lists.setdefault(canonical(code), []).extend(words)
    hashes = {code: _hashed_words("\n".join(words)) for code, words in sorted(lists.items())}
    return {code: words for code, words in hashes.items() if len(words)}


@lru_cache(maxsize=8)
def _hashed_words(text: str) -> Column:
    starts, ends, is_word = tokenise(text)
    bounds = zip(starts[is_word].tolist(), ends[is_word].tolist(), strict=True)
    return np.unique(np.array([hashed(bare(text[start:end])) for start, end in bounds], np.uint32))
