"""Learn how this book's entries open, with the alphabet as the teacher.

A logistic model of each line's looks is fitted by EM to explain which lines are in alphabetical order.
It then also finds the entries that are out of order, and passes over inner lines that fit by chance.
"""

from typing import NamedTuple

import numpy as np

from corpus_io.tokens import Flags, Offsets
from models.entries.features import Features
from models.entries.order import Numbers, Order

_ROUNDS = 12
_SHARP = 1.5
_WARM = 4
_PRIOR = 0.5
_PENALTY = 5.0
_CORRECTION_WEIGHT = 10.0
_LONGEST_STEP = 1.5


class Beliefs(NamedTuple):
    start: Numbers  # the probability that a line starts an entry
    order: Numbers  # the log odds that the alphabet alone gives


def _probability(log_odds: Numbers) -> Numbers:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


class _View:
    """A logistic model of one kind of evidence."""

    def __init__(self, columns: list[Offsets], prior: Numbers) -> None:
        self._columns = columns
        self._weights = [np.zeros(column.max() + 1) for column in columns]
        self.log_odds = prior.copy()

    def fit(self, belief: Numbers, importance: Numbers) -> None:
        for column, weight in zip(self._columns, self._weights, strict=True):
            # One Newton step for all the values of a feature: no line has two of them.
            guess = _probability(self.log_odds)
            slope = np.bincount(column, importance * (belief - guess)) - _PENALTY * weight
            curve = np.bincount(column, importance * guess * (1 - guess)) + _PENALTY
            step = (slope / curve).clip(-_LONGEST_STEP, _LONGEST_STEP)
            weight += step
            self.log_odds += step[column]


def learn(features: Features, order: Order, is_fixed: Flags, is_start: Flags) -> Beliefs:
    """Where `is_fixed`, `is_start` is taken as the truth."""
    importance = np.where(is_fixed, _CORRECTION_WEIGHT, 1.0)
    looks = _View(features.above + features.opening, features.prior * _PRIOR)
    belief = np.where(is_fixed, is_start, _probability(features.prior))
    for round in range(_ROUNDS):
        evidence = order.evidence(belief)
        sharp = _SHARP if round >= _WARM else 1
        belief = np.where(is_fixed, is_start, _probability(sharp * looks.log_odds + evidence))
        looks.fit(belief, importance)
    belief = np.where(is_fixed, is_start, _probability(_SHARP * looks.log_odds + evidence))
    return Beliefs(belief, evidence)
