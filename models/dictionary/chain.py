"""A linear-chain CRF. python-crfsuite trains it; numpy applies it, to many entries at once."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite
from numpy.typing import NDArray

from corpus_io.tokens import Flags, Offsets
from models.dictionary.hashing import ABSENT, FEATURE_BITS, Column

Scores = NDArray[np.float32]  # a row a token, a column a state or a label

# Longer sequences are cut, which bounds the steps that run one after another.
_LONGEST = 1000
_LEAST_LOG = -30


@dataclass(frozen=True, eq=False)
class Chain:
    features: Column
    weights: Scores  # a row a feature
    transitions: Scores

    @cached_property
    def _table(self) -> tuple[NDArray[np.int32], Scores]:
        rows = np.zeros(1 << FEATURE_BITS, np.int32)
        rows[self.features] = np.arange(1, len(self.features) + 1)
        return rows, np.pad(self.weights, ((1, 0), (0, 0)))

    def scores(self, features: Column) -> Scores:
        rows, weights = self._table
        scores = np.zeros((features.shape[1], len(self.transitions)), np.float32)
        for column in features:
            scores += weights.take(rows.take(column), axis=0)
        return scores


def train_chain(
    features: Column, states: Offsets, opens: Flags, size: int, algorithm: str, settings: Mapping[str, Any]
) -> Chain:
    """`states` are numbers below `size`, and `opens` flags the first token of each sequence."""
    used, numbers = np.unique(features.T, return_inverse=True)
    present = features.T != ABSENT
    attributes = np.array([b"%d" % number for number in range(len(used))], object)[numbers[present]].tolist()
    items = [attributes[first:last] for first, last in pairwise([0, *present.sum(1).cumsum().tolist()])]
    names = list(map(str, states.tolist()))
    trainer = pycrfsuite.Trainer(algorithm, dict(settings), verbose=False)
    for first, last in pairwise([*np.flatnonzero(opens).tolist(), len(opens)]):
        trainer.append(items[first:last], names[first:last])
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "chain")
        trainer.train(path)
        with pycrfsuite.Tagger().open(path) as tagger:
            learnt = tagger.info()
    weights, transitions = (
        _dense(learnt.state_features, len(used), size),
        _dense(learnt.transitions, size, size),
    )
    useful = weights.any(axis=1)
    return Chain(used[useful], weights[useful], transitions)


def _dense(weights: Mapping[tuple[str, str], float], rows: int, columns: int) -> Scores:
    matrix = np.zeros((rows, columns), np.float32)
    for (row, column), weight in weights.items():
        matrix[int(row), int(column)] = weight
    return matrix


def marginals(
    scores: Scores,
    transitions: Scores,
    opens: Flags,
    best_path: bool = False,
    cohesion: NDArray[Any] | float = 0,
) -> Scores:
    """Each state's probability at each token.

    With `best_path`, only the best path through a state counts, so the winners are Viterbi's path.
    `cohesion` is added to the score of a token's having the state of the token before it.
    """
    potentials = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(min=_LEAST_LOG), dtype=np.float64)
    steps = np.exp((transitions - transitions.max()).clip(min=_LEAST_LOG), dtype=np.float64)
    staying = np.expm1(np.broadcast_to(cohesion, len(opens)), dtype=np.float64)[:, None] * steps.diagonal()
    index = np.arange(len(opens))
    firsts = np.flatnonzero((index - np.maximum.accumulate(index * opens)) % _LONGEST == 0)
    lengths = np.diff(firsts, append=len(opens))
    order = np.argsort(-lengths)
    firsts, lengths = firsts[order], lengths[order]
    running = np.searchsorted(-lengths, -np.arange(1, lengths.max(initial=1)), "left").tolist()

    def messages(origins: Offsets, direction: int, matrix: NDArray[np.float64]) -> NDArray[np.float64]:
        incoming = np.ones_like(potentials)
        belief = potentials[origins]
        for step, count in enumerate(running, 1):
            belief = belief[:count]
            message = (belief[:, :, None] * matrix).max(axis=1) if best_path else belief @ matrix
            tokens = origins[:count] + direction * step
            message += belief * staying[tokens + (direction < 0)]
            message /= message.sum(axis=1, keepdims=True)
            incoming[tokens] = message
            belief = message * potentials[tokens]
        return incoming

    beliefs = potentials * messages(firsts, 1, steps) * messages(firsts + lengths - 1, -1, steps.T)
    return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True), np.float32)
