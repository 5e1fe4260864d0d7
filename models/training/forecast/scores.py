"""How good a forecast is."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import average_precision_score, precision_recall_curve

from corpus_io.tokens import Flags


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


class SequenceScore(NamedTuple):
    precision: float
    recall: float
    f1: float
    # The average precision over all that follows the matrix language. Going on with a span is far easier.
    first_of_span: float


def score(truth: Flags, guess: Flags) -> Score:
    hits, guessed, true = int((truth & guess).sum()), int(guess.sum()), int(truth.sum())
    return Score(hits / max(guessed, 1), hits / max(true, 1), 2 * hits / max(guessed + true, 1))


def best_threshold(truth: Flags, probabilities: NDArray[Any]) -> float:
    if not truth.any():
        return 0.5
    precision, recall, thresholds = precision_recall_curve(truth, probabilities)
    f1 = precision * recall / np.maximum(precision + recall, 1e-9)
    return float(thresholds[np.argmax(f1[:-1])])


def score_sequences(
    truths: Sequence[Flags], forecasts: Sequence[NDArray[Any]], threshold: float
) -> SequenceScore:
    truth, probabilities = np.concatenate(truths), np.concatenate(forecasts)
    could_open = np.concatenate([np.append(True, ~each)[:-1] for each in truths])
    first = average_precision_score(truth[could_open], probabilities[could_open]) if truth.any() else 0
    return SequenceScore(*score(truth, probabilities >= threshold), float(first))
