"""The probability of each label at each token of a batch."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus_io.runs import Runs
from corpus_io.tokens import Flags
from models.dictionary.batch import Batch
from models.dictionary.chain import Scores
from models.dictionary.hashing import Column, hashed

_LEAST_RUNNER_UP = 1e-6


@dataclass(frozen=True, eq=False)
class Marginals:
    labels: tuple[str, ...]
    values: Scores

    @cached_property
    def best(self) -> NDArray[np.int64]:
        return np.asarray(self.values.argmax(axis=1))

    @property
    def names(self) -> NDArray[np.str_]:
        return np.array(self.labels)[self.best]

    @property
    def column(self) -> Column:
        """The best labels as a feature."""
        return np.array([hashed(label) for label in self.labels], np.uint32)[self.best]

    def spread(self, chosen: Flags) -> "Marginals":
        """From a row for each chosen token to a row for every token."""
        values = np.zeros((len(chosen), len(self.labels)), np.float32)
        values[chosen] = self.values
        return Marginals(self.labels, values)

    def renamed(self, names: Mapping[str, str]) -> "Marginals":
        """Labels that get one name are added up."""
        renamed = [names.get(label, label) for label in self.labels]
        labels = tuple(dict.fromkeys(renamed))
        return Marginals(labels, self.values @ np.equal.outer(renamed, labels).astype(np.float32))

    def over(self, labels: Sequence[str]) -> Scores:
        """The values, with a column for each of these labels."""
        return np.asarray(self.values @ np.equal.outer(self.labels, labels).astype(np.float32))

    def mixed(self, other: "Marginals", share: NDArray[Any] | float) -> "Marginals":
        """`share` is the other's, for all tokens or for each."""
        labels = tuple(dict.fromkeys(self.labels + other.labels))
        weights = np.asarray(share, np.float32).reshape(-1, 1)
        return Marginals(labels, self.over(labels) * (1 - weights) + other.over(labels) * weights)

    def handed_over(self, label: str, other: "Marginals") -> "Marginals":
        """With one label's probability shared out as the other would."""
        labels = tuple(name for name in dict.fromkeys(self.labels + other.labels) if name != label)
        return Marginals(labels, self.over(labels) + self.over([label]) * other.over(labels))

    def runs(self, layer: str, batch: Batch, begins: Flags) -> Runs:
        """A row a token."""
        others = self.values.copy()
        others[batch.index, self.best] = 0
        return Runs.from_columns(
            layer,
            self.labels,
            batch.starts,
            batch.ends,
            self.best,
            confidence=self.values.max(axis=1).clip(max=1),
            begins=begins | (self.best != batch.shifted(self.best, -1, -1)),
            runner_up=np.where(others.max(axis=1) > _LEAST_RUNNER_UP, others.argmax(axis=1), -1),
        )
