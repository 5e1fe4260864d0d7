"""A linear-chain CRF. python-crfsuite trains it; numpy applies it, to many entries at once."""

import re
import tempfile
from collections.abc import Mapping
from contextlib import chdir, nullcontext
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
# The decimal sign is that of the C locale, which Qt sets to the user's.
_WEIGHT = re.compile(r"(\d+) --> (\d+): (-?\d+[.,]\d+)")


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
    is_used = np.zeros(1 << FEATURE_BITS, np.bool_)
    is_used[features] = True
    used, present = np.flatnonzero(is_used).astype(np.uint32), features.T != ABSENT
    numbers = np.cumsum(is_used, dtype=np.int32)[features.T[present]] - 1
    attributes = np.array([b"%d" % number for number in range(len(used))], object)[numbers].tolist()
    items = [attributes[first:last] for first, last in pairwise([0, *present.sum(1).cumsum().tolist()])]
    names = list(map(str, states.tolist()))
    trainer = pycrfsuite.Trainer(algorithm, dict(settings), verbose=False)
    for first, last in pairwise([*np.flatnonzero(opens).tolist(), len(opens)]):
        trainer.append(items[first:last], names[first:last])
    transitions, _, weights = _trained(trainer).partition("STATE_FEATURES")
    dense = _dense(weights, len(used), size)
    useful = dense.any(axis=1)
    return Chain(used[useful], dense[useful], _dense(transitions, size, size))


def _trained(trainer: Any) -> str:
    """crfsuite gives out its weights only as text, and only through files."""
    with tempfile.TemporaryDirectory() as folder:
        model, dump = Path(folder) / "model", Path(folder) / "dump"
        # On Windows it cannot open a path with an accent, as in many users' home folders.
        with nullcontext() if folder.isascii() else chdir(folder):
            trainer.train(str(model) if folder.isascii() else model.name)
        data = model.read_bytes()
        with pycrfsuite.Tagger().open_inmemory(data) as tagger:
            tagger.dump(str(dump))
        return dump.read_text("ascii")


def _dense(dump: str, rows: int, columns: int) -> Scores:
    matrix = np.zeros((rows, columns), np.float32)
    for row, column, weight in _WEIGHT.findall(dump):
        matrix[int(row), int(column)] = float(weight.replace(",", "."))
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
        return np.asarray(incoming)

    beliefs = potentials * messages(firsts, 1, steps) * messages(firsts + lengths - 1, -1, steps.T)
    return np.asarray(beliefs / beliefs.sum(axis=1, keepdims=True), np.float32)
