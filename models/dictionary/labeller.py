"""A CRF with names for its states, trained on some of the tokens of several batches."""

import ctypes
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpus_io.runs import NO_LABEL
from corpus_io.tokens import Flags, Offsets
from models.dictionary.chain import Chain, marginals, train_chain
from models.dictionary.hashing import Column
from models.dictionary.marginals import Marginals

_PLENTY = 4000  # with more tokens than this, features that occur once cost time and add nothing
_RULED_OUT = -1e4
# Passive-aggressive weights are scaled to a margin of 1, and read as probabilities would be far too flat.
_BEST_PATH_SCALE = 3


class Sequences(NamedTuple):
    """Chosen tokens of a batch. Neighbours with the same number in `sequence` are linked."""

    features: Column
    sequence: Offsets
    labels: NDArray[np.str_]  # empty where unknown

    @property
    def opens(self) -> Flags:
        return np.asarray(np.diff(self.sequence, prepend=-1) != 0)

    def where(self, chosen: Flags) -> "Sequences":
        return Sequences(self.features[:, chosen], self.sequence[chosen], self.labels[chosen])


@dataclass(frozen=True, eq=False)
class Labeller:
    labels: tuple[str, ...]
    chain: Chain

    def marginals(
        self, tokens: Sequences, best_path: bool = False, leanings: NDArray[Any] | float = 0
    ) -> Marginals:
        """Labels that the tokens have already are kept, and guide their neighbours.

        `leanings` are added to the scores.
        """
        scale = _BEST_PATH_SCALE if best_path else 1
        scores = self.chain.scores(tokens.features) * scale
        scores += leanings
        known = np.flatnonzero(tokens.labels != NO_LABEL)
        scores[known] += _RULED_OUT * np.not_equal.outer(tokens.labels[known], self.labels)
        return Marginals(
            self.labels, marginals(scores, self.chain.transitions * scale, tokens.opens, best_path)
        )


def train_labeller(
    examples: Sequence[Sequences], algorithm: str, settings: Mapping[str, Any]
) -> Labeller | None:
    """Tokens with no label are passed over. With no label at all there is no labeller."""
    examples = [tokens.where(tokens.labels != NO_LABEL) for tokens in examples]
    if not any(len(tokens.labels) for tokens in examples):
        return None
    labels, states = np.unique(np.concatenate([tokens.labels for tokens in examples]), return_inverse=True)
    features = np.hstack([tokens.features for tokens in examples])
    opens = np.concatenate([tokens.opens for tokens in examples])
    if algorithm == "lbfgs" and len(states) > _PLENTY:
        features *= np.bincount(features.ravel())[features] > 1
    if algorithm != "lbfgs":
        # These shuffle the examples with the C library's generator, and crfsuite has no setting for its seed.
        ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).srand(1)
    return Labeller(
        tuple(labels.tolist()), train_chain(features, states, opens, len(labels), algorithm, settings)
    )
