"""Where each token stands in its entry: brackets, clauses, sentences and runs of one script."""

import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.tokens import Flags, Offsets, fold
from models.dictionary.batch import Batch
from models.dictionary.chain import Scores
from models.dictionary.hashing import Column, joined
from models.language.tagger import word_scores

JOINERS = "-'’‐ʼ"  # signs that stand inside words
_LONGEST_BRACKET = 150  # tokens; beyond that OCR has lost the closing one
_LEAST_LOG = -12.0


class Stretches:
    """A division of each entry. `first` and `last` are the ends of each token's stretch."""

    def __init__(self, batch: Batch, opens: Flags) -> None:
        self.opens = opens | batch.opens
        self.first = batch.previous(self.opens)
        self.last = batch.next(np.roll(self.opens, -1))
        self.number = batch.count(self.opens) + self.opens

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each token, the sum over its stretch."""
        sums = np.add.reduceat(values + 0, np.flatnonzero(self.opens), axis=0)
        return np.asarray(sums[np.cumsum(self.opens) - 1])


class Context(Batch):
    def with_scripts(self, scripts: NDArray[Any]) -> "Context":
        """The same tokens, as if their words were written in these scripts."""
        other = copy.copy(self)
        other.spelling = self.spelling.copy()
        other.spelling["script"] = scripts * self.is_word
        for depends_on_script in ("shape", "script", "script_runs"):
            other.__dict__.pop(depends_on_script, None)
        return other

    @cached_property
    def shape(self) -> Column:
        return joined(self.spelling["shape"], self.spelling["script"])

    @cached_property
    def is_capitalised(self) -> Flags:
        return self.among("shape", ["Xx", "X", "XX"])

    @cached_property
    def is_upper(self) -> Flags:
        return self.among("shape", ["XX"])

    @cached_property
    def is_number(self) -> Flags:
        return ~self.is_sign & ~self.is_word

    @cached_property
    def has_dot(self) -> Flags:
        return np.asarray(self.is_word & self.shifted(self.signs("."), 1, False))

    @cached_property
    def previous_word(self) -> Offsets:
        """Numbers count as words here and in `next_word`."""
        return self.before(~self.is_sign)

    @cached_property
    def next_word(self) -> Offsets:
        return self.after(~self.is_sign)

    @cached_property
    def headword(self) -> Offsets:
        """The entry's first word."""
        return self.next(self.is_word)[self.first]

    @cached_property
    def likeness(self) -> Offsets:
        """How many first letters a word shares with the headword, up to 4; one more if it is that word."""
        spelling = self.spelling
        shared = (self.at(spelling["bare"], self.headword) == spelling["bare"]).astype(np.int64)
        for size, prefix in enumerate(spelling["prefixes"].T):
            shared += (self.at(prefix, self.headword) == prefix) & (spelling["length"] > size)
        return np.asarray(shared * self.is_word)

    def _bracket(self, opening: str, closing: str) -> Offsets:
        opener = self.previous(self.signs(opening))
        is_open = (opener >= self.first) & (opener > self.before(self.signs(closing)))
        return np.where(is_open & (self.index - opener < _LONGEST_BRACKET), opener, -1)

    @cached_property
    def round_bracket(self) -> Offsets:
        """The bracket that is open at each token, or -1."""
        return self._bracket("(", ")")

    @cached_property
    def square_bracket(self) -> Offsets:
        return self._bracket("[", "]")

    @cached_property
    def _shortens(self) -> Flags:
        return np.asarray(self.shifted(self.has_dot & (self.spelling["length"] <= 3), -1, False))

    @cached_property
    def clauses(self) -> Stretches:
        """What lies between punctuation marks."""
        parts = self.is_sign & ~self.signs(JOINERS) & ~self._shortens
        return Stretches(self, self.shifted(parts, -1, False) & ~self.is_sign | self.signs("(["))

    @cached_property
    def sentences(self) -> Stretches:
        """They also end at a colon, and where a name in capitals or a source's last number stands."""
        before_opening = self.shifted(self.is_capitalised | ~self.is_word, 1, True)
        stops = self.signs(".!?") & ~self._shortens & before_opening | self.signs(":")
        turns = self.is_upper & ~self.shifted(self.is_upper, -1, False)
        turns |= self.is_capitalised & self.shifted(self.is_number, -1, False)
        return Stretches(self, self.shifted(stops, -1, False) | turns)

    @cached_property
    def script(self) -> Column:
        """Signs and numbers have the script of the word before them."""
        return self.at(self.spelling["script"], self.previous(self.is_word)).astype(np.uint32)

    @cached_property
    def script_runs(self) -> Stretches:
        return Stretches(self, self.is_word & (self.script != self.shifted(self.script, -1)))

    @cached_property
    def language_scores(self) -> Scores:
        """The bundled tagger's log odds of each language against the best one, for each word alone."""
        words = np.flatnonzero(self.is_word)
        _, samples, numbers = np.unique(self.spelling["token"][words], return_index=True, return_inverse=True)
        found = word_scores([fold(self.strings[token]) for token in words[samples].tolist()])
        scores = np.zeros((len(self), found.shape[1]), np.float32)
        scores[words] = (found - found.max(axis=1, keepdims=True)).clip(min=_LEAST_LOG)[numbers]
        return scores
