"""Learn from a few corrections without forgetting what an earlier tagger does well."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from corpus_io.layer import LANGUAGE, STRUCTURE
from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Flags
from models.dictionary.context import Context, Stretches
from models.dictionary.hashing import Column, joined
from models.dictionary.learnt import Learnt
from models.dictionary.marginals import Marginals
from models.dictionary.model import BEGINS, SIGNS, Model, Tagger
from models.dictionary.quick_features import Features

_WHOLE = 0.7  # the share of an entry's words that must be labelled for it to count as whole
_LEAST_ENTRIES_FOR_SIGNS = 3
_SHARE_FOR_CORRECTED_WORDS = 0.7


def whole_entries(batch: Context, layer: str) -> Flags:
    """For each token, whether its entry is labelled throughout, and not just where it was wrong."""
    entries = Stretches(batch, batch.opens)
    taught = entries.total(batch.is_word & (batch.taught(layer)[0] != NO_LABEL))
    return np.asarray(taught > _WHOLE * entries.total(batch.is_word))


class Adapted(Learnt):
    """The base's labels are features of the new model, and the two are averaged.

    Where the base gives some label, the new model's share grows with the number of whole entries in which
    it has seen the base give that label. It is a half at `patience` entries, or at two in which
    the label was overruled throughout.
    """

    def __init__(self, model: Model, base: Tagger, patience: int) -> None:
        super().__init__(model, base)
        self._patience = patience
        self._base_language = lru_cache(maxsize=1)(base.language)
        self._base_structure = lru_cache(maxsize=1)(
            lambda batch: base.structure(batch, self._base_language(batch))
        )
        self._checked: dict[str, Counter[str]] = {LANGUAGE: Counter(), STRUCTURE: Counter()}
        self._corrected: dict[str, list[int]] = {LANGUAGE: [], STRUCTURE: []}

    def learn(self, batches: Sequence[Context]) -> None:
        whole = 0
        for batch in batches:
            self._compare(LANGUAGE, batch, self._base_language(batch))
            self._compare(STRUCTURE, batch, self._base_structure(batch))
            whole += int(whole_entries(batch, STRUCTURE)[batch.opens].sum())
        super().learn(batches)
        if whole < _LEAST_ENTRIES_FOR_SIGNS:
            self.model.labellers.pop(SIGNS, None)
            self.model.labellers.pop(BEGINS, None)

    def _compare(self, layer: str, batch: Context, guess: Marginals) -> None:
        labels, guessed = batch.taught(layer)[0], guess.names
        taught = ~batch.is_sign & (labels != NO_LABEL)
        checked = taught & whole_entries(batch, layer)
        seen, upheld = (
            set(zip(batch.entry[chosen].tolist(), guessed[chosen].tolist(), strict=True))
            for chosen in (checked, checked & (labels == guessed))
        )
        for entry, label in seen:
            self._checked[layer][label] += 1 if (entry, label) in upheld else max(self._patience // 2, 1)
        # A word that was corrected on its own, such as an abbreviation, is likely to be the same elsewhere.
        is_alone = batch.at(labels, batch.previous_word, NO_LABEL) != labels
        is_alone &= batch.at(labels, batch.next_word, NO_LABEL) != labels
        corrected = taught & (labels != guessed) & (is_alone | batch.has_dot)
        words = _words(batch)
        self._corrected[layer] += np.setdiff1d(words[corrected], words[taught & (labels == guessed)]).tolist()

    def _averaged(self, layer: str, batch: Context, own: Marginals, guess: Marginals) -> Marginals:
        entries = np.array([self._checked[layer][label] for label in guess.labels])[guess.best]
        share = entries / (entries + self._patience)
        share = np.maximum(share, _SHARE_FOR_CORRECTED_WORDS * np.isin(_words(batch), self._corrected[layer]))
        return guess.mixed(own, share)

    def language(self, batch: Context) -> Marginals:
        return self._averaged(LANGUAGE, batch, super().language(batch), self._base_language(batch))

    def structure(self, batch: Context, language: Marginals) -> Marginals:
        return self._averaged(
            STRUCTURE, batch, super().structure(batch, language), self._base_structure(batch)
        )

    def _language_features(self, batch: Context) -> Features:
        return super()._language_features(batch) | _stacked(self._base_language(batch))

    def _structure_features(self, batch: Context, language: Marginals) -> Features:
        return super()._structure_features(batch, language) | _stacked(self._base_structure(batch))


def _words(batch: Context) -> Column:
    return joined(batch.spelling["token"], batch.has_dot)


def _stacked(guess: Marginals) -> Features:
    # Repeated, it counts for more than any one of the hundred other features.
    columns = {f"base#{copy}": guess.column for copy in range(3)}
    return columns | {"sure base": guess.column * (guess.values.max(axis=1) > 0.9)}
